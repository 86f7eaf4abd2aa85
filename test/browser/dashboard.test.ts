import { expect, it } from 'vitest';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { startLab } from '../support/lab.ts';
import { panel, press, startLiveLab, textOf, untilLive, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

it('answers a question typed straight after loading, and gives it an address', async () => {
  const lab = await startLab();
  const page = await open(lab.url);
  await untilLive(page);
  await page.locator('input:focus').waitFor();
  await page.keyboard.type('is Jellyfin up');
  await page.keyboard.press('Enter');
  await textOf(panel(page, 'Answer')).toMatch(/Uptime Kuma.*Jellyfin is down/s);
  await page.getByText('Why this answer').click();
  await textOf(page.locator('details[open]')).toContain((await lab.ask('is Jellyfin up')).plan.steps[0].reason);

  const shared = await open(page.url());
  await textOf(panel(shared, 'Answer')).toContain('Jellyfin is down');
  await textOf(shared.getByLabel('Conversation')).toMatch(/^is Jellyfin up/);
});

it('tells how a question was understood, and which words were not', async () => {
  const lab = await startLab();
  const why = async (question) => {
    const page = await open(`${lab.url}/#/ask?q=${question}`);
    await page.getByText('Why this answer').click();
    return page.locator('details[open]');
  };
  const { search } = await lab.data('{ search(query: "is the garage door shut") { understood } }');
  await textOf(await why('is the garage door shut')).toContain(search.understood);
  await textOf(await why('is the garage door wobbly')).toMatch(/Not understood\s+wobbly/);
});

it('shows a section while another is awaited, and then the failed one with its fix', async () => {
  const lab = await startLab({ settings: { FUSION_TIMEOUT_SECONDS: '40' }, before: ({ web }) => web.fail('hung') });
  const page = await open(`${lab.url}/#/ask`);
  await untilLive(page);
  await page.getByLabel('Question', { exact: true }).fill('is Jellyfin up and search the web for usb hubs');
  await press(page, 'Ask');
  await textOf(panel(page, 'Answer')).toMatch(/Jellyfin is down.*SearXNG\s+Asking/s);
  await lab.web.fail('refused');
  await textOf(panel(page, 'Answer')).toMatch(/Failed.*SEARXNG_URL/s);
});

it('shows a pushed change with no reload and no polling, and marks what is new', async () => {
  const lab = await startLiveLab();
  const page = await open(lab.url);
  await untilLive(page);
  await textOf(panel(page, 'Needs attention')).toContain('Jellyfin');
  await page.getByRole('navigation').getByText('Timeline').click();
  await page.getByText('No changes recorded yet').waitFor();
  await page.getByRole('navigation').getByText('Now').click();
  await panel(page, 'Needs attention').getByText('Jellyfin').waitFor();

  lab.uptime.report('Plex', 'down', 'Timed out');
  // Well inside the 15 seconds after which polling would find it too.
  await panel(page, 'Needs attention').getByText('Plex').waitFor({ timeout: 8000 });
  await page.getByRole('navigation').getByText('Timeline').click();
  await textOf(page.getByRole('main')).toMatch(/1 change new since you last looked.*Plex went down/s);
  await press(page, 'Home Assistant');
  await page.getByText('No change fits these filters').waitFor();

  await page.goto(`${lab.url}/#/timeline`);
  await page.reload();
  await textOf(page.getByRole('main')).toContain('Plex went down');
  expect(await page.getByText('since you last looked').count()).toBe(0);
});

it('turns a condition into a watch, sees it fire, and removes it', async () => {
  const lab = await startLiveLab();
  const page = await open(`${lab.url}/#/ask?q=if the garage door is open, what is the weather`);
  await textOf(page.locator('.verdict strong')).toBe('No');
  await press(page, 'Watch this');
  await textOf(panel(page, 'Watches')).toMatch(/garage door is open.*Clear/s);

  lab.ha.set('cover.garage_door', 'open');
  await textOf(panel(page, 'Watches')).toContain('Firing');
  await textOf(panel(page, 'Alerts')).toContain('Garage Door is open');

  await page.getByRole('button', { name: /^Remove/ }).click();
  await press(page, 'Really?');
  await textOf(panel(page, 'Watches')).toContain('No watches');

  await page.getByLabel('Tell me when').fill('the flux capacitor hums');
  await press(page, 'Watch');
  await panel(page, 'Watches').locator('.notice').waitFor();
  expect(await page.getByLabel('Tell me when').inputValue()).toBe('the flux capacitor hums');
});

it('adds a suggested watch with one click, and edits and snoozes it', async () => {
  const lab = await startLiveLab();
  const page = await open(`${lab.url}/#/timeline`);
  await press(page, 'There is a water leak');
  await textOf(panel(page, 'Watches')).toContain('Utility Room Leak is wet');
  await textOf(page.getByLabel('Suggested watches')).not.toContain('leak');

  await page.getByRole('button', { name: /^Edit/ }).click();
  await page.getByLabel('Words').fill('a door opens at night');
  await press(page, 'Save');
  await textOf(panel(page, 'Watches')).toContain('between 22:00 and 06:00');
  await page.getByRole('button', { name: /^Snooze/ }).click();
  await press(page, '8 hours');
  await textOf(panel(page, 'Watches')).toContain('Snoozed');
});

it('never says that all is well about a house that it cannot see', async () => {
  const lab = await startLiveLab({ only: ['uptime'], before: ({ uptime }) => uptime.report('Jellyfin', 'up') });
  const page = await open(lab.url);
  await textOf(panel(page, 'Needs attention')).toContain('Nothing needs attention');
  await lab.uptime.fail('refused');
  await textOf(panel(page, 'Needs attention')).toMatch(
    /^(?!.*Nothing needs).*Cannot check Uptime Kuma.*UPTIME_KUMA_URL/s,
  );
  await textOf(panel(page, 'Services')).toMatch(/Stale: last read.*Plex/s);
});

it('shows a failing source’s concerns as only the last that was known', async () => {
  const lab = await startLiveLab();
  const page = await open(lab.url);
  await textOf(panel(page, 'Needs attention')).toMatch(/Back Door Lock\s+Unlocked\s*for 25 min/);
  await lab.ha.fail('refused');
  await textOf(panel(page, 'Needs attention')).toMatch(/Jellyfin\s+Down\s*for.*Unlocked\s*when last read/s);
});

it('shows the concerns of a source that it has never heard of, worst first', async () => {
  const concern = (name, severity) => ({ name, severity, kind: 'NEW', state: 'too hot', summary: name });
  function start({ use }) {
    const concerns = async () => ({ value: [concern('Kettle', 'NOTICE'), concern('Kiln', 'CRITICAL')] });
    const connection = { concerns, probe: async () => ({}) };
    use(sourceSet).add({ name: 'shed', label: 'Shed', about: '', heading: '', setup: '', examples: [], connection });
  }
  const lab = await startLab({ only: [], modules: [...registry, defineModule({ name: 'shed', start })] });
  await textOf(panel(await open(lab.url), 'Needs attention')).toMatch(/Kiln\s+Too hot.*Kettle/s);
});

it('takes back the all-clear while the server is slow to confirm it', async () => {
  const lab = await startLiveLab({ only: ['uptime'], before: ({ uptime }) => uptime.report('Jellyfin', 'up') });
  const page = await open(`${lab.url}/#/ask`);
  await page.clock.install();
  await page.getByRole('navigation').getByText('Now').click();
  await textOf(panel(page, 'Needs attention')).toContain('Nothing needs attention');
  await page.route(
    '**/graphql',
    (route) => route.request().postData().includes('DashboardConcerns') || route.continue(),
  );
  await page.clock.fastForward('01:00:00');
  await textOf(panel(page, 'Needs attention')).toMatch(/^(?!.*Nothing needs).*slow to answer.*last read 1 h ago/s);
});

it('reads the services again for a change in them, and not for one in the house', async () => {
  const lab = await startLiveLab();
  const page = await open(`${lab.url}/#/ask`);
  // Time moves only while the test waits, so that no poll can come between.
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.reload();
  const shown = (text) => expect.poll(() => page.clock.runFor(20).then(() => page.innerText('body'))).toMatch(text);
  await shown(/Live/);
  await page.clock.runFor(1000);
  let reads = 0;
  page.on('request', (request) => request.postData()?.includes('DashboardServices') && reads++);
  await page.evaluate(() => location.assign('#/now'));
  await shown(/Back Door Lock.*7 of 8 up/s);
  const before = reads;
  lab.ha.set('binary_sensor.utility_room_leak', 'on');
  await shown(/Utility Room Leak\s+Wet/);
  expect(reads).toBe(before);
  lab.uptime.report('Plex', 'down');
  await shown(/6 of 8 up/);
  expect(reads).toBeGreaterThan(before);
});

it('says how old an answer is, and asks again', async () => {
  const lab = await startLiveLab();
  const page = await open(`${lab.url}/#/ask?q=is the garage door open`);
  await page.clock.install();
  await page.reload();
  await textOf(panel(page, 'Answer')).toContain('closed');
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  lab.ha.set('cover.garage_door', 'open');
  await page.clock.fastForward('10:00');
  await page.getByText('Answered 10 min ago, and not updated since').waitFor();
  await press(page, 'Ask again');
  await textOf(panel(page, 'Answer')).toContain('Garage Door is open');
});

it('links a headline where it stands, and only there', async () => {
  const page = await open(`${(await startLab()).url}/#/ask?q=any news`);
  await textOf(page.getByRole('link', { name: /Footbridge/ })).toBe('Footbridge reopens after repairs');
});

it('shows markup as text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const lab = await startLiveLab({
    before({ ha, news }) {
      ha.set('lock.back_door_lock', 'unlocked', { friendly_name: markup });
      news.stories.at(-1).title = '<b>Bold</b> claim';
    },
  });
  const page = await open(lab.url);
  await textOf(panel(page, 'Needs attention')).toContain(markup);
  await textOf(panel(page, 'Headlines')).toContain('<b>Bold</b> claim');
  expect(await page.locator('main img, main b').count()).toBe(0);
  await page.goto(`${lab.url}/#/ask?q=are the doors locked`);
  await textOf(panel(page, 'Answer')).toContain(markup);
  expect(await page.locator('main img').count()).toBe(0);
});

it('explains how to connect a source when there is none', async () => {
  const lab = await startLab({ only: [] });
  await textOf((await open(lab.url)).getByRole('main')).toMatch(/Connect a source.*HA_URL/s);
});

it('downloads a backup and clears the cache', async () => {
  const lab = await startLab();
  await lab.ask('who was Ada Lovelace');
  const page = await open(`${lab.url}/#/system`);
  await textOf(panel(page, 'Caches')).toMatch(/Answers\s+1 of/);
  await press(page, 'Clear the answers');
  await textOf(panel(page, 'Caches')).toMatch(/Answers\s+0 of/);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  expect(download.suggestedFilename()).toMatch(/^hearthgraph-backup-[\d-]+\.tar\.gz$/);
});
