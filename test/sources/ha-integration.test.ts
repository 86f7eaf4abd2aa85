import { readFileSync } from 'node:fs';
import { buildSchema, parse, validate } from 'graphql';
import { expect, it } from 'vitest';
import { binary, entity } from '../../src/demo/data/house.ts';
import { packagePath } from '../../src/platform/package.ts';
import { houseOf } from './ha-support.ts';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const integration = (file) => read(`custom_components/hearthgraph/${file}`);
const idsIn = async (lab) =>
  (await lab.data('{ homeEntities { nodes { id } } }')).homeEntities.nodes.map(({ id }) => id);

it('sends only operations that the schema accepts, and has our version', () => {
  const schema = buildSchema(read('schema/api.graphql'));
  const operations = [...integration('client.py').matchAll(/^[A-Z_]+ = """(.*?)"""/gms)].map(([, text]) => parse(text));
  expect(operations).toHaveLength(4);
  expect(operations.flatMap((operation) => validate(schema, operation))).toEqual([]);
  expect(JSON.parse(integration('manifest.json')).version).toBe(JSON.parse(read('package.json')).version);
});

it("leaves out the integration's entities, and a group of only those", async () => {
  const id = 'binary_sensor.watch';
  const group = (name, ...members) =>
    entity('binary_sensor', name, 'on', undefined, { attributes: { entity_id: members } });
  const entities = [
    binary('door', 'Shed Door', 'off'),
    // As Home Assistant restores it while the integration is not loaded: with no mark of ours.
    entity('binary_sensor', 'Shed Door is open', 'unavailable', undefined, { id, attributes: { restored: true } }),
    group('Watches', id),
    group('Mixed', id, 'binary_sensor.shed_door'),
  ];
  const lab = await houseOf({ rooms: [], entities }, ({ ha }) => {
    ha.commands['config/entity_registry/list'] = () => [{ entity_id: id, platform: 'hearthgraph' }];
  });
  expect((await idsIn(lab)).sort()).toEqual(['binary_sensor.mixed', 'binary_sensor.shed_door']);
});

it('leaves out a new one before the registry has it', async () => {
  const lab = await houseOf({ rooms: [], entities: [binary('door', 'Shed Door', 'off')] });
  await idsIn(lab);
  const [, attribution] = /_attr_attribution = "(.*)"/.exec(integration('entity.py'));
  const push = (entity_id, attributes) =>
    lab.ha.fire('state_changed', { entity_id, new_state: { entity_id, state: 'on', attributes } });
  push('binary_sensor.ours', { attribution });
  push('binary_sensor.theirs', { attribution: 'Reported by another' });
  await expect.poll(() => idsIn(lab)).toContain('binary_sensor.theirs');
  expect(await idsIn(lab)).not.toContain('binary_sensor.ours');
});
