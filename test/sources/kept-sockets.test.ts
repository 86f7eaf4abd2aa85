import { describe, expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

describe.each(['ha', 'uptime'])('the kept socket to %s', (source) => {
  const statusOf = async (lab) => (await lab.ask('is the NAS up, is the front door locked', { source })).sections[0];

  it('notices a silent peer and serves nothing old, then recovers', async () => {
    const lab = await startLab({ only: [source] });
    expect((await statusOf(lab)).status).toBe('OK');
    await lab[source].fail('hung');
    await expect
      .poll(() => statusOf(lab))
      .toMatchObject({ status: 'FAILED', problem: { code: 'TIMEOUT' }, results: [] });
    await lab[source].recover();
    await expect.poll(() => statusOf(lab)).toMatchObject({ status: 'OK' });
  });

  it.each([
    ['refused', 'UNREACHABLE'],
    [401, 'UNAUTHORIZED'],
    [500, 'BACKEND_ERROR'],
  ])('serves nothing old once the peer turns to %s, then recovers', async (fault, code) => {
    const lab = await startLab({ only: [source] });
    expect((await statusOf(lab)).status).toBe('OK');
    await lab[source].fail(fault);
    await expect.poll(() => statusOf(lab)).toMatchObject({ status: 'FAILED', problem: { code }, results: [] });
    await lab[source].recover();
    await expect.poll(() => statusOf(lab)).toMatchObject({ status: 'OK' });
  });

  it('connects by itself to a backend that starts later', async () => {
    const lab = await startLab({ only: [source], before: (backends) => backends[source].fail('refused') });
    expect((await statusOf(lab)).problem.message).toContain('the connection was refused');
    await lab[source].recover();
    await expect.poll(() => lab.logs.join()).toContain('Connected to');
  });
});
