import { describe, expect, it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { escapeHtml } from '../../src/platform/text/html.ts';
import { startLab } from '../support/lab.ts';
import { realClock } from './support.ts';

const { REAL_FRESHRSS_URL: url, REAL_FRESHRSS_USER: user, REAL_FRESHRSS_API_PASSWORD: password } = process.env;

async function call(path, form) {
  const post = (to, body, headers) =>
    fetch(`${url}/api/greader.php${to}`, { method: 'POST', headers, body: new URLSearchParams(body) });
  const login = await (await post('/accounts/ClientLogin', { Email: user, Passwd: password })).text();
  const headers = { authorization: `GoogleLogin auth=${/^Auth=(.+)/m.exec(login)[1]}` };
  const reply = await post(`/reader/api/0${path}`, form, headers);
  if (!reply.ok) throw new Error(`${path}: HTTP ${reply.status}`);
}

/** Serves a feed on loopback and subscribes to it. Each story is a title and an age. */
async function subscribe(name, category, stories) {
  const items = stories.map(
    ([title, age], number) =>
      `<item><title>${escapeHtml(title)}</title><link>https://news.example/${category}/${number}</link>
      <pubDate>${new Date(Date.now() - age).toUTCString()}</pubDate><description>Text.</description></item>`,
  );
  const body = `<?xml version="1.0"?><rss version="2.0"><channel><title>${name}</title>${items.join('')}</channel></rss>`;
  const feed = await new StandIn(() => ({ headers: { 'content-type': 'application/rss+xml' }, body })).start();
  const s = `feed/${feed.url}/feed.xml`;
  await call('/subscription/edit', { ac: 'subscribe', s, a: `user/-/label/${category}` });
  onTestFinished(async () => {
    await call('/subscription/edit', { ac: 'unsubscribe', s });
    await feed.close();
  });
}

const start = () =>
  startLab({
    only: [],
    clock: realClock,
    settings: { FRESHRSS_URL: url, FRESHRSS_USER: user, FRESHRSS_API_PASSWORD: password, CACHE_TTL_NEWS_SECONDS: '0' },
  });
const titlesFor = async (lab, question) =>
  (await lab.ask(question, { source: 'news' })).sections[0].results.map(({ title }) => title);

describe.skipIf(!url)('a running FreshRSS, whose user has no feeds', () => {
  it("keeps current stories ahead of a new feed's archive", async () => {
    await subscribe('Wire', 'World', [['AT&T raises prices', HOUR]]);
    const archive = Array.from({ length: 520 }, (_, number) => [`Old post ${number}`, (30 + number) * DAY]);
    await subscribe('Blog', 'Blogs', archive);
    expect((await titlesFor(await start(), 'headlines')).slice(0, 2)).toEqual(['AT&T raises prices', 'Old post 0']);
  });

  it('goes by categories, and by what was read', async () => {
    await subscribe('Bits', 'Tech', [
      ['Kernel released', HOUR],
      ['Chip unveiled', 2 * HOUR],
    ]);
    await subscribe('Pitch', 'Sport', [['Cup final', 3 * HOUR]]);
    const lab = await start();
    expect(await titlesFor(lab, 'tech news')).toEqual(['Kernel released', 'Chip unveiled']);
    const [{ id }] = (await lab.data('{ headlines { nodes { id } } }')).headlines.nodes;
    await call('/edit-tag', { i: `tag:google.com,2005:reader/item/${id}`, a: 'user/-/state/com.google/read' });
    expect(await titlesFor(lab, 'any unread articles')).toEqual(['Chip unveiled', 'Cup final']);
  });

  it('names a wrong password', async () => {
    const lab = await start();
    await lab.restart({ FRESHRSS_API_PASSWORD: 'wrong' });
    expect((await lab.ask('headlines', { source: 'news' })).text).toContain('API password and not the web one');
  });
});
