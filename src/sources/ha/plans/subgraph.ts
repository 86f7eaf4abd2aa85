import { DAY } from '../../../platform/clock.ts';
import type { SubgraphKit } from '../../../platform/graph/kit.ts';
import { deduplicated, loadedOnce } from '../../../platform/graph/loaders.ts';
import { pageSize } from '../../../platform/graph/paging.ts';
import { Problem } from '../../../platform/problem.ts';
import { localTime } from '../../../platform/text/phrasing.ts';
import type { HomeAssistant } from '../connection/client.ts';
import { type CalendarEvent, type CalendarOrList, holdersOf, type Interval, type ListItem, YEAR_MS } from './model.ts';

export function plansSubgraph({ builder }: SubgraphKit, client: () => HomeAssistant): void {
  const loadHome = loadedOnce(async () => client().home());
  const loadEvents = deduplicated(([holder, span]: [CalendarOrList, Interval]) => client().plans.events(holder, span));
  const loadItems = deduplicated((holder: CalendarOrList) => client().plans.items(holder));
  const dateOf = (at: number) => localTime(at, client().plans.locale.zone).toISODate();
  const first = builder.args((t) => ({
    first: t.int({ defaultValue: 100, description: 'How many to return, up to 1000.' }),
  }));

  const EventRef = builder.objectRef<CalendarEvent>('CalendarEvent').implement({
    description: 'An event, or one occurrence of a recurring one.',
    fields: (t) => ({
      title: t.exposeString('title', { description: 'What it is called.' }),
      description: t.exposeString('description', { nullable: true, description: 'Its notes.' }),
      location: t.exposeString('location', { nullable: true, description: 'Where it is.' }),
      start: t.expose('start', {
        type: 'DateTime',
        description: 'When it starts: local midnight, if it lasts all day.',
      }),
      end: t.expose('end', { type: 'DateTime', description: 'The first moment after it.' }),
      allDay: t.exposeBoolean('allDay', { description: 'Whether it has dates and no times.' }),
      date: t.string({
        description: 'The local date of its start, as 2027-01-31.',
        resolve: ({ start }) => dateOf(start) ?? '',
      }),
    }),
  });

  const ItemRef = builder.objectRef<ListItem>('TodoItem').implement({
    description: 'An item of a to-do list.',
    fields: (t) => ({
      title: t.exposeString('title', { description: 'What it says.' }),
      description: t.exposeString('description', { nullable: true, description: 'Its notes.' }),
      done: t.exposeBoolean('done', { description: 'Whether it is ticked off.' }),
      dueDate: t.string({
        nullable: true,
        description: 'The local date that it is due, as 2027-01-31.',
        resolve: ({ due }) => due && dateOf(due.start),
      }),
      dueAt: t.field({
        type: 'DateTime',
        nullable: true,
        description: 'When it is due, if it has a time of day.',
        resolve: ({ due }) => (due && !due.allDay ? due.start : null),
      }),
    }),
  });

  const CalendarRef = builder.objectRef<CalendarOrList>('Calendar').implement({
    description: 'A calendar in Home Assistant.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Its entity id, such as calendar.family.' }),
      name: t.exposeString('name', { description: 'Its name.' }),
      events: t.field({
        type: [EventRef],
        nullable: true,
        description:
          'Its events that overlap a span of at most a year, by their start. Null, with an error, if it cannot be read.',
        args: {
          from: t.arg({ type: 'DateTime', description: 'The start of the span. The default is now.' }),
          to: t.arg({ type: 'DateTime', description: 'Its end. The default is a week after its start.' }),
          ...first,
        },
        async resolve(holder, { first, ...given }, context) {
          const size = pageSize(first);
          const from = given.from ?? (await loadHome(context)).clock.now();
          const to = given.to ?? from + 7 * DAY;
          if (to <= from || to - from > YEAR_MS)
            throw new Problem(
              'BAD_INPUT',
              'That span is empty, or longer than a year.',
              'Put `to` up to 366 days after `from`.',
            );
          return (await loadEvents([holder, { from, to }], context)).slice(0, size);
        },
      }),
    }),
  });

  const ListRef = builder.objectRef<CalendarOrList>('TodoList').implement({
    description: 'A to-do or shopping list in Home Assistant.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Its entity id, such as todo.shopping_list.' }),
      name: t.exposeString('name', { description: 'Its name.' }),
      items: t.field({
        type: [ItemRef],
        nullable: true,
        description: "Its items, in the list's order. Null, with an error, if it cannot be read.",
        args: {
          includeDone: t.arg.boolean({ defaultValue: false, description: 'Also list what is ticked off.' }),
          ...first,
        },
        resolve: async (holder, { includeDone, first }, context) =>
          (await loadItems(holder, context)).filter(({ done }) => includeDone || !done).slice(0, pageSize(first)),
      }),
    }),
  });

  builder.queryFields((t) => ({
    calendars: t.field({
      type: [CalendarRef],
      nullable: true,
      description: "Home Assistant's calendars, without hidden ones.",
      resolve: async (_, __, context) =>
        (await loadHome(context)).derived(holdersOf).filter(({ kind }) => kind === 'calendar'),
    }),
    todoLists: t.field({
      type: [ListRef],
      nullable: true,
      description: "Home Assistant's to-do lists, without hidden ones.",
      resolve: async (_, __, context) =>
        (await loadHome(context)).derived(holdersOf).filter(({ kind }) => kind === 'list'),
    }),
  }));
}
