import { expect, test } from 'vitest';
import { startLab } from '../support/lab.ts';

const ANSWERS = {
  'what time is it': 'It is 10:00 am.',
  'um, can you tell me what time it is please?': 'It is 10:00 am.',
  'time in new york and paris, france': 'It is 5:00 am in New York and 11:00 am in Paris.',
  'what time is it in Australia': 'It is between 6:00 pm and 9:00 pm across the time zones of Australia.',
  'what time will it be in 15 hours': 'It will be 1:00 am on Thursday 11 March.',
  'what day is it': 'It is Wednesday 10 March 2027.',
  'is it friday': 'No. Today is Wednesday 10 March 2027.',
  "what's the date tomorrow": 'Tomorrow is Thursday 11 March 2027.',
  'what day will it be in three weeks': 'That is Wednesday 31 March 2027, in 21 days.',
  'what day does christmas fall on this year': 'That is Saturday 25 December 2027, in 290 days.',
  'how many days until the 1st of April': 'It is 22 days until Thursday 1 April 2027.',
  'how long until new year': 'It is 297 days until Saturday 1 January 2028.',
  'days since 1 March': 'It is 9 days since Monday 1 March 2027.',
  'what is 15% of 80': '15% of 80 is 12.',
  'what is one hundred and five divided by seven': '105 ÷ 7 is 15.',
  'what is five plus three': '5 + 3 is 8.',
  '2 + 3 * 4': '2 + 3 × 4 is 14.',
  'multiply 2 plus 3 by 4': '(2 + 3) × 4 is 20.',
  '-2^2': '−2 ^ 2 is -4.',
  'negative 2 squared': '(−2) ^ 2 is 4.',
  '6 divided by 2/3': '6 ÷ (2 ÷ 3) is 9.',
  'what is 2/5 of 30': '(2 ÷ 5) of 30 is 12.',
  "if it's 10 C, what is that in F": '10 °C is 50 °F.',
  '100.1 - 100': '100.1 − 100 is 0.1.',
  '200 plus 10%': '200 + 10% is 220.',
  'square root of 2': '√2 is about 1.4142136.',
  'what percent of 80 is 12': '12 is 15% of 80.',
  'what is 1 divided by 0': '1 ÷ 0 is undefined.',
  '9^9^9': '9 ^ 9 ^ 9 is too large to work out.',
  'convert 5 miles to km': '5 miles is 8.04672 kilometres.',
  'how many cups in a litre': '1 litre is about 4.227 US cups. 1 litre is 4 metric cups.',
  'how many ounces in a cup': '1 US cup is 8 US fluid ounces.',
  'what is 20 degrees in fahrenheit': '20 °C is 68 °F.',
  '32F to C': '32 °F is 0 °C.',
  '5 feet 10 inches in cm': '5 feet 10 inches is 177.8 centimetres.',
  '60 mph in km/h': '60 miles per hour is about 96.56 kilometres per hour.',
};

test('the time, dates, sums and conversions are answered with no source', async () => {
  const lab = await startLab();
  for (const [question, text] of Object.entries(ANSWERS))
    expect(await lab.ask(question), question).toMatchObject({ text, sourceUsed: 'builtin', success: true });
  expect((await lab.ask('sqrt(16) * 2')).speech).toBe('the square root of 16 times 2 is 8.');
});

test('every unit converts to another of its kind', async () => {
  const { UNITS } = await import('../../src/language/builtin/units.ts');
  const lab = await startLab({ only: [] });
  const units = [...new Set([...UNITS.values()].flat())];
  for (const unit of units) {
    const other = units.find(({ kind, one }) => kind === unit.kind && one !== unit.one);
    expect((await lab.ask(`3 ${unit.many} in ${other.many}`)).text, unit.one).toMatch(/^3 .+ is (about )?-?\d/);
  }
});

test('a question with a word left over, or that only looks like a sum, is routed', async () => {
  const lab = await startLab();
  for (const question of [
    'what time is it in the kitchen',
    'what time is it in Paris, Texas',
    'what time is the match',
    'when is the match and what time is it',
    'what is time',
    'what day is bin day',
    'how many days until my birthday',
    'how many days until 30 February',
    'what is 15% of my salary',
    'what is 9/11',
    '20-45-11',
    'one two plus three',
    'convert 5 pounds to dollars',
    '200 grams in cups',
    'how hot is the barn in fahrenheit',
    'process.exit(1) + 1',
  ]) {
    const { plan } = await lab.data('query ($question: String!) { plan(query: $question) { steps { sources } } }', {
      question,
    });
    expect(
      plan.steps.flatMap(({ sources }) => sources),
      question,
    ).not.toContain('builtin');
  }
});

test('the time is never cached, and can be one part of a question', async () => {
  const lab = await startLab();
  await lab.ask('what time is it');
  lab.clock.advance(60_000);
  expect(await lab.ask('what time is it')).toMatchObject({ text: 'It is 10:01 am.', cached: false });
  const answer = await lab.ask('are the doors locked, what is five plus three and what time is it');
  expect(answer.sections.map(({ source }) => source)).toEqual(['ha', 'builtin', 'builtin']);
  expect(answer.text).toContain('[BUILTIN — THE CLOCK AND CALCULATOR]\n5 + 3 is 8.');
});
