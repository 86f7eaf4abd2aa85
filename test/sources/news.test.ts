import { expect, it } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { fixture, startLab, testClock } from '../support/lab.ts';
import { startSourceLab } from '../support/source-lab.ts';

const recorded = (file) => fixture(`freshrss-1.24.3/${file}`);
const replay = (serve) =>
  startLab({
    only: ['news'],
    clock: testClock('2026-12-25T11:00:00Z'),
    backends: { news: Object.assign(new StandIn(serve), { user: 'alice', password: 'secret' }) },
  });

it('pages through a recorded stream, and orders it by publication', async () => {
  const pages = ['stream-page1.json', 'stream-page2.json', 'stream-page3.json'];
  const lab = await replay(({ path }) => ({
    body: recorded(path.endsWith('ClientLogin') ? 'login-ok.txt' : pages.shift()),
  }));
  const { nodes } = (await lab.data('{ headlines { nodes { title feed publishedAt } } }')).headlines;
  expect(nodes).toHaveLength(8);
  expect(nodes.at(-1).title).toBe('A year-old story');
  expect(nodes).toContainEqual({
    title: 'Dated in the future',
    feed: `Tech & Lab: What's new? A/B, "x"; y`,
    publishedAt: '2026-12-25T10:42:42.419Z',
  });
});

it.each([
  [503, 'api-disabled.txt', 'Allow API access'],
  [401, 'login-wrong-password.txt', 'API password and not the web one'],
])('explains a recorded %i', async (status, file, words) => {
  const lab = await replay(() => ({ status, body: recorded(file) }));
  expect(await lab.ask('headlines', { source: 'news' })).toMatchObject({
    success: false,
    text: expect.stringContaining(words),
  });
});

it('finds a story behind hundreds of newer ones, with its real punctuation', async () => {
  const lab = await startLab({ only: ['news'] });
  const story = (title, feed, hoursAgo) => ({
    title,
    feed,
    html: '<p>Text.</p>',
    publishedAt: lab.clock.now() - hoursAgo * HOUR,
  });
  lab.news.stories = [
    story('AT&T raises prices', 'Heu?reka', 90),
    ...Array.from({ length: 400 }, (_, n) => story(`Filler ${n}`, 'Wire', 0.1)),
  ];
  await lab.restart();
  const { text, sections } = await lab.ask('news about AT&T', { source: 'news' });
  expect(sections[0].results.map(({ title }) => title)).toEqual(['AT&T raises prices']);
  expect(text).toContain('Heu?reka');
});

it('logs in again when its token has died', async () => {
  const lab = await startLab({ only: ['news'] });
  await lab.ask('headlines', { source: 'news' });
  lab.news.token = 'sample/1111';
  lab.clock.advance(HOUR);
  expect(await lab.ask('headlines', { source: 'news' })).toMatchObject({ success: true, cached: false });
});

it('shows what matches the topic, the time and the feed, or says that nothing does', async () => {
  const lab = await startLab({ only: ['news'] });
  const openings = async (question) => {
    const { text, sections } = await lab.ask(question, { source: 'news' });
    return sections[0].results.map(({ title }) => title.split(' ').slice(0, 2).join(' ')).join(', ') || text;
  };
  expect(await openings('news about Docker')).toBe('Docker hosts, A guide');
  expect(await openings('any docker news today?')).toBe('Docker hosts');
  expect(await openings('news on comets and zfs')).toBe('Why ZFS, Comet brightens');
  expect(await openings("what's new from sample science")).toBe('Solar panels, Comet brightens');
  expect(await openings('catch me up on the last 2 hours of headlines')).toBe('Footbridge reopens, Harvest forecasts');
  expect(await openings('news about the solar eclipse')).toBe('No recent articles about that in your feeds.');
  expect(await openings('comet news today')).toBe('No recent articles about that in your feeds today.');
  expect((await lab.ask('headlines', { source: 'news' })).text).toMatch(
    /^\*\*Footbridge.*\(Sample Town News, 24 minutes ago\)/,
  );
});

it('observes new stories afresh, but not the archive of a new feed', async () => {
  const lab = await startSourceLab('news');
  const { observer, vocabulary } = lab.connection;
  const before = await observer.snapshot(undefined);
  const feeds = vocabulary();
  const story = (title, hoursAgo) => ({
    title,
    feed: 'Sample Tech',
    html: '',
    publishedAt: lab.clock.now() - hoursAgo * HOUR,
  });
  lab.news.stories.push(story('Fresh', 0), story('Stale', 9000));
  const added = (await observer.snapshot(undefined)).filter(({ key }) => !before.some((each) => each.key === key));
  expect(added.map((after) => observer.compare(undefined, after).change.summary)).toEqual(['Fresh (Sample Tech)']);
  expect(feeds).toContainEqual({ phrase: 'Sample Tech', kind: 'feed' });
  expect(vocabulary()).toBe(feeds);
});

it('leaves out a topic that is not wanted', async () => {
  const lab = await startLab({ only: ['news'] });
  expect((await lab.ask('news', { source: 'news' })).text).toContain('Docker');
  const { text } = await lab.ask('any news that is not about docker', { source: 'news' });
  expect(text).toContain('Footbridge');
  expect(text).not.toContain('Docker');
});

it('tells the US and IT from "us" and "it"', async () => {
  const lab = await startLab({ only: ['news'] });
  const story = (title) => ({ title, feed: 'Wire', html: '', publishedAt: lab.clock.now() });
  lab.news.stories = ['U.S. raises tariffs', 'IT outage halts trains', 'What it means for us'].map(story);
  await lab.restart();
  const titles = async (question) =>
    (await lab.ask(question, { source: 'news' })).sections[0].results.map(({ title }) => title);
  expect(await titles('news about the us')).toEqual(['U.S. raises tariffs']);
  expect(await titles('any IT news')).toEqual(['IT outage halts trains']);
  expect(await titles('give us the news')).toHaveLength(3);
});

const titlesFor = async (lab, question) =>
  (await lab.ask(question, { source: 'news' })).sections[0].results.map(({ title }) => title);

it.each([
  [520, 'OK', /^\*\*Footbridge/],
  [6000, 'PARTIAL', /recent stories may be missing/],
])('reads past %i old posts of a new feed, or says that it could not', async (length, status, words) => {
  const lab = await startLab({ only: ['news'] });
  const fetchedAt = lab.clock.now();
  const old = { feed: 'Blog', html: '', fetchedAt, publishedAt: fetchedAt - 9000 * HOUR };
  lab.news.stories.push(...Array.from({ length }, (_, n) => ({ ...old, title: `Post ${n}` })));
  await lab.restart();
  const { text, sections } = await lab.ask('headlines', { source: 'news' });
  expect([sections[0].status, text]).toEqual([status, expect.stringMatching(words)]);
});

it("goes by FreshRSS's categories, and by what was read", async () => {
  const lab = await startLab({ only: ['news'] });
  const story = (title, category, read) => ({
    title,
    category,
    read,
    feed: 'Wire',
    html: '',
    publishedAt: lab.clock.now() - 30 * HOUR,
  });
  lab.news.stories = [
    story('Kernel released', 'Technology', true),
    story('Chip unveiled', 'Technology'),
    story('Cup final', 'Sport'),
  ];
  await lab.restart();
  expect(await titlesFor(lab, 'tech news')).toEqual(['Chip unveiled', 'Kernel released']);
  expect(await titlesFor(lab, 'news not about sports')).toEqual(['Chip unveiled', 'Kernel released']);
  expect(await titlesFor(lab, 'unread tech news')).toEqual(['Chip unveiled']);
  for (const question of ['any unread articles', "which articles haven't I read yet"])
    expect(await titlesFor(lab, question)).toEqual(['Cup final', 'Chip unveiled']);
  for (const each of lab.news.stories) each.read = true;
  lab.clock.advance(3 * MINUTE);
  const { text } = await lab.ask('any unread articles', { source: 'news' });
  expect(text).toBe('No recent articles left unread in your feeds.');
});
