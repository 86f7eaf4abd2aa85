import { expect, it } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { panel, press, startLiveLab, textOf, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

const SPELLS = [
  { hoursAgo: 3, minutes: 40, message: '<b>timeout</b>' },
  { hoursAgo: 8, minutes: 90, status: 'unchecked' },
  { hoursAgo: 100, minutes: 20 },
];
const labWithPast = () =>
  startLiveLab({
    backends: { uptime: new KumaStandIn(systemClock, [{ name: 'Plex', status: 'up', days: 9, spells: SPELLS }]) },
  });
const chart = (page, name) => page.getByRole('img', { name: new RegExp(`^${name},`) });
const describes = (locator) => expect.poll(() => locator.getAttribute('aria-label'));
const follow = (within, name) => within.getByRole('link', { name, exact: true }).first().click();
const heading = (page) => textOf(page.locator('.thing-heading h2'));

it('draws an answer about a span, with its gap, a description and a table', async () => {
  const lab = await labWithPast();
  const page = await open(`${lab.url}/#/ask?q=how long was plex down in the last 12 hours`);
  await describes(chart(page, 'Plex')).toMatch(/Up 9 h 50 min, Down 40 min\. No record 1 h 30 min$/);
  const [plot, gap] = await Promise.all(
    [chart(page, 'Plex'), page.locator('.plot .gap')].map((each) => each.boundingBox()),
  );
  expect((gap.x - plot.x) / plot.width).toBeCloseTo(4 / 12, 1);
  expect(gap.width / plot.width).toBeCloseTo(1.5 / 12, 1);
  await page.mouse.move(plot.x + (plot.width * 9.3) / 12, plot.y + 5);
  await textOf(page.locator('figcaption')).toContain('Down: <b>timeout</b>');
  await page.getByText('As a table').click();
  await textOf(page.getByRole('cell')).toBe('Up\nNo record\nUp\nDown: <b>timeout</b>\nUp');

  await page.goto(`${lab.url}/#/ask?q=is plex up`);
  await page.getByText('Yes. Plex is up').waitFor();
  // The thread keeps the first answer's chart, and the second has none.
  expect(await page.locator('figure').count()).toBe(1);
});

it("shows a service's charts, changes, notes and watches, and says when its source fails", async () => {
  const lab = await labWithPast();
  await lab.data(`mutation {
    a: watchAdd(condition: "Plex is down") { watch { id } }
    b: watchAdd(condition: "the garage door is open") { watch { id } }
    memorySave(memories: [{ text: "Plex needs a restart after each update" }]) { memories { id } }
  }`);
  const page = await open(lab.url);
  await follow(panel(page, 'Services'), 'Plex');
  await heading(page).toBe('Plex');
  await describes(chart(page, 'Status')).toContain('Down 40 min');
  // One line before the silence, one before the outage and one after it.
  await expect.poll(() => chart(page, 'Response time').locator('polyline').count()).toBe(3);
  await textOf(panel(page, 'Notes')).toContain('needs a restart');
  await textOf(panel(page, 'Watches').locator('.title')).toBe('Plex is down');
  await press(page, 'Week');
  await describes(chart(page, 'Status')).toContain('Down 1 h');
  lab.uptime.report('Plex', 'down', 'refused');
  await textOf(panel(page, 'Changes')).toContain('Plex went down (refused)');

  await lab.uptime.fail('refused');
  await page.reload();
  await textOf(page.locator('main')).toContain('Uptime Kuma');
  expect(await page.locator('main').innerText()).not.toMatch(/no such service|no history is kept/);
});

it("keeps a chart's times apart on a phone, wherever in the day it starts", async () => {
  const lab = await labWithPast();
  for (const timezoneId of ['Etc/GMT', 'Etc/GMT+2', 'Etc/GMT+4']) {
    const page = await open(lab.url, { viewport: { width: 320, height: 640 }, locale: 'en-US', timezoneId });
    await follow(panel(page, 'Services'), 'Plex');
    const labels = chart(page, 'Response time').locator('.tick span');
    await labels.nth(2).waitFor();
    const boxes = await Promise.all((await labels.all()).map((label) => label.boundingBox()));
    for (const [at, { x }] of boxes.slice(1).entries()) expect(x).toBeGreaterThan(boxes[at].x + boxes[at].width);
  }
});

it('leads to a thing from wherever it is named', async () => {
  const lab = await startLiveLab();
  const { memorySave } = await lab.data(`mutation {
    watchAdd(condition: "the garage door is open") { watch { id } }
    memorySave(memories: [{ text: "The spare disk for the NAS is in the office" }]) { memories { id } }
  }`);
  lab.ha.set('binary_sensor.front_door', 'on');
  const page = await open(lab.url);
  for (const [route, region, link, name = link] of [
    ['now', 'Needs attention', 'Back Door Lock'],
    ['now', 'Rooms', 'Office'],
    ['now', 'Lately', 'Front Door'],
    ['ask?q=are the doors locked', 'Answer', 'Back Door Lock'],
    ['timeline', 'Watches', 'garage door', 'Garage Door'],
    [`memory?id=${memorySave.memories[0].id}`, undefined, 'NAS'],
    ['room?id=office', 'Devices', 'Office Window'],
    ['device?id=binary_sensor.office_window', undefined, 'Office'],
  ]) {
    await page.goto(`${lab.url}/#/${route}`);
    await follow(region ? panel(page, region) : page, link);
    await heading(page).toBe(name);
  }
  await page.goto(`${lab.url}/#/device?id=light.gone`);
  await page.getByText('There is no such device').waitFor();
});
