import { DateTime } from 'luxon';
import { expect, it, vi } from 'vitest';
import { MINUTE } from '../../../src/platform/clock.ts';
import { START_MS, useHomeAssistant } from './server.ts';

vi.setConfig({ testTimeout: 2 * START_MS });

const ha = useHomeAssistant({ demo: false });
const day = (days) => DateTime.now().setZone('America/New_York').plus({ days });
const date = (days) => day(days).toISODate();
const lineOn = async (lab, question) => (await lab.ask(question)).text.split('\n')[0];
const eventually = (read) => expect.poll(read, { interval: 200, timeout: 2 * MINUTE });

async function add(integration, form, entityId) {
  const { result } = await ha.admin.addIntegration(integration, form);
  await ha.until(`make ${entityId}`, () => ha.admin.state(entityId));
  return result.entry_id;
}

it('reads a calendar with a token that is no admin, and says when it cannot', async () => {
  const entry = await add('local_calendar', { calendar_name: 'Family' }, 'calendar.family');
  const create = (event) => ha.admin.command('calendar/event/create', { entity_id: 'calendar.family', event });
  await create({
    summary: 'Choir',
    dtstart: `${date(2)}T18:30:00`,
    dtend: `${date(2)}T19:30:00`,
    rrule: 'FREQ=WEEKLY',
    location: 'Town Hall',
  });
  await create({ summary: 'Camp', dtstart: date(3), dtend: date(6) });
  const lab = await ha.lab();
  await eventually(() => lineOn(lab, 'when is choir')).toBe(
    `Choir is on ${day(2).toFormat('cccc d MMMM')} from 6:30 pm to 7:30 pm, at Town Hall.`,
  );
  // One of these lies on the other side of a clock change.
  for (const weeks of [13, 26, 39])
    expect(await lineOn(lab, `what is on my calendar on ${date(2 + 7 * weeks)}`)).toContain(
      'Choir from 6:30 pm to 7:30 pm',
    );
  expect(await lineOn(lab, `do I have anything on ${date(5)}`)).toMatch(/^Yes\. Camp is from/);
  expect(await lineOn(lab, `am I free on ${date(6)}`)).toMatch(/^Yes\./);
  await ha.admin.command('config_entries/disable', { entry_id: entry, disabled_by: 'user' });
  await eventually(() => lineOn(lab, 'what is on my calendar tomorrow')).toMatch(
    /cannot read the calendar|has no calendar/,
  );
});

it('reads a to-do list with that token', async () => {
  await add('local_todo', { todo_list_name: 'Chores' }, 'todo.chores');
  const act = (action, data) => ha.admin.act(action, { entity_id: 'todo.chores', ...data });
  await act('todo.add_item', { item: 'Pay the rent', due_date: date(-3) });
  await act('todo.add_item', { item: 'Call the roofer', due_datetime: `${date(4)} 09:15:00` });
  await act('todo.add_item', { item: 'Wash the car' });
  await act('todo.update_item', { item: 'Wash the car', status: 'completed' });
  const lab = await ha.lab();
  await eventually(() => lineOn(lab, 'how many chores are left')).toMatch(/^There are 2 items on Chores/);
  expect(await lineOn(lab, 'is anything overdue')).toMatch(/^Yes\. There is 1 item overdue on Chores: "Pay the rent"/);
  expect(await lineOn(lab, 'when do I need to call the roofer')).toContain(
    `due on ${day(4).toFormat('cccc d MMMM')} at 9:15 am`,
  );
  expect(await lineOn(lab, 'did I wash the car')).toMatch(/^Yes\./);
});
