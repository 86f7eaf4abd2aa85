import { extract } from 'tar';
import { expect, it } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { packagePath } from '../../src/platform/package.ts';
import { snapshot } from '../changes/support.ts';
import { fixture, startLab, temporaryFolder, testClock } from '../support/lab.ts';
import { changeWatch, pass, receiver } from '../watches/support.ts';

/** The data folder as release 0.1.0 left it, and what that release read from it last. */
const { at, query, data } = JSON.parse(fixture('folder-0.1.0/read.json'));

/** When that release stopped, it had told of a leak, and the garage door had just opened. */
async function upgradedLab({ serving }) {
  const DATA_DIR = temporaryFolder();
  await extract({ file: packagePath('test/fixtures/folder-0.1.0/folder.tar.gz'), cwd: DATA_DIR });
  const [ntfy, house] = [await receiver(), await receiver()];
  const lab = await startLab({
    serving,
    only: ['ha', 'uptime', 'forecast'],
    clock: testClock(at),
    before({ ha }) {
      ha.set('binary_sensor.utility_room_leak', 'on');
      ha.set('cover.garage_door', 'open');
    },
    settings: {
      DATA_DIR,
      NTFY_URL: `${ntfy.url}/home`,
      WEBHOOK_URLS: `house=${house.url}`,
      SNAPSHOT_STALE_GRACE_MULTIPLIER: '100000',
    },
  });
  return Object.assign(lab, { ntfy, house });
}

it('reads from the folder of 0.1.0 all that 0.1.0 did', async () => {
  const lab = await upgradedLab({ serving: false });
  await snapshot(lab);
  await expect.poll(() => lab.data(query)).toEqual(data);
  const { catalogPrepare, memorySnapshotRestore } = await lab.data(
    `mutation ($inputs: String) {
      catalogPrepare(id: "bins:GET /bins/{day}", inputs: $inputs) { call { request profile } }
      memorySnapshotRestore(name: "2027-03-10") { userErrors { message } }
    }`,
    { inputs: JSON.stringify({ day: 'friday', colours: ['blue', 'green'] }) },
  );
  expect(catalogPrepare.call).toEqual({
    request: expect.stringContaining('/bins/friday?colours=blue&colours=green'),
    profile: 'bins',
  });
  expect(memorySnapshotRestore.userErrors).toEqual([]);
  expect((await lab.data(query)).memoryGet).toEqual(data.memoryGet);
});

it('raises and sends the alerts of each kind of watch that 0.1.0 stored, and repeats none', async () => {
  const lab = await upgradedLab({ serving: true });
  const stored = data.alerts.nodes.map(({ cursor }) => cursor);
  async function raised() {
    const { nodes } = (await lab.data('{ alerts { nodes { cursor kind watch { condition } } } }')).alerts;
    return nodes.flatMap(({ cursor, kind, watch }) => (stored.includes(cursor) ? [] : `${kind} ${watch.condition}`));
  }
  const expected = [];
  async function expectAlso(...alerts) {
    expected.push(...alerts);
    await expect.poll(async () => (await raised()).sort()).toEqual(expected.sort());
  }
  await snapshot(lab);
  await pass(lab, 5 * MINUTE);
  await expectAlso();

  // The holds that had begun before the upgrade run on.
  await pass(lab, 5 * MINUTE);
  await expectAlso('FIRED the garage door is open for 10 minutes', 'FIRED any window is open for 10 minutes');

  lab.uptime.report('Plex', 'down');
  await expectAlso('SPREAD any service is down', 'FIRED Plex is down or the bedroom window is open');

  lab.ha.set('sensor.office_temperature', '26');
  lab.ha.set('binary_sensor.utility_room_leak', 'off');
  lab.ha.set('binary_sensor.back_door', 'on');
  lab.ha.set('lock.front_door_lock', 'unlocked');
  lab.ha.set('binary_sensor.front_door', 'on');
  await expectAlso(
    'FIRED the office temperature is above 25',
    'CLEARED there is a leak',
    'FIRED the back door is open and the front door is unlocked',
    'FIRED the front door is open',
  );

  for (const day of lab.forecast.days) Object.assign(day, { low: -8, high: -1 });
  await snapshot(lab, ['forecast']);
  await expectAlso('FIRED it will freeze tonight');

  await lab.data(changeWatch('Resume', data.watches.find(({ paused }) => paused).id));
  lab.ha.set('binary_sensor.hallway_smoke_alarm', 'on');
  await expectAlso('FIRED the smoke alarm goes off');

  await pass(lab, 2 * MINUTE);
  await expect.poll(() => JSON.stringify(lab.ntfy.posts)).toContain('Garage Door');
  await expect
    .poll(() => lab.house.posts.flatMap(({ alerts }) => alerts.map(({ condition }) => condition)))
    .toContain('Front Door is open');
});
