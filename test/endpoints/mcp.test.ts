import { expect, it } from 'vitest';
import { defineModule } from '../../src/platform/module.ts';
import { registry } from '../../src/registry.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { startLab } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';

it.each(['/mcp', '/mcp/'])('gives the same text as REST at %s, and logs the call', async (path) => {
  const lab = await startLab();
  const client = await connectMcp(lab.url + path);
  const { result } = await (await lab.post('/search', { query: 'is everything up' })).json();
  expect(await client.callTool({ name: 'search', arguments: { query: 'is everything up' } })).toEqual({
    content: [{ type: 'text', text: result }],
    structuredContent: { result },
    isError: false,
  });
  expect((await lab.data('{ queryLog(first: 1) { face } }')).queryLog).toEqual([{ face: 'mcp' }]);
});

it('gives every property a plain type, and describes only configured sources', async () => {
  const lab = await startLab({ only: ['ha'] });
  const { tools } = await (await connectMcp(`${lab.url}/mcp`)).listTools();
  expect(tools.map(({ name }) => name)).toEqual(['search']);
  expect(Object.values(tools[0].inputSchema.properties).map(({ type }) => type)).toEqual(['string', 'string', 'array']);
  expect(tools[0].inputSchema.required).toEqual(['query']);
  expect(tools[0].description).toContain('ha (');
  expect(tools[0].description).not.toContain('kiwix');
});

it('takes a list written as a string, and null or a blank for what is left out', async () => {
  const client = await connectMcp(`${(await startLab()).url}/mcp`);
  const call = async (more) =>
    (await client.callTool({ name: 'search', arguments: { query: 'weather', ...more } })).content[0].text;
  expect(await call({ source: 'fusion', fusion_sources: '["web", "forecast"]' })).toMatch(/^\[WEB.*\[FORECAST/s);
  expect(await call({ source: null, fusion_sources: null })).toContain('Sampletown');
  for (const source of ['', 'Forecast']) expect(await call({ source })).toContain('Sampletown');
});

it('marks bad arguments and unknown tools as errors, but not a failed backend', async () => {
  const client = await connectMcp(`${(await startLab({ only: [] })).url}/mcp`);
  const isError = async (name, given) => (await client.callTool({ name, arguments: given })).isError;
  expect([
    await isError('search', {}),
    await isError('nope', {}),
    await isError('search', { query: 'x', source: 'ha' }),
  ]).toEqual([true, true, false]);
});

/** A high estimate: a token for every six letters of a word, three signs or one digit, rounded up. */
const tokensAtMost = (text) => text.match(/ ?[a-z]{1,6}|\d|[^a-z\d\s]{1,3}/gi).length;

it('defines search in under 300 tokens, and names every source, with 16 of them on', async () => {
  const crowd = defineModule({
    name: 'crowd',
    start({ use }) {
      const sources = use(sourceSet);
      const { connection, ...profile } = sources.get('web');
      for (const source of sources.list()) if (!source.connection) sources.add({ ...source, connection });
      for (let n = sources.list().length; n < 16; n++) sources.add({ ...profile, connection, name: `source${n}` });
    },
  });
  const lab = await startLab({ modules: [...registry, crowd] });
  const { tools } = await (await connectMcp(`${lab.url}/mcp`)).listTools();
  for (const { name } of (await lab.data('{ sources { name } }')).sources) expect(tools[0].description).toContain(name);
  expect(tokensAtMost(JSON.stringify(tools))).toBeLessThan(300);
});

it('refuses a tool set that does not exist, and lists those that do', async () => {
  await expect(connectMcp(`${(await startLab({ only: [] })).url}/mcp?tools=nope`)).rejects.toThrow('watches');
});

it('gives Home Assistant what has arrived before it would hang up, and is not silent meanwhile', async () => {
  const lab = await startLab({ only: ['uptime', 'web'], settings: { FUSION_TIMEOUT_SECONDS: '120' } });
  lab.web.delayMs = 9500;
  const input = { query: 'what is jellyfin', source: 'fusion', fusion_sources: ['uptime', 'web'] };
  const reply = await lab.request('/mcp', {
    method: 'POST',
    headers: {
      'user-agent': 'HomeAssistant/2026.12.3',
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'search', arguments: input } }),
  });
  expect(await reply.text()).toMatch(/^: keepalive.*Jellyfin is down.*SearXNG did not answer in time/s);
});
