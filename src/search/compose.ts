import { cut, SEPARATOR, sentences } from '../platform/text/phrasing.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { type Answer, hasFailed, type Plan, type Section } from './model.ts';

const REPEAT_SHARE = 0.6;
const SHORTEST_TELLING_SENTENCE = 20;

function repeats(shorter: Section, longer: Section): boolean {
  const telling = sentences(shorter.text).filter((sentence) => sentence.length > SHORTEST_TELLING_SENTENCE);
  return (
    telling.length > 0 &&
    telling.filter((sentence) => longer.text.includes(sentence)).length >= REPEAT_SHARE * telling.length
  );
}

/** Drops sections that another makes needless. A failure is never one of them. */
function worthShowing(sections: Section[]): Section[] {
  if (sections.length === 1) return sections;
  const answered = sections.filter((section) => section.status === 'OK' || section.status === 'PARTIAL');
  const outweighs = (other: Section, section: Section) =>
    (other.text.length - section.text.length || answered.indexOf(section) - answered.indexOf(other)) > 0;
  return sections.filter((section) => {
    if (section.problem) return true;
    if (section.status === 'EMPTY') return !answered.some(({ question }) => question === section.question);
    return !answered.some(
      (other) => other.source !== section.source && outweighs(other, section) && repeats(section, other),
    );
  });
}

/** A shortfall is stated after the cut, so that a long section cannot push it out. */
function bodyOf(section: Section, maxChars: number): string {
  if (hasFailed(section)) return section.text;
  return cut(section.text, maxChars) + (section.problem ? `\n\nIncomplete: ${section.problem.text}` : '');
}

export interface Composition {
  plan: Plan;
  sections: Section[];
  fused: boolean;
  maxCharsPerSection: number;
  maxChars: number;
}

/** Joins sections into one text, with one header a source, so that a model does not mix them up. */
export function compose(
  { plan, sections, fused, maxCharsPerSection, maxChars }: Composition,
  sources: SourceSet,
): Answer {
  const shown = worthShowing(sections);
  const names = [...new Set(shown.map(({ source }) => source))];
  const headed = shown.length > 1 || plan.steps.length > 1;
  const budget = headed ? Math.min(maxCharsPerSection, Math.floor(maxChars / shown.length)) : maxChars;
  const blockOf = (name: string) => {
    const header = headed ? `[${name.toUpperCase()} — ${sources.get(name)?.heading}]\n` : '';
    const bodies = shown.filter(({ source }) => source === name).map((section) => bodyOf(section, budget));
    return header + [...new Set(bodies)].join(SEPARATOR);
  };
  return {
    text: cut(names.map(blockOf).join(SEPARATOR), maxChars),
    speech: [...new Set(shown.map(({ speech }) => speech))].join(' '),
    success: !sections.every(hasFailed),
    cached: sections.every(({ cached }) => cached),
    sourceUsed: fused || names.length > 1 ? 'fusion' : (names[0] ?? ''),
    sections,
    plan,
    verdict: null,
  };
}
