// Checks that an installed demo server has all its parts: the gateway, a worker, MCP and the pages.
import assert from 'node:assert/strict';

const base = process.argv[2];

async function call(path, body) {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const init = body ? { method: 'POST', headers, body: JSON.stringify(body) } : { headers: { accept: 'text/html' } };
  const reply = await fetch(new URL(path, base), init);
  assert.equal(reply.status, 200, `${path} gave ${reply.status}`);
  return reply.text();
}

const joined = '{ search(query: "is Jellyfin up") { sections { results { subject { ... on Monitor { status } } } } } }';
assert.match(await call('/graphql', { query: joined }), /"status":"DOWN"/);
assert.match(await call('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' }), /"name":"search"/);

await call('/snapshots/trigger', {});
const { snapshot_jobs: jobs } = JSON.parse(await call('/health'));
for (const name of ['uptime', 'forecast', 'news', 'ha']) assert.equal(jobs[name].status, 'ok', `the ${name} snapshot`);

assert.match(await call('/docs'), /POST \/search/);
assert.match(await call('/graphql'), /graphiql/i);
const assets = [...(await call('/')).matchAll(/<(?:script|link)\b[^>]*\b(?:src|href)="(?!data:)([^"]+)"/g)];
assert.ok(assets.length > 0, 'the dashboard names no script');
for (const [, path] of assets) await call(path);
console.log('The gateway, MCP, the workers and the pages all work.');
