import { is, said, type Tag, tagOf } from '../tagging/tagging.ts';

const isTestAt = (tags: Tag[], at: number) => is(tags[at], 'state', 'range') && !is(tags[at + 1], 'name');

/** "Neither on nor off" denies both of one thing, as "not on and not off" does. "Neither A nor B" counts things. */
export function withNorSpelledOut(tags: Tag[]): Tag[] {
  const first = tags.findIndex((tag, at) => /^(?:neither|not)$/.test(said(tag)) && isTestAt(tags, at + 1));
  const joinsTests = (tag: Tag, at: number) => at > first && is(tag, 'nor') && isTestAt(tags, at + 1);
  if (first < 0 || !tags.some(joinsTests)) return tags;
  return tags.flatMap((tag, at) => {
    if (at === first) return tagOf({ is: 'not' }, tag);
    return joinsTests(tag, at) ? [tagOf({ is: 'and' }, tag), tagOf({ is: 'not' }, tag)] : tag;
  });
}
