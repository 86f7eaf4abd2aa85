import { expect, it } from 'vitest';
import { entity } from '../../src/demo/data/house.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { outlineOf } from '../../src/history/outline.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { houseOf } from '../sources/ha-support.ts';
import { startLab, testClock } from '../support/lab.ts';

it('asks once for a monitor that is named twice, and refuses a period or a size that makes no sense', async () => {
  const lab = await startLab({ only: ['uptime'] });
  await lab.data('{ a: monitor(id: 3) { history { mean } } b: monitor(id: 3) { history(points: 5) { mean } } }');
  expect(lab.uptime.calls.filter((call) => call === 'getMonitorBeats')).toHaveLength(1);
  for (const [args, message] of [
    ['points: 1001', /cannot have 1001 points/],
    ['hours: 0', /empty/],
    ['from: "2030-01-01T00:00:00Z"', /has not begun/],
    ['hours: 1e9', /too long/],
    ['hours: 2, from: "2027-01-01T00:00:00Z"', /Both hours and from/],
  ]) {
    const { data, errors } = await lab.graphql(`{ monitor(id: 3) { name history(${args}) { mean } } }`);
    expect(data.monitor).toEqual({ name: 'Plex', history: null });
    expect(errors).toMatchObject([{ message: expect.stringMatching(message), extensions: { code: 'BAD_INPUT' } }]);
  }
});

it("counts each history in the operation's budget", async () => {
  const clock = testClock();
  const monitors = Array.from({ length: 320 }, (_, index) => ({ name: `M${index}`, status: 'none' }));
  const lab = await startLab({ only: ['uptime'], clock, backends: { uptime: new KumaStandIn(clock, monitors) } });
  const { errors } = await lab.graphql('{ monitors { history { mean } } }');
  expect(errors[0].message).toMatch(/too much work/);
});

it('gives only the attributes on the allow-list, and nothing of a text that is not exposed', async () => {
  const secret = { access_token: 'SECRET', entity_picture: '/p?token=SECRET', latitude: 53.48, longitude: -2.24 };
  const having = (domain, name, state, attributes) => entity(domain, name, state, undefined, { attributes });
  const lab = await houseOf({
    rooms: [],
    entities: [
      having('camera', 'Porch', 'idle', { ...secret, battery_level: 80 }),
      having('media_player', 'Radio', 'playing', { media_title: 'http://radio/live?key=SECRET', source: 'Radio' }),
      having('input_text', 'Gate Code', 'SECRET', { source: 'SECRET' }),
    ],
  });
  const read = async (id) =>
    (await lab.data(`{ homeEntity(id: "${id}") { attributes { name value number } history { points { state } } } }`))
      .homeEntity;
  expect(await read('input_text.gate_code')).toEqual({ attributes: [], history: null });
  expect((await read('camera.porch')).attributes).toEqual([{ name: 'battery_level', value: '80', number: 80 }]);
  expect((await read('media_player.radio')).attributes).toEqual([{ name: 'source', value: 'Radio', number: null }]);
});

const YEAR = { id: 'x', from: DAY, to: 366 * DAY, unit: null, gaps: [] };
const every = (stepMs, pointAt) =>
  Array.from({ length: (365 * DAY) / stepMs }, (_, index) => ({ at: DAY + index * stepMs, ...pointAt(index) }));

it('keeps the extremes and the gaps of a figure that it thins out', () => {
  const points = every(HOUR, (index) => ({ value: index === 5000 ? 99 : index % 3 === 0 ? null : 20 }));
  const { stretches, gaps, max, stepMs } = outlineOf({ ...YEAR, measure: 'temperature', points }, 1000);
  expect([stretches.length, stepMs, max]).toEqual([365, DAY, 99]);
  expect(stretches.filter((each) => each.max === 99)).toHaveLength(1);
  expect(gaps.length).toBeLessThanOrEqual(1000);
  for (const { at } of points.filter(({ value }) => value === null))
    expect(gaps.some(({ from, to }) => from <= at && at + HOUR <= to)).toBe(true);
});

it('keeps a short outage in sight among many changes', () => {
  const points = every(HOUR, (index) => ({ state: index % 2 ? 'on' : 'off' }));
  points.splice(100, 0, { at: DAY + 100 * HOUR - MINUTE, state: 'unreachable' });
  const { stretches } = outlineOf({ ...YEAR, points }, 400);
  expect(stretches).toHaveLength(365);
  expect(stretches.filter(({ state }) => state === 'unreachable')).toMatchObject([{ share: MINUTE / DAY }]);
});

it('gives a meter as amounts that add up to its total, across a reset', () => {
  const points = every(HOUR, (index) => ({ value: index % 1000 }));
  const { stretches, total } = outlineOf({ ...YEAR, measure: 'energy', isMeter: true, points }, 400);
  expect(total).toBe(8759 - 8);
  expect(stretches.reduce((sum, { value }) => sum + value, 0)).toBe(total);
});
