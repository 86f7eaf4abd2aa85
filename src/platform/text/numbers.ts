const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

// Kept flat, because many patterns embed it and each copy of the word list takes milliseconds to compile.
const WORD = `(?:${[...TENS, ...UNITS].join('|')}|(?:a )?(?:hundred|thousand))\\b`;
const SPOKEN = `${WORD}(?:(?:(?<=ty)-| |(?<=hundred) and )${WORD}){0,5}`;

/** A pattern for a number in digits, or in words as speech input writes it. It has no groups. */
export const NUMBER = `(?:\\d{1,3}(?:,\\d{3})+|\\d{1,9}(?:[.,]\\d{1,6})?|${SPOKEN})`;

/** Reads what NUMBER matched. */
export function parseNumber(text: string): number {
  if (/^\d/.test(text)) return Number(text.replace(/,(?=\d{3}\b)/g, '').replace(',', '.'));
  let [total, part] = [0, 0];
  for (const word of text.toLowerCase().split(/[ -]/)) {
    if (word === 'thousand') [total, part] = [(part || 1) * 1000, 0];
    else if (word === 'hundred') part = (part || 1) * 100;
    else if (TENS.includes(word)) part += 20 + 10 * TENS.indexOf(word);
    else part += word === 'a' ? 1 : Math.max(0, UNITS.indexOf(word));
  }
  return total + part;
}
