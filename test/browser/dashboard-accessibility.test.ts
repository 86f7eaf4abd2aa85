import axe from 'axe-core';
import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';
import { startLiveLab, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

const SCREENS = [
  ['light', 1280],
  ['dark', 360],
];

/** What axe finds serious, and whether the page spills sideways. */
async function faultsOf(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    const { scrollWidth, clientWidth } = document.documentElement;
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)
      .concat(scrollWidth > clientWidth ? 'wider than the screen' : []);
  });
}

it.each(SCREENS)(
  'has no serious fault on any page, in %s at %i px',
  { timeout: 180_000 },
  async (colorScheme, width) => {
    const lab = await startLiveLab();
    const { memorySave } = await lab.data(`mutation {
    watchAdd(condition: "Plex is down") { watch { id } }
    memorySave(memories: [{ text: "Plex needs ${'a_very_long_word_'.repeat(8)}", tags: ["media"], pinned: true }]) { memories { id } }
  }`);
    lab.uptime.report('Plex', 'down', 'Timed out');
    await lab.news.fail('refused');
    const page = await open(lab.url, { colorScheme, viewport: { width, height: 800 } });
    const readyAt = {
      now: 'Plex went down',
      ask: 'Are the doors locked',
      'ask?q=if Plex is down, what is the weather': 'Watch this',
      'ask?q=how long was Jellyfin down today': 'As a table',
      'service?id=3': 'Response time',
      'room?id=office': 'Devices',
      'device?id=climate.thermostat': 'Details',
      timeline: 'Firing',
      insight: 'Median time',
      [`memory?id=${memorySave.memories[0].id}`]: 'Version 1',
      system: 'Working',
      nowhere: 'Go to Now',
    };
    for (const [route, text] of Object.entries(readyAt)) {
      await page.goto(`${lab.url}/#/${route}`);
      await page.getByText(text).first().waitFor();
      await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
      expect.soft(await faultsOf(page), route).toEqual([]);
    }
    await lab.app.close();
    await page.getByRole('alert').waitFor();
    expect(await faultsOf(page)).toEqual([]);
  },
);

it.each(SCREENS)('has none in the key prompt or the welcome, in %s at %i px', async (colorScheme, width) => {
  const lab = await startLab({ only: [], settings: { API_KEYS: 'the-operators-key' } });
  const page = await open(lab.url, { colorScheme, viewport: { width, height: 800 } });
  await page.getByLabel('Key', { exact: true }).fill('the-operators-key');
  expect(await faultsOf(page)).toEqual([]);
  await page.keyboard.press('Enter');
  await page.getByText('Connect a source').waitFor();
  expect(await faultsOf(page)).toEqual([]);
});

it.each([16, 24])('fits 320 px with a key and %i px text, and keeps the names of tabs apart', async (size) => {
  const lab = await startLab({ settings: { API_KEYS: 'the-operators-key' } });
  const page = await open(lab.url, { viewport: { width: 320, height: 640 } });
  await (await page.context().newCDPSession(page)).send('Page.setFontSizes', { fontSizes: { standard: size } });
  await page.getByLabel('Key', { exact: true }).fill('the-operators-key');
  await page.keyboard.press('Enter');
  for (const name of ['Now', 'Ask', 'Timeline', 'Insight', 'Memory', 'Catalog', 'System']) {
    await page.getByRole('navigation').getByRole('link', { name }).click();
    await page.getByRole('heading', { name, level: 1 }).waitFor();
    await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
    const spilling = await page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll('nav a')]
        .filter((each) => each.scrollWidth > each.clientWidth)
        .map(({ tagName }) => tagName),
    );
    expect.soft(spilling, name).toEqual([]);
  }
});
