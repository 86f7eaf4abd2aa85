import { expect, it } from 'vitest';
import { binary, entity } from '../../src/demo/data/house.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { followedLab, snapshot, summaries } from '../changes/support.ts';

const followedHouse = (before) => followedLab({ only: ['ha'], before });

/** Plays the steps a minute apart, and gives what was journalled. The window at the end shows that all were read. */
async function journalled(lab, steps) {
  for (const step of [...steps, ['binary_sensor.bedroom_window', 'on']]) {
    lab.clock.advance(MINUTE);
    lab.ha.set(...step);
  }
  await expect.poll(() => summaries(lab)).toContain('Bedroom Window opened');
  await snapshot(lab, ['ha']);
  return (await summaries(lab)).filter((summary) => summary !== 'Bedroom Window opened');
}

const through = (id, ...states) => states.map((state) => [id, state]);

it('reports each event once, and no state that is only on the way to another', async () => {
  const steps = [
    ...through('lock.front_door_lock', 'unlocking', 'unlocked', 'locking', 'jammed'),
    ...through('cover.garage_door', 'opening', 'open', 'closing', 'closed'),
    ...through('binary_sensor.hallway_motion', 'on', 'off'),
    ...through('sensor.front_door_lock_battery', '19', '21', '18'),
    ['binary_sensor.utility_room_leak', 'on'],
    ['binary_sensor.hallway_smoke_alarm', 'on'],
    ['alarm_control_panel.house_alarm', 'armed_away'],
    ['light.desk_lamp', 'off'],
  ];
  expect(await journalled(await followedHouse(), steps)).toEqual([
    'Front Door Lock was unlocked',
    'Front Door Lock jammed',
    'Garage Door opened',
    'Garage Door closed',
    'Hallway Motion detected motion',
    'Front Door Lock Battery is low (19%)',
    'Utility Room Leak detected water',
    'Hallway Smoke Alarm detected smoke',
    'House Alarm was armed (away)',
  ]);
});

it("takes a camera's event and its sensor for one movement", async () => {
  const lab = await followedHouse(({ ha }) => {
    const camera = { device: 'Porch Camera', attributes: { device_class: 'motion' } };
    ha.house.entities.push(
      binary('motion', 'Porch Motion', 'off', undefined, camera),
      entity('event', 'Porch Event', 'unknown', undefined, camera),
    );
    ha.set('binary_sensor.porch_motion', 'off');
    ha.set('event.porch_event', 'unknown');
  });
  const steps = [
    ['event.porch_event', '2027-03-10T10:01:00Z'],
    ['binary_sensor.porch_motion', 'on'],
  ];
  expect(await journalled(lab, steps)).toEqual(['Porch Motion detected motion']);
});

it('reports an open window that falls silent as lost and not as closed, and a device only once', async () => {
  const lab = await followedHouse();
  await lab.after(1, () => lab.ha.set('binary_sensor.office_window', 'unavailable'));
  await lab.after(1, () => {
    for (const part of ['temperature', 'humidity', 'co2']) lab.ha.set(`sensor.office_${part}`, 'unavailable');
  });
  await lab.after(9, () => lab.ha.set('binary_sensor.office_window', 'on'));
  expect(await summaries(lab)).toEqual([
    'Office Window stopped responding',
    'Office Air Monitor stopped responding',
    'Office Window is responding again after 10 minutes',
  ]);
});

it('sees no change in a restart, but for the lock that differs afterwards', async () => {
  const lab = await followedHouse();
  const before = lab.ha.house.entities.map(({ id, state }) => [id, state]);
  lab.clock.advance(MINUTE);
  for (const [id] of before) lab.ha.set(id, 'unavailable');
  await expect
    .poll(async () => (await lab.data('{ homeEntity(id: "person.sam") { state } }')).homeEntity.state)
    .toBe('unavailable');
  await snapshot(lab, ['ha']);
  lab.clock.advance(MINUTE);
  for (const [id, state] of before) lab.ha.set(id, id === 'lock.front_door_lock' ? 'unlocked' : state);
  expect(await journalled(lab, [])).toEqual(['Front Door Lock was unlocked']);
  expect((await lab.ask('hallway motion', { source: 'ha' })).text).toContain('no motion seen for');
});
