import { expect, it } from 'vitest';
import { DAY } from '../../../src/platform/clock.ts';
import { startLab } from '../../support/lab.ts';
import { startSourceLab } from '../../support/source-lab.ts';

async function startPantry() {
  const lab = await startSourceLab('grocy');
  const product = (name, amount, parent) => ({ name, amount, parent, unit: 'Pack', location: 'Cupboard' });
  lab.grocy.products.push(
    product('Dates', 2),
    product('Short grain rice', 1),
    product('Sugar', 0),
    product('Brown sugar', 2, 'Sugar'),
  );
  const judge = (text, more) =>
    lab.connection.judge({ text, ...more, now: lab.clock.now(), signal: new AbortController().signal });
  return Object.assign(lab, { judge });
}

it('judges conditions on the pantry', async () => {
  const lab = await startPantry();
  for (const [condition, verdict] of [
    ['we are out of milk', 'YES'],
    ['we are not out of milk', 'NO'],
    ['we have no eggs left', 'NO'],
    ['we have no milk and eggs', 'NO'],
    ['we are almost out of eggs', 'YES'],
    ['we have fewer than six eggs left', 'YES'],
    ['we have more than 3 packs of sugar left', 'NO'],
    ['we have dates left', 'YES'],
    ['we are out of short grain rice', 'NO'],
    ['the spinach has expired', 'YES'],
    ['the spinach has still not expired', 'NO'],
    ['the yoghurt is still good on Friday', 'NO'],
    ['any food is about to expire', 'YES'],
    ['salt is on the shopping list', 'NO'],
    ['we need to buy milk', 'YES'],
  ])
    expect.soft(await lab.judge(condition), condition).toMatchObject({ verdict, understood: expect.any(String) });
  expect((await lab.judge('nothing has expired')).understood).toBe('none of the 12 products is past its date');
  expect((await lab.ask('if we are out of milk, tell me')).verdict).toBe('YES');
});

it('does not take on requests, other times, other lists or what Grocy does not track', async () => {
  const lab = await startPantry();
  for (const text of [
    'remind me to buy milk',
    'add eggs to the shopping list',
    'my name is on the list',
    'we have to get going',
    'it goes off',

    'I left the eggs',
    'we will run out of eggs',
    'the yoghurt is safe to eat',
    'we are out of butter',
    'we have more than 2 kilos of eggs left',
  ])
    expect.soft(await lab.judge(text), text).toMatchObject({ verdict: 'UNKNOWN', understood: null });
});

it('counts a product and its kinds once', async () => {
  const { speech } = await (await startPantry()).ask('how much sugar is left', { source: 'grocy' });
  expect(speech).toBe('There are 2 packs of Sugar in stock.');
});

it('gives the evidence for a denial no yes or no of its own', async () => {
  const lab = await startSourceLab('grocy');
  expect((await lab.ask("if milk isn't on the shopping list, tell me")).speech).toMatch(
    /\. The shopping list has Milk/,
  );
  expect((await lab.ask('if nothing has expired, tell me')).speech).toContain('Spinach is past its best-before date');
});

it('does not deny a variety of what is on the shopping list', async () => {
  const lab = await startSourceLab('grocy');
  expect((await lab.ask('if whole milk is on the shopping list, tell me')).verdict).toBe('UNKNOWN');
});

it('reads free wording, and says what it did not understand', async () => {
  const lab = await startPantry();
  lab.grocy.products.push(
    ...['Tomato', 'Batteries', 'White bread', 'Brown bread', 'Pears'].map((name) => ({
      name,
      amount: 2,
      unit: 'Piece',
      location: 'Cupboard',
    })),
  );
  for (const [question, answer] of Object.entries({
    'is there milk and eggs': /^No\. Milk is out of stock/,
    'do we have any milk or eggs': /^Yes\. Eggs/,
    'do we have tomatoes': /^Yes\. Tomato/,
    'have we got any batteries': /^Yes\. Batteries/,
    'do we have any pea': /^(?!.*Pears)/,
    'do we have at least 3 bread': /^Yes\. There are 2 Brown bread and 2 White bread/,
    'do we have a dozen eggs': /^No\. There are 4 Eggs/,
    'what expires today': /^Nothing comes due today\. 1 product is past/,
    'what expires by friday': /^1 product is due by friday: Yoghurt/i,
    'what do we need to buy': /^The shopping list has 2 items/,
    'apart from the spinach, has anything expired': /^No\. .* leaves out Spinach/,
    'are we low on salt': /^Can't tell\. .*no minimum set/,
    'do we have 2 litres of milk': /^I can't tell: I did not understand "2 L"/,
    'banana hammock': /^I can't tell: I did not understand "banana" and "hammock"\.$/,
  }))
    expect.soft((await lab.ask(question, { source: 'grocy' })).text, question).toMatch(answer);
});

it('answers pantry questions at home, and leaves their stray words out of the name', async () => {
  const lab = await startLab({ only: ['grocy', 'web', 'kiwix', 'ha', 'forecast'] });
  expect((await lab.ask('i want to know if we have eggs')).text).toMatch(/^Yes\. Eggs are in stock/);
  expect((await lab.ask('if we have between 2 and 6 eggs, tell me')).verdict).toBe('YES');
  expect((await lab.ask('add milk to the shopping list')).text).toMatch(/^Hearthgraph only reads/);
  expect(lab.web.calls.filter((call) => /eggs|milk/.test(call))).toEqual([]);
});

it('judges a kept reading in the place of the text, with its place and its moving date', async () => {
  const lab = await startPantry();
  const kept = async (text) => JSON.parse(JSON.stringify((await lab.judge(text, { toWatch: true })).reading));
  const readings = [
    await kept('there are no peas in the fridge'),
    await kept('something expires today'),
    await kept('we have fewer than 3 eggs'),
  ];
  const verdicts = () => Promise.all(readings.map(async (reading) => (await lab.judge('', { reading })).verdict));
  expect(await verdicts()).toEqual(['YES', 'NO', 'NO']);
  lab.clock.advance(DAY);
  Object.assign(lab.grocy.products[1], { amount: 2 });
  Object.assign(lab.grocy.products[4], { location: 'Fridge' });
  expect(await verdicts()).toEqual(['NO', 'YES', 'YES']);
});
