import { sentences, speakable } from '../platform/text/phrasing.ts';
import { STOP_WORDS } from '../platform/text/words.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { type Decision, hasFailed, type Section } from './model.ts';

const MOST_SENTENCES = 2;

/** What follows "It is NOT the case that". After "unless", the condition itself would make a double negative. */
export const refuted = ({ condition, unless }: Decision) => (unless ? `this applies, since ${unless}` : condition);

export const verdictSentence = (decision: Decision): string =>
  ({
    YES: `It is the case that ${decision.condition}.`,
    NO: `It is NOT the case that ${refuted(decision)}.`,
    UNKNOWN: `I cannot tell whether ${decision.condition}.`,
  })[decision.ruling.verdict];

function asOneSentence(all: string[]): string {
  const continued = (sentence: string) =>
    sentence.replace(/^[A-Z][a-z]+/, (word) => (STOP_WORDS.has(word.toLowerCase()) ? word.toLowerCase() : word));
  return all
    .map((sentence, index) => (index > 0 ? continued(sentence) : sentence))
    .map((sentence, index) => (index < all.length - 1 ? sentence.replace(/[.!?]$/, '') : sentence))
    .join('; ');
}

/** What a private source says is kept whole, since its second sentence may be the lock that does not answer. */
function answersOf(shown: Section[], sources: SourceSet): string[] {
  const answered = shown.filter((section) => !hasFailed(section));
  return answered.flatMap((section) => {
    const said = sentences(section.speech);
    if (answered.length === 1 || sources.get(section.source)?.private) return said;
    return answered.find(({ question }) => question === section.question) === section ? said.slice(0, 1) : [];
  });
}

/** At most two sentences: any verdict first, then the answers, then whatever failed. */
export function speechOf(shown: Section[], decisions: Decision[], sources: SourceSet): string {
  const [only] = shown;
  if (only && shown.length === 1 && decisions.length === 0 && !only.problem) return only.speech;
  const verdicts = decisions.map((decision) => speakable(verdictSentence(decision)).replace('NOT', 'not'));
  const answers = [...new Set(answersOf(shown, sources))];
  const failures = [...new Set(shown.flatMap(({ problem }) => (problem ? sentences(speakable(problem.message)) : [])))];
  const all = [...verdicts, ...answers, ...failures];
  if (all.length <= MOST_SENTENCES) return all.map((each) => (/[.!?…"”]$/.test(each) ? each : `${each}.`)).join(' ');
  const first = verdicts.length || (failures.length > 0 && answers.length) || Math.ceil(all.length / 2);
  return [all.slice(0, first), all.slice(first)].map(asOneSentence).join(' ').trim();
}
