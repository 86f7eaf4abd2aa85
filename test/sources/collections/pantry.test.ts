import { expect, it } from 'vitest';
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
  const judge = (text) => lab.connection.judge({ text, now: lab.clock.now(), signal: new AbortController().signal });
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
  expect((await lab.judge('nothing has expired')).understood).toBe('No product is past its date');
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
    'everything has expired',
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
  expect((await lab.ask('if nothing has expired, tell me')).speech).toContain('past its date: Spinach');
});

it('does not deny a variety of what is on the shopping list', async () => {
  const lab = await startSourceLab('grocy');
  expect((await lab.ask('if whole milk is on the shopping list, tell me')).verdict).toBe('UNKNOWN');
});
