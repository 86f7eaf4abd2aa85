import { cut, SEPARATOR, sentences } from '../platform/text/phrasing.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { BUILTIN, BUILTIN_HEADING } from './builtin/index.ts';
import { type Answer, type Decision, hasFailed, type Plan, type Section } from './model.ts';
import { refuted, speechOf, verdictSentence } from './speech.ts';

const REPEAT_SHARE = 0.6;
const SHORTEST_TELLING_SENTENCE = 20;
/** Less room than this for a section's own words is not worth its header. */
const LEAST_ROOM = 24;

function repeats(shorter: Section, longer: Section): boolean {
  const telling = sentences(shorter.text).filter((sentence) => sentence.length > SHORTEST_TELLING_SENTENCE);
  return (
    telling.length > 0 &&
    telling.filter((sentence) => longer.text.includes(sentence)).length >= REPEAT_SHARE * telling.length
  );
}

/** Drops sections that another makes redundant. Failures and a verdict's evidence are always kept. */
function worthShowing(sections: Section[], decisions: Decision[]): Section[] {
  if (sections.length === 1) return sections;
  const answered = sections.filter((section) => section.status === 'OK' || section.status === 'PARTIAL');
  const outweighs = (other: Section, section: Section) =>
    (other.text.length - section.text.length || answered.indexOf(section) - answered.indexOf(other)) > 0;
  return sections.filter((section) => {
    if (section.problem || decisions.some(({ ruling }) => ruling.sections.includes(section))) return true;
    if (section.status === 'EMPTY') return !answered.some(({ question }) => question === section.question);
    return !answered.some(
      (other) => other.source !== section.source && outweighs(other, section) && repeats(section, other),
    );
  });
}

/** Prompts and automations match on these words, so they never change. */
function preambleOf(decision: Decision): string {
  const { condition, consequence, ruling } = decision;
  const opening = `This was a conditional question: "if ${condition}, ${consequence}."`;
  return {
    YES: `${opening}\n\nIt is the case that ${condition} — so you may want to: ${consequence}\n\n`,
    NO: `${opening}\n\nIt is NOT the case that ${refuted(decision)} — so the suggested action (${consequence}) may not apply.\n\n`,
    UNKNOWN: `${opening} Here is what was found regarding the condition — you'll need to judge whether it applies:\n\n`,
  }[ruling.verdict];
}

/** A section's place in the text. Only its body may be cut. */
interface Piece {
  before: string;
  body: string;
  after: string;
}

function pieceOf(section: Section, before: string, text: string): Piece {
  if (hasFailed(section)) return { before, body: '', after: text };
  return { before, body: text, after: section.problem ? `\n\nIncomplete: ${section.problem.text}` : '' };
}

/** By source, and with each of a source's items once. */
function piecesOf(shown: Section[], decisions: Decision[], headerOf: (source: string) => string): Piece[] {
  const [only] = shown;
  if (only && shown.length === 1 && decisions.length === 0) return [pieceOf(only, headerOf(only.source), only.text)];
  const pieces: Piece[] = [];
  for (const name of new Set(shown.map(({ source }) => source))) {
    const items = new Set<string>();
    for (const section of shown.filter(({ source }) => source === name)) {
      const decision = decisions.find(({ ruling }) => ruling.sections[0] === section);
      const own = section.text.split(SEPARATOR);
      const text = (decision ? own : own.filter((item) => !items.has(item))).join(SEPARATOR);
      const before = (items.size === 0 ? headerOf(name) : '') + (decision ? preambleOf(decision) : '');
      for (const item of own) items.add(item);
      if (before + text !== '') pieces.push(pieceOf(section, before, text));
    }
  }
  return pieces;
}

/** The most characters for each body, when short ones leave what they do not need to long ones. */
function fairShare(pieces: Piece[], room: number): number {
  const lengths = pieces.map(({ body }) => body.length).sort((a, b) => a - b);
  let left = room;
  for (const [index, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return Number.POSITIVE_INFINITY;
}

/** For a budget too small for headers: verdicts and failures come first, so that the cut takes them last. */
const essentials = (shown: Section[], decisions: Decision[]) => [
  ...decisions.map(verdictSentence),
  ...shown.flatMap(({ problem }) => problem?.message ?? []),
  ...shown.filter((section) => !hasFailed(section)).map(({ text }) => text),
];

export interface Composition {
  question: string;
  plan: Plan;
  sections: Section[];
  decisions: Decision[];
  fused: boolean;
  maxCharsPerSection: number;
  maxChars: number;
}

/** Joins sections into one text, with one header a source, so that a model does not mix them up. */
export function compose(
  { question, plan, sections, decisions, fused, maxCharsPerSection, maxChars }: Composition,
  sources: SourceSet,
): Answer {
  const shown = worthShowing(sections, decisions);
  const headed = shown.length > 1 || plan.steps.length > 1;
  const headingOf = (name: string) =>
    shown.find(({ source, heading }) => source === name && heading)?.heading ??
    (name === BUILTIN ? BUILTIN_HEADING : sources.get(name)?.heading);
  const headerOf = (name: string) => (headed ? `[${name.toUpperCase()} — ${headingOf(name)}]\n` : '');
  const pieces = piecesOf(shown, decisions, headerOf);
  const frame = pieces.reduce((sum, { before, after }) => sum + before.length + after.length + SEPARATOR.length, 0);
  const room = maxChars - frame + SEPARATOR.length;
  const share = fairShare(pieces, room);
  const most = headed ? Math.min(share, maxCharsPerSection) : share;
  const source = shown[0]?.source ?? '';
  return {
    question,
    asksBack: false,
    text:
      room < 0 || share < LEAST_ROOM
        ? cut([...new Set(essentials(shown, decisions))].join('\n'), maxChars)
        : pieces.map(({ before, body, after }) => before + cut(body, most) + after).join(SEPARATOR),
    speech: speechOf(shown, decisions, sources),
    success: !sections.every(hasFailed),
    cached: sections.every(({ cached }) => cached),
    sourceUsed: fused || shown.some((section) => section.source !== source) ? 'fusion' : source,
    sections,
    plan,
    verdict: decisions[0]?.ruling.verdict ?? null,
    understood:
      shown
        .map(({ understood }) => understood)
        .filter(Boolean)
        .join('; ') || null,
    unread: shown.reduce<string[]>((all, { unread = [] }) => all.concat(unread), []),
  };
}
