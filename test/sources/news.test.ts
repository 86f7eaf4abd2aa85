import { expect, it } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { fixture, startLab, testClock } from '../support/lab.ts';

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
