import { expect, it } from 'vitest';
import { startLab, testClock } from '../support/lab.ts';

it('asks both the pantry and the certificates when a question on expiry names neither', async () => {
  const before = ({ uptime }) =>
    Object.assign(
      uptime.monitors.find(({ name }) => name === 'Nextcloud'),
      { certificateDays: 40 },
    );
  const lab = await startLab({ only: ['grocy', 'uptime'], before });
  await lab.data('mutation { snapshotsTrigger { changes } }');
  const { text } = await lab.ask('has anything expired');
  expect(text).toContain('Yes. Spinach is past its best-before date');
  expect(text).toContain('No. Nextcloud is on a certificate with 40 days left');
  expect((await lab.ask('has any certificate expired')).text).not.toContain('Spinach');
});

it('keeps a deadline, however it is worded', async () => {
  // The certificate ends on 25 April.
  const before = ({ uptime }) => {
    for (const monitor of uptime.monitors) monitor.certificateDays = monitor.name === 'Nextcloud' ? 40 : undefined;
  };
  const lab = await startLab({ only: ['uptime'], before, clock: testClock('2026-03-16T10:00:00Z') });
  await lab.data('mutation { snapshotsTrigger { changes } }');
  for (const [deadline, opening] of [
    ['before the end of April', 'Yes.'],
    ['by the end of next month', 'Yes.'],
    ['before the end of the month', 'No.'],
    ['before April', 'No.'],
    ['before May', 'Yes.'],
    ['in March', 'No.'],
    ['after next week', 'Yes.'],
    ['after April', 'No.'],
    ['by April 28th', 'Yes.'],
    ['before the 20th of April', 'No.'],
    ['before the wedding', "I can't tell"],
  ]) {
    const { text } = await lab.ask(`do any certificates expire ${deadline}`);
    expect(text.slice(0, opening.length), deadline).toBe(opening);
  }
});

it('takes "before the…" as a limit in a question about another time, and as a reason in one about now', async () => {
  const lab = await startLab({ only: ['forecast', 'ha'] });
  expect((await lab.ask('will it rain before the match')).text).toMatch(/^I can't tell/);
  expect((await lab.ask('will it rain by the end of the week')).text).toMatch(/^Yes/);
  expect((await lab.ask('are the doors locked before the party')).text).toMatch(/^No/);
});
