import { expect, it } from 'vitest';
import { sampleHouse } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { HOUR, MINUTE, SECOND } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { testClock } from '../support/lab.ts';
import {
  addWatch,
  alertsOf,
  deliveriesOf,
  fillableDisk,
  kindsOf,
  notifyingLab,
  record,
  untilStatus,
} from './support.ts';

const SMOKE = 'binary_sensor.hallway_smoke_alarm';

function withBells() {
  const [clock, house] = [testClock(), sampleHouse()];
  house.entities.push(
    { id: 'binary_sensor.shop_bell', name: 'Shop Bell', state: 'off' },
    { id: 'event.doorbell', name: 'Doorbell', state: 'unknown', attributes: { device_class: 'doorbell' } },
  );
  return { clock, backends: { ha: new HomeAssistantStandIn(clock, house) } };
}

/** The titles that ntfy has had, as time goes by. */
const titlesAt = (lab) => () => lab.clock.advance(SECOND) ?? lab.ntfy.messages.map(({ title }) => title);

it.each([
  ['the front door is open', 'binary_sensor.front_door', 'on', 'off'],
  ['the shop bell is on', 'binary_sensor.shop_bell', 'on', 'off'],
  ['the office temperature is above 25', 'sensor.office_temperature', '31', '20'],
])('judges "%s" at each state, however soon the next follows', async (condition, id, ...states) => {
  const lab = await followedLab(withBells());
  await addWatch(lab, condition);
  for (const state of [...states, ...states]) lab.ha.set(id, state);
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED', 'CLEARED', 'FIRED', 'CLEARED']);
});

it('judges two things as they stood together, and the whole home at an instant of smoke', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the front door is open and the garage door is open');
  await addWatch(lab, 'anything needs attention');
  for (const [id, state] of [
    ['binary_sensor.front_door', 'on'],
    ['binary_sensor.front_door', 'off'],
    ['cover.garage_door', 'open'],
    [SMOKE, 'on'],
    [SMOKE, 'off'],
  ])
    lab.ha.set(id, state);
  const about = async (name) => (await alertsOf(lab)).filter(({ message }) => message.includes(name));
  await expect.poll(() => about('detecting smoke')).toHaveLength(1);
  expect((await alertsOf(lab)).filter(({ title }) => title.includes('Garage'))).toEqual([]);
});

it('sends each ring of a doorbell as an alarm, and none when it only comes back within reach', async () => {
  const lab = await notifyingLab(withBells());
  expect(await addWatch(lab, 'the doorbell rings')).toMatchObject({ watch: { status: 'CLEAR' }, userErrors: [] });
  const rang = new Date(lab.clock.now()).toISOString();
  lab.ha.set('event.doorbell', rang);
  await expect.poll(titlesAt(lab)).toEqual([expect.stringMatching(/^Alert: Doorbell/)]);
  lab.ha.set('event.doorbell', 'unavailable');
  await untilStatus(lab, 'UNKNOWN');
  lab.ha.set('event.doorbell', rang);
  await untilStatus(lab, 'CLEAR');
  expect(await kindsOf(lab)).toEqual(['FIRED', 'CLEARED']);
});

it('tells of smoke although Home Assistant goes away in the same instant', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the smoke alarm goes off');
  lab.ha.set(SMOKE, 'on');
  await lab.ha.fail('refused');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

const ABSENCES = {
  disconnect: [
    (lab) => Promise.all([lab.ha.fail('refused'), lab.uptime.fail('refused')]),
    (lab) => Promise.all([lab.ha.recover(), lab.uptime.recover()]),
  ],
  restart: [(lab) => lab.app.close(), (lab) => lab.start()],
};

it.each(Object.keys(ABSENCES))('judges what came and went during a %s, with its length, and only once', async (how) => {
  const [leave, comeBack] = ABSENCES[how];
  const lab = await followedLab({ before: ({ ha }) => record(ha), settings: { WATCH_UNKNOWN_GRACE_SECONDS: '3600' } });
  for (const condition of ['Plex is down for 5 minutes', 'the NAS is down for 5 minutes', 'the front door is open'])
    await addWatch(lab, condition);
  await lab.after(1, () => lab.uptime.report('Jellyfin', 'up'));
  await leave(lab);
  for (const [minutes, change] of [
    [1, () => lab.uptime.report('Plex', 'down')],
    [1, () => lab.uptime.report('NAS', 'down')],
    [1, () => lab.ha.set('binary_sensor.front_door', 'on')],
    [1, () => lab.ha.set('binary_sensor.front_door', 'off')],
    [1, () => lab.uptime.report('NAS', 'up')],
    [3, () => lab.uptime.report('Plex', 'up')],
  ]) {
    lab.clock.advance(minutes * MINUTE);
    change();
  }
  await comeBack(lab);
  const titles = async () => (await alertsOf(lab)).map(({ title }) => title).sort();
  const told = ['Front Door is open', 'Plex is down for 5 minutes'];
  const all = ['Alert', 'Cleared'].flatMap((kind) => told.map((each) => `${kind}: ${each}`));
  await expect.poll(titles).toEqual(all);
  expect((await alertsOf(lab)).map(({ message }) => message)).toContain('Front Door is open. That was 5 minutes ago.');
  await lab.restart();
  await expect
    .poll(async () => (await lab.data('{ watches { status } }')).watches)
    .toEqual(Array(3).fill({ status: 'CLEAR' }));
  await lab.after(1, () => lab.ha.set('binary_sensor.front_door', 'on'));
  await expect.poll(titles).toEqual([all[0], ...all]);
});

it('does not join a missed outage with a door that opened only after it', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'Plex is down and the front door is open');
  await addWatch(lab, 'Plex is down');
  await lab.after(1, () => lab.uptime.report('Jellyfin', 'up'));
  await lab.app.close();
  for (const status of ['down', 'up']) lab.clock.advance(MINUTE) ?? lab.uptime.report('Plex', status);
  lab.clock.advance(MINUTE) ?? lab.ha.set('binary_sensor.front_door', 'on');
  lab.uptime.report('Plex', 'up');
  await lab.start();
  await expect
    .poll(async () => (await alertsOf(lab)).map(({ title }) => title))
    .toEqual(['Alert: Plex is down', 'Cleared: Plex is down']);
});

it('counts a hold in time that has passed, whichever way the clock is set', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'the garage door is open for 30 minutes');
  await addWatch(lab, 'the office temperature is above 25');
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  await untilStatus(lab, 'HOLDING');
  lab.clock.jump(HOUR);
  lab.ha.set('sensor.office_temperature', '26');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
  await lab.restart();
  await untilStatus(lab, 'HOLDING');
  lab.clock.jump(-2 * HOUR);
  lab.clock.advance(30 * MINUTE);
  lab.ha.set('sensor.office_temperature', '27');
  await untilStatus(lab, 'FIRING');
});

it('sends smoke when nothing can be written, tells of the storage too, and records both later', async () => {
  const disk = fillableDisk();
  const lab = await notifyingLab(disk.options);
  await addWatch(lab, 'the smoke alarm goes off');
  disk.fill(true);
  lab.ha.set(SMOKE, 'on');
  const sent = () => lab.clock.advance(SECOND) ?? JSON.stringify(lab.ntfy.messages);
  await expect.poll(sent).toMatch(/(?=.*Hallway Smoke Alarm is detecting smoke)(?=.*DATA_DIR cannot be written)/);
  await untilStatus(lab, 'FIRING');
  expect((await lab.data('{ attention { source severity } }')).attention).toContainEqual({
    source: 'storage',
    severity: 'CRITICAL',
  });
  await expect.poll(async () => (await deliveriesOf(lab)).every(({ status }) => status === 'SENT')).toBe(true);
  const count = lab.ntfy.messages.length;
  await lab.restart();
  await untilStatus(lab, 'FIRING');
  expect(await kindsOf(lab)).toEqual(['FIRED', 'FIRED']);
  disk.fill(false);
  await lab.restart();
  await expect.poll(titlesAt(lab)).toHaveLength(count + 1);
  expect(lab.ntfy.messages.at(-1).message).toBe('Storage works again.');
  expect(lab.app.platform.storage.open('watches').$client.prepare('select kind from alerts').all()).toHaveLength(3);
});

it('sends an alert although the notes cannot be read', async () => {
  const lab = await notifyingLab();
  await lab.data(
    'mutation { memorySave(memories: [{ text: "To restart the NAS, hold its button" }]) { userErrors { message } } }',
  );
  await addWatch(lab, 'the NAS is down');
  lab.app.platform.storage.open('memory').$client.close();
  lab.uptime.report('NAS', 'down');
  await expect
    .poll(() => lab.clock.advance(MINUTE) ?? lab.ntfy.messages)
    .toMatchObject([{ title: 'Alert: NAS is down' }]);
});
