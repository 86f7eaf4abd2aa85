import type { Operator, Sum } from '../../language/builtin/sums.ts';
import { exact, figure } from './figures.ts';

const DIGITS = 8;
const OPERATIONS: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '−': (left, right) => left - right,
  '×': (left, right) => left * right,
  '÷': (left, right) => (right === 0 ? Number.NaN : left / right),
  '^': (left, right) => left ** right,
  mod: (left, right) => left - right * Math.floor(left / right),
  of: (left, right) => left * right,
  off: (left, right) => (1 - left) * right,
};
const SPOKEN: Record<string, string> = {
  '+': 'plus',
  '−': 'minus',
  '×': 'times',
  '÷': 'divided by',
  '^': 'to the power of',
  '√': 'the square root of',
  '∛': 'the cube root of',
};

const isPercent = (sum: Sum) => typeof sum === 'object' && 'percent' in sum;

function resultOf(sum: Sum): number {
  if (typeof sum === 'number') return sum;
  if ('percent' in sum) return resultOf(sum.percent) / 100;
  if ('negated' in sum) return -resultOf(sum.negated);
  if ('bracketed' in sum) return resultOf(sum.bracketed);
  if ('root' in sum) return (sum.root === 2 ? Math.sqrt : Math.cbrt)(resultOf(sum.of));
  const [left, right] = [resultOf(sum.left), resultOf(sum.right)];
  if (sum.operator !== '+' && sum.operator !== '−') return OPERATIONS[sum.operator](left, right);
  // As on a calculator, "200 plus 10%" is 220.
  const added = isPercent(sum.right) && !isPercent(sum.left) ? left * right : right;
  const total = OPERATIONS[sum.operator](left, added);
  // Subtraction lifts a float's noise into the leading digits: 100.1 − 100 is 0.1.
  const decimals = 14 - Math.ceil(Math.log10(Math.max(Math.abs(left), Math.abs(added))));
  return decimals > 0 && decimals <= 100 ? Number(total.toFixed(decimals)) : total;
}

function wordsOf(sum: Sum): string {
  if (typeof sum === 'number') return figure(sum, DIGITS).replace('about ', '');
  if ('percent' in sum) return `${wordsOf(sum.percent)}%`;
  if ('negated' in sum) return `−${wordsOf(sum.negated)}`;
  if ('bracketed' in sum) return `(${wordsOf(sum.bracketed)})`;
  if ('root' in sum) return `${sum.root === 2 ? '√' : '∛'}${wordsOf(sum.of)}`;
  return `${wordsOf(sum.left)} ${sum.operator} ${wordsOf(sum.right)}`;
}

/** It repeats the sum, so that a mishearing shows. */
export function tellSum(sum: Sum): string {
  const result = resultOf(sum);
  if (Number.isNaN(result)) return `${wordsOf(sum)} is undefined.`;
  return `${wordsOf(sum)} is ${Number.isFinite(result) ? figure(result, DIGITS) : 'too large to work out'}.`;
}

export const tellShare = (part: number, whole: number) =>
  whole === 0
    ? 'A share of 0 is undefined.'
    : `${exact(part)} is ${figure((100 * part) / whole, 4)}% of ${exact(whole)}.`;

export const signsInWords = (text: string) =>
  text
    .replace(/[+−×÷^√∛] ?/g, (sign) => `${SPOKEN[sign.trim()]} `)
    .replace(/(?<=\d)E(-?\d+)/g, ' times 10 to the power of $1');
