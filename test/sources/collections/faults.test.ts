import { describe, expect, it } from 'vitest';
import { startLab } from '../../support/lab.ts';

const SOURCES = [
  ['jellyfin', 'do we have Dune', 'JELLYFIN_API_KEY'],
  ['paperless', 'boiler warranty', 'PAPERLESS_TOKEN'],
  ['mealie', 'pancakes', 'MEALIE_TOKEN'],
  ['grocy', 'do we have eggs', 'GROCY_API_KEY'],
  ['calibre', 'do we have Dune', 'CALIBRE_PASSWORD'],
  ['navidrome', 'do we have Abbey Road', 'NAVIDROME_PASSWORD'],
  ['immich', 'photos of Robin', 'IMMICH_API_KEY'],
];
const CODES = {
  refused: 'UNREACHABLE',
  hung: 'TIMEOUT',
  reset: 'UNREACHABLE',
  401: 'UNAUTHORIZED',
  429: 'RATE_LIMITED',
  500: 'BACKEND_ERROR',
  html: 'BAD_REPLY',
  endless: 'BAD_REPLY',
};

describe.each(SOURCES)('%s', (source, question, secret) => {
  it('names every fault, and is right again afterwards', async () => {
    const lab = await startLab({ only: [source] });
    for (const [fault, code] of Object.entries(CODES)) {
      await lab[source].fail(Number(fault) || fault);
      const answer = await lab.ask(question, { source, deadlineMs: fault === 'hung' ? 200 : undefined });
      expect(answer.sections, fault).toMatchObject([{ status: 'FAILED', problem: { code } }]);
      expect(answer.text).not.toContain('127.0.0.1');
      await lab[source].recover();
      await expect.poll(async () => (await lab.ask(question, { source })).sections[0].status).toBe('OK');
      lab.clock.advance(2 * 3_600_000);
    }
  });

  it('is healthy only with the right credentials, and names their setting', async () => {
    const lab = await startLab({ only: [source] });
    const health = async () => JSON.stringify((await lab.get('/health')).sources[source]);
    await expect.poll(health).toContain('"status":"ok"');
    await lab.restart({ [secret]: 'not-the-secret' });
    await expect.poll(health).toContain(secret);
    const { text } = await lab.ask(question, { source });
    expect(text).toContain(secret);
    expect(text + lab.logs.join()).not.toContain('not-the-secret');
  });
});
