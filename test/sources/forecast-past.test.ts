import { expect, it } from 'vitest';
import { startLab, testClock } from '../support/lab.ts';

const day = (code, high, low, wet) => ({ code, high, low, wet, chance: 0, wind: 10 });

/** It is Wednesday 10 March, and the record begins on the 3rd. Every past hour is given no chance of rain. */
async function labWithPast(time = '10:00') {
  const lab = await startLab({ clock: testClock(`2027-03-10T${time}:00Z`), settings: { FORECAST_LOCATION_NAME: '' } });
  const dry = day(2, 9, 4);
  lab.forecast.pastDays = [
    day(0, 7, -3),
    day(63, 12, 6, [14, 19]),
    dry,
    day(73, 1, -1, [5, 8]),
    day(61, 8, 5, [1, 3]),
    dry,
    dry,
  ];
  return lab;
}

async function expectOpenings(lab, table) {
  for (const [question, opening] of Object.entries(table))
    expect.soft((await lab.ask(question)).text.slice(0, opening.length), question).toBe(opening);
}

it('answers from the past days, by what fell and not by what was expected', async () => {
  const lab = await labWithPast();
  await lab.ask('will it rain tomorrow');
  expect(lab.forecast.calls.join()).not.toContain('past_days');
  await expectOpenings(lab, {
    'did it rain yesterday': 'No. It did not rain yesterday.',
    'did it rain on Monday': 'Yes. It rained on Monday between 2 pm and 7 pm, about 4 mm.',
    'did it rain on Monday morning': 'No.',
    'how much has it rained since 4 March':
      'It rained on 2 days since 4 March, about 5.6 mm in all: on Friday and on Monday.',
    'when did it last snow': 'The last day with snow was Saturday.',
    'how long since it last rained': 'The last day with rain was Monday.',
    'did it rain all day on Monday': 'No.',
    'did it rain more in the last 3 days than on Friday':
      'Yes. The rainfall in the last 3 days was 4 mm, against 1.6 mm',
    'did it rain more on Monday than last weekend': 'Yes. The rainfall on Monday was 4 mm, against 0 mm last weekend.',
    'has it been raining': 'No. It did not rain today so far.',
    'was there a frost last night': 'Yes.',
    'when was the last frost': 'The last day with freezing temperatures was yesterday.',
    'is it warmer than yesterday': 'Yes. The high today is 11°C, against 7°C yesterday.',
    'was it colder on Monday than on Sunday': 'No. The high on Monday was 12°C, against 9°C on Sunday.',
    'what was the high yesterday in Tokyo': 'The high yesterday in Tokyo, Japan was 11°C.',
  });
  expect(lab.forecast.calls.filter((call) => call.includes('past_days'))).toHaveLength(2);
});

it('gives no No for days that are not on record, and no Yes for rain that is still to come', async () => {
  const lab = await labWithPast();
  lab.forecast.days[0] = { ...day(63, 9, 5, [14, 21]), chance: 90 };
  await expectOpenings(lab, {
    'has it rained today': 'No. It did not rain today so far.',
    'was there any fog this month': 'Maybe. No day this month (known only since 3 March) had fog.',
    'did it rain on 20 February': 'Past weather reaches back',
    'did it rain on Sunday and Tuesday': 'I cannot tell',
  });
});
