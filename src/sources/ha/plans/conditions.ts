import { readPlanCondition } from '../../../language/plans/conditions.ts';
import type { When } from '../../../language/plans/times.ts';
import { not } from '../../../things/verdicts.ts';
import type { Condition, Connection, Judgement } from '../../contract.ts';
import type { HomeAssistant } from '../connection/client.ts';
import type { Home } from '../entities/home.ts';
import { answerPlans, type PlanParts } from './answer.ts';
import { has, kindsOf, standingOf } from './fit.ts';
import { holdersOf } from './model.ts';

/** Reads a statement that is plainly about what a list holds, what is overdue, or a calendar on a given day. */
export function readCondition(text: string, home: Home | undefined, when: When) {
  const holders = home?.derived(holdersOf) ?? [];
  const read = holders.length > 0 ? readPlanCondition(text, holders, when) : undefined;
  if (!read || standingOf(read.reading, holders, () => false) !== 'sure') return undefined;
  const isOfTime = has(read.reading, 'overdue') || read.reading.spans.length > 0;
  const isOfList = read.isOfContents && kindsOf(read.reading).join() === 'list';
  return isOfList || isOfTime ? { ...read, holders, isOfTime } : undefined;
}

/** Judges by the calendars and lists what the house's things cannot. */
export const judgeWithPlans =
  (judgeHouse: NonNullable<Connection['judge']>, client: HomeAssistant, parts: () => PlanParts) =>
  async (condition: Condition): Promise<Judgement> => {
    const { text, now, toWatch, moment } = condition;
    const ofHouse = await judgeHouse(condition);
    if (ofHouse.understood || condition.reading) return ofHouse;
    const own = readCondition(text, client.known(), { now, zone: parts().locale.zone });
    // Watches have their own way to follow what is due or about to begin.
    if (!own || (toWatch && own.isOfTime)) return ofHouse;
    moment?.restsOn?.(own.holders.map(({ id }) => id));
    const { verdict = 'UNKNOWN', ...evidence } = (await answerPlans(parts(), own.reading, own.holders, condition))
      .value;
    const understood = evidence.understood ? text : null;
    return { verdict: own.isDenied ? not(verdict) : verdict, understood, evidence };
  };
