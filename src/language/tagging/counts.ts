import type { Quantifier } from '../reading.ts';
import { ADVERBS_OF_PLACE, baseOf } from './neighbours.ts';
import { is, said, type Tag, tagOf } from './tagging.ts';

/** Joins "more humid" or "least bright" into one tag. */
export function joinGrades(tags: Tag[]): Tag[] {
  const joined = [...tags];
  for (const [at, tag] of joined.entries()) {
    if (!is(tag, 'more', 'less', 'most', 'least')) continue;
    const next = joined[at + 1];
    const isHigher = is(tag, 'more', 'most') === (is(next, 'adjective') ? next.direction === 'higher' : true);
    const grade = {
      is: is(tag, 'more', 'less') ? 'comparative' : 'superlative',
      direction: isHigher ? 'higher' : 'lower',
    } as const;
    const countsThings = is(tag, 'most') && !is(joined[at - 1], 'definite') && is(next, 'name', 'definite', 'room');
    if (countsThings) joined[at] = tagOf({ is: 'quantifier', quantifier: 'most' }, tag);
    else if (is(next, 'adjective')) joined.splice(at, 2, tagOf({ ...grade, measure: next.measure }, tag, next));
    else joined[at] = tagOf(grade, tag);
  }
  return joined;
}

/** A number without a unit counts things when it stands before them: "two of the doors", "more than 3 lights". */
export function countIn(tags: Tag[], at: number): Quantifier | undefined {
  const tag = tags[at];
  const range = is(tag, 'range')
    ? tag.range
    : is(tag, 'degree') && tag.degree === 'half'
      ? { atLeast: 50, label: 'at least half' }
      : undefined;
  const isShare = is(tag, 'degree') || (is(tag, 'range') && tag.share);
  if (!range || (range.unit && !isShare) || (is(tag, 'range') && tag.measure)) return undefined;
  const next = tags[at + 1];
  const leads =
    (is(next, 'name', 'definite', 'room', 'measure') && !(ADVERBS_OF_PLACE.has(baseOf(next)) && !tags[at + 2])) ||
    said(next) === 'of' ||
    (is(next, 'state') && is(tags[at + 2], 'name'));
  const isFirst = !tags.slice(0, at).some((each) => is(each, 'name', 'set', 'measure', 'pronoun'));
  if (!isFirst || !(leads || (is(next, 'state', 'verb') && !isShare))) return undefined;
  return isShare
    ? { share: { ...range, unit: undefined, label: range.label.replace('50%', 'half') } }
    : { count: range };
}

export function combined(earlier: Quantifier, later: Quantifier): Quantifier | undefined {
  if (earlier === 'unsaid' || earlier === later) return later;
  if (later === 'any' && (earlier === 'none' || typeof earlier === 'object')) return earlier;
  return earlier === 'any' && typeof later === 'object' ? later : undefined;
}
