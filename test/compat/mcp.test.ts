import { expect, it } from 'vitest';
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

it('takes a list written as a string, and null for what is left out', async () => {
  const client = await connectMcp(`${(await startLab()).url}/mcp`);
  const call = async (more) =>
    (await client.callTool({ name: 'search', arguments: { query: 'weather', ...more } })).content[0].text;
  expect(await call({ source: 'fusion', fusion_sources: '["uptime", "forecast"]' })).toMatch(/^\[UPTIME.*\[FORECAST/s);
  expect(await call({ source: null, fusion_sources: null })).toContain('Sampletown');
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
