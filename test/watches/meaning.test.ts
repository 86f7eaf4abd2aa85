import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { followedLab } from '../changes/support.ts';
import { testClock } from '../support/lab.ts';
import { houseWithNas } from './house.ts';
import { addWatch, alertsOf, kindsOf, untilStatus } from './support.ts';

function homeLab(options) {
  const clock = testClock();
  return followedLab({ clock, backends: { ha: houseWithNas(clock) }, ...options });
}

/** Changes the stored watches while the server is stopped. */
async function rewrite(lab, sql, ...values) {
  await lab.app.close();
  const database = new Database(join(lab.environment.DATA_DIR, 'watches.db'));
  database.prepare(sql).run(...values);
  database.close();
  await lab.start();
}

it.each([
  ['the alarm goes off', 'binary_sensor.hallway_smoke_alarm', 'on'],
  ['the door is open', 'binary_sensor.back_door', 'on'],
  ['the temperature is above 25', 'sensor.bedroom_temperature', '26'],
  ['an update is available', 'update.router_firmware', 'on'],
  ['NAS disk usage is above 95', 'sensor.nas_disk_usage', '96'],
  ['sensor.nas_disk_usage is above 95', 'sensor.nas_disk_usage', '96'],
])('fires "%s" when one thing does', async (condition, id, state) => {
  const lab = await homeLab();
  expect((await addWatch(lab, condition)).watch).toMatchObject({ status: 'CLEAR', sources: ['ha'] });
  lab.ha.set(id, state);
  await expect.poll(() => alertsOf(lab)).toMatchObject([{ kind: 'FIRED', evidence: [expect.anything()] }]);
});

it('takes a reassuring state to mean all of them', async () => {
  const lab = await homeLab();
  expect((await addWatch(lab, 'the door is locked')).watch.status).toBe('CLEAR');
  await lab.after(1, () => lab.ha.set('lock.back_door_lock', 'locked'));
  await untilStatus(lab, 'FIRING');
});

it('refuses a name that fits unlike things with the choices, and an unread word by name', async () => {
  const lab = await homeLab();
  for (const [condition, reason] of [
    ['the NAS disk is above 95', /NAS Disk usage \(sensor.nas_disk_usage\) or NAS Disk free \(sensor.nas_disk_free\)/],
    ['jellyfin is down more than 3 times', /did not understand .*times/],
    ['Plex is down or the garage door is wobbly', /did not understand "wobbly"/],
    ['the shed door is open', /nothing called "shed door"/],
    ['pigs fly', /^That cannot be watched\./],
  ])
    expect
      .soft(await addWatch(lab, condition))
      .toEqual({ watch: null, userErrors: [{ message: expect.stringMatching(reason) }] });
});

it('watches "anything is wrong" in every source, and tells of a mild concern beside a worse one', async () => {
  const lab = await homeLab();
  const { watch } = await addWatch(lab, 'anything is wrong');
  expect([watch.status, watch.sources.sort()]).toEqual(['FIRING', ['ha', 'uptime']]);
  await lab.restart();
  lab.ha.set('lock.front_door_lock', 'unlocked');
  await expect.poll(() => kindsOf(lab)).toEqual(['SPREAD']);
  lab.uptime.report('Plex', 'down');
  await expect.poll(() => kindsOf(lab)).toEqual(['SPREAD', 'SPREAD']);
});

it('judges the stored reading, whatever its words would now be taken for', async () => {
  const lab = await homeLab({ only: ['ha', 'uptime', 'forecast', 'grocy'] });
  const conditions = [
    'the garage door is open',
    'Plex is down or the door is open',
    'it will freeze tonight',
    'we are out of eggs',
  ];
  for (const condition of conditions) expect((await addWatch(lab, condition)).watch.status).toBe('CLEAR');
  await rewrite(
    lab,
    `update watches set condition = ?, statement = ?, plan = replace(plan, '"text":"', '"text":"never ') where id < 3`,
    ...['Sam is away', 'Sam is away'],
  );
  lab.ha.set('cover.garage_door', 'open');
  for (const day of lab.forecast.days) Object.assign(day, { low: -8, high: -1 });
  lab.grocy.products.find(({ name }) => name === 'Eggs').amount = 0;
  await lab.post('/snapshots/trigger');
  await expect.poll(() => kindsOf(lab)).toEqual(conditions.map(() => 'FIRED'));
});

/** As the first release with plans stored it. It must go on meaning this. */
const GARAGE_PLAN = `{"version":1,"alternatives":[[{"text":"the garage door is open","judges":[{"source":"ha","reading":
  {"form":"whether","unread":[],"claim":{"except":[],"tense":"present","quantifier":"any","tests":[{"state":"open","negated":false}],
  "subjects":[{"words":["garage","door"],"head":"door","hints":[],"plurals":[],"written":"garage door","definite":true,
  "ids":["cover.garage_door"]}]}}}]}]]}`;

it('loads a plan of the first version', async () => {
  const lab = await homeLab();
  await addWatch(lab, 'the front door is open');
  await rewrite(lab, 'update watches set plan = ?', GARAGE_PLAN);
  lab.ha.set('cover.garage_door', 'open');
  await expect.poll(() => alertsOf(lab)).toMatchObject([{ kind: 'FIRED', evidence: [{ title: 'Garage Door' }] }]);
});

it.each([
  ['is cut short', GARAGE_PLAN.slice(0, 80)],
  ['is of a later version', GARAGE_PLAN.replace('"version":1', '"version":99')],
  ['names no known state', GARAGE_PLAN.replace('"open","negated"', '"ajar","negated"')],
])('says so of a plan that %s, and is mended by adding it again', async (_, plan) => {
  const lab = await homeLab({ settings: { WATCH_UNKNOWN_GRACE_SECONDS: '0' } });
  await addWatch(lab, 'the garage door is open');
  await rewrite(lab, 'update watches set plan = ?', plan);
  await expect
    .poll(() => alertsOf(lab))
    .toMatchObject([{ kind: 'UNJUDGEABLE', message: expect.stringContaining('Add it again') }]);
  expect((await addWatch(lab, 'the garage door is open')).watch).toMatchObject({ id: '1', status: 'CLEAR' });
  lab.ha.set('cover.garage_door', 'open');
  await expect.poll(() => kindsOf(lab)).toEqual(['UNJUDGEABLE', 'FIRED']);
});
