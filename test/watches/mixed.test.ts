import { expect, it } from 'vitest';
import { sampleHouse } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { HOUR, MINUTE, SECOND } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { testClock } from '../support/lab.ts';
import { addWatch, fillableDisk, receiver, record } from './support.ts';

const WATCHED = [
  ['the smoke alarm goes off', ({ ha }, on) => ha.set('binary_sensor.hallway_smoke_alarm', on ? 'on' : 'off')],
  ['the front door is open', ({ ha }, on) => ha.set('binary_sensor.front_door', on ? 'on' : 'off')],
  ['the office temperature is above 25', ({ ha }, on) => ha.set('sensor.office_temperature', on ? '30' : '20')],
  ['Plex is down', ({ uptime }, on) => uptime.report('Plex', on ? 'down' : 'up')],
];

it.each([1, 2, 3])('alerts each event once through every kind of trouble (seed %i)', async (seed) => {
  let state = seed * 7919;
  const pick = (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };
  // The backends keep the true time, while the server's clock is set this way and that.
  const [clock, trueClock] = [testClock(), testClock()];
  const pass = (ms) => [clock, trueClock].map((each) => each.advance(ms));
  const ha = new HomeAssistantStandIn(trueClock, sampleHouse());
  const uptime = new KumaStandIn(trueClock, [{ name: 'Plex', status: 'up' }]);
  record(ha);
  const [disk, hooks] = [fillableDisk(), [await receiver(), await receiver()]];
  const settings = { WEBHOOK_URLS: hooks.map(({ url }) => url).join(), WATCH_UNKNOWN_GRACE_SECONDS: '86400' };
  const lab = await followedLab({ clock, backends: { ha, uptime }, settings, ...disk.options });
  for (const [condition] of WATCHED) await addWatch(lab, condition);
  await lab.data('mutation { snapshotsTrigger { changes } }');

  const happened = WATCHED.map(() => []);
  const event = () => {
    const index = pick(WATCHED.length);
    for (const isOn of [true, false]) {
      pass(10);
      WATCHED[index][1](lab, isOn);
      happened[index].push(isOn ? 'FIRED' : 'CLEARED');
    }
  };
  const troubles = [
    async () => {
      const backend = [ha, uptime][pick(2)];
      await backend.fail('refused');
      event();
      event();
      await backend.recover();
    },
    async () => {
      await lab.app.close();
      event();
      await lab.start();
    },
    () => disk.fill(pick(3) > 0),
    () => clock.jump((pick(2) ? 1 : -1) * HOUR),
    () => Object.assign(hooks[pick(2)], { status: [200, 401, 404, 408, 503][pick(5)] }),
  ];
  for (let step = 0; step < 40; step++) {
    await troubles[pick(troubles.length)]();
    event();
    pass(pick(30) * SECOND);
    await lab.data('{ watches { status } }');
  }

  for (const hook of hooks) hook.status = 200;
  const heard = ({ accepted }) => {
    const alerts = [...new Map(accepted.map((post) => [post.id, post])).values()].flatMap((post) => post.alerts);
    return WATCHED.map((_, index) => alerts.filter(({ watch }) => watch === String(index + 1)).map(({ kind }) => kind));
  };
  await expect.poll(() => pass(MINUTE) && hooks.map(heard)).toEqual([happened, happened]);
  for (const { posts } of hooks)
    for (const post of posts) expect(post.title).toBe(posts.find(({ id }) => id === post.id).title);
});
