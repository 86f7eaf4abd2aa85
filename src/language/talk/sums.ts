import { exchanged, tidy } from './outline.ts';

const AMOUNT = /\d+(?:[.,]\d+)*( ?(?:%|percent\b|per cent\b))?/gi;
const TARGET = / (?:to|in|into) (?!.* (?:to|in|into) ).+$/i;

/** A sum or a conversion with one part exchanged. Undefined if the words could stand for more than one part. */
export function ofSum(text: string, given: string): string | undefined {
  const [, lead = '', rest = given] = /^(of|to|in|into) (.+)$/i.exec(given) ?? [];
  const amounts = [...text.matchAll(AMOUNT)];
  const [own] = rest.matchAll(AMOUNT);
  const target = TARGET.exec(text);
  if (!own) return lead && target ? tidy(`${text.slice(0, target.index)} in ${rest}`) : undefined;
  const [old, another] = amounts.filter(([, percent]) => Boolean(percent) === Boolean(own[1]));
  if (!old || another || own.index > 0) return undefined;
  // "3 feet" brings its own unit.
  const end = own[0] === rest ? old.index + old[0].length : target?.index;
  return end ? exchanged(text, { start: old.index, end }, rest) : undefined;
}
