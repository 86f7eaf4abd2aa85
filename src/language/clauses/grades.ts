import type { Clause } from '../reading.ts';
import { is, said, type Tag } from '../tagging/tagging.ts';

const ORDINAL = /^(?:second|third|fourth|fifth|\d+(?:nd|rd|th)|next)$/;
const WEIGHS = /^(?:more|less|most|least|total|(?:bigg|larg|small)e(?:r|st))$/;
const OF_SHARES = /^(?:full|percent|percentage|%)$/;
const USES = /^(?:use|load|consum|tak|eat|hog|draw|pull|burn|chew|gobbl|guzzl|suck)/;

const namesFigure = (tag: Tag) => is(tag, 'measure', 'hint') || (is(tag, 'state') && !tag.weak);

/** "Bigger" is about size, unless another figure is named: "the biggest draw". A big battery is not a full one. */
export const asksSize = (tags: Tag[]) =>
  tags.some((tag) => /^(?:bigg|larg|small)e(?:r|st)$/.test(said(tag))) &&
  tags.some((tag) => is(tag, 'room') || (is(tag, 'name') && !/^(?:load|change)s?$/.test(said(tag)))) &&
  !tags.some((tag) => is(tag, 'unit', 'range') || (namesFigure(tag) && !/^batter(?:y|ies)$/.test(said(tag))));

/** The words of a ranking that no clause can hold: "second" in "second warmest", and a "longest" that times no state. */
export const strayGrades = (tags: Tag[]) =>
  tags.filter(
    (tag, at) =>
      (ORDINAL.test(said(tag)) && is(tags[at + 1], 'superlative')) ||
      (/^(?:long|short)est$/.test(said(tag)) &&
        !tags.some((each) => namesFigure(each) || is(each, 'state') || said(each) === 'been')),
  );

export function amountIn(tags: Tag[]): Clause['amount'] {
  const words = tags.flatMap((tag) => (is(tag, 'name', 'range') ? [] : tag.tokens.map(({ base }) => base)));
  if (!words.some((word) => WEIGHS.test(word)) || words.some((word) => OF_SHARES.test(word))) return undefined;
  return words.some((word) => USES.test(word)) ? 'used' : 'had';
}
