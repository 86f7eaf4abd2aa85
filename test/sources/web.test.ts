import { expect, it, onTestFinished } from 'vitest';
import { LlmStandIn } from '../../src/demo/servers/llm.ts';
import { StandIn } from '../../src/demo/stand-in.ts';
import { fixture, startLab } from '../support/lab.ts';

const replay = (file, status = 200) =>
  startLab({
    only: ['web'],
    backends: { web: new StandIn(() => ({ status, body: fixture(`searxng-2026.8.22/${file}`) })) },
  });

it('reads recorded results, without markup or unrelated pages', async () => {
  const lab = await replay('results.json');
  expect((await lab.data('{ webResults(query: "molybdenum") { title snippet } }')).webResults).toEqual([
    { title: 'Molybdenum', snippet: 'A page both engines return.' },
    { title: 'Page 1 from a: R&D notes', snippet: 'Molybdenum is element 42 & a metal.' },
    { title: 'Page 1 from b: R&D notes', snippet: 'Molybdenum is element 42 & a metal.' },
  ]);
});

it.each([
  ['infobox-only.json', 'OK', 'atomic number 42'],
  ['answer-unit.json', 'OK', '6.2137119224 mi'],
  ['answer-translation.json', 'OK', 'Haus'],
  ['empty.json', 'EMPTY', 'No results found via web search.'],
])('reads %s', async (file, status, words) => {
  const answer = await (await replay(file)).ask('molybdenum', { source: 'web' });
  expect(answer.sections[0].status).toBe(status);
  expect(answer.text).toContain(words);
});

it.each([
  ['json-disabled.html', 403, 'Add json to search.formats'],
  ['limiter-429.html', 429, 'server.limiter'],
  ['engines-blocked.json', 200, 'alpha (too many requests), beta (access denied)'],
])('explains %s, and does not cache it', async (file, status, words) => {
  const lab = await replay(file, status);
  await lab.ask('molybdenum', { source: 'web' });
  const answer = await lab.ask('molybdenum', { source: 'web' });
  expect(answer).toMatchObject({ success: false, cached: false, text: expect.stringContaining(words) });
  expect(lab.web.calls).toHaveLength(2);
});

it("searches for SearXNG's commands as plain words", async () => {
  const lab = await startLab({ only: ['web'] });
  expect((await lab.ask('!!g cats !wp :fr <3', { source: 'web' })).success).toBe(true);
  expect(lab.web.queries).toEqual(['g cats wp fr 3']);
});

it('drops repeats and landing pages, but not pages that differ in their query', async () => {
  const lab = await startLab({ only: ['web'] });
  const page = (url, title) => ({ url, title, content: 'All about Matter.', brandNewField: {} });
  lab.web.reply.results = [
    page('https://www.a.example/matter/', 'Home Assistant adds Matter'),
    page('http://a.example/matter#top', 'Home Assistant adds Matter'),
    page('https://b.example/', 'Home | Acme'),
    page('https://b.example/login', 'Matter account'),
    page('javascript:alert(1)', 'Matter'),
    page('https://v.example/watch?v=1', 'Matter, part one'),
    page('https://v.example/watch?v=2', 'Matter, part two'),
  ];
  const { webResults } = await lab.data('{ webResults(query: "matter") { url } }');
  expect(webResults.map(({ url }) => url)).toEqual([
    'https://www.a.example/matter/',
    'https://v.example/watch?v=1',
    'https://v.example/watch?v=2',
  ]);
});

it('searches for the thing, and not for the instruction', async () => {
  const lab = await startLab({ only: ['web'] });
  for (const question of ['Search the web for usb hubs', 'look up ssd prices online', 'google pixel review'])
    await lab.ask(question, { source: 'web' });
  expect(lab.web.queries).toEqual(['usb hubs', 'ssd prices', 'google pixel review']);
});

it("shows SearXNG's word on the caller only when asked, and answers while some engines fail", async () => {
  const lab = await startLab({ only: ['web'] });
  lab.web.reply = { answers: [{ answer: 'Your IP is: 127.0.0.1' }], unresponsive_engines: [['alpha', 'timeout']] };
  const answer = await lab.ask('ip camera reviews', { source: 'web' });
  expect(answer.sections[0].status).toBe('OK');
  expect(answer.text).not.toContain('Your IP');
  expect((await lab.ask('what is my ip', { source: 'web' })).text).toContain('Your IP');
});

it.each([
  ['quiet nas fans', 'silent nas cooling', ['quiet nas fans', 'silent nas cooling']],
  ['quiet nas fans', 'Quiet NAS fans?', ['quiet nas fans']],
  ['quiet nas fans', '', ['quiet nas fans']],
  ['quiet nas fans', 'a b c d e f nas', ['quiet nas fans']],
  ['nas fans', 'nas cooling', ['nas fans']],
])('given "%s", and a model that rewords it as "%s", searches for %o', async (question, query, searched) => {
  const model = await Object.assign(new LlmStandIn(), { reply: () => ({ query }) }).start();
  onTestFinished(() => model.close());
  const lab = await startLab({ only: ['web'], settings: { LLM_URL: model.url } });
  const { results } = (await lab.ask(question, { source: 'web' })).sections[0];
  expect(lab.web.queries.sort()).toEqual(searched);
  expect(results).toHaveLength(3 * searched.length);
  expect(results[0].title.toLowerCase()).toContain(question);
});
