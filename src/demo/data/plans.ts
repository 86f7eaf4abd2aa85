import { DateTime } from 'luxon';
import type { SampleEntity, SampleHouse } from '../servers/home-assistant.ts';
import type { SampleEvent, SampleItem } from '../servers/home-assistant-plans.ts';
import { entity, sampleHouse } from './house.ts';

export const calendar = (name: string, events: SampleEvent[]): SampleEntity =>
  entity('calendar', name, 'off', undefined, { events });

export const todoList = (name: string, items: SampleItem[]): SampleEntity =>
  entity('todo', name, String(items.filter(({ status }) => status !== 'completed').length), undefined, { items });

/** The sample house, with two calendars and two lists. */
export function houseWithPlans(now: number, zone: string): SampleHouse {
  const day = (days: number) => DateTime.fromMillis(now, { zone }).plus({ days }).toISODate() ?? '';
  const timed = (summary: string, days: number, from: string, to: string, more?: Partial<SampleEvent>) => ({
    ...{ summary, start: `${day(days)}T${from}`, end: `${day(days)}T${to}` },
    ...more,
  });
  const allDay = (summary: string, days: number, length: number, more?: Partial<SampleEvent>) => ({
    ...{ summary, start: day(days), end: day(days + length) },
    ...more,
  });
  const house = sampleHouse();
  const plans = [
    calendar('Family', [
      timed('Haircut', -12, '16:00', '16:30'),
      timed('Dinner with Priya', 0, '19:30', '21:30', {
        location: 'The Old Mill',
        description: 'Bring her book back.',
      }),
      timed('Dentist', 1, '15:00', '15:45', { location: 'Bridge Street Surgery' }),
      timed('Swimming lesson', -4, '10:00', '11:00', { location: 'Leisure Centre', everyDays: 7 }),
      timed('Boiler service', 6, '08:00', '10:00', { location: 'Home' }),
      allDay('Recycling collection', -5, 1, { everyDays: 7 }),
      allDay("Sam's birthday", 12, 1),
      allDay('Trip to Lisbon', 17, 5),
    ]),
    calendar('Work', [
      timed('Team meeting', 0, '14:00', '15:00', { everyDays: 7 }),
      timed('Budget review', 1, '09:30', '10:30', { location: 'Room 4' }),
    ]),
    todoList('Shopping List', [
      { summary: 'Bread' },
      { summary: 'Light bulbs' },
      { summary: 'Coffee', status: 'completed' },
    ]),
    todoList('Chores', [
      { summary: 'Renew the car insurance', due: day(2) },
      { summary: 'Call the plumber', due: day(-1), description: 'About the kitchen tap' },
      { summary: 'Clean the gutters' },
      { summary: 'Book the vet', status: 'completed' },
    ]),
  ];
  return { ...house, config: { time_zone: zone }, entities: [...house.entities, ...plans] };
}
