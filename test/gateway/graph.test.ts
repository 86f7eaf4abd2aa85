import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { auditServer } from 'graphql-http';
import { expect, it } from 'vitest';
import { entity } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { startLab, testClock } from '../support/lab.ts';

it("passes graphql-http's audit", async () => {
  const lab = await startLab({ only: [] });
  const results = await auditServer({ url: `${lab.url}/graphql` });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status !== 'ok').map(({ name, reason }) => `${name}: ${reason}`)).toEqual([]);
});

it('describes every type, field, argument and enum value', async () => {
  const schema = buildClientSchema(await (await startLab({ only: [] })).data(getIntrospectionQuery()));
  const undescribed = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith('__'))
    .flatMap((type) => {
      const members = [...Object.values(type.getFields?.() ?? {}), ...(type.getValues?.() ?? [])];
      const all = [type, ...members, ...members.flatMap(({ args = [] }) => args)];
      return all.filter(({ description }) => !description).map(({ name }) => `${type.name}: ${name}`);
    });
  expect(undescribed).toEqual([]);
});

it.each([
  ['kiwix', 'tungsten', '... on Article { book { title } }', { book: { title: 'Sample Encyclopedia' } }],
  ['forecast', 'weather today', '... on ForecastDay { date }', { date: '2027-03-10' }],
  ['news', 'footbridge', '... on Headline { feed }', { feed: 'Sample Town News' }],
  [
    'uptime',
    'is Jellyfin up',
    '... on Monitor { status group { name } }',
    { status: 'DOWN', group: { name: 'Media' } },
  ],
  ['ha', 'desk lamp', '... on HomeEntity { room { name } }', { room: { name: 'Office' } }],
])('joins a hit from %s to its entity', async (source, query, selection, subject) => {
  const lab = await startLab({ only: [source] });
  const { search } = await lab.data(
    `{ search(query: "${query}", source: "${source}") { sections { results { subject { ${selection} } } } } }`,
  );
  expect(search.sections[0].results[0].subject).toEqual(subject);
});

it('costs at most one backend call for 50 entities and for 50 monitors', async () => {
  const clock = testClock();
  const fifty = Array.from({ length: 50 }, (_, index) => index + 1);
  const ha = new HomeAssistantStandIn(clock, { rooms: [], entities: fifty.map((n) => entity('light', `L${n}`, 'on')) });
  const uptime = new KumaStandIn(
    clock,
    fifty.map((n) => ({ name: `M${n}`, status: 'down', forMinutes: 5 })),
  );
  const lab = await startLab({ only: ['ha', 'uptime'], clock, backends: { ha, uptime } });
  const query = `{ ${fifty.map((n) => `e${n}: homeEntity(id: "light.l${n}") { state } m${n}: monitor(id: "${n}") { name }`).join(' ')} }`;
  await lab.data(query);
  ha.calls.length = uptime.calls.length = 0;
  expect(await lab.data(query)).toMatchObject({ e50: { state: 'on' }, m50: { name: 'M50' } });
  expect(ha.calls.length).toBeLessThanOrEqual(1);
  expect(uptime.calls.length).toBeLessThanOrEqual(1);
});

it('loads an article once, however many fields need it', async () => {
  const lab = await startLab({ only: ['kiwix'] });
  await lab.data('{ articles(query: "tungsten") { text again: text facts { label } } }');
  expect(lab.kiwix.calls.filter((call) => call.startsWith('/raw'))).toHaveLength(1);
});

it('gives four answers and one stated problem when one of five backends is stopped', async () => {
  const lab = await startLab({ before: ({ uptime }) => uptime.fail('refused') });
  const { data, errors } = await lab.graphql(
    '{ books { id } weather { place } headlines { nodes { id } } rooms { id } monitors { id } }',
  );
  expect(Object.keys(data).filter((field) => data[field] === null)).toEqual(['monitors']);
  expect(errors).toMatchObject([
    { path: ['monitors'], extensions: { code: 'UNREACHABLE', fix: expect.stringContaining('UPTIME_KUMA_URL') } },
  ]);
});

it('serves each subgraph as Federation 2', async () => {
  const lab = await startLab({ only: ['uptime'] });
  const query =
    '{ _service { sdl } _entities(representations: [{ __typename: "Monitor", id: "2" }]) { ... on Monitor { name } } }';
  const { data } = await (await lab.post('/subgraphs/uptime', { query })).json();
  expect(data._service.sdl).toContain('specs.apollo.dev/federation/v2');
  expect(data._entities).toEqual([{ name: 'Jellyfin' }]);
  expect((await lab.post('/subgraphs/nope', { query })).status).toBe(404);
});

it('pages by cursor, and refuses a page that is too large', async () => {
  const lab = await startLab({ only: ['news'] });
  const page = async (args) =>
    (await lab.data(`{ headlines(${args}) { nodes { id } pageInfo { hasNextPage endCursor } } }`)).headlines;
  const first = await page('first: 5');
  const rest = await page(`after: "${first.pageInfo.endCursor}"`);
  expect([first.nodes.length, first.pageInfo.hasNextPage, rest.nodes.length, rest.pageInfo.hasNextPage]).toEqual([
    5,
    true,
    4,
    false,
  ]);
  await expect(page('first: 1001')).rejects.toThrow('BAD_INPUT');
});
