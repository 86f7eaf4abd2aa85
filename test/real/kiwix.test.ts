import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { Backend } from '../../src/platform/network/backend.ts';
import { startLab } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';
import { startKiwix } from '../support/reference.ts';

let kiwix;
beforeAll(async () => {
  kiwix = await startKiwix();
});
afterAll(() => kiwix?.stop());

const startLibrary = (url = kiwix.url) => startLab({ only: [], settings: { KIWIX_URL: url } });

it('answers "who was Ray Charles" with that article through GraphQL, REST and MCP', async () => {
  const lab = await startLibrary();
  const query = 'who was Ray Charles';
  const answer = await lab.ask(query);
  const rest = await (await lab.post('/search', { query })).json();
  const mcp = await (await connectMcp(`${lab.url}/mcp`)).callTool({ name: 'search', arguments: { query } });
  expect(answer.sections[0].results[0].title).toBe('Ray Charles');
  expect(answer.text).toMatch(/Ray Charles Robinson .* was an American singer/);
  expect([rest.result, mcp.content[0].text.split('\n\nLinks:\n')[0]]).toEqual([answer.text, answer.text]);
});

it.each([
  ['wikipedia_en_ray_charles_2015-06', 'georgia on', 'Georgia On My Mind'],
  ['wikipedia_en_ray_charles_mini_2020-03', "what'd i say", "What'd I Say"],
  ['lab_notesplusextra_en_2026-01', 'telephone film', 'What?'],
  ['multi_mul_all', 'tungsten', 'Tungsten'],
  ['wikibooks_be_all_nopic_2017-02', 'кухня', 'кухня'],
])('searches %s, loads the page and opens its link', async (book, query, title) => {
  const lab = await startLibrary();
  const { articles } = await lab.data(
    'query ($book: ID, $query: String!) { articles(book: $book, query: $query, first: 50) { title text url } }',
    { book, query },
  );
  const found = articles.find((article) => article.title.includes(title));
  expect(found.text).not.toMatch(/^$|<\w|issued from|function ?\(/);
  expect((await fetch(found.url)).status).toBe(200);
});

it('works under a path prefix, redirects included', async () => {
  const prefixed = await startKiwix(/mini/, ['--urlRootLocation=/kiwix']);
  onTestFinished(prefixed.stop);
  const lab = await startLibrary(`${prefixed.url}/kiwix/`);
  const { article } = await lab.data(
    '{ article(id: "wikipedia_en_ray_charles_mini_2020-03/A/Ray_Charles_Robinson") { title url } }',
  );
  expect(article.title).toBe('Ray Charles');
  expect((await fetch(article.url)).status).toBe(200);
});

it('opens with the answer from real Wikipedia pages, and quotes one edition only', async () => {
  const lab = await startLibrary();
  for (const [question, opening] of [
    ['when was ray charles born', /^Born: September 23, 1930/],
    ['who wrote hit the road jack', /Percy Mayfield/],
    ['how many children did Ray Charles have?', /12 children/],
    ['what is molybdenum?', /^Molybdenum is a chemical element/],
  ]) {
    const { text } = await lab.ask(question, { source: 'kiwix' });
    expect(text).toMatch(/^# .*\nSource: /);
    expect(text.split('\n')[3]).toMatch(opening);
  }
  expect((await lab.ask('what is the capital of peru', { source: 'kiwix' })).sections[0].status).toBe('EMPTY');
});

it('learns that a book has no index before any question searches it beside others', async () => {
  const lab = await startLibrary();
  await lab.data('{ books { id } }');
  const search = vi.spyOn(Backend.prototype, 'send');
  onTestFinished(() => search.mockRestore());
  await lab.data('{ articles(book: "wikipedia_en_ray_charles_2015-06", query: "georgia on") { title } }');
  expect([...new Set(search.mock.calls.map(([path]) => path))]).toEqual(['/suggest']);
});
