import { spawn } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { packagePath } from '../../src/platform/package.ts';
import { clientOf, startLab } from '../support/lab.ts';
import { freePort } from '../support/reference.ts';
import { startSubgraph } from './support.ts';

const healthOf = async (lab, name) =>
  (await lab.data('{ health { sources { name status problem { message } } } }')).health.sources.find(
    (each) => each.name === name,
  );

function startExample(port) {
  const child = spawn(process.execPath, [packagePath('examples/tides/server.js')], {
    env: { PORT: String(port) },
    stdio: 'ignore',
  });
  onTestFinished(() => child.kill());
  return child;
}

it('lets the example join when it comes up, as a source like any other', async () => {
  const port = await freePort();
  const lab = await startLab({ settings: { REMOTE_SUBGRAPHS: `tides=http://127.0.0.1:${port}/graphql` } });
  expect(await healthOf(lab, 'tides')).toMatchObject({ status: 'ERROR' });
  expect((await lab.graphql('{ minutesToHighTide }')).errors).toHaveLength(1);
  const example = startExample(port);
  await expect.poll(async () => (await lab.get('/sources')).sources).toContain('tides');

  const answer = await (await lab.post('/search', { query: 'when is the next high tide' })).json();
  expect(answer).toMatchObject({
    source_used: 'tides',
    success: true,
    result: expect.stringContaining('High water is in'),
  });
  expect((await lab.data('{ minutesToHighTide }')).minutesToHighTide).toBeGreaterThan(0);
  const { search } = await lab.data(
    '{ search(query: "tide", source: "tides") { sections { results { subject { ... on RemoteItem { source name } } } } } }',
  );
  expect(search.sections[0].results).toEqual([{ subject: { source: 'tides', name: 'Harbour gauge' } }]);
  const verdicts = await Promise.all(
    ['rising', 'falling'].map(async (way) => (await lab.ask(`if the tide is ${way}, tell me`)).verdict),
  );
  expect(verdicts.sort()).toEqual(['NO', 'YES']);
  expect(
    (await lab.data('mutation { snapshotsTrigger(sources: ["tides"]) { problem { message } } }')).snapshotsTrigger,
  ).toEqual([{ problem: null }]);

  expect((await lab.data('{ attention { source } }')).attention).not.toContainEqual({ source: 'tides' });

  example.kill();
  await expect
    .poll(async () => (await lab.ask('tide', { source: 'tides' })).sections[0].problem?.code)
    .toBe('UNREACHABLE');
  const { data, errors } = await lab.graphql('{ minutesToHighTide books { id } }');
  expect([data.minutesToHighTide, data.books.length > 0, errors[0].extensions.code]).toEqual([
    null,
    true,
    'UNREACHABLE',
  ]);
});

it("sends a remote its own key and never a caller's, and keeps its mutations for operators", async () => {
  const remote = await startSubgraph('type Query { gong: Int } type Mutation { gongStrike: Int }', {
    Query: { gong: () => 1 },
    Mutation: { gongStrike: () => 2 },
  });
  const settings = {
    REMOTE_SUBGRAPHS: `gong=${remote.url}`,
    REMOTE_SUBGRAPH_KEYS: 'gong=its-own',
    API_KEYS: 'boss',
    AGENT_API_KEYS: 'helper',
  };
  const lab = await startLab({ only: [], settings });
  const [operator, agent] = ['boss', 'helper'].map((key) => clientOf(lab.url, { 'x-api-key': key }));
  await expect.poll(() => agent.graphql('{ gong }')).toEqual({ data: { gong: 1 } });
  expect(remote.headers.authorization).toBe('Bearer its-own');
  expect(JSON.stringify(remote.headers)).not.toContain('helper');
  expect((await agent.graphql('mutation { gongStrike }')).errors[0].extensions.code).toBe('FORBIDDEN');
  expect(await operator.data('mutation { gongStrike }')).toEqual({ gongStrike: 2 });
});

it('reports one that does not compose or takes a name of ours, and serves on without it', async () => {
  const clashing = await startSubgraph('type Query { books: Int }', {});
  const lab = await startLab({
    only: ['kiwix'],
    settings: { REMOTE_SUBGRAPHS: `clash=${clashing.url},memory=${clashing.url}` },
  });
  await expect.poll(async () => (await healthOf(lab, 'clash')).problem.message).toContain('does not compose');
  await expect
    .poll(async () => (await healthOf(lab, 'remote:memory')).problem.message)
    .toContain('belongs to a part of this server');
  expect((await lab.data('{ books { id } health { version } }')).books.length).toBeGreaterThan(0);
});
