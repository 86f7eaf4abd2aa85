import { expect, it } from 'vitest';
import { sampleHouse } from '../../src/demo/data/house.ts';
import { todoList } from '../../src/demo/data/plans.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { startLab, testClock } from '../support/lab.ts';
import { addWatch } from './support.ts';

it.each(['grocy', 'ha', 'ha grocy'])('takes for an item of a list only what can be one, with %s', async (sources) => {
  const [clock, house] = [testClock(), sampleHouse()];
  house.entities.push(todoList('Shopping List', [{ summary: 'Bread' }]));
  const lab = await startLab({
    clock,
    only: sources.split(' '),
    backends: { ha: new HomeAssistantStandIn(clock, house) },
  });
  for (const condition of [
    'there is a lot on the shopping list',
    'there are loads of things on the shopping list',
    'plenty is on the shopping list',
    'there is heaps of milk on the shopping list',
    'there are duplicates on the shopping list',
    'there is a mistake on the shopping list',
    'the shopping list has tons on it',
    'the shopping list is long',
    'the shopping list is ridiculous',
    'the shopping list is a shambles',
  ])
    expect.soft((await addWatch(lab, condition)).watch, condition).toBeNull();
  for (const item of ['oat milk', 'long grain rice', 'saffron'])
    expect.soft((await addWatch(lab, `${item} is on the shopping list`)).watch?.understood, item).toContain(item);
  expect((await addWatch(lab, 'the shopping list is empty')).watch).toMatchObject({ status: 'CLEAR' });
});
