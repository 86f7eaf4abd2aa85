import type { Clause } from '../reading.ts';
import type { Names } from '../tagging/names.ts';
import { baseOf } from '../tagging/neighbours.ts';
import { is, said, type Tag } from '../tagging/tagging.ts';
import { tokenOf } from '../tagging/tokens.ts';

export const isPerson = (tag: Tag | undefined, names: Names) =>
  is(tag, 'who') ||
  (is(tag, 'quantifier') && tag.of === 'person') ||
  (is(tag, 'name') && (baseOf(tag) === 'person' || names.isPerson(baseOf(tag))));

/** The person who acts in "did Sam lock the door" or "what are the kids watching on the TV". No state records that. */
export function doersIn(tags: Tag[], names: Names): Tag[] {
  const verb = tags[is(tags[0], 'form') ? 1 : 0];
  const isDone = is(verb, 'verb') && verb.tense !== 'present';
  const deed = tags.findIndex((tag, at) => {
    const [next, later] = [tags[at + 1], tags.slice(at + 1)];
    if (
      /^(?:watching|listening to|playing)$/.test(said(tag)) &&
      (said(tag) !== 'playing' || isPerson(tags[at - 1], names))
    )
      return (
        is(tags[0], 'form') &&
        (is(next, 'preposition') ||
          (!next && said(tag) !== 'playing' && /^(?:kid|boy|girl)$/.test(baseOf(tags[at - 1]))))
      );
    if (
      !is(next, 'definite') &&
      !(
        is(next, 'quantifier', 'indefinite') &&
        is(later[1], 'name', 'definite') &&
        tags.slice(0, at + 1).some((each) => isPerson(each, names))
      )
    )
      return false;
    const isLeft = /^(?:left|leave|leaves)$/.test(said(tag));
    if (is(tag, 'state', 'set') && !isLeft) return isDone || isPerson(tags[at - 1], names);
    // "Turned" and "put" are dropped as filler, so the person may come right before the thing.
    const endsSo =
      later.some(
        (each) =>
          is(each, 'set') || (is(each, 'state') && !each.weak) || (is(each, 'measure') && each.measure === 'setpoint'),
      ) && !later.some((each) => is(each, 'only'));
    const isSet = is(tag, 'quantifier') && later.some((each) => is(each, 'range'));
    return (
      (endsSo || isSet) && (isLeft || isPerson(tag, names) || (said(tag) === 'have' && isPerson(tags[at - 1], names)))
    );
  });
  return tags.slice(0, deed + 1).filter((tag) => is(tag, 'name') || isPerson(tag, names));
}

/** In "where is Sam and how is her phone", "her" is Sam. */
export function withOwner(tags: Tag[], names: Names, last?: Clause): Tag[] {
  const owner = last?.subjects.flatMap(({ words }) => words).find((word) => names.isPerson(word));
  return tags.flatMap((tag) =>
    owner && /^(?:his|her)$/.test(said(tag))
      ? [tag, { is: 'name', known: true, tokens: tag.tokens.map((token) => tokenOf(owner, token)) }]
      : tag,
  );
}

/** Drops the origin in "home from school", which just means home. */
export function withoutOrigin(tags: Tag[]): Tag[] {
  const from = tags.findIndex((tag, at) => {
    const before = tags[at - 1];
    return said(tag) === 'from' && is(before, 'state') && before.state === 'home';
  });
  let end = from + 1;
  while (is(tags[end], 'definite', 'name')) end++;
  return from < 0 ? tags : tags.toSpliced(from, end - from);
}
