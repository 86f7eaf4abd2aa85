import { expect, it } from 'vitest';
import { sampleHouse, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { testClock } from '../support/lab.ts';
import { addWatch, alertsOf, kindsOf, pass, record, untilReason, untilStatus } from './support.ts';

const untilKinds = (lab, ...kinds) => expect.poll(() => kindsOf(lab)).toEqual(kinds);
const OFFICE = 'sensor.office_temperature';

/** Sets a state, and waits until the server has it. */
async function put(lab, id, state) {
  lab.ha.set(id, String(state));
  await expect
    .poll(async () => (await lab.data(`{ homeEntity(id: "${id}") { state } }`)).homeEntity.state)
    .toBe(String(state));
}

it('tells of a sensor with no new reading, which going out of reach is not', async () => {
  const lab = await followedLab();
  await put(lab, OFFICE, 21.3);
  expect((await addWatch(lab, 'no readings from the office temperature for 90 minutes')).watch).toMatchObject({
    understood: 'Office Temperature has had no new reading for 90 minutes',
    status: 'CLEAR',
  });
  await pass(lab, HOUR);
  await put(lab, OFFICE, 'unavailable');
  await pass(lab, 31 * MINUTE);
  await untilKinds(lab, 'FIRED');
  await put(lab, OFFICE, 21.4);
  await untilKinds(lab, 'FIRED', 'CLEARED');
});

it('tells of a figure that keeps rising, counting from its last fall', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the office temperature has been rising for an hour');
  for (const value of [25, 26, 27, 22, 23, 24, 25, 26]) {
    lab.clock.advance(21 * MINUTE);
    await put(lab, OFFICE, value);
  }
  await expect
    .poll(() => alertsOf(lab))
    .toMatchObject([{ kind: 'FIRED', message: expect.stringContaining('risen from 22 °C to 26 °C') }]);
});

it('adds up the time that a thing is on since midnight', async () => {
  const lab = await followedLab({ before: ({ ha }) => record(ha) });
  await put(lab, 'switch.coffee_machine', 'off');
  await addWatch(lab, 'the coffee machine is on for over 2 hours in a day');
  for (const [minutes, state] of [
    [5, 'on'],
    [70, 'off'],
    [200, 'on'],
  ]) {
    lab.clock.advance(minutes * MINUTE);
    await put(lab, 'switch.coffee_machine', state);
  }
  await pass(lab, 20 * MINUTE);
  await untilReason(lab, 'today');
  expect(await kindsOf(lab)).toEqual([]);
  await pass(lab, 30 * MINUTE);
  await expect.poll(() => pass(lab, MINUTE).then(() => kindsOf(lab))).toEqual(['FIRED']);
});

it('tells of each change of state, but not of a time out of reach', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the garage door changes state');
  for (const state of ['unavailable', 'closed', 'open', 'closed']) lab.ha.set('cover.garage_door', state);
  await expect
    .poll(async () => (await alertsOf(lab)).map(({ message }) => message))
    .toEqual(['Garage Door went from closed to open.', 'Garage Door went from open to closed.']);
});

it('counts failed checks in a row, afresh after one that passed', async () => {
  const lab = await followedLab();
  expect((await addWatch(lab, 'Plex fails three consecutive checks')).watch.understood).toBe(
    'Plex fails 3 checks in a row',
  );
  for (const status of ['down', 'down', 'up', 'down', 'down'])
    lab.clock.advance(MINUTE) ?? lab.uptime.report('Plex', status);
  await pass(lab, MINUTE);
  await untilReason(lab, 'has not failed 3 checks');
  expect(await kindsOf(lab)).toEqual([]);
  lab.uptime.report('Plex', 'down');
  await expect.poll(() => pass(lab, 1000).then(() => kindsOf(lab))).toEqual(['FIRED']);
});

it('counts "today" from midnight', async () => {
  const lab = await followedLab({ clock: testClock('2027-03-10T23:30:00Z') });
  await addWatch(lab, 'the front door opens twice today');
  for (const minutes of [1, 40]) {
    await lab.after(minutes, () => lab.ha.set('binary_sensor.front_door', 'on'));
    await lab.after(1, () => lab.ha.set('binary_sensor.front_door', 'off'));
  }
  await untilReason(lab, '1 time today');
  expect(await kindsOf(lab)).toEqual([]);
  await lab.after(1, () => lab.ha.set('binary_sensor.front_door', 'on'));
  await untilKinds(lab, 'FIRED');
});

it("tells when today's energy passes yesterday's", async () => {
  const lab = await followedLab();
  const statistics = lab.ha.commands['recorder/statistics_during_period'];
  const halved = (row) => (row.start < Date.parse('2027-03-10') ? { ...row, change: row.change / 2 } : row);
  lab.ha.commands['recorder/statistics_during_period'] = (command) =>
    Object.fromEntries(Object.entries(statistics(command)).map(([id, rows]) => [id, rows.map(halved)]));
  expect((await addWatch(lab, "today's energy use exceeds yesterday's")).watch.status).toBe('CLEAR');
  await lab.restart();
  await lab.ask('is the front door open');
  await pass(lab, 3 * HOUR);
  await untilKinds(lab, 'FIRED');
});

it('knows of a power cut from a UPS, and else from the meter', async () => {
  const [clock, house] = [testClock(), sampleHouse()];
  house.entities.push(sensor(undefined, 'UPS Status', 'Online'));
  const lab = await followedLab({ clock, backends: { ha: new HomeAssistantStandIn(clock, house) } });
  expect((await addWatch(lab, 'we lose power')).watch).toMatchObject({
    understood: 'UPS Status is on battery',
    status: 'CLEAR',
  });
  lab.ha.set('sensor.ups_status', 'On Battery');
  await untilStatus(lab, 'FIRING');
  const metered = await followedLab();
  expect((await addWatch(metered, 'we lose power')).watch.status).toBe('CLEAR');
  metered.ha.set('sensor.mains_power', 'unavailable');
  await untilStatus(metered, 'FIRING');
});

it('leaves out the stories and the hours that it is told to', async () => {
  const lab = await followedLab({ only: ['ha', 'news'] });
  await addWatch(lab, 'stories about Zigbee, except anything about Matter');
  await addWatch(lab, 'the garage door is open, but not on Wednesday mornings');
  await put(lab, 'cover.garage_door', 'open');
  for (const title of ['Zigbee gives way to Matter', 'Zigbee 4 is out'])
    lab.news.stories.push({ title, feed: 'Lab', html: '', publishedAt: lab.clock.now() });
  await pass(lab, 20 * MINUTE);
  await expect.poll(() => alertsOf(lab)).toMatchObject([{ evidence: [{ title: 'Zigbee 4 is out' }] }]);
  await pass(lab, 2 * HOUR);
  await untilKinds(lab, 'FIRED', 'FIRED');
});
