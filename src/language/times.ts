import { is, said, type Tag, tagOf } from './tagging.ts';
import { TIME_PARTS } from './words/grammar.ts';
import { wordSet } from './words/table.ts';

const PARTS = wordSet(TIME_PARTS);
const LOOKS_BACK = /\b(?:last|past|previous)$/;
/** These open a time only before certain words: "on Monday", but not "the light was on yesterday". */
const WEAK_LEADS: Record<string, RegExp> = {
  on: /^(?:\w+days?|week\w+|the|\d)/,
  in: /^(?:the|\d|an?\b|(?!today|tonight|tomorrow|yesterday|overnight|earlier|later|this|last))/,
  ...Object.fromEntries(['and', 'or', 'to', 'of', 'am', 'about', 'around'].map((word) => [word, /^\d/])),
};

const isPart = (tag: Tag | undefined) =>
  is(tag, 'time', 'number') ||
  (tag !== undefined && !is(tag, 'name') && tag.tokens.every(({ word }) => PARTS.has(word)));

function isAnchor(tags: Tag[], at: number): boolean {
  const [tag, before] = [tags[at], tags[at - 1]];
  if (is(tag, 'time')) return true;
  if (said(tag) === 'am') return is(before, 'number');
  if (!is(tag, 'unit') || (!isPart(tag) && !/^(?:day|week)$/.test(said(tag)))) return false;
  const lead = is(before, 'number') ? tags[at - 2] : before;
  return LOOKS_BACK.test(said(lead)) || /^(?:all|this|next|every|whole|entire|few)$/.test(said(before));
}

/** Joins the words for a time into one tag: "in the last 10 minutes", "after 10 pm on Friday", "while I was out". */
export function joinTimes(tags: Tag[]): void {
  for (let at = 0; at < tags.length; at++) {
    const opensClause =
      /^(?:while|whilst|since|after|when)$/.test(said(tags[at])) && is(tags[at + 1], 'speaker') && at > 0;
    // "Open between 10 and 6" has hours, and "the office is between 18 and 22" has none.
    const hasHours =
      /^(?:between|from|after|before)$/.test(said(tags[at])) &&
      is(tags[at - 1], 'state') &&
      is(tags[at + 1], 'number') &&
      !tags.slice(at, at + 5).some((tag) => is(tag, 'unit'));
    if (!isAnchor(tags, at) && !opensClause && !hasHours) continue;
    let [from, to] = [at, opensClause ? tags.length : at + 1];
    while (isPart(tags[from - 1]) && !opensClause && !hasHours) from--;
    // The amount of "above 25 tonight" is no part of the time.
    const clock = /^(?:am|pm|oclock|\d+:.*)$/.test(said(tags[at])) || is(tags[at], 'unit') || said(tags[at]) === 'ago';
    if (!clock) from += tags.slice(from, at).findLastIndex((tag) => is(tag, 'number', 'unit')) + 1;
    while (from < at && WEAK_LEADS[said(tags[from])]?.test(said(tags[from + 1])) === false) from++;
    for (let end = to; isPart(tags[end]) || is(tags[end], 'unit'); end++)
      if (
        isAnchor(tags, end) ||
        (is(tags[end], 'number') && (hasHours || /^(?:at|past|to)$/.test(said(tags[end - 1]))))
      )
        to = end + 1;
    tags.splice(from, to - from, tagOf({ is: 'time' }, ...tags.slice(from, to)));
    at = from;
  }
}
