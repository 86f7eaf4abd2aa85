import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { testClock } from '../support/lab.ts';
import { addWatch, alertsOf, deliveriesOf, kindsOf, notifyingLab, pass, untilStatus } from './support.ts';

const titlesAt = (lab) => lab.ntfy.messages.map(({ title }) => title);
const untilTitles = (lab, titles) => expect.poll(() => pass(lab, 2000).then(() => titlesAt(lab))).toEqual(titles);
const mutate = async (lab, call) =>
  (await lab.data(`mutation { outcome: ${call} { watch { id understood status urgent } userErrors { message } } }`))
    .outcome;

it('is silent while snoozed, also after a restart, and fires again if it still holds', async () => {
  const lab = await notifyingLab();
  await addWatch(lab, 'the garage door is open');
  expect((await mutate(lab, 'watchSnooze(id: "1", minutes: -1)')).watch).toBeNull();
  await mutate(lab, 'watchSnooze(id: "1", minutes: 60)');
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  await lab.restart();
  await pass(lab, 58 * MINUTE);
  await untilStatus(lab, 'PAUSED');
  expect(await kindsOf(lab)).toEqual([]);
  await pass(lab, 2 * MINUTE);
  await expect.poll(() => kindsOf(lab)).toEqual(['FIRED']);
});

it('follows its new words after an edit, and keeps the old ones if those are refused', async () => {
  const lab = await notifyingLab();
  await addWatch(lab, 'the garage door is open');
  expect((await mutate(lab, 'watchEdit(id: "1", condition: "pigs fly", urgent: true)')).watch).toBeNull();
  expect((await mutate(lab, 'watchEdit(id: "1")')).watch).toMatchObject({
    understood: 'Garage Door is open',
    urgent: false,
  });
  await mutate(lab, 'watchEdit(id: "1", condition: "the front door is open")');
  lab.ha.set('cover.garage_door', 'open');
  lab.ha.set('binary_sensor.front_door', 'on');
  await expect.poll(() => alertsOf(lab)).toMatchObject([{ title: 'Alert: Front Door is open' }]);
});

it('holds back all but the urgent in quiet hours, and sends the rest when they end', async () => {
  const lab = await notifyingLab({
    clock: testClock('2027-03-10T23:00:00Z'),
    settings: { QUIET_HOURS: '22:00-07:00' },
  });
  for (const condition of ['the garage door is open', 'smoke is detected', 'the front door opens at night'])
    await addWatch(lab, condition);
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  await lab.after(1, () => lab.ha.set('binary_sensor.hallway_smoke_alarm', 'on'));
  await untilTitles(lab, [expect.stringContaining('Smoke')]);
  await lab.after(5, () => lab.ha.set('binary_sensor.front_door', 'on'));
  await untilTitles(lab, [expect.anything(), expect.stringContaining('Front Door')]);
  await lab.restart();
  await pass(lab, 7 * HOUR);
  expect((await deliveriesOf(lab))[0]).toMatchObject({ status: 'PENDING', attempts: 0 });
  await pass(lab, HOUR);
  await untilTitles(lab, [expect.anything(), expect.anything(), 'Alert: Garage Door is open']);
});

it('sends a scheduled answer once for each occasion, across restarts and changes of the clock', async () => {
  // A Friday. Two days later London's clocks go back, and 01:30 comes twice.
  const lab = await notifyingLab({ clock: testClock('2027-10-29T00:40:00Z') });
  await addWatch(lab, 'every day at 1:30am tell me is the back door locked');
  const sentAfter = async (ms, count) => {
    await pass(lab, ms);
    await expect.poll(async () => (await kindsOf(lab)).length).toBe(count);
  };
  await sentAfter(DAY - 11 * MINUTE, 0);
  await sentAfter(MINUTE, 1);
  await expect
    .poll(() => pass(lab, 2000).then(() => lab.ntfy.messages))
    .toMatchObject([{ message: expect.stringMatching(/^No\..*unlocked/) }]);
  await lab.restart();
  await sentAfter(MINUTE, 1);
  lab.clock.jump(-10 * MINUTE);
  await sentAfter(10 * MINUTE, 1);
  await sentAfter(DAY, 2);
  await sentAfter(HOUR, 2);
  // It was stopped at the time.
  await lab.app.close();
  lab.clock.advance(DAY + HOUR);
  await lab.start();
  await sentAfter(0, 3);
  await sentAfter(DAY + 6 * HOUR, 3);
  expect(await kindsOf(lab)).toEqual(['ANSWERED', 'ANSWERED', 'ANSWERED']);
});

it('keeps a door code out of a scheduled answer', async () => {
  const lab = await notifyingLab();
  await lab.data(
    'mutation { memorySave(memories: [{ text: "To get into the shed, the padlock code is 4821." }]) { __typename } }',
  );
  const question = 'what do my notes say about how to get into the shed';
  expect((await lab.ask(question)).text).toContain('4821');
  await addWatch(lab, `every day at 11 tell me ${question}`);
  await pass(lab, HOUR);
  await expect.poll(() => pass(lab, 2000).then(() => lab.ntfy.messages.length)).toBe(1);
  expect(lab.ntfy.messages[0].message).toContain('left out');
  expect(JSON.stringify([lab.ntfy.messages, await alertsOf(lab)])).not.toContain('4821');
});
