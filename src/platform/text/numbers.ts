const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const DIGITS = String.raw`[1-9]\d{0,2}(?:,\d{3})+(?:\.\d{1,6})?|\d{1,9}(?:[.,]\d{1,6})?|(?<![\w.])\.\d{1,6}`;
// Kept flat, because many patterns embed it and each copy of the word list takes milliseconds to compile.
const WORD = `(?:${[...TENS, ...UNITS].join('|')}|(?:a )?(?:hundred|thousand))\\b`;
const SPOKEN = `${WORD}(?:(?:(?<=ty)-| |(?<=hundred|thousand) and | point )${WORD}){0,7}`;

/** A pattern for a number in digits, or in words as speech input writes it. It has no groups. */
export const NUMBER = `(?:(?:${DIGITS})(?: (?:hundred|thousand)\\b)?|${SPOKEN})`;

function wordValue(word: string): number {
  if (/\d/.test(word))
    return Number(word.startsWith('0') ? word.replace(',', '.') : word.replace(/,(?=\d{3}\b)/g, '').replace(',', '.'));
  if (TENS.includes(word)) return 20 + 10 * TENS.indexOf(word);
  return word === 'a' ? 1 : Math.max(0, UNITS.indexOf(word));
}

function wholeValue(text: string): number {
  let [total, part] = [0, 0];
  for (const word of text.split(/[ -]/)) {
    if (word === 'thousand') [total, part] = [(part || 1) * 1000, 0];
    else if (word === 'hundred') part = (part || 1) * 100;
    // "Seven fifty" leaves its hundred unsaid.
    else if (part % 100 > 0 && wordValue(word) >= 10) part = part * 100 + wordValue(word);
    else part += wordValue(word);
  }
  return total + part;
}

/** Reads what NUMBER matched. */
export function parseNumber(text: string): number {
  const [whole = '', decimals] = text.toLowerCase().split(' point ');
  const digits =
    decimals && (/ty\b/.test(decimals) ? wholeValue(decimals) : decimals.split(' ').map(wordValue).join(''));
  return wholeValue(whole) + Number(`0.${digits ?? 0}`);
}
