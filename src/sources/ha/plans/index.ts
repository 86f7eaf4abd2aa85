import { readPlans } from '../../../language/plans/read.ts';
import type { ModuleContext } from '../../../platform/module.ts';
import { Problem } from '../../../platform/problem.ts';
import { untilAborted } from '../../../platform/waiting.ts';
import type { Connection, Fit, Telling } from '../../contract.ts';
import { sourceSet } from '../../source-set.ts';
import type { HomeAssistant } from '../connection/client.ts';
import type { Home } from '../entities/home.ts';
import { answerPlans, type PlanParts } from './answer.ts';
import { judgeWithPlans, readCondition } from './conditions.ts';
import { has, restsOnTitles, standingOf } from './fit.ts';
import { type CalendarOrList, holdersOf } from './model.ts';

/** In a home with no calendar or list, only a question that says so is read as being about one. */
const NAMES_CALENDAR = /\b(?:my|our) (?:\w+ )?(?:calend[ae]r|diary|agenda)\b/i;
/** Until Home Assistant has been reached, assume that it has both, so that its outage is reported. */
const UNSEEN: CalendarOrList[] = (['calendar', 'list'] as const).map((kind) => ({
  id: kind,
  kind,
  name: kind,
  names: [],
  isShopping: false,
}));

/** Adds calendars and to-do lists to the answers about the house. */
export function withPlans<Value>(
  house: Connection<Value>,
  client: HomeAssistant,
  context: Pick<ModuleContext<unknown>, 'locale' | 'use'>,
): Connection<Value | { plans: Telling }> {
  const { locale } = context;
  const parts = (): PlanParts => ({
    reader: client.plans,
    locale,
    linkTo: ({ kind, id }) => client.linkTo(id, kind === 'list' ? 'todo' : 'calendar'),
    sources: () => context.use(sourceSet).list(),
  });

  function read(text: string, now: number, home: Home | undefined) {
    const holders = home?.derived(holdersOf) ?? UNSEEN;
    const reading =
      holders.length > 0 || NAMES_CALENDAR.test(text)
        ? readPlans(text, holders, { now, zone: locale.zone })
        : undefined;
    return reading && { reading, holders };
  }

  /** The fit of the calendars and lists, if it is better than that of the house's things. */
  async function fitOf(
    { reading, holders }: NonNullable<ReturnType<typeof read>>,
    ofHouse: () => Promise<Fit | undefined> | undefined,
  ): Promise<Fit | undefined> {
    let names = holders.filter(({ id }) => reading.named.includes(id)).map(({ name }) => name);
    const standing = standingOf(reading, holders, (some, topic) => {
      names = client.titles.matching(some, topic);
      return names.length > 0;
    });
    if (!standing || (holders === UNSEEN && has(reading, 'buy'))) return undefined;
    if (standing !== 'sure') {
      const fit = await ofHouse();
      const isOfThings = fit?.level === 'whole' || (fit?.level === 'past' && fit.names.length > 0);
      // The house cannot say when anything will be.
      const looksAhead = standing === 'titled' && !reading.isPast && /^(?:when|wait)$/.test(reading.form);
      if (isOfThings && !looksAhead) return undefined;
    }
    // This answers for every source's shopping list. Questions about stock stay with those sources.
    const isShopping = has(reading, 'buy', 'list');
    return {
      level: standing === 'likely' ? 'lacking' : 'whole',
      rank: isShopping ? -1 : 1,
      names: isShopping && names.length === 0 ? ['a list'] : names,
      hadAside: reading.hadAside,
      changeable: true,
    };
  }

  return {
    ...house,
    judge: house.judge && judgeWithPlans(house.judge, client, parts),
    agenda: {
      holders: async (signal) => (await client.home(signal)).derived(holdersOf),
      async entries(id, span, signal) {
        const holder = (await client.home(signal)).derived(holdersOf).find((each) => each.id === id);
        if (!holder) throw new Problem('BACKEND_ERROR', `Home Assistant no longer has ${id}.`, 'Edit the watch.');
        const url = parts().linkTo(holder);
        if (holder.kind === 'calendar')
          return (await client.plans.events(holder, span, signal)).map(({ title, start, end, allDay }) => ({
            title,
            start,
            end,
            allDay,
            url,
          }));
        const items = await client.plans.items(holder, signal);
        return items.flatMap(({ title, done, due }) => (due && !done ? { ...due, title, url } : []));
      },
    },
    async fit(text, now, isCondition) {
      const own = isCondition
        ? readCondition(text, client.known(), { now, zone: locale.zone })
        : read(text, now, client.known());
      const ofHouse = () => house.fit?.(text, now, isCondition);
      if (!own) return ofHouse();
      const isOpen = restsOnTitles(own.reading);
      if (isOpen && client.live()) void client.titles.refresh(own.holders);
      const fit = (await fitOf(own, ofHouse)) ?? (await ofHouse());
      return fit && isOpen && fit.level !== 'whole' ? { ...fit, changeable: true } : fit;
    },
    async ask(question) {
      const { text, now, signal } = question;
      const own = question.moment ? undefined : read(text, now, client.known() ?? (await client.home(signal)));
      const ofHouse = () => house.fit?.(text, now, false);
      if (own && restsOnTitles(own.reading) && client.live() && (await ofHouse())?.level !== 'whole')
        await untilAborted(client.titles.refresh(own.holders), signal);
      if (!own || !(await fitOf(own, ofHouse))) return house.ask(question);
      const holders = (await client.home(signal)).derived(holdersOf);
      const { value, shortfall } = await answerPlans(parts(), own.reading, holders, question);
      return { value: { plans: value }, shortfall };
    },
    tell: (value, now) => (isPlans(value) ? value.plans : house.tell(value, now)),
  };
}

const isPlans = (value: unknown): value is { plans: Telling } => Object.hasOwn(value as object, 'plans');
