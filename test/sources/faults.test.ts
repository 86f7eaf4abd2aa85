import { describe, expect, it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { startLab } from '../support/lab.ts';

/** Each source, a question, words of its right answer, and the setting of its secret. */
const SOURCES = [
  ['kiwix', 'tungsten', 'dense grey metal'],
  ['web', 'usb hubs', 'usb hubs'],
  ['news', 'headlines', 'Footbridge', 'FRESHRSS_API_PASSWORD'],
  ['jellyfin', 'do we have Dune', 'Dune (2021)', 'JELLYFIN_API_KEY'],
  ['paperless', 'boiler warranty', 'Warm & Sons', 'PAPERLESS_TOKEN'],
  ['mealie', 'pancakes', '100 g flour', 'MEALIE_TOKEN'],
  ['grocy', 'do we have eggs', 'Eggs are in stock', 'GROCY_API_KEY'],
  ['calibre', 'do we have Dune', 'Frank Herbert', 'CALIBRE_PASSWORD'],
  ['navidrome', 'do we have Abbey Road', 'The Beatles', 'NAVIDROME_PASSWORD'],
  ['immich', 'photos of Robin', '2 photos', 'IMMICH_API_KEY'],
];
const FAULTS = [
  ['refused', 'UNREACHABLE'],
  ['hung', 'TIMEOUT'],
  ['reset', 'UNREACHABLE'],
  [401, 'UNAUTHORIZED'],
  [429, 'RATE_LIMITED'],
  [500, 'BACKEND_ERROR'],
  ['html', 'BAD_REPLY'],
  ['endless', 'BAD_REPLY'],
];

/** Each fault strikes once after a long rest, and once while catalogs, logins and lists of names are still kept. */
async function expectEveryFaultNamed(lab, backend, source, question, right) {
  for (const [fault, code] of FAULTS) {
    for (const rest of [2 * HOUR, 0]) {
      lab.clock.advance(rest);
      await backend.fail(fault);
      const answer = await lab.ask(question, { source, deadlineMs: fault === 'hung' ? 200 : undefined });
      expect(answer, `${fault} after ${rest}`).toMatchObject({
        success: false,
        sections: [{ status: 'FAILED', problem: { code } }],
      });
      if (backend === lab[source]) expect(answer.text).not.toContain('127.0.0.1');
      await backend.recover();
      await expect
        .poll(() => lab.ask(question, { source }))
        .toMatchObject({ text: expect.stringContaining(right), sections: [{ status: 'OK' }] });
    }
  }
}

describe.each(SOURCES)('%s', (source, question, right) => {
  it('names every fault, and is right again afterwards', async () => {
    const lab = await startLab({ only: [source], settings: { [`CACHE_TTL_${source.toUpperCase()}_SECONDS`]: '0' } });
    await expectEveryFaultNamed(lab, lab[source], source, question, right);
  });
});

describe.each([
  ['forecast', 'weather'],
  ['uptime', 'is the NAS up'],
  ['ha', 'kitchen light'],
  ['docker', 'is caddy up'],
  ['prometheus', 'is any disk full'],
])('%s', (source, question) => {
  it.each(FAULTS)('names the fault %s that it meets at start, and is right again afterwards', async (fault, code) => {
    const lab = await startLab({ only: [source], before: (backends) => backends[source].fail(fault) });
    const answer = await lab.ask(question, { source, deadlineMs: fault === 'hung' ? 200 : undefined });
    expect(answer).toMatchObject({ success: false, sections: [{ status: 'FAILED', problem: { code } }] });
    expect(answer.text).not.toContain('127.0.0.1');
    await lab[source].recover();
    await expect.poll(async () => (await lab.ask(question, { source })).sections[0].status).toBe('OK');
  });
});

describe.each(SOURCES.filter((row) => row[3]))('%s', (source, question, _, secret) => {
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

it('names every fault of a feed that is read directly', async () => {
  const site = await new StandIn(() => ({
    body: '<rss><channel><item><title>Fine</title></item></channel></rss>',
  })).start();
  onTestFinished(() => site.close());
  const lab = await startLab({ only: [], settings: { NEWS_FEEDS: site.url, CACHE_TTL_NEWS_SECONDS: '0' } });
  await expectEveryFaultNamed(lab, site, 'news', 'headlines', 'Fine');
});
