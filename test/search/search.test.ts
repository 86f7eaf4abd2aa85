import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

const headersOf = (text) => text.match(/^\[.*\]$/gm);
const fuse = (lab, query, fusionSources, more) => lab.ask(query, { source: 'fusion', fusionSources, ...more });

it.each([
  ['who was Ada Lovelace', 'kiwix', 'English mathematician'],
  ['will it rain tomorrow', 'forecast', '85%'],
  ['latest headlines', 'news', 'Footbridge reopens'],
  ['search the web for usb hubs', 'web', 'site1.example'],
  ['is Jellyfin up', 'uptime', 'Jellyfin is down'],
  ['is the back door lock locked', 'ha', 'unlocked'],
])('answers "%s" from %s', async (question, sourceUsed, words) => {
  const answer = await (await startLab()).ask(question);
  expect(answer).toMatchObject({ sourceUsed, success: true, text: expect.stringContaining(words) });
  expect(headersOf(answer.text)).toBeNull();
});

it('fuses in the order asked, not of arrival, under the known headers', async () => {
  const lab = await startLab();
  lab.forecast.delayMs = 100;
  const answer = await fuse(lab, 'status', ['forecast', 'nope', 'uptime', 'forecast', 'fusion', 'ha']);
  expect(answer.sourceUsed).toBe('fusion');
  expect(headersOf(answer.text)).toEqual([
    '[FORECAST — WEATHER FORECAST FOR YOUR CONFIGURED HOME LOCATION]',
    '[UPTIME — YOUR HOMELAB SERVICE STATUS]',
    '[HA — YOUR HOME ASSISTANT ENTITY STATES]',
  ]);
  expect(answer.text).toContain('\n\n---\n\n[UPTIME');
});

it("does not head another town's weather as the home's", async () => {
  const lab = await startLab();
  const headerFor = async (place) => headersOf((await lab.ask(`weather in ${place} tomorrow and is plex up`)).text)[0];
  expect(await headerFor('Tokyo')).toBe('[FORECAST — WEATHER FORECAST]');
  expect(await headerFor('Sampletown')).toContain('YOUR CONFIGURED HOME LOCATION');
});

it('gives a lone survivor of a fusion no header', async () => {
  const answer = await fuse(await startLab(), 'zzyzx', ['kiwix', 'web']);
  expect(answer.sourceUsed).toBe('fusion');
  expect(headersOf(answer.text)).toBeNull();
});

it('lets a hung source cost only its own section, and says so', async () => {
  const lab = await startLab();
  await lab.ask('weather', { source: 'forecast' });
  await lab.kiwix.fail('hung');
  const answer = await fuse(lab, 'weather', ['kiwix', 'forecast'], { deadlineMs: 300 });
  expect(answer.sections.map(({ status }) => status)).toEqual(['FAILED', 'OK']);
  expect(answer).toMatchObject({ success: true, text: expect.stringContaining('Kiwix did not answer in time.') });
});

it.each(['kiwix', 'news'])('falls back from %s to the web, and reports the source that answered', async (source) => {
  const lab = await startLab();
  const answer = await lab.ask('zzyzx transcoding', { source });
  expect(answer).toMatchObject({ sourceUsed: 'web', sections: [{ source: 'web', fallbackFrom: source }] });
  expect((await lab.ask('zzyzx transcoding', { source })).cached).toBe(true);
});

it('keeps the first reply when the fallback fails too, and names the failure', async () => {
  const lab = await startLab({ before: ({ web }) => web.fail(500) });
  const answer = await lab.ask('zzyzx', { source: 'kiwix' });
  expect(answer.sourceUsed).toBe('kiwix');
  expect(answer.text).toMatch(/^No results found.*SearXNG failed/s);
});

it('says that a source is not configured, or unknown', async () => {
  const lab = await startLab({ only: ['web'] });
  expect(await lab.ask('are the doors locked')).toMatchObject({
    success: false,
    text: 'Home Assistant is not configured. Set HA_URL and HA_TOKEN.',
    sections: [{ status: 'NOT_CONFIGURED' }],
  });
  expect(lab.web.queries).toEqual([]);
  expect((await lab.ask('x', { source: 'HA' })).text).toMatch(
    /^Unknown source 'HA'\. Valid options: kiwix, forecast, .*, fusion\.$/,
  );
  expect((await fuse(lab, 'x', ['nope'])).text).toContain('No valid sources specified for fusion query.');
});

it('cuts to maxChars at a boundary', async () => {
  const { text } = await (await startLab()).ask('latest headlines', { source: 'news', maxChars: 200 });
  expect(text.length).toBeLessThanOrEqual(200);
  expect(text).toMatch(/[.)]\n…$/);
});

it('logs questions from every face, within its bound', async () => {
  const lab = await startLab({ settings: { QUERY_LOG_MAX_ROWS: '2' } });
  await lab.ask('forgotten');
  await lab.ask('zzyzx', { source: 'kiwix' });
  await lab.post('/search', { query: 'weather \ud800', source: 'forecast' });
  await lab.restart();
  expect((await lab.data('{ queryLog { query face sourceUsed fellBack } }')).queryLog).toEqual([
    { query: 'weather \ufffd', face: 'rest', sourceUsed: 'forecast', fellBack: false },
    { query: 'zzyzx', face: 'graphql', sourceUsed: 'web', fellBack: true },
  ]);
});

it('answers small talk with what is set up, and searches nothing', async () => {
  const lab = await startLab({ only: ['ha', 'web'] });
  for (const words of ['Hello', 'thanks!', 'hi there, what can you do?']) {
    const { text, ...answer } = await lab.ask(words);
    expect(answer).toMatchObject({ success: true, sourceUsed: 'help', speech: expect.stringContaining('Try asking') });
    expect(text).toMatch(/Home Assistant.*\nTry asking "Are the doors locked"/);
    expect(text).not.toContain('Kiwix');
  }
  expect((await lab.ask('hello, is the garage open')).sourceUsed).toBe('ha');
  expect((await lab.ask('hello kitty')).sourceUsed).toBe('web');
});
