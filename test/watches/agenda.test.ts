import { expect, it } from 'vitest';
import { sampleHouse } from '../../src/demo/data/house.ts';
import { calendar, todoList } from '../../src/demo/data/plans.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { testClock } from '../support/lab.ts';
import { addWatch, alertsOf, kindsOf, pass, untilStatus } from './support.ts';

const event = (summary, day, from, to) => ({ summary, start: `2027-03-${day}T${from}`, end: `2027-03-${day}T${to}` });

/** It is Wednesday the 10th, at 10:00. */
async function plannedLab() {
  const [clock, house] = [testClock(), sampleHouse()];
  const club = [
    event('Rehearsal', 10, '11:00', '12:00'),
    event('Vet', 11, '08:15', '09:00'),
    event('Concert', 11, '19:00', '21:00'),
  ];
  const items = [
    { summary: 'Descale the kettle', due: '2027-03-10' },
    { summary: 'Oil the gate', due: '2027-03-01', status: 'completed' },
  ];
  house.entities.push(
    calendar('Club', club),
    calendar('School', [event('Assembly', 10, '10:45', '10:55')]),
    todoList('Jobs', items),
  );
  return Object.assign(
    await followedLab({ clock, only: ['ha'], backends: { ha: new HomeAssistantStandIn(clock, house) } }),
    { club, items },
  );
}

const untilTold = (lab, ...titles) =>
  expect
    .poll(async () => (await alertsOf(lab)).map(({ evidence }) => evidence.map(({ title }) => title).join()))
    .toEqual(titles);

it("tells of a calendar's event once, as long before as was asked", async () => {
  const lab = await plannedLab();
  expect((await addWatch(lab, 'give me 20 minutes notice of each club event')).watch.understood).toBe(
    'an event in Club starts in 20 minutes',
  );
  await pass(lab, 35 * MINUTE);
  expect(await kindsOf(lab)).toEqual([]);
  await pass(lab, 6 * MINUTE);
  await untilTold(lab, 'Rehearsal');
  await lab.restart();
  await lab.ask('is the front door open');
  await pass(lab, 5 * MINUTE);
  await pass(lab, 21 * HOUR + 15 * MINUTE);
  await untilTold(lab, 'Rehearsal', 'Vet');
});

it('tells on the evening before of an early event, or of one on a topic', async () => {
  const lab = await plannedLab();
  await addWatch(lab, 'there is an appointment before 9am tomorrow');
  await pass(lab, 8 * HOUR);
  await untilTold(lab, 'Vet');
  await addWatch(lab, 'the evening before any concert in the calendar');
  await pass(lab, MINUTE);
  await untilTold(lab, 'Vet', 'Concert');
});

it('tells of an event that is added, and of one that overlaps another', async () => {
  const lab = await plannedLab();
  await addWatch(lab, 'an event is added to the club calendar');
  lab.club.push(event('Committee', 20, '18:00', '19:00'));
  await pass(lab, MINUTE);
  await untilTold(lab, 'Committee');
  await addWatch(lab, 'two events overlap');
  lab.club.push(event('Tuning', 11, '20:00', '20:30'));
  await pass(lab, MINUTE);
  await expect
    .poll(async () => (await alertsOf(lab)).map(({ message }) => message.replace(/:.*/, '')).sort())
    .toEqual(['Committee', 'Concert overlaps Tuning', 'Tuning']);
});

it('holds while an open item is overdue', async () => {
  const lab = await plannedLab();
  expect((await addWatch(lab, 'anything on the jobs list is overdue')).watch.status).toBe('CLEAR');
  await pass(lab, DAY);
  await untilTold(lab, 'Descale the kettle');
  lab.items[0].status = 'completed';
  await pass(lab, MINUTE);
  await untilStatus(lab, 'CLEAR');
});

it('sends a reminder as it was written, and refuses a calendar that is not there', async () => {
  const lab = await plannedLab();
  expect((await addWatch(lab, '5 minutes before events on the chess calendar')).userErrors[0].message).toContain(
    '"chess"',
  );
  await addWatch(lab, 'every Wednesday at 10:30 remind me to water the ferns');
  await pass(lab, 31 * MINUTE);
  await expect
    .poll(() => alertsOf(lab))
    .toMatchObject([{ kind: 'ANSWERED', title: 'Water the ferns', message: 'Water the ferns' }]);
});
