import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { readDate } from '../../src/sources/news/parsing/dates.ts';
import { readFeed } from '../../src/sources/news/parsing/stories.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';

const item = (title, date = 'Wed, 10 Mar 2027 08:00:00 GMT', text = 'Text.') =>
  `<item><title>${title}</title><link>/${encodeURIComponent(title)}</link><pubDate>${date}</pubDate><description><![CDATA[${text}]]></description></item>`;
const rss = (title, items, encoding = 'UTF-8') =>
  `<?xml version="1.0" encoding="${encoding}"?><rss version="2.0"><channel><title>${title}</title>${items}</channel></rss>`;

const sample = (name) => readFileSync(new URL(`../fixtures/feeds/${name}`, import.meta.url), 'utf8');

/** Serves each reply at its name, and reads them all unless `feeds` says otherwise. */
async function startFeeds(
  replies,
  feeds = (url) =>
    Object.keys(replies)
      .map((name) => `${url}/${name}?token=hush,hush`)
      .join(','),
) {
  const site = await new StandIn((asked) => {
    const reply = replies[asked.path.slice(1)];
    return typeof reply === 'function' ? reply(asked) : (reply ?? { status: 404 });
  }).start();
  onTestFinished(() => site.close());
  const lab = await startLab({ only: [], settings: { NEWS_FEEDS: feeds(site.url) } });
  return Object.assign(lab, {
    site,
    news: () => lab.ask('headlines', { source: 'news' }),
    stories: async () =>
      (await lab.data('{ headlines { nodes { title feed summary url publishedAt } } }')).headlines.nodes,
  });
}

it('reads RSS, Atom and JSON Feed', async () => {
  const lab = await startFeeds({
    rss: { body: rss('R &amp; D', item('AT&amp;T tries Vec&lt;T&gt;', undefined, '<p>One.</p><p>Two.</p>')) },
    atom: {
      body: '<feed xmlns="http://www.w3.org/2005/Atom"><title>A</title><entry><id>1</id><title type="html">&lt;b&gt;Bold&lt;/b&gt;</title><link href="javascript:x"/><updated>2027-03-10T09:00:00+02:00</updated><summary>Short.</summary></entry></feed>',
    },
    json: {
      body: {
        version: 'https://jsonfeed.org/version/1.1',
        title: 'J',
        items: [{ id: 1, content_text: 'a < b', url: 'https://j.example/1' }],
      },
    },
  });
  expect(await lab.stories()).toEqual([
    {
      title: 'AT&T tries Vec<T>',
      feed: 'R & D',
      summary: 'One. Two.',
      url: expect.stringMatching(/^http:[^?]+$/),
      publishedAt: '2027-03-10T08:00:00.000Z',
    },
    { title: 'Bold', feed: 'A', summary: 'Short.', url: null, publishedAt: '2027-03-10T07:00:00.000Z' },
    {
      title: 'a < b',
      feed: 'J',
      summary: 'a < b',
      url: 'https://j.example/1',
      publishedAt: '2027-03-10T10:00:00.000Z',
    },
  ]);
  expect((await lab.news()).text).toContain('(J, undated)');
});

it('reads every encoding alike', async () => {
  const feed = (name, encoding, title = 'Café’s') => rss(name, item(name).replace(name, title), encoding);
  const windows = (name, encoding) => Buffer.from(feed(name, encoding, 'Café\x92s'), 'latin1');
  const replies = {
    bom: { body: `\ufeff\n${feed('bom')}` },
    little: { body: Buffer.from(`\ufeff${feed('little', 'UTF-16')}`, 'utf16le') },
    big: { body: Buffer.from(feed('big', 'UTF-16'), 'utf16le').swap16() },
    declared: { body: windows('declared', 'ISO-8859-1') },
    header: { body: windows('header'), headers: { 'content-type': 'text/xml; charset=windows-1252' } },
    unlabelled: { body: feed('unlabelled').replace(/^<\?.*?>/, '') },
  };
  expect((await (await startFeeds(replies)).stories()).map(({ title }) => title)).toEqual(Array(6).fill('Café’s'));
});

it.each([
  'Wed, 10 Mar 2027 09:00:00 CET',
  'Mi, 10 Mär 2027 10:00:00 +0200',
  '10 March 2027 03:00 EST',
  '2027-03-10T08:00:00',
  '2027-03-10 08:00:00',
  'March 10, 2027 08:00',
  'mer., 10 mars 2027 09:00:00 +0100',
  'mar, 10 mar 2027 09:00:00 +0100',
  'wo, 10 mrt 2027 09:00:00 +0100',
  'Ср, 10 мар 2027 11:00:00 +0300',
  'Wed, 10 Mar 27 08:00:00 UT',
  'Wed,10 Mar 2027 13:30:00 +05:30',
  'Wed, 10 Mar 2027 15:00:00 WIB',
  'Wed, 10 Mar 2027 03:00:00 UTC-5',
  '10 Mar 2027 09:00:00 Europe/Berlin',
  'Wed Mar 10 09:00:00 +0100 2027',
  '2027-03-10T09:00:00.000000+01:00',
  '2027-03-10 09:00:00 +0100',
  '2027-03-10 08:00:00 UTC',
  '2027/03/10 08:00',
  'Wed, 10 Mar 2027 8:00:00 AM GMT',
  'Wednesday, 10-Mar-2027 08:00:00 GMT',
  '1804665600',
])('reads the date %s', (date) => expect(readDate(date)).toBe(Date.parse('2027-03-10T08:00:00Z')));

it.each(['Okt', 'Dez', 'déc.', 'févr.', 'août', 'juil.', 'ene', 'abr', 'dic', 'mei', 'Mai', 'Sept', 'ago'])(
  'knows the month %s',
  (month) => expect(new Date(readDate(`10 ${month} 2027 09:00:00 +0100`)).toISOString()).toMatch(/^2027-..-10T08:00/),
);

it.each(['', 'soon', 'today', '2 hours ago', '08:00', 'Issue 5', '01/02/2027', '10 Mar 2027 08:00 XYZT'])(
  'finds no date in "%s"',
  (text) => expect(readDate(text)).toBeUndefined(),
);

it('finds the newest story at the end of a long feed', async () => {
  const old = Array.from({ length: 80 }, (_, n) =>
    item(`Old ${n}`, 'Mon, 1 Mar 2027 08:00:00 GMT', 'Quoting </item> here. '.repeat(80)),
  );
  const lab = await startFeeds({ long: { body: rss('Long', old.join('') + item('Newest')) } });
  expect((await lab.news()).text).toMatch(/^\*\*Newest\*\* \(Long, 2 hours ago\)/);
});

const storiesIn = (text) => readFeed(text).entries;

it.each([
  '<rdf:RDF><channel><items><rdf:Seq/></items></channel><item><title>Q&amp;A</title><link>/a</link><dc:date>2027-03-10T08:00:00Z</dc:date><description>One two</description></item></rdf:RDF>',
  '<a:feed><a:entry><a:source><a:title>Other</a:title></a:source><a:title>Q&amp;A</a:title><a:link rel="self" href="/b"/><a:link href="/a"/><a:updated>2027-03-10T08:00:00Z</a:updated><a:content type="xhtml"><div><p>One</p><p>two</p></div></a:content></a:entry></a:feed>',
  '<!-- x --><rss><channel><item><media:title>Other</media:title><title>Q&A</title><link>/a</link><pubDate>10 Mar 2027 08:00 GMT</pubDate><description/><content:encoded>One<br>two</content:encoded>',
])('reads the same story from %s', async (xml) => {
  expect(storiesIn(xml)).toMatchObject([
    { title: 'Q&A', link: '/a', summary: 'One two', publishedAt: Date.parse('2027-03-10T08:00:00Z') },
  ]);
});

it('keeps the opening of a huge or endlessly nested story', async () => {
  for (const filler of ['<b>', 'word ']) {
    const [story] = storiesIn(rss('Big', item('Huge', undefined, `Start ${filler.repeat(500_000)}`)));
    expect(story.summary).toMatch(/^Start.{0,1200}$/);
  }
});

it('reads a JSON feed of over 2 MiB', async () => {
  const items = Array.from({ length: 30 }, (_, id) => ({
    id,
    title: `Part ${id}`,
    content_text: 'word '.repeat(20_000),
  }));
  const lab = await startFeeds({ big: { body: { version: 'https://jsonfeed.org/version/1', title: 'Big', items } } });
  expect((await lab.news()).text).toContain('**Part 0**');
});

it('reads a date in any zone and any element', () => {
  expect(storiesIn(sample('feed-dates.xml')).map(({ publishedAt }) => publishedAt)).toEqual(
    Array(9).fill(Date.parse('2025-03-03T08:00:00Z')),
  );
});

it("puts an undated story last, and never among today's", async () => {
  const lab = await startFeeds({
    one: { body: rss('Post', item('Timeless', '') + item('Old', '1 Mar 2027 08:00 GMT')) },
  });
  expect((await lab.data('{ headlines { nodes { title undated } } }')).headlines.nodes).toEqual([
    { title: 'Old', undated: false },
    { title: 'Timeless', undated: true },
  ]);
  expect((await lab.ask('news today', { source: 'news' })).text).toContain('No recent articles');
});

it("finds a video by its description, keeps plain text whole, and follows a link's base", async () => {
  const names = ['feed-video-channel.xml', 'feed-angle-brackets.xml', 'feed-xml-base.xml'];
  const lab = await startFeeds(Object.fromEntries(names.map((name) => [name, { body: sample(name) }])));
  expect((await lab.ask('proxmox news', { source: 'news' })).text).toContain('I should not have bought this');
  expect(await lab.stories()).toMatchObject([
    {},
    { summary: 'Set retries to <count> before upgrading. Safe while load<limit holds; otherwise do not upgrade.' },
    { url: `${lab.site.url}/posts/2026/12/parsnips` },
  ]);
});

it.each([
  ['Use Vec<T> while a<b &amp; c', 'Use Vec<T> while a<b & c'],
  ['<p>It costs <del>9</del> 5.</p>', 'It costs 5.'],
])('reads the description %s', (text, summary) =>
  expect(storiesIn(rss('R', item('T', undefined, text)))).toMatchObject([{ summary }]),
);

it('reads Atom that quotes RSS, and a feed with no stories', () => {
  const atom =
    '<feed><entry><title>On feeds</title><summary><![CDATA[Start with <rss version="2.0"> ]]></summary></entry></feed>';
  expect(storiesIn(atom)).toMatchObject([{ title: 'On feeds' }]);
  expect(storiesIn(rss('Quiet', ''))).toEqual([]);
});

it.each([
  '<title>a < b</title>',
  '<title>Open</title><description>never closed',
  '<title>Tag</title><br>',
  '<title>a</title></item><item>',
])('keeps the stories around %s', (broken) => {
  const titles = storiesIn(rss('R', `${item('One')}<item>${broken}</item>${item('Two')}`)).map(({ title }) => title);
  expect(titles).toEqual(['One', 'Two', expect.stringMatching(/^a|Open|Tag/)]);
});

it('keeps the stories that came before any tag soup', async () => {
  const tags = ['item', 'entry', 'channel', 'title', 'link', 'description', 'pubDate', 'rss'];
  const pieces = [...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]), '<![CDATA[', ']]>', '<!--', '&#0;', '&', '<'];
  const soup = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 8 })), { maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(soup, async (parts) => {
      const stories = storiesIn(rss('Soup', item('Kept') + parts.join('')));
      expect(stories.map(({ title }) => title)).toContain('Kept');
    }),
    { seed: 7, numRuns: 300 },
  );
});

it('asks conditionally, through a redirect', async () => {
  const statuses = [];
  const feed = ({ headers }) => {
    statuses.push(headers['if-none-match'] === '"v1"' ? 304 : 200);
    return { status: statuses.at(-1), headers: { etag: '"v1"' }, body: rss('Moved', item('Still here')) };
  };
  const lab = await startFeeds({ old: { status: 301, headers: { location: '/feed' } }, feed }, (url) => `${url}/old`);
  await lab.news();
  lab.clock.advance(HOUR);
  expect((await lab.news()).text).toContain('Still here');
  expect(statuses).toEqual([200, 304]);
});

it.each([
  [{ status: 503 }, 'HTTP 503'],
  [{ body: '<html>Sign in</html>' }, 'not RSS, Atom or JSON Feed'],
  [{ status: 302, headers: { location: '/bad' } }, 'redirects too often'],
  [{ status: 302, headers: { location: 'file:///feed.xml' } }, 'redirects away from the web'],
])('states one failing feed (%o) without its token, and answers from the rest', async (bad, words) => {
  const lab = await startFeeds({ good: { body: rss('Good', item('Fine')) }, bad });
  const answer = await lab.news();
  expect(answer.text).toContain('**Fine**');
  expect(answer.sections[0]).toMatchObject({ status: 'PARTIAL', problem: { message: expect.stringContaining(words) } });
  expect(JSON.stringify([answer, lab.logs])).not.toContain('hush');
});

it('reads an OPML file, and says what is wrong with it', async () => {
  const path = join(temporaryFolder(), 'my feeds.opml');
  const lab = await startFeeds({ one: { body: rss('Its own name', item('Hello')) } }, () => path);
  expect(await lab.news()).toMatchObject({
    success: false,
    text: expect.stringContaining('my feeds.opml does not exist'),
  });
  writeFileSync(path, '<opml><body/></opml>');
  expect((await lab.news()).text).toContain('lists no feeds');
  const opml = `\ufeff<opml><body><outline text="Folder"><outline text="Café" xmlURL="${lab.site.url}/one?a=1&b=2"/></outline></body></opml>`;
  writeFileSync(path, opml, 'utf16le');
  expect((await lab.news()).text).toContain('**Hello** (Café,');
  expect(lab.site.calls).toEqual(['/one?a=1&b=2']);
});

it('reads every feed of an OPML file that is not well-formed, or names the one that is lost', async () => {
  const path = join(temporaryFolder(), 'list.opml');
  const names = ['feed-video-channel.xml', 'feed-xml-base.xml'];
  const lab = await startFeeds(Object.fromEntries(names.map((name) => [name, { body: sample(name) }])), () => path);
  const more = '<outline text="Bare" xmlUrl="example.org/feed"/>\n<outline text="Cut" xmlUrl="http\n</body>';
  writeFileSync(
    path,
    sample('subscriptions-with-markup.opml')
      .replaceAll('http://127.0.0.1:19641', lab.site.url)
      .replace('</body>', more),
  );
  const { text } = await lab.news();
  for (const words of ['(Shed,', '(Plain,', 'gives "Bare" an address', 'on line 5']) expect(text).toContain(words);
});

it('refuses an entry that is neither address nor file, without showing it', async () => {
  const failure = await startFeeds({}, (url) => `${url}/one, ftp://hush@127.0.0.1/x`).catch((error) => error);
  expect(failure.message).toMatch(/NEWS_FEEDS must be .*entry 2 is neither\.$/);
});
