// Questions on how soon something came about: "was it back by 8", "did it recover within 10 minutes".
import { NUMBER } from '../../platform/text/numbers.ts';
import type { Clause } from '../reading.ts';
import type { NamedPeriod } from './periods.ts';
import type { PastPhrase } from './phrase.ts';

/** The idioms have made "went online" of "recovered" and the like. */
export const RECOVERY = /\bwent online\b|(?<=\b(?:was|were|been|be|get|got) .{0,60})\b(?:back (?:up|online)|fixed)\b/;
const LENGTH = `(?:${NUMBER}|an?|a few|a couple of|half an) ?(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day)s?\\b`;
const BOUND = '(?:under|over|(?:less|more|longer) than)';
const DELAY = new RegExp(`\\b(?:within|inside(?: of)?|in ${BOUND}|(?<=\\bfinish(?:ed)? )in) ${LENGTH}`);
const TIME_TO_RECOVER = new RegExp(
  `${DELAY.source}|\\b(?:in|after) ${LENGTH}|\\b(?:it )?take (?:(?:${BOUND} )?${LENGTH} |long )?(?:for|to)?|\\b(?:quickly|fast|soon|promptly|immediately|(?:right|straight) away)\\b`,
);
const OPENING = /^(?:how (?:long )?)? ?(?:did|was|were|has|have)\b/;
/** These happen and pass, so "by noon" means at any time until then. */
const PASSING = /^(?:detected|triggered|running|finished|wet)$/;

/**
 * A delay is not how long the state lasted. That of a recovery is the outage's length, so the outage is asked for. Any
 * other is given back, as unread.
 */
export function takeDelay(phrase: PastPhrase): string | undefined {
  const isOfRecovery = phrase.has(RECOVERY) && phrase.has(TIME_TO_RECOVER);
  if (!isOfRecovery || !OPENING.test(phrase.rest.replace(TIME_TO_RECOVER, ''))) return phrase.take(DELAY);
  phrase.take(RECOVERY, 'down');
  phrase.take(TIME_TO_RECOVER);
  phrase.take(/\bto (?:be |get )?(?=down)/);
  phrase.take(OPENING, 'when was');
  return undefined;
}

const isOfLastingState = ({ act, exists, measure, tests }: Clause) =>
  !act &&
  !exists &&
  !measure &&
  tests.every((test) => 'detail' in test || ('state' in test && !PASSING.test(test.state)));

/** "Was it up by 8" asks how it stood at 8. So does "did it recover before 8", whatever it did earlier that day. */
export function atDeadline(period: NamedPeriod, clauses: Clause[], isRecovery: boolean): NamedPeriod | undefined {
  const { deadline, label, rest } = period;
  const isStanding = label.startsWith('by') && /\b(?:was|were)\b/.test(rest) && clauses.every(isOfLastingState);
  return deadline && (isRecovery || isStanding) ? { ...deadline, rest, instant: deadline } : undefined;
}
