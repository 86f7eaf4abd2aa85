import fc from 'fast-check';
import { expect, it } from 'vitest';
import { read } from '../../src/language/read.ts';
import { clausesOf } from '../../src/language/reading.ts';
import { Names } from '../../src/language/tagging/names.ts';
import { isWithin } from '../../src/language/units.ts';
import { quantified, verdictOf } from '../../src/things/verdicts.ts';

const clausesIn = (text) => read(text, new Names(), { condition: true }).flatMap(({ claim }) => clausesOf(claim));

it.each([
  [26, '°C', 'over 25 degrees', 'YES'],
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
])('holds %s %s against "%s"', (value, unit, text, verdict) => {
  const [{ range }] = clausesIn(`the sensor is ${text}`)[0].tests;
  expect(verdictOf(isWithin({ value, unit }, range))).toBe(verdict);
});

it.each([
  ['more than 2', 'YES'],
  ['more than 3', 'UNKNOWN'],
  ['at least 5', 'NO'],
  ['fewer than 9', 'UNKNOWN'],
  ['exactly 3', 'UNKNOWN'],
  ['most', 'YES'],
])('counts three that hold, one that does not and one unknown against "%s"', (text, verdict) => {
  const [{ quantifier }] = clausesIn(`${text} lights are on`);
  expect(quantified(quantifier, { yes: 3, no: 1, unknown: 1 })).toBe(verdict);
});

it('reads any text into ranges whose numbers are numbers', () => {
  const pieces = 'and|or|,|not|no|over|below zero|minus|a hundred|twenty-one|1,000|2,5|°|kW|or less|>=|\ud800'.split(
    '|',
  );
  const texts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 30, size: 'max' });
  const holds = (words) =>
    clausesIn(words.join(' ')).every(({ tests }) =>
      tests.every(({ range }) => !/NaN|undefined/.test(range?.label ?? '')),
    );
  fc.assert(fc.property(texts, holds), { seed: 5, numRuns: 500 });
});

it.each([
  ['everything but Plex is up', ['Plex']],
  ['everything is up but Plex', ['Plex']],
  ['all the doors but the back door are locked', ['back door']],
  ['ignoring the shed and the porch, the lights are off', ['shed', 'porch']],
  ['everything is up but Plex is slow', []],
  ['the door is closed but unlocked', []],
])('finds what is left out of "%s"', (text, names) => {
  expect(clausesIn(text)[0].except.map(({ written }) => written)).toEqual(names);
});
