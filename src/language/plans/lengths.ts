import { HOUR, MINUTE } from '../../platform/clock.ts';
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';

export interface Length {
  ms: number;
  words: string;
}

const LENGTH = new RegExp(
  `\\b(for |(?<!the )lasts? |takes? )?(half an?|an?|a couple of|${NUMBER})( and a half)? (hour|hr|minute|min)s?( and a half)?( long| free)?\\b`,
  'i',
);

/** The length in "for two hours" or "an hour long", and the text without it. "In an hour" is a time. */
export function takeLength(text: string): { length?: Length; rest: string } {
  const [all, lead = '', count = '', halfBefore, unit = '', halfAfter, tail = ''] =
    (/hour|hr|min/i.test(text) && LENGTH.exec(text)) || [];
  if (!all || !(lead || tail)) return { rest: text };
  const vague = /^half/i.test(count) ? 0.5 : /couple/i.test(count) ? 2 : /^an?$/i.test(count) ? 1 : undefined;
  const amount = (vague ?? parseNumber(count)) + (halfBefore || halfAfter ? 0.5 : 0);
  const words = all.slice(lead.length, all.length - tail.length);
  return {
    length: { ms: amount * (/^h/i.test(unit) ? HOUR : MINUTE), words },
    rest: text.replace(all, /free/i.test(tail) ? tail : ''),
  };
}
