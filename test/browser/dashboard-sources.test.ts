import { expect, it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { startLab } from '../support/lab.ts';
import { panel, press, startLiveLab, textOf, untilLive, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

it('names a feed that fails while the others work', async () => {
  const broken = await new StandIn(() => ({ status: 500, body: '' })).start();
  onTestFinished(() => broken.close());
  const lab = await startLab({ only: ['news'], settings: { NEWS_FEEDS: `${broken.url}/feed.xml` } });
  const page = await open(lab.url);
  await textOf(panel(page, 'Headlines').locator('.notice')).toContain('feed "127.0.0.1"');
  expect(await panel(page, 'Headlines').getByRole('listitem').count()).toBe(4);
  await page.goto(`${lab.url}/#/system`);
  await textOf(panel(page, 'Sources')).toMatch(/News.*Partly working.*feed "127.0.0.1"/s);
});

it('marks the weather and the news as stale once System knows, each with one age', async () => {
  const lab = await startLab({ only: ['forecast', 'news'] });
  await lab.data('{ weather { place } headlines { nodes { id } } }');
  await Promise.all([lab.forecast.fail('refused'), lab.news.fail('refused')]);
  await lab.data('{ health { sources(thorough: true) { status } } }');
  const page = await open(lab.url);
  for (const name of ['Weather', 'Headlines']) await textOf(panel(page, name)).toContain('Stale: last read');
  expect(await panel(page, 'Weather').locator('time').count()).toBe(1);
});

it('shows a light that is switched, with no polling', async () => {
  const lab = await startLiveLab({ only: ['ha'] });
  const { homeEntities } = await lab.data('{ homeEntities(domain: "light") { nodes { id } } }');
  const page = await open(lab.url);
  await untilLive(page);
  const lit = panel(page, 'Rooms').locator('.lit');
  await lit.first().waitFor();
  // The page's timers stand still, so only a push can bring this.
  await page.clock.pauseAt(Date.now() + 1000);
  await page.reload();
  const counted = () => expect.poll(() => page.clock.runFor(10).then(() => lit.count()));
  await counted().toBeGreaterThan(0);
  await page.clock.runFor(1000);
  await untilLive(page);
  for (const { id } of homeEntities.nodes) lab.ha.set(id, 'off');
  await counted().toBe(0);
});

it('says what is set up, and which setting is missing', async () => {
  const lab = await startLab({ only: ['kiwix'], settings: ({ ha }) => ({ HA_URL: ha.url }) });
  const page = await open(lab.url);
  await textOf(page.getByRole('main')).toMatch(
    /Home Assistant is only half set up.\s+Set HA_TOKEN too.*Kiwix.* is set up/s,
  );
  await page.goto(`${lab.url}/#/ask?q=who was Ada Lovelace`);
  await textOf(panel(page, 'Answer')).toMatch(/^(?!.*Source: ).*From Sample Encyclopedia/s);
});

it('keeps motion out of the way, and shows an outage that ended as ended', async () => {
  const lab = await startLiveLab();
  const count = async (kind) => (await lab.data(`{ changes(kinds: [${kind}]) { nodes { at } } }`)).changes.nodes.length;
  for (const [status, kind] of [
    ['down', 'OUTAGE'],
    ['up', 'RECOVERY'],
  ]) {
    lab.uptime.report('Plex', status);
    await expect.poll(() => count(kind)).toBe(1);
  }
  for (let times = 1; times <= 5; times++) {
    for (const state of ['off', 'on']) lab.ha.set('binary_sensor.hallway_motion', state);
    await expect.poll(() => count('MOTION')).toBe(times);
  }
  const page = await open(lab.url, { viewport: { width: 360, height: 400 } });
  await textOf(panel(page, 'Lately')).toMatch(/^(?!.*motion).*Plex/s);
  await page.goto(`${lab.url}/#/timeline`);
  await textOf(page.getByRole('main')).toMatch(/^(?!.*detected motion).*Motion 5 times/s);
  await press(page, 'Critical');
  await textOf(page.getByRole('main')).toMatch(/^(?!.*Motion).*Plex went down.*Ended after/s);
  await press(page, 'Watches and alerts');
  expect((await page.getByLabel('Tell me when').boundingBox()).y).toBeLessThan(400);
});

it('counts and lists the questions that found nothing', async () => {
  const lab = await startLab({ only: ['uptime'] });
  await lab.ask('is Plex up');
  await lab.ask('what do my notes say about zeppelins');
  const page = await open(`${lab.url}/#/insight`);
  await textOf(panel(page, 'Questions')).toMatch(
    /Answered\s+50%\s+Found nothing\s+50%.*Last asked\s+what do my notes say about zeppelins[^\n]*\s*$/is,
  );
});
