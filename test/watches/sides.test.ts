import { expect, it } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { testClock } from '../support/lab.ts';
import { houseWithBellAndList } from './house.ts';
import { addWatch, kindsOf, pass, untilReason, untilStatus } from './support.ts';

const [GARAGE, COFFEE, BEDROOM] = ['cover.garage_door', 'switch.coffee_machine', 'sensor.bedroom_temperature'];

/** Sets a state, and waits until the server has it. */
async function put(lab, id, state) {
  lab.ha.set(id, state);
  await expect.poll(async () => (await lab.data(`{ homeEntity(id: "${id}") { state } }`)).homeEntity.state).toBe(state);
}

it.each([
  'the garage door is open for 20 minutes and the coffee machine is on',
  'the coffee machine is on and the garage door has been open for 20 minutes',
  'the coffee machine is on while the garage door has been open for 20 minutes',
])('holds only the side that a length is said of: %s', async (condition) => {
  const lab = await followedLab();
  await put(lab, COFFEE, 'on');
  await put(lab, GARAGE, 'open');
  expect((await addWatch(lab, condition)).watch.understood).toBe(
    'Garage Door is open for 20 minutes, and at that time Coffee Machine is on',
  );
  await pass(lab, 15 * MINUTE);
  await untilReason(lab, 'not lasted long enough');
  await put(lab, COFFEE, 'off');
  await untilReason(lab, 'Coffee Machine is off');
  await pass(lab, 10 * MINUTE);
  expect(await kindsOf(lab)).toEqual([]);
  await put(lab, COFFEE, 'on');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);

  await put(lab, GARAGE, 'closed');
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED', 'CLEARED']);
  await put(lab, GARAGE, 'open');
  await untilReason(lab, 'not lasted long enough');
  await pass(lab, 21 * MINUTE);
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED', 'CLEARED', 'FIRED']);
});

it('counts a hold from before the moment that it is asked at', async () => {
  const lab = await followedLab({ clock: testClock('2027-03-10T20:00:00Z'), settings: { TZ: 'UTC' } });
  await put(lab, GARAGE, 'open');
  await addWatch(lab, 'the garage door has been open for an hour at 10pm');
  await pass(lab, 90 * MINUTE);
  expect(await kindsOf(lab)).toEqual([]);
  await pass(lab, 31 * MINUTE);
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

it('tells of an event once the other side has lasted', async () => {
  const clock = testClock();
  const lab = await followedLab({ clock, backends: { ha: houseWithBellAndList(clock) } });
  await put(lab, COFFEE, 'on');
  await addWatch(lab, 'the doorbell rings and the coffee machine has been on for an hour');
  await pass(lab, 61 * MINUTE);
  expect(await kindsOf(lab)).toEqual([]);
  lab.ha.set('event.doorbell', new Date(clock.now()).toISOString());
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

it('waits before it calls a door left open', async () => {
  const lab = await followedLab();
  await put(lab, GARAGE, 'closed');
  await addWatch(lab, 'warn me if we leave the garage door open');
  await put(lab, GARAGE, 'open');
  await untilStatus(lab, 'HOLDING');
  await pass(lab, 11 * MINUTE);
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

it('takes "hits" from the side that the reading is on', async () => {
  const lab = await followedLab();
  await put(lab, BEDROOM, '20');
  expect((await addWatch(lab, 'the bedroom hits 14')).watch).toMatchObject({
    understood: 'Bedroom Temperature is at most 14',
    status: 'CLEAR',
  });
  expect((await addWatch(lab, 'the bedroom reaches 27')).watch.understood).toBe('Bedroom Temperature is at least 27');
  expect((await addWatch(lab, 'the bedroom gets to 19')).userErrors[0].message).toContain('which way');
  await put(lab, BEDROOM, '13.5');
  await untilStatus(lab, 'FIRING');
});

it('refuses what has two meanings, and names the words', async () => {
  const lab = await followedLab();
  for (const [condition, reason] of Object.entries({
    'the thermostat is over 22': 'set to, or what it reads',
    'the desk lamp is on unless the garage door has been open for 5 minutes': 'length of time',
    'Warn me if the back door opens. I need that for February': '"for February"',
    'warn me if the desk lamp is on, nap time': '"nap time"',
    'ping me if the garage door opens, we are at work': '"we are at work"',
  }))
    expect.soft((await addWatch(lab, condition)).userErrors[0]?.message, condition).toContain(reason);
  expect((await addWatch(lab, 'the thermostat is still over 22')).watch.understood).toContain('is set to over 22');
});
