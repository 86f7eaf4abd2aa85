import { describe, expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

const QUESTIONS = {
  forecast: 'weather',
  uptime: 'is the NAS up',
  ha: 'kitchen light',
};

const CODES = [
  ['refused', 'UNREACHABLE'],
  ['hung', 'TIMEOUT'],
  ['reset', 'UNREACHABLE'],
  [401, 'UNAUTHORIZED'],
  [429, 'RATE_LIMITED'],
  [500, 'BACKEND_ERROR'],
  ['html', 'BAD_REPLY'],
  ['endless', 'BAD_REPLY'],
];

describe.each(Object.entries(QUESTIONS))('%s', (source, question) => {
  it.each(CODES)('names the fault %s, and is right again afterwards', async (fault, code) => {
    const lab = await startLab({ only: [source], before: (backends) => backends[source].fail(fault) });
    const answer = await lab.ask(question, { source, deadlineMs: fault === 'hung' ? 200 : undefined });
    expect(answer).toMatchObject({ success: false, sections: [{ status: 'FAILED', problem: { code } }] });
    expect(answer.text).not.toContain('127.0.0.1');
    await lab[source].recover();
    await expect.poll(async () => (await lab.ask(question, { source })).sections[0].status).toBe('OK');
  });
});
