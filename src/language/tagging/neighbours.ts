import { wordSet } from '../words/table.ts';
import type { Names } from './names.ts';
import { followsPause, is, said, type Tag } from './tagging.ts';

export const ADVERBS_OF_PLACE = wordSet('upstair downstair inside outside');

/** A tag with its surroundings. */
export interface TagInContext {
  tag: Tag;
  word: string;
  before?: Tag;
  next?: Tag;
  earlier: Tag[];
  later: Tag[];
  names: Names;
}

export const baseOf = (tag: Tag | undefined) => tag?.tokens[0]?.base ?? '';
export const isNoun = (tag: Tag | undefined) => is(tag, 'name', 'unknown') && !followsPause(tag);
export const isDeterminer = (tag: Tag | undefined) =>
  is(tag, 'definite', 'indefinite') || (is(tag, 'quantifier') && !tag.of);
export const isOfOtherTime = (tag: Tag) =>
  is(tag, 'verb') && (tag.tense === 'past' || tag.tense === 'future' || said(tag) === 'been');
export const opensThing = (tag: Tag | undefined) =>
  !followsPause(tag) && (isDeterminer(tag) || is(tag, 'room') || (isNoun(tag) && !ADVERBS_OF_PLACE.has(baseOf(tag))));
export const isAsked = (tag: Tag) =>
  is(tag, 'measure', 'detail', 'adjective', 'superlative', 'comparative', 'degree') || (is(tag, 'state') && !tag.weak);
export const asksMore = ({ earlier, later }: TagInContext) => [...earlier, ...later].some(isAsked);
export const asksWhat = ({ earlier }: TagInContext) => /^what/.test(said(earlier.findLast((tag) => is(tag, 'form'))));
export const isActing = ({ before, next, earlier, word }: TagInContext) =>
  /^o(?:n|ff)$/.test(said(next)) &&
  (is(before, 'pronoun', 'quantifier') ? !isDeterminer(before) : is(before, 'name')) &&
  (word === 'switches'
    ? !earlier.some((tag) => is(tag, 'verb', 'form', 'quantifier'))
    : earlier.some((tag) => said(tag) === 'did'));
export const hasActed = ({ earlier }: TagInContext) =>
  earlier.some((tag) => is(tag, 'speaker') || /^(?:did|to)$/.test(said(tag)));
