import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';

it('suggests, adds, edits, snoozes and removes watches, and says why it refuses one', async () => {
  const lab = await startLab({ only: ['ha'] });
  const watch = (line) => runCommand(['watch', ...(line.match(/\S+/g) ?? [])], { HEARTHGRAPH_URL: lab.url });
  expect((await watch('')).stdout).toMatch(/no watches.*watch add "smoke is detected"/s);
  expect((await watch('add a door opens at night')).stdout).toMatch(/^ +1 +clear .*between 22:00 and 06:00/);
  expect(await watch('add pigs fly')).toMatchObject({ code: 1, stderr: expect.stringContaining('cannot be watched') });
  await watch('add --suggested');
  await Promise.all(['edit 1 the garage door is open', 'snooze 2 8h', 'remove 3'].map(watch));
  expect((await watch('')).stdout).toMatch(/1 +clear +Garage Door is open\n +2 +snoozed .*\n.*Until.*\n +4 +firing/);
});
