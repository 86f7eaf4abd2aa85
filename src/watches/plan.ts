import { z } from 'zod';
import { READING_VERSION, readingSchema } from '../language/stored.ts';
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
