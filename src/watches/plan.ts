import * as z from 'zod';
import { type Clause, clausesOf, mapClauses, type Reading } from '../language/reading.ts';
import { READING_VERSION, rangeSchema, readingSchema } from '../language/stored.ts';
import type { AgendaCue } from '../language/watches/agenda.ts';
import type { Course } from '../language/watches/course.ts';
import type { Hours } from '../language/watches/hours.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import type { Settled } from '../search/model.ts';

const settledSchema: z.ZodType<Settled> = z.union([
  z.object({ text: z.string(), wholeHome: readingSchema }),
  z.object({
    text: z.string(),
    judges: z.array(z.object({ source: z.string(), reading: readingSchema.optional() })).min(1),
  }),
]);

const alternatives = z.array(z.array(settledSchema).min(1)).min(1);
const [number, numbers, flag] = [z.number(), z.array(z.number()), z.boolean().optional()];
const mark = z.union([number, z.enum(['sunrise', 'sunset'])]);
const hours: z.ZodType<Hours> = z.object({
  days: numbers.optional(),
  from: mark,
  to: mark,
  isMoment: flag,
  isInverse: flag,
});
const course: z.ZodType<Course> = z.union([
  z.object({ type: z.literal('count'), atLeast: number, withinMs: number, sinceMidnight: flag }),
  z.object({
    type: z.literal('trend'),
    direction: z.enum(['higher', 'lower', 'different']),
    by: rangeSchema,
    withinMs: number,
  }),
  z.object({ type: z.literal('run') }),
  z.object({ type: z.literal('change') }),
  z.object({ type: z.literal('silence'), forMs: number }),
  z.object({ type: z.literal('held'), forMs: number }),
  z.object({ type: z.literal('total'), forMs: number }),
  z.object({ type: z.literal('drift'), direction: z.enum(['higher', 'lower']), forMs: number }),
  z.object({ type: z.literal('streak'), atLeast: number }),
  z.object({ type: z.literal('absence'), forMs: number.optional() }),
]);

/** The watch is active only within these limits. */
const limits = {
  version: z.literal(READING_VERSION),
  hours: hours.optional(),
  proviso: z.object({ alternatives, denied: z.boolean() }).optional(),
};

const conditionPlan = z.object({
  ...limits,
  alternatives,
  course: course.optional(),
  atOnset: flag,
  hasNoSequel: flag,
});
const arrivalPlan = z.object({
  ...limits,
  arrivalsIn: z.array(z.string()),
  topics: z.array(z.array(z.string())).optional(),
  without: z.array(z.string()).optional(),
});
const cue: z.ZodType<AgendaCue> = z.union([
  z.object({ type: z.literal('starts'), leadMs: number }),
  z.object({ type: z.literal('eve'), at: number, startsBefore: number.optional() }),
  z.object({ type: z.enum(['added', 'clash', 'overdue', 'due today']) }),
]);
/** With no `holders`, it is every calendar or every list. */
const agendaPlan = z.object({
  ...limits,
  cue,
  source: z.string(),
  holders: z.array(z.string()),
  topic: z.array(z.string()),
});
const routinePlan = z.object({
  version: z.literal(READING_VERSION),
  question: z.string(),
  /** The question is sent as it is written. */
  isReminder: flag,
  routine: z.object({ days: numbers.optional(), dayOfMonth: number.optional(), minutes: numbers }),
});
const planSchema = z.union([conditionPlan, arrivalPlan, agendaPlan, routinePlan]);

export type ConditionPlan = z.infer<typeof conditionPlan>;
export type ArrivalPlan = z.infer<typeof arrivalPlan>;
export type AgendaPlan = z.infer<typeof agendaPlan>;
export type RoutinePlan = z.infer<typeof routinePlan>;

/** What a watch means. One that cannot be loaded is kept as it was stored, and is never guessed from its words. */
export type WatchPlan = z.infer<typeof planSchema> | { unreadable: string };

export const planOf = (alternatives: Settled[][]): ConditionPlan => ({ version: READING_VERSION, alternatives });

export const conditionOf = (plan: WatchPlan | null) => (plan && 'alternatives' in plan ? plan : undefined);

/** Each clause that a source was left to judge. */
export const clausesIn = (alternatives: Settled[][]): Array<Clause & { source: string }> =>
  alternatives
    .flat()
    .flatMap((settled) => ('judges' in settled ? settled.judges : []))
    .flatMap(({ source, reading }) =>
      reading ? clausesOf((reading as Reading).claim).map((clause) => ({ ...clause, source })) : [],
    );

export function amended(alternatives: Settled[][], change: (clause: Clause) => Clause): Settled[][] {
  const changed = (reading?: Reading) => reading && { ...reading, claim: mapClauses(reading.claim, change) };
  const each = (settled: Settled): Settled =>
    'judges' in settled
      ? {
          ...settled,
          judges: settled.judges.map((judge) => ({ ...judge, reading: changed(judge.reading as Reading) })),
        }
      : settled;
  return alternatives.map((all) => all.map(each));
}

/** The things that it covered when it was made. */
export function subjectsOf(plan: WatchPlan | null): SubjectRef[] {
  const all = clausesIn(conditionOf(plan)?.alternatives ?? []);
  return [...new Map(all.flatMap(({ about = [] }) => about).map((each) => [`${each.type} ${each.id}`, each])).values()];
}

export const planToText = (plan: WatchPlan) => ('unreadable' in plan ? plan.unreadable : JSON.stringify(plan));

export function planFromText(text: string): WatchPlan {
  try {
    return planSchema.parse(JSON.parse(text));
  } catch {
    return { unreadable: text };
  }
}
