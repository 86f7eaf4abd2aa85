import { expect, it } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { snapshot } from '../changes/support.ts';
import { testClock } from '../support/lab.ts';
import { houseWithBellAndList } from './house.ts';
import { addWatch, alertsOf, kindsOf, notifyingLab, pass, untilReason, untilStatus } from './support.ts';

const untilKinds = (lab, ...kinds) => expect.poll(() => kindsOf(lab)).toEqual(kinds);

it('tells of a door that opens at night, not of one that was open already, and never says that morning shut it', async () => {
  const lab = await notifyingLab({ clock: testClock('2027-03-10T21:50:00Z') });
  await addWatch(lab, 'a door opens at night');
  await lab.after(1, () => lab.ha.set('binary_sensor.back_door', 'on'));
  await pass(lab, 20 * MINUTE);
  await untilReason(lab, 'began earlier');
  await lab.restart();
  await pass(lab, MINUTE);
  await untilReason(lab, 'began earlier');
  lab.ha.set('binary_sensor.front_door', 'on');
  await untilKinds(lab, 'FIRED');
  expect((await alertsOf(lab))[0].evidence).toEqual([{ title: 'Front Door' }]);
  await pass(lab, 8 * HOUR);
  await untilReason(lab, 'outside its hours');
  expect(await kindsOf(lab)).toEqual(['FIRED']);
});

it('tells of what is still open once the sun has set', async () => {
  const lab = await notifyingLab({ clock: testClock('2027-03-10T17:30:00Z'), only: ['ha', 'forecast'] });
  expect((await addWatch(lab, 'the office window is open after sunset')).watch.status).toBe('CLEAR');
  await pass(lab, HOUR);
  await untilKinds(lab, 'FIRED');
});

it('keeps to an empty house, even for a door that is open for an instant', async () => {
  const lab = await notifyingLab();
  await addWatch(lab, 'the front door opens while we are away');
  for (const [id, state] of [
    ['binary_sensor.front_door', 'on'],
    ['binary_sensor.front_door', 'off'],
    ['person.alex', 'not_home'],
    ['binary_sensor.front_door', 'on'],
    ['binary_sensor.front_door', 'off'],
  ])
    lab.ha.set(id, state);
  await untilKinds(lab, 'FIRED', 'CLEARED');
});

it('counts each thing by itself, within the window and across a restart', async () => {
  const lab = await notifyingLab();
  await addWatch(lab, 'any door opens more than twice in an hour');
  const open = async (id, minutes) => {
    await lab.after(minutes, () => lab.ha.set(id, 'on'));
    await lab.after(1, () => lab.ha.set(id, 'off'));
  };
  await open('binary_sensor.front_door', 1);
  await open('binary_sensor.front_door', 61);
  await open('binary_sensor.back_door', 1);
  await open('binary_sensor.front_door', 1);
  await untilReason(lab, 'Front Door: it has happened 2 times');
  expect(await kindsOf(lab)).toEqual([]);
  await lab.restart();
  await lab.ask('is the front door open');
  await open('binary_sensor.front_door', 1);
  await untilKinds(lab, 'FIRED');
  await pass(lab, HOUR);
  await untilKinds(lab, 'FIRED', 'CLEARED');
});

it('tells a quick rise from a slow one', async () => {
  const lab = await notifyingLab();
  await addWatch(lab, 'the office temperature rises by 3 degrees in an hour');
  for (const value of ['24.4', '26.4', '29.5']) {
    await pass(lab, 70 * MINUTE);
    lab.ha.set('sensor.office_temperature', value);
    await expect.poll(async () => (await lab.ask('how warm is the office')).text).toContain(value);
  }
  await expect
    .poll(() => alertsOf(lab))
    .toMatchObject([{ message: expect.stringContaining('from 26.4 °C to 29.5 °C') }]);
});

it('misses a backup by when it last ran, and not by when the watch was added', async () => {
  const clock = testClock();
  const monitors = [{ name: 'Backup', status: 'up', push: { everyHours: 72, hoursAgo: [25] } }];
  const lab = await notifyingLab({ clock, backends: { uptime: new KumaStandIn(clock, monitors) } });
  expect((await addWatch(lab, 'the backup has not run for 26 hours')).watch.status).toBe('CLEAR');
  await pass(lab, 61 * MINUTE);
  await untilKinds(lab, 'FIRED');
  lab.uptime.report('Backup', 'up', 'OK');
  await expect.poll(() => pass(lab, MINUTE).then(() => kindsOf(lab))).toEqual(['FIRED', 'CLEARED']);
});

it('does not flap while a reading hovers at its limit', async () => {
  const lab = await notifyingLab();
  await addWatch(lab, 'the office temperature is above 25');
  const read = (...values) => values.map((value) => lab.ha.set('sensor.office_temperature', String(value)));
  read(25.1, 24.9, 25.2, 24.8, 25.1, 24.7);
  await untilReason(lab, '24.7');
  expect(await kindsOf(lab)).toEqual(['FIRED']);
  read(24.4, 24.9, 25.1, 24.8);
  await untilReason(lab, '24.8');
  expect(await kindsOf(lab)).toEqual(['FIRED', 'CLEARED', 'FIRED']);
  await pass(lab, 61 * MINUTE);
  await untilStatus(lab, 'CLEAR');
});

it('tells each new story on its topic once', async () => {
  const lab = await notifyingLab({ only: ['news'] });
  const publish = (title) => lab.news.stories.push({ title, feed: 'Lab', html: '', publishedAt: lab.clock.now() });
  publish('Zigbee, the old story');
  await snapshot(lab);
  await addWatch(lab, 'a story mentions Zigbee');
  publish("Zigbee's new radio");
  publish('Zigbeeish things');
  await pass(lab, 20 * MINUTE);
  await expect.poll(() => alertsOf(lab)).toMatchObject([{ evidence: [{ title: "Zigbee's new radio" }] }]);
  await lab.restart();
  publish('More on zigbee');
  await pass(lab, 20 * MINUTE);
  await expect.poll(() => alertsOf(lab)).toMatchObject([{}, { evidence: [{ title: 'More on zigbee' }] }]);
});

it('tells once of each run of a job, and not of the one before it was added', async () => {
  const clock = testClock();
  const monitors = [{ name: 'Backup', status: 'up', push: { everyHours: 72, hoursAgo: [2] } }];
  const lab = await notifyingLab({ clock, backends: { uptime: new KumaStandIn(clock, monitors) } });
  expect((await addWatch(lab, 'the backup finishes')).watch.understood).toBe('Backup reports a run');
  await pass(lab, 5 * MINUTE);
  expect(await kindsOf(lab)).toEqual([]);
  lab.uptime.report('Backup', 'up', 'OK');
  await expect.poll(() => pass(lab, MINUTE).then(() => kindsOf(lab))).toEqual(['FIRED']);
  await pass(lab, HOUR);
  expect(await kindsOf(lab)).toEqual(['FIRED']);
});

it('tells of an addition to a list that was not empty, and not of a removal', async () => {
  const [clock, list, count] = [testClock(), 'todo.shopping_list', 4];
  const lab = await notifyingLab({ clock, backends: { ha: houseWithBellAndList(clock) } });
  expect((await addWatch(lab, 'someone puts something on the shopping list')).watch.status).toBe('CLEAR');
  lab.ha.set(list, String(count - 1));
  await expect
    .poll(async () => (await lab.data('{ homeEntity(id: "todo.shopping_list") { state } }')).homeEntity.state)
    .toBe('3');
  await pass(lab, 2 * MINUTE);
  expect(await kindsOf(lab)).toEqual([]);
  lab.ha.set(list, String(count));
  await untilKinds(lab, 'FIRED');
});
