import fc from 'fast-check';
import { expect, it } from 'vitest';
import { localTime } from '../../src/platform/text/phrasing.ts';
import { findSpan } from '../../src/platform/time/spans.ts';

const zone = 'Europe/London';
// A Monday afternoon, the day after the clocks went forward.
const now = Date.parse('2027-03-29T14:30:00+01:00');
const shown = (at) => localTime(at, zone).toFormat('MM-dd HH:mm');

it.each([
  ['past', 'what changed this morning', '03-29 06:00', '03-29 12:00', 'this morning'],
  ['past', 'outages since Tuesday', '03-23 00:00', '03-29 14:30', 'since Tuesday'],
  ['past', 'in the last 3 days', '03-26 14:30', '03-29 14:30', 'in the last 3 days'],
  ['past', 'past two hours', '03-29 12:30', '03-29 14:30', 'in the last 2 hours'],
  ['past', 'in the last hour', '03-29 13:30', '03-29 14:30', 'in the last hour'],
  ['past', 'while I was at work', '03-29 09:00', '03-29 14:30', 'since 9:00 am'],
  ['past', 'anything last night', '03-28 18:00', '03-29 06:00', 'last night'],
  ['past', 'this evening', '03-28 18:00', '03-29 00:00', 'yesterday evening'],
  ['past', 'yesterday', '03-28 00:00', '03-29 00:00', 'yesterday'],
  ['past', 'since 5pm', '03-28 17:00', '03-29 14:30', 'since yesterday at 5:00 pm'],
  ['past', 'photos from June', '06-01 00:00', '07-01 00:00', 'in June 2026'],
  ['past', 'on 3 May, 2023', '05-03 00:00', '05-04 00:00', 'on 3 May 2023'],
  ['past', 'on 29 feb', '02-29 00:00', '03-01 00:00', 'on 29 February 2024'],
  ['past', 'on 2027-01-05', '01-05 00:00', '01-06 00:00', 'on 5 January'],
  ['past', 'on Sept. the 3rd', '09-03 00:00', '09-04 00:00', 'on 3 September 2026'],
  ['past', 'in the last 24h', '03-28 14:30', '03-29 14:30', 'in the last 24 hours'],
  ['past', 'in the last hour and a half', '03-29 13:00', '03-29 14:30', 'in the last 1.5 hours'],
  ['past', 'between midnight and six', '03-29 00:00', '03-29 06:00', 'between 12:00 am and 6:00 am'],
  ['past', 'since 2:15', '03-29 14:15', '03-29 14:30', 'since 2:15 pm'],
  ['past', 'since 02:15', '03-29 02:15', '03-29 14:30', 'since 2:15 am'],
  ['past', 'since 9', '03-29 09:00', '03-29 14:30', 'since 9:00 am'],
  ['past', 'yesterday at 4', '03-28 16:00', '03-28 17:00', 'yesterday at 4:00 pm'],
  ['past', 'at 3:00 last night', '03-29 03:00', '03-29 04:00', 'at 3:00 am last night'],
  ['past', 'between 2 and 2:20', '03-29 14:00', '03-29 14:20', 'between 2:00 pm and 2:20 pm'],
  ['past', 'between 11 and 2 last night', '03-28 23:00', '03-29 02:00', 'yesterday between 11:00 pm and 2:00 am'],
  ['past', 'between 11 and 1:30', '03-29 11:00', '03-29 13:30', 'between 11:00 am and 1:30 pm'],
  ['future', 'tomorrow from 9 to 5', '03-30 09:00', '03-30 17:00', 'tomorrow between 9:00 am and 5:00 pm'],
  ['past', 'over the weekend', '03-27 00:00', '03-29 00:00', 'last weekend'],
  ['future', 'rain tomorrow evening', '03-30 18:00', '03-31 00:00', 'tomorrow evening'],
  ['future', "tomorrow's weather", '03-30 00:00', '03-31 00:00', 'tomorrow'],
  ['future', 'frost tonight', '03-29 18:00', '03-30 06:00', 'tonight'],
  ['future', 'in the morning', '03-30 06:00', '03-30 12:00', 'tomorrow morning'],
  ['future', 'friday at five pm', '04-02 17:00', '04-02 18:00', 'on Friday at 5:00 pm'],
  ['future', 'next monday', '04-05 00:00', '04-06 00:00', 'on Monday 5 April'],
  ['future', 'in 2 days', '03-31 00:00', '04-01 00:00', 'in 2 days'],
  ['future', 'this weekend', '04-03 00:00', '04-05 00:00', 'this weekend'],
  ['future', 'april 2nd', '04-02 00:00', '04-03 00:00', 'on 2 April'],
])('leaning to the %s, reads "%s"', (lean, text, from, to, label) => {
  const span = findSpan(text, { now, zone, lean });
  expect([shown(span.from), shown(span.to), span.label]).toEqual([from, to, label]);
});

it.each([
  'my 3 hour drive',
  '3 decades',
  'on 31 april',
  'may I march on',
  'is the night light on',
  'keep it at 21 degrees',
])('finds no time in "%s"', (text) => {
  expect(findSpan(text, { now, zone, lean: 'past' })).toBeUndefined();
});

it('leaves the rest of the question', () => {
  expect(findSpan('Will it rain in Paris on Friday evening?', { now, zone, lean: 'future' }).rest).toBe(
    'Will it rain in Paris?',
  );
});

it('gives an ordered span or none for any mix of time words', () => {
  const pieces =
    'since until last next past the in at on 0 24 99999 half a few hours days week ago may 31 feb pm noon night sunday 12:61 2027-13-45 work'.split(
      ' ',
    );
  const check = (words, lean) => {
    const span = findSpan(words.join(' '), { now, zone, lean });
    expect(span === undefined || span.from <= span.to).toBe(true);
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...pieces)), fc.constantFrom('past', 'future'), check), {
    seed: 1,
    numRuns: 1000,
  });
});
