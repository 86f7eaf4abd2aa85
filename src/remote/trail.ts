import * as z from 'zod';
import { Problem } from '../platform/problem.ts';
import type { Connection } from '../sources/contract.ts';
import type { Moment } from '../sources/trail.ts';

// Only the source itself reads its things' values, so between two servers they travel as JSON in strings.
export const TRAIL_SDL = `
  extend type Query { sourceMissed(seenAt: String!): String!  sourceConcernsAt(moment: String): SourceConcerns }
  extend type Subscription { "Null when turns may have been missed." sourceTurned: String }
  extend type SourceJudgement { "The backend's time of each thing that was read." seenAt: String }
  extend type SourceConcerns { seenAt: String }`;

export const timesSchema = z.record(z.string(), z.number());
const momentSchema = z.object({
  earlier: z.record(z.string(), z.json()),
  isOwnTurn: z.boolean().optional(),
  missedAt: z.number().optional(),
});

export function parsed<Value>(schema: z.ZodType<Value>, json: string): Value {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    throw new Problem('BAD_INPUT', "A watch's turns were not recognised.", 'Run the same release on both servers.');
  }
}

/** On the server that runs the source: decodes the moment that a watch sent, and records which things were read. */
export function receivedMoment(json: string | null | undefined): { moment?: Moment; seenAt(): string } {
  const times: Record<string, number> = {};
  const seenAt = () => JSON.stringify(times);
  if (!json) return { seenAt };
  const { earlier, ...rest } = parsed(momentSchema, json);
  function of<Value>(id: string, present: Value, timeOf: (value: Value) => number): Value {
    const value = Object.hasOwn(earlier, id) ? (earlier[id] as Value) : present;
    times[id] = timeOf(value);
    return value;
  }
  return { moment: { ...rest, of }, seenAt };
}

export const missedAsJson = async ({ trail }: Connection, seenAt: string, signal: AbortSignal) =>
  JSON.stringify((await trail?.missed(new Map(Object.entries(parsed(timesSchema, seenAt))), signal)) ?? []);
