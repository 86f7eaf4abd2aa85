import { expect, it } from 'vitest';
import { entity, sensor } from '../../src/demo/data/house.ts';
import { startLab } from '../support/lab.ts';
import { houseOf } from './ha-support.ts';

const entityIn = async (lab, id, fields = 'state') =>
  (await lab.data(`{ homeEntity(id: "${id}") { ${fields} } }`)).homeEntity;

it('knows rooms, floors and aliases from the registries', async () => {
  const lab = await startLab({ only: ['ha'] });
  expect(await entityIn(lab, 'light.floor_lamp', 'aliases room { name aliases floor { name aliases } }')).toEqual({
    aliases: ['reading lamp'],
    room: { name: 'Living Room', aliases: ['lounge'], floor: { name: 'Ground Floor', aliases: ['downstairs'] } },
  });
});

it("takes an entity's own room, else its device's, else the parent device's", async () => {
  const entities = ['Own', 'Child'].map((name) => entity('light', name, 'on'));
  const lab = await houseOf({ rooms: [{ name: 'Attic' }, { name: 'Shed' }], entities }, ({ ha }) => {
    ha.commands['config/device_registry/list'] = () => [
      { id: 'hub', area_id: 'shed' },
      { id: 'child', parent_device_id: 'hub' },
    ];
    ha.commands['config/entity_registry/list'] = () => [
      { entity_id: 'light.own', device_id: 'hub', area_id: 'attic' },
      { entity_id: 'light.child', device_id: 'child' },
    ];
    // Older releases have no floors.
    delete ha.commands['config/floor_registry/list'];
  });
  expect((await lab.data('{ homeEntities { nodes { room { name } } } }')).homeEntities.nodes).toEqual([
    { room: { name: 'Attic' } },
    { room: { name: 'Shed' } },
  ]);
});

it('follows changes of state and of the registries', async () => {
  const lab = await startLab({ only: ['ha'] });
  expect(await entityIn(lab, 'binary_sensor.office_window', 'display available')).toEqual({
    display: 'open',
    available: true,
  });
  lab.ha.set('binary_sensor.office_window', 'unavailable');
  await expect
    .poll(() => entityIn(lab, 'binary_sensor.office_window', 'display available'))
    .toEqual({ display: 'unavailable', available: false });
  lab.ha.house.rooms.push({ name: 'Sauna' });
  lab.ha.fire('area_registry_updated', {});
  await expect.poll(async () => (await lab.data('{ rooms { name } }')).rooms).toContainEqual({ name: 'Sauna' });
});

it('does not keep an old state when the new one cannot be read', async () => {
  const lab = await startLab({ only: ['ha'] });
  await entityIn(lab, 'lock.front_door_lock');
  lab.ha.fire('state_changed', { entity_id: 'lock.front_door_lock', new_state: { state: 7 } });
  await expect.poll(() => entityIn(lab, 'lock.front_door_lock')).toEqual({ state: 'unknown' });
});

it('stops trying a refused token', async () => {
  const lab = await startLab({ only: ['ha'], settings: { HA_TOKEN: 'wrong' } });
  for (let round = 0; round < 3; round++) {
    expect((await lab.ask('doors', { source: 'ha' })).sections[0].problem).toMatchObject({ code: 'UNAUTHORIZED' });
  }
  expect(lab.ha.calls.filter((call) => call === 'auth')).toHaveLength(1);
});

it('hides the value of a password entity', async () => {
  const lab = await houseOf({
    rooms: [],
    entities: [entity('text', 'Wifi Key', 'hunter2', undefined, { attributes: { mode: 'password' } })],
  });
  expect(await entityIn(lab, 'text.wifi_key', 'state display')).toEqual({ state: 'hidden', display: 'hidden' });
});

it('answers about one room of a house of 3,000 entities in one line, in its own unit', async () => {
  const rooms = Array.from({ length: 2999 }, (_, index) => ({ name: `Cell ${index % 100}` }));
  const entities = rooms.map(({ name }, index) => sensor('temperature', `Probe ${index}`, '60 °F', name));
  entities.push(sensor('temperature', 'Desk Sensor', '71.5 °F', 'Office'));
  const lab = await houseOf({ rooms: [...rooms.slice(0, 100), { name: 'Office' }], entities });
  const { text } = await lab.ask("what's the temperature in the office", { source: 'ha' });
  expect(text).toMatch(/^[^\n]*71\.5 ?°F[^\n]*$/);
});

it.each([
  ['is not a list', '<html>'],
  ['holds no states', [{ title: 'Sign in' }]],
  ['is too large', 'x'.repeat(33 * 2 ** 20)],
])('names a reply that %s, and is right again afterwards', async (_, reply) => {
  const lab = await startLab({
    only: ['ha'],
    before: ({ ha }) => Object.assign(ha.commands, { get_states: () => reply }),
  });
  const section = async () => (await lab.ask('doors', { source: 'ha' })).sections[0];
  await expect.poll(section).toMatchObject({ status: 'FAILED', problem: { code: 'BAD_REPLY' } });
  lab.ha.commands.get_states = () => [...lab.ha.states.values()];
  await expect.poll(section).toMatchObject({ status: 'OK' });
});

it('keeps a change that arrives while a large house is loading', async () => {
  const entities = Array.from({ length: 500 }, (_, index) => entity('lock', `Lock ${index}`, 'locked'));
  const lab = await houseOf({ rooms: [], entities }, ({ ha }) => {
    ha.commands.get_states = () => {
      setImmediate(() => ha.set('lock.lock_499', 'unlocked'));
      return [...ha.states.values()];
    };
  });
  expect(await entityIn(lab, 'lock.lock_499')).toEqual({ state: 'unlocked' });
});
