import { HOME, isKind } from '../words/nouns.ts';
import { baseOf } from './neighbours.ts';
import { followsPause, is, said, type Tag } from './tagging.ts';

/** Whether a question starts here: "what…", "is the…", "did I…". */
export function opensQuestion(tags: Tag[], at: number): boolean {
  const [before, tag, next] = [tags[at - 1], tags[at], tags[at + 1]];
  if (is(tag, 'form', 'who')) return true;
  if (is(tag, 'quantifier') && tag.quantifier === 'any')
    return !/^some/.test(said(tag)) && (at === 0 || followsPause(tag));
  if (!is(tag, 'verb') || /^(?:be|been|being|going to)$/.test(said(tag))) return false;
  if (!followsPause(tag) && is(before, 'speaker', 'pronoun', 'there', 'relative', 'form', 'who')) return false;
  const subject = is(next, 'not') ? tags[at + 2] : next;
  const isApart = at === 0 || followsPause(tag) || is(before, 'and', 'or', 'but');
  return (
    is(subject, 'definite', 'pronoun', 'there', 'speaker') ||
    (is(subject, 'relative') && isApart) ||
    (is(subject, 'quantifier') && (isApart || subject.quantifier === 'any' || subject.of !== undefined)) ||
    (is(subject, 'name', 'unknown', 'quantifier', 'range', 'most', 'only') && isApart)
  );
}

const TOPIC = new RegExp(
  `\\b(?:wrong|bad|good|ok|okay|fine|safe|odd|weird|strange|unusual|problems?|issues?) (?:with|about|for|to) (?!(?:the|my|our) (?:${HOME})\\b|me\\b|us\\b|be left|go\\b|leave\\b|know\\b|worry\\b|deal\\b)`,
  'i',
);

const ALL = new RegExp(`\\b(?:(?:every|any|some|no) ?thing|all|(?:the|my|our) (?:${HOME})|at home)\\b`, 'i');

/** Whether the text is about everything or the home. "Is anything wrong with working late" is about a topic instead. */
export const speaksOfAll = (text: string) => ALL.test(text) && !TOPIC.test(text);

const LASTING = /\b(?:while|long|ages?|bit|moment|spell|stretch)\b/;

export const namesSomething = (tags: Tag[]) =>
  tags.some((tag) => is(tag, 'name', 'who', 'measure', 'detail') || (is(tag, 'quantifier') && tag.of));

/**
 * Whether a "because…" suggests a cause, as in "is it down because of the router", or only gives the speaker's reason.
 */
export const isGuessAtCause = ([first, next]: Tag[]) =>
  is(first, 'reason') &&
  /^(?:because|cause|cos|coz|cuz)$/.test(said(first)) &&
  (said(next) === 'of' || !(followsPause(first) || is(next, 'speaker') || said(next) === 'it'));

/** Drops a trailing reason or remark: "…because it's freezing", "… I can't remember". */
export function withoutReason(tags: Tag[]): Tag[] {
  const at = tags.findIndex((tag, index) => {
    const [before, earlier] = [tags[index - 1], tags.slice(0, index)];
    if (!namesSomething(earlier) && !earlier.some((each) => is(each, 'state'))) return false;
    // The "if" in "how warm is the pool if I jump in" does not change what is asked.
    if (is(tag, 'reason') || (said(tag) === 'if' && is(tags[index + 1], 'speaker') && is(tags[index + 2], 'unknown')))
      return true;
    const rest = tags.slice(index);
    const isTold = earlier.some((each) => is(each, 'state', 'measure', 'adjective', 'form'));
    // "…, sweetie" and "…for our tea" restrict nothing.
    if (isTold && followsPause(tag) && rest.length <= 2 && rest.every((each) => is(each, 'unknown'))) return true;
    const isPurpose =
      `${said(before)} ${said(tag)}` !== 'down to' &&
      /^(?:for (?:our|my|a|\w+ing)|to \w+)$/.test(`${said(tag)} ${said(rest[1])}`) &&
      is(rest[is(rest[1], 'definite', 'indefinite') ? 2 : 1], 'unknown');
    if (is(before, 'state') && isPurpose && !LASTING.test(rest.map(said).join(' ')))
      return !rest.some((each) => is(each, 'name', 'state', 'range', 'time', 'measure', 'not', 'except', 'and', 'or'));
    const isLinked = is(before, 'verb', 'form', 'than', 'as', 'relative', 'not', 'except') && !followsPause(tag);
    const remarks =
      is(tag, 'speaker') ||
      (said(tag) === 'it' && is(tags[index + 1], 'verb') && earlier.some((each) => is(each, 'state', 'measure')));
    // In "any windows we left open", "we left open" is part of the question.
    const describes =
      !followsPause(tag) &&
      is(before, 'name', 'pronoun', 'quantifier') &&
      !namesSomething(rest) &&
      rest.some((each) => is(each, 'state'));
    return (
      remarks && !describes && !isLinked && !is(before, 'or', 'and') && !rest.some((each) => is(each, 'form', 'who'))
    );
  });
  return at < 0 ? tags : tags.slice(0, at);
}

/** Applies a self-correction. In "the kitchen light, I mean the hall", "hall" replaces "kitchen". */
export function corrected(tags: Tag[]): Tag[] {
  const at = tags.findIndex((tag) => is(tag, 'correction'));
  if (at < 0) return tags;
  const earlier = tags.slice(0, at);
  const later = tags
    .slice(at + 1)
    .map((tag, index) =>
      index === 0 ? { ...tag, tokens: tag.tokens.map((token) => ({ ...token, pause: false })) } : tag,
    );
  if (at === 0 || opensQuestion(later, 0)) return corrected(later);
  const first = later.find((tag) => !is(tag, 'definite', 'preposition'));
  const last = earlier.findLastIndex((tag) => tag.is === (is(first, 'unknown') ? 'name' : first?.is));
  if (!first || last < 0) return corrected([...earlier, ...later]);
  let from = last;
  while (is(first, 'name', 'unknown') && is(earlier[from - 1], 'name', 'unknown')) from--;
  const hasKind = later.some(
    (tag) => is(tag, 'name') && (isKind(baseOf(tag)) || baseOf(tag).endsWith(baseOf(earlier[last]))),
  );
  const kept = earlier.filter(
    (tag, index) => index < from || index > last || (!hasKind && is(tag, 'name') && isKind(baseOf(tag))),
  );
  return corrected([...kept, ...later]);
}
