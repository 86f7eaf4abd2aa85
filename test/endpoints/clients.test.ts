import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Ollama } from 'ollama';
import OpenAI from 'openai';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { clientSetups } from '../../src/clients/recipes.ts';
import { readChat, replyTo } from '../../src/endpoints/chat/conversation.ts';
import { startLab } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';

const QUESTION = 'is everything up';
const messages = [
  { role: 'system', content: 'You are a helpful assistant.' },
  { role: 'user', content: 'what is tungsten' },
  { role: 'assistant', content: 'A metal.' },
  { role: 'user', content: QUESTION },
];

const startKeyed = () => startLab({ only: ['uptime'], settings: { API_KEYS: 'k' } });
const searched = async (lab) => (await lab.get('/k/k/logs')).entries.map(({ query }) => query);

async function joined(stream, partOf) {
  let text = '';
  for await (const chunk of await stream) text += partOf(chunk) ?? '';
  return text;
}

it("answers Ollama's own client, with a key in the path, and searches only the last message", async () => {
  const lab = await startKeyed();
  const ollama = new Ollama({ host: `${lab.url}/k/k` });
  const [full, voice] = (await ollama.list()).models.map(({ model }) => model);
  const whole = await ollama.chat({ model: full, messages });
  expect(whole).toMatchObject({
    done: true,
    message: { role: 'assistant', content: expect.stringContaining('Jellyfin') },
  });
  expect(await joined(ollama.chat({ model: full, messages, stream: true }), ({ message }) => message.content)).toBe(
    whole.message.content,
  );
  expect(await searched(lab)).toEqual([QUESTION, QUESTION]);
  const { data } = await (
    await lab.post('/k/k/graphql', { query: `{ search(query: "${QUESTION}") { speech } }` })
  ).json();
  expect((await ollama.chat({ model: voice, messages })).message.content).toBe(data.search.speech);
  await expect(ollama.chat({ model: full, messages: 'hello' })).rejects.toThrow(
    'messages is missing or of the wrong type',
  );
});

it("answers OpenAI's own client, streaming or not", async () => {
  const lab = await startKeyed();
  const { models, chat } = new OpenAI({ baseURL: `${lab.url}/v1`, apiKey: 'k', maxRetries: 0 });
  const model = (await models.list()).data[0].id;
  const { content } = (await chat.completions.create({ model, messages })).choices[0].message;
  expect(content).toContain('Jellyfin');
  const parts = [
    {
      role: 'user',
      content: [
        { type: 'image_url', image_url: { url: 'data:,' } },
        { type: 'text', text: QUESTION },
      ],
    },
  ];
  expect((await chat.completions.stream({ model, messages: parts }).finalMessage()).content).toBe(content);
  await expect(
    chat.completions.create({ model, messages: [{ role: 'user', content: 'a'.repeat(8001) }] }),
  ).rejects.toThrow(/422.*8000/);
});

it("never searches Open WebUI's own prompts, and finds the question inside its template", async () => {
  const lab = await startKeyed();
  const say = async (content) =>
    (await (await lab.post('/k/k/api/chat', { messages: [{ role: 'user', content }], stream: false })).json()).message
      .content;
  const chore = (format) =>
    say(
      `### Task:\nSum up the chat.\n### Output:\nJSON format: ${format}\n<chat_history>\nUSER: is the safe open\nASSISTANT: ${'No. '.repeat(3000)}\n</chat_history>`,
    );
  expect(JSON.parse(await chore('{ "title": "…" }'))).toEqual({ title: 'is the safe open' });
  expect(JSON.parse(await chore('{ "tags": ["a"] }'))).toEqual({ tags: [] });
  expect(JSON.parse(await chore('{ "follow_ups": ["a"] }'))).toEqual({ follow_ups: [] });
  expect(await searched(lab)).toEqual([]);
  await say(`### Task:\nUse the context.\n<context>\nA private file.\n</context>\n${QUESTION}`);
  expect(await searched(lab)).toEqual([QUESTION]);
});

it('gives some reply to any mix of those prompts’ markup', async () => {
  const tags = ['chat_history', 'context', 'user_query'].flatMap((tag) => [`<${tag}>`, `</${tag}>`]);
  const contents = fc.array(fc.constantFrom(...tags, '### Task:', '"title":', '\nUSER: ', '\ud83d', 'word'));
  const search = async () => ({ search: { text: 'An answer.', sections: [] } });
  await fc.assert(
    fc.asyncProperty(contents, async (parts) => {
      const reply = await replyTo(readChat({ messages: [{ role: 'user', content: parts.join('') }] }), search);
      expect(reply).toMatch(/^(An answer\.|\{"title":".*"\}|)$/);
    }),
    { seed: 1 },
  );
});

it('offers Open WebUI one tool, which works as its spec says', async () => {
  const lab = await startLab({ only: ['uptime'] });
  const [[path, { post }], ...others] = Object.entries((await lab.get('/tool/openapi.json')).paths);
  const sources = post.requestBody.content['application/json'].schema.properties.source.enum;
  expect([others, sources.includes('uptime'), sources.includes('kiwix')]).toEqual([[], true, false]);
  expect((await (await lab.post(`/tool${path}`, { query: QUESTION, source: null })).json()).result).toContain(
    'Jellyfin',
  );
});

it('links the articles that an answer quotes, for a tool, MCP and the model, and never aloud', async () => {
  const lab = await startLab({ only: ['kiwix', 'news', 'uptime'] });
  const post = async (path, body) => (await lab.post(path, body)).json();
  const say = async (model, content) =>
    (await post('/api/chat', { model, messages: [{ role: 'user', content }], stream: false })).message.content;
  const mcp = await connectMcp(`${lab.url}/mcp`);
  for (const query of ['what is tungsten', 'latest headlines']) {
    const { text, sections } = await lab.ask(query);
    const cited = [`${text}\n\nLinks:`, ...sections[0].results.map(({ title, url }) => `- ${title}: ${url}`)].join(
      '\n',
    );
    expect((await post('/tool/search', { query })).result).toBe(cited);
    expect((await mcp.callTool({ name: 'search', arguments: { query } })).content[0].text).toBe(cited);
    expect(await say('hearthgraph', query)).toBe(cited);
    expect(await say('hearthgraph-voice', query)).not.toContain('http');
  }
  expect((await post('/tool/search', { query: QUESTION })).result).not.toContain('Links:');
});

it("answers Open WebUI's web search with the whole answer first, and says when a source is down", async () => {
  const lab = await startLab();
  const search = async (query, count) => (await lab.post('/web-search', { query, count })).json();
  const results = await search('what is tungsten', 2);
  expect(results.length).toBeLessThanOrEqual(2);
  expect(results[0].snippet).toBe((await lab.ask('what is tungsten')).text);
  expect(results.some(({ link }) => link.startsWith(lab.kiwix.url))).toBe(true);
  await lab.forecast.fail('refused');
  await lab.post('/cache/clear');
  expect(await search('weather tomorrow', 3)).toMatchObject([
    { title: 'Hearthgraph', snippet: expect.stringContaining('Could not connect') },
  ]);
});

it("has every field that Homepage's snippet reads", async () => {
  const lab = await startLab({ only: ['uptime', 'ha'] });
  const [
    {
      Hearthgraph: { widget },
    },
  ] = parse(clientSetups(lab.url, true).find(({ id }) => id === 'homepage').snippet);
  const summary = await (await fetch(widget.url, { headers: widget.headers })).json();
  for (const { field } of widget.mappings) expect(summary).toHaveProperty(field, expect.anything());
  expect(summary).toMatchObject({
    status: 'attention',
    items: expect.arrayContaining([{ name: 'Jellyfin', label: 'down' }]),
  });
  expect((await lab.get('/logs')).count).toBe(0);
});

it('gives no count, and no all-clear, for a backend that is down', async () => {
  const lab = await startLab({ only: ['uptime'], before: ({ uptime }) => uptime.fail('refused') });
  expect(await lab.get('/summary')).toMatchObject({
    status: 'unknown',
    headline: 'Could not connect to Uptime Kuma: the connection was refused.',
    services: { status: 'error', down: null },
    home: { status: 'not_configured', attention: null },
  });
});

it('sums up what needs attention as one list, worst first', async () => {
  const lab = await startLab({ before: ({ ha }) => ha.set('binary_sensor.utility_room_leak', 'on') });
  const { attention } = await lab.data('{ attention { name source } }');
  const { headline, items, home } = await lab.get('/summary');
  expect(headline).toMatch(/^Utility Room Leak is wet, and \d+ more to check\. Services up: 7 of 8\.$/);
  expect(items.map(({ name }) => name)).toEqual(attention.map(({ name }) => name));
  expect(home).toEqual({
    status: 'ok',
    critical: 1,
    attention: attention.filter(({ source }) => source === 'ha').length,
  });
});

it('is ok only while every source of concerns is heard, and there is one', async () => {
  const calm = ({ uptime }) => uptime.report('Jellyfin', 'up');
  const summaryOf = async (options) => (await startLab(options)).get('/summary');
  expect(await summaryOf({ only: ['uptime'], before: calm })).toMatchObject({ status: 'ok', items: [] });
  expect(await summaryOf({ only: ['forecast'] })).toMatchObject({ status: 'unknown' });
  const before = (backends) => Promise.all([calm(backends), backends.ha.fail('refused')]);
  expect(await summaryOf({ only: ['uptime', 'ha'], before })).toMatchObject({
    status: 'unknown',
    headline: expect.not.stringContaining('Nothing'),
    services: { status: 'ok', up: 8 },
    home: { status: 'error', attention: null },
    items: [{ name: 'Home Assistant', label: 'not answering' }],
  });
});

it('gives client settings that parse, and that hold no key', async () => {
  const lab = await startLab({ only: [], settings: { API_KEYS: 'hunter2' } });
  const query = '{ clientSettings(baseUrl: "me:hunter2@nas:8888/k/hunter2/") { format snippet } }';
  const { clientSettings } = (await (await lab.post('/k/hunter2/graphql', { query })).json()).data;
  for (const { format, snippet } of clientSettings) {
    expect(snippet).toMatch(/http:\/\/nas:8888.*YOUR_KEY/s);
    expect(snippet).not.toContain('hunter2');
    if (format === 'json' || format === 'yaml') expect(parse(snippet)).toBeTypeOf('object');
  }
});

it('tells Open WebUI users the steps without which a recipe does nothing', async () => {
  const lab = await startLab({ only: [] });
  const { clientSettings } = await lab.data('{ clientSettings(baseUrl: "nas:8888") { name instructions snippet } }');
  const recipe = (as) => clientSettings.find(({ name }) => name === `Open WebUI: as ${as}`);
  expect(recipe('a tool').instructions).toContain('switch it on in the chat');
  expect(recipe('web search').instructions).toMatch(/Admin Settings > Web Search.*first launch.*Legacy/);
  expect(recipe('web search').snippet).toContain('BYPASS_WEB_SEARCH_EMBEDDING_AND_RETRIEVAL=true');
});

it('offers our own integration first to Home Assistant, under the names that its form shows', () => {
  const { data } = JSON.parse(readFileSync('custom_components/hearthgraph/translations/en.json')).config.step.user;
  const { snippet } = clientSetups('http://nas:8888', true).find(({ name }) => name.startsWith('Home Assistant'));
  expect(parse(snippet)).toEqual({ [data.url]: 'http://nas:8888', [data.api_key]: 'YOUR_KEY' });
});

it('lets a client pull our models under any form of their names, and no other', async () => {
  const lab = await startKeyed();
  const ollama = new Ollama({ host: lab.url, headers: { authorization: 'Bearer k' } });
  for (const model of ['hearthgraph-voice', 'hearthgraph:latest'])
    expect(await ollama.pull({ model })).toEqual({ status: 'success' });
  await expect(ollama.pull({ model: 'llama3' })).rejects.toThrow('Choose hearthgraph or hearthgraph-voice');
});
