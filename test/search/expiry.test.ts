import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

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
