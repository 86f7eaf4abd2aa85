import { expect, it } from 'vitest';
import { entity, sensor } from '../../src/demo/data/house.ts';
import { livedInHouse, livedInLab, NOW } from '../history/house.ts';
import { startLab } from '../support/lab.ts';
import { connectMcp } from '../support/mcp.ts';

async function toolsOf(lab) {
  const client = await connectMcp(`${lab.url}/mcp?tools=graph`);
  const call = async (name, given) => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    return `${isError ? 'ERROR ' : ''}${content[0].text}`;
  };
  return { client, call };
}

it('finds devices and services, and names a source that it could not search', async () => {
  const lab = await startLab();
  const { client, call } = await toolsOf(lab);
  expect((await client.listTools()).tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    ['search', 'thing_find', 'thing_read', 'graph_query'].map((name) => [name, true]),
  );
  expect(await call('thing_find', { query: 'the office windows' })).toMatch(
    /^binary_sensor.office_window \| Office Window \| \w+ \| Office$/,
  );
  expect(await call('thing_find', { query: 'jellyfin' })).toBe('service:2 | Jellyfin | down');
  expect(await call('thing_find', { query: 'zeppelin' })).toMatch(/^Nothing has all/);
  expect(await call('thing_find', { query: null })).toMatch(/More devices match/);
  const { history } = JSON.parse(await call('thing_read', { id: 'service:2', hours: '0.5' }));
  expect(history.points.map(({ state }) => state)).toEqual(['up', 'down']);

  const broken = await toolsOf(await startLab({ before: ({ ha }) => ha.close() }));
  expect(await broken.call('thing_find', { query: 'window' })).toMatch(
    /^The devices could not be searched: .*Home Assistant/,
  );
});

it('finds and reads containers and hosts', async () => {
  const { call } = await toolsOf(await startLab({ only: ['docker', 'prometheus'] }));
  const [id, ...rest] = (await call('thing_find', { query: 'jellyfin' })).split(' | ');
  expect(rest).toEqual(['jellyfin', 'unhealthy']);
  expect(await call('thing_find', { query: 'nas host' })).toBe('host:node/nas.lan:9100 | nas | up');
  expect(JSON.parse(await call('thing_read', { id }))).toMatchObject({ state: 'UNHEALTHY' });
  const host = JSON.parse(await call('thing_read', { id: 'host:node/nas.lan:9100', measure: 'cpu', hours: 1 }));
  expect(host).toMatchObject({ disks: [{ mount: '/mnt/tank' }, { mount: '/' }], history: { unit: '%' } });
});

it('reads a year of a sensor in few points, with its extremes and its gap', async () => {
  const { call } = await toolsOf(await livedInLab());
  const id = 'sensor.garage_temperature';
  const { history } = JSON.parse(await call('thing_read', { id, hours: 8760, measure: '' }));
  expect(history).toMatchObject({ unit: '°C', min: -1.5, max: 19, gaps: [{ to: '2027-01-06T05:00:00.000Z' }] });
  expect(history.points.length).toBeLessThanOrEqual(48);
  expect(await call('thing_read', { id, measure: 'speed' })).toMatch(/^ERROR .*It has: temperature/);
  expect(await call('thing_read', { id, hours: -1 })).toMatch(/^ERROR That period is empty/);
  expect(await call('thing_read', { id: 'light.gone' })).toMatch(/^ERROR Nothing has that id/);
});

it('gives no token, coordinate or unexposed text, now or in the past', async () => {
  const house = livedInHouse();
  const attributes = { access_token: 'SECRET', latitude: 53.4812 };
  const past = [[NOW - 3_600_000, 'OLD SECRET', attributes]];
  house.entities.push(
    entity('input_text', 'Safe Code', 'SECRET', undefined, { past }),
    entity('camera', 'Safe Camera', 'idle', undefined, { attributes }),
  );
  const { call } = await toolsOf(await livedInLab({ house }));
  const fields = 'name state display attributes { name value } history { points { state note } }';
  const replies = await Promise.all([
    call('thing_find', { query: 'safe' }),
    call('thing_read', { id: 'input_text.safe_code' }),
    call('thing_read', { id: 'camera.safe_camera' }),
    call('graph_query', { query: `{ homeEntities(query: "safe") { nodes { ${fields} } } }` }),
  ]);
  for (const reply of replies) {
    expect(reply).toMatch(/Safe C/);
    expect(reply).not.toMatch(/SECRET|53\.48|ERROR/);
  }
});

it('runs only queries, never as an operator, and says when it cuts a reply', async () => {
  const house = livedInHouse();
  house.entities.push(...Array.from({ length: 100 }, (_, n) => sensor('voltage', `Circuit ${n}`, '230 V')));
  const lab = await livedInLab({ house });
  const { call } = await toolsOf(lab);
  const run = (query) => call('graph_query', { query });
  expect(await run('{ homeEntity(id: "light.porch_light") { state } }')).toBe(
    '{"data":{"homeEntity":{"state":"off"}}}',
  );
  expect(await run('Query')).toContain('homeEntity(id): HomeEntity\n');
  expect(await run('{ homeEntity { nope } }')).toMatch(/^ERROR Cannot query field "nope"/);
  expect(await run('mutation { watchAdd(condition: "the front door is open") { watch { id } } }')).toMatch(
    /^ERROR A mutation cannot/,
  );
  expect(await lab.data('{ watches { id } }')).toEqual({ watches: [] });
  expect(await run('subscription { __typename }')).toMatch(/^ERROR/);
  expect(await run('{ queryLog { face } }')).toMatch(/"errors".*operator/);
  const long = await run('{ homeEntities { nodes { id name url changedAt } } }');
  expect(long).toMatch(/^Incomplete: /);
  expect(long).toHaveLength(8000);
});
