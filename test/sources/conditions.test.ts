import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countVerdict, readClauses, splitException } from '../../src/sources/shared/clauses.ts';
import { compare, findComparison, findNegation } from '../../src/sources/shared/conditions.ts';

it.each([
  [26, '°C', 'it is over 25 degrees', 'YES'],
  [70, '°F', 'over 25°C', 'NO'],
  [77, '°F', 'at least twenty five degrees celsius', 'YES'],
  [30, '°F', 'below freezing', 'YES'],
  [-3, '°C', 'colder than minus five', 'NO'],
  [1500, 'W', 'more than 1.2 kW', 'YES'],
  [900, 'ppm', 'above 1,000', 'NO'],
  [20, '%', 'twenty percent or less', 'YES'],
  [640, 'W', 'over seven fifty watts', 'NO'],
  [640, 'W', 'under 2 thousand watts', 'YES'],
  [640, 'W', 'over .7 kW', 'NO'],
  [710, 'W', 'over 0,700 kW', 'YES'],
  [1000.4, 'W', 'over 1,000.5 W', 'NO'],
  [2003, 'W', 'over two thousand and five watts', 'NO'],
  [22.4, '°C', 'over twenty two point five degrees', 'NO'],
  [22.4, '°C', 'over 70℉', 'YES'],
  [25, '°C', 'greater than or equal to 25', 'YES'],
  [50, '%', 'over 25 degrees', 'UNKNOWN'],
  [null, '°C', 'over 25', 'UNKNOWN'],
])('holds %s %s against "%s"', (reading, unit, text, verdict) => {
  expect(compare(reading, unit, findComparison(text))).toBe(verdict);
});

it.each([
  ["the door isn't locked", true],
  ['no one is home', true],
  ['nothing is not up', false],
  ['the north door is open', false],
])('reads the negation of "%s"', (text, negated) => {
  expect(findNegation(text).negated).toBe(negated);
});

it.each([
  ['more than 2', 'YES'],
  ['more than 3', 'UNKNOWN'],
  ['at least 5', 'NO'],
  ['fewer than 9', 'UNKNOWN'],
  ['exactly 3', 'UNKNOWN'],
])('counts three that hold and one unknown against "%s"', (text, verdict) => {
  expect(countVerdict(['YES', 'YES', 'YES', 'NO', 'UNKNOWN'], findComparison(text))).toBe(verdict);
});

it('reads any text into clauses whose numbers are numbers', () => {
  const pieces = 'and|or|,|not|no|over|below zero|minus|a hundred|twenty-one|1,000|2,5|°|kW|or less|>=|\ud800'.split(
    '|',
  );
  const texts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 30, size: 'max' });
  const holds = (words) =>
    readClauses(words.join(' ')).clauses.every(({ comparison }) => !comparison || Number.isFinite(comparison.value));
  fc.assert(fc.property(texts, holds), { seed: 5, numRuns: 500 });
});

it.each([
  ['everything but Plex is up', 'Plex is up'],
  ['is everything up but Plex', 'Plex'],
  ['are all the doors but the back door locked', 'the back door locked'],
  ['everything is up but Plex is slow', undefined],
  ['the door is closed but unlocked', undefined],
])('finds what "but" leaves out of "%s"', (text, exception) => {
  expect(splitException(text)[1]).toBe(exception);
});
