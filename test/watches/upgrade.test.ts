import { expect, it } from 'vitest';
import { packagePath } from '../../src/platform/package.ts';
import { unpackVerified } from '../../src/upkeep/archive.ts';
import { startLab, temporaryFolder, testClock } from '../support/lab.ts';
import { houseWithNas } from './house.ts';
import { addWatch, alertsOf } from './support.ts';

/** What release 0.1.0 took these for. It read its other 26 watches rightly. */
const WRONG = {
  'the lights are on': 'each of the 7 lights is on',
  'the upstairs lights are on': 'each of Desk Lamp',
  'the alarm goes off': 'each of Utility Room Leak',
  'the door is open': 'each of Front Door',
  'the temperature is above 25': 'each of Thermostat',
  'an update is available': 'any service is up',
  'NAS disk usage is above 95': 'each of NAS Disk usage and NAS Disk free',
  'sensor.nas_disk_usage is above 95': 'each of NAS Disk usage and NAS Disk free',
  'the NAS disk is above 95': 'Name one. It goes on as "each of NAS Disk usage',
  'jellyfin is down more than 3 times': 'It goes on as "Jellyfin is down"',
  'anything is wrong': 'any service is down',
  'the window is open': 'each of Office Window',
};
const CORRECTED = Object.fromEntries(
  Object.entries(WRONG).map(([condition, was]) => [condition, expect.stringContaining(was)]),
);

/** The archive is a backup that release 0.1.0 made of its own folder, on the same house. */
async function upgradedLab(before) {
  const [DATA_DIR, clock] = [temporaryFolder(), testClock()];
  await unpackVerified(packagePath('test/fixtures/watches-0.1.0.tar.gz'), DATA_DIR);
  const only = ['ha', 'uptime', 'forecast', 'grocy'];
  return startLab({
    clock,
    serving: true,
    only,
    before,
    backends: { ha: houseWithNas(clock) },
    settings: { DATA_DIR },
  });
}

const watchesOf = async (lab) => (await lab.data('{ watches { id condition status reason correction } }')).watches;
const correctionsOf = async (lab) =>
  Object.fromEntries(
    (await watchesOf(lab)).flatMap(({ condition, correction }) => (correction ? [[condition, correction]] : [])),
  );

async function firedBy(lab) {
  const { nodes } = (await lab.data('{ alerts(first: 1000) { nodes { kind watch { condition } } } }')).alerts;
  return nodes.flatMap(({ kind, watch }) => (kind === 'FIRED' ? watch.condition : []));
}

async function expectAllToWork(lab) {
  const blind = async () => (await watchesOf(lab)).filter(({ status }) => status === 'UNKNOWN');
  await expect.poll(blind).toEqual([]);
  lab.ha.set('cover.garage_door', 'open');
  lab.ha.set('update.router_firmware', 'on');
  lab.ha.set('sensor.nas_disk_usage', '96');
  lab.uptime.report('Plex', 'down');
  await expect
    .poll(() => firedBy(lab))
    .toEqual(
      expect.arrayContaining([
        ...['the garage door is open', 'the door is open', 'an update is available', 'NAS disk usage is above 95'],
        ...['Plex is down or the bedroom window is open', 'jellyfin is down more than 3 times'],
      ]),
    );
}

it('keeps every watch of 0.1.0 working, and corrects only those that it misread', async () => {
  const lab = await upgradedLab();
  await expect.poll(() => correctionsOf(lab)).toEqual(CORRECTED);
  await expectAllToWork(lab);
  // "An update is available" was firing because a service was up, and that is not news of updates.
  expect((await alertsOf(lab)).filter(({ kind }) => kind === 'CLEARED')).toEqual([]);
  await lab.restart();
  expect(await correctionsOf(lab)).toEqual(CORRECTED);

  await addWatch(lab, 'the door is open');
  expect(await watchesOf(lab)).toHaveLength(38);
  expect(await correctionsOf(lab)).not.toHaveProperty('the door is open');
});

it('fixes no meaning while a backend is unreachable at the first start', async () => {
  const lab = await upgradedLab(({ ha }) => ha.fail('refused'));
  await expect.poll(async () => (await watchesOf(lab))[0].status).toBe('UNKNOWN');
  lab.uptime.report('Plex', 'down');
  await expect.poll(() => firedBy(lab)).toContain('Plex is down or the bedroom window is open');
  await expect.poll(() => firedBy(lab)).toContain('jellyfin is down more than 3 times');
  expect(await correctionsOf(lab)).toEqual({});

  await lab.ha.recover();
  // The paused one waits for the next minute's round.
  const { 'the window is open': _, ...unpaused } = CORRECTED;
  await expect.poll(() => correctionsOf(lab)).toEqual(unpaused);
  await expectAllToWork(lab);
});
