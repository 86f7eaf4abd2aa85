import type { Form, ReadOptions } from '../reading.ts';
import { is, said, type Tag } from '../tagging/tagging.ts';
import { converted, UNITS_BY_PHRASE } from '../units.ts';
import { RESULT_STATES } from '../words/states.ts';
import type { Common } from './claims.ts';

const RECENTLY = /^(?:(?:in|within|over|during|for) )?(?:the )?(?:last|past) (?:([\d.]+|few|2) )?(\w+)$/;
/** With a verb in the present, these mean now. */
const NOWISH = /^(?:today|tonight|this (?:morning|afternoon|evening))$/;

export function timingOf(tags: Tag[], form: Form, { condition }: ReadOptions): Omit<Common, 'except'> {
  const words = tags
    .filter((tag) => is(tag, 'time'))
    .map(said)
    .join(' ');
  const tenses = tags.flatMap((tag) => (is(tag, 'verb') ? tag.tense : []));
  const states = tags.flatMap((tag) => (is(tag, 'state') && !tag.weak ? tag.state : []));
  const isLeft = tags.some((tag) => /^(?:leave|left)\b/.test(said(tag)));
  const isResult =
    isLeft || (tags.some((tag) => said(tag) === 'did') && states.every((state) => RESULT_STATES.has(state)));
  const isDone = tags.some((tag) => said(tag) === 'did' || /^(?:opened|went|crashed)/.test(said(tag)));
  const [, count = '1', unit = ''] = RECENTLY.exec(words) ?? [];
  const withinMs = converted({ value: Number(count) || 3, unit: UNITS_BY_PHRASE.get(unit) ?? null }, 'ms');
  const isNow = !condition && NOWISH.test(words) && tenses.every((tense) => tense === 'present');
  const time = isNow || !words ? undefined : words;
  const looksBack =
    (tenses.includes('past') && (!isResult || time)) || withinMs || (tenses.includes('perfect') && time);
  const tense = tenses.includes('future') ? 'future' : looksBack ? 'past' : 'present';
  const isOngoing = tags.some((tag) => said(tag) === 'been');
  return {
    tense,
    time,
    withinMs,
    soFar: (form === 'how-long' && isOngoing) || undefined,
    act: (isDone && !isLeft) || (form === 'when' && !isLeft) || undefined,
  };
}
