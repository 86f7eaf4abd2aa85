import { z } from 'zod';
import { clausesOf, type Reading } from '../language/reading.ts';
import { READING_VERSION, readingSchema } from '../language/stored.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import type { Ruling, Settled } from '../search/model.ts';

const settledSchema: z.ZodType<Settled> = z.union([
  z.object({ text: z.string(), wholeHome: readingSchema }),
  z.object({
    text: z.string(),
    judges: z.array(z.object({ source: z.string(), reading: readingSchema.optional() })).min(1),
  }),
]);

const planSchema = z.object({
  version: z.literal(READING_VERSION),
  alternatives: z.array(z.array(settledSchema).min(1)).min(1),
});

/** What a watch means. One that cannot be loaded is kept as it was stored, and is never guessed from its words. */
export type WatchPlan = z.infer<typeof planSchema> | { unreadable: string };

export const planOf = (alternatives: Settled[][]): WatchPlan => ({ version: READING_VERSION, alternatives });

/** The things that it covered when it was made. */
export function subjectsOf(plan: WatchPlan | null): SubjectRef[] {
  const judges = (plan && 'alternatives' in plan ? plan.alternatives.flat() : []).flatMap((settled) =>
    'judges' in settled ? settled.judges : [],
  );
  const all = judges.flatMap(({ reading }) => (reading ? clausesOf((reading as Reading).claim) : []));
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

export const UNREADABLE: Ruling = {
  verdict: 'UNKNOWN',
  understood: null,
  reason: 'Its stored meaning is damaged, or is from a later release. Add it again.',
  sources: [],
  sections: [],
};
