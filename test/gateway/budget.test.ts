import { getNamedType, isLeafType, isNonNullType } from 'graphql';
import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';
import { connectSocket } from '../support/subscriptions.ts';

const times = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join(' ');
const TOO_MUCH = [{ message: expect.stringContaining('too much work'), extensions: { code: 'BAD_INPUT' } }];
const web = (count) => times(count, (n) => `w${n}: webResults(query: "usb hub ${n}") { title }`);
const recalls = (count) => times(count, (n) => `m${n}: memoryRecall(query: "note ${n}") { nodes { __typename } }`);

it('counts searches of every kind against one budget, and runs none of too many', async () => {
  const lab = await startLab({ only: ['web'] });
  for (const query of [`{ ${web(300)} }`, `{ ${recalls(300)} }`, `{ ${web(8)} ... { ${recalls(8)} } }`]) {
    expect((await lab.graphql(query)).errors).toMatchObject(TOO_MUCH);
    expect((await (await lab.post('/subgraphs/web', { query })).json()).errors).toMatchObject(TOO_MUCH);
    expect(await connectSocket(`${lab.url}/graphql`).follow(query).ended).toMatchObject(TOO_MUCH);
  }
  expect(lab.web.calls).toEqual([]);
  expect(Object.keys(await lab.data(`{ ${web(7)} ${recalls(7)} }`))).toHaveLength(14);
});

it('refuses hundreds of any root field that takes arguments, and of any mutation', async () => {
  const lab = await startLab({ only: [] });
  const schema = await lab.app.graph.supergraph();
  const withArguments = Object.values(schema.getQueryType().getFields()).filter(({ args }) => args.length > 0);
  const mutations = Object.values(schema.getMutationType().getFields());
  expect(withArguments.length).toBeGreaterThan(30);
  for (const field of [...withArguments, ...mutations]) {
    const { name, args, type } = field;
    const given = args
      .filter((each, index) => index === 0 || isNonNullType(each.type))
      .map((each) => `${each.name}: $v`);
    const call = `${name}${given.length > 0 ? `(${given})` : ''} ${isLeafType(getNamedType(type)) ? '' : '{ __typename }'}`;
    const query = `${mutations.includes(field) ? 'mutation' : 'query'} { ${times(301, (n) => `a${n}: ${call}`)} }`;
    expect((await lab.graphql(query)).errors[0].message, name).toMatch(/too much work|301 searches/);
  }
});

it('calls a backend once for any number of aliases that take no arguments', async () => {
  const lab = await startLab({ only: ['jellyfin'] });
  const callsFor = async (count) => {
    const before = lab.jellyfin.calls.length;
    await lab.data(`{ sources { name } ${times(count, (n) => `p${n}: videosPlaying { __typename }`)} }`);
    return lab.jellyfin.calls.length - before;
  };
  await callsFor(1);
  expect([await callsFor(1), await callsFor(300)]).toEqual([1, 1]);
});

it('counts what each item asks of a backend, by a field or by its key', async () => {
  const lab = await startLab({ only: ['immich'] });
  const pages = (count) => `{ photoAlbums { nodes { ${times(count, (n) => `p${n}: photos { __typename }`)} } } }`;
  expect((await lab.graphql(pages(900))).errors).toMatchObject(TOO_MUCH);
  expect(lab.immich.calls.length).toBeLessThan(750);
  expect((await lab.data(pages(2))).photoAlbums.nodes.length).toBeGreaterThan(0);

  const before = lab.immich.calls.length;
  const keys = Array.from({ length: 2000 }, (_, n) => ({ __typename: 'Photo', id: String(n).padStart(32, '0') }));
  const query = 'query ($keys: [_Any!]!) { _entities(representations: $keys) { __typename } }';
  const reply = await lab.post('/subgraphs/immich', { query, variables: { keys } });
  expect([(await reply.json()).errors, lab.immich.calls.length]).toMatchObject([TOO_MUCH, before]);
}, 60_000);

it('counts the searches within items', async () => {
  const lab = await startLab({ only: [] });
  await lab.data('mutation { memorySave(memories: [{ text: "The boiler is in the loft" }]) { __typename } }');
  const related = (count) =>
    `{ memoryRecall(query: "boiler") { nodes { memory { ${times(count, (n) => `r${n}: related { id }`)} } } } }`;
  expect((await lab.graphql(related(400))).errors).toMatchObject(TOO_MUCH);
  expect((await lab.data(related(100))).memoryRecall.nodes).toHaveLength(1);
});
