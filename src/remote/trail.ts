import * as z from 'zod';
import { Problem } from '../platform/problem.ts';
import type { Connection } from '../sources/contract.ts';
import type { Moment, Trail } from '../sources/trail.ts';
import type { Endpoint } from './endpoint.ts';
import { followSubscription } from './pushes.ts';

// Only the source itself reads its things' values, so between two servers they travel as JSON in strings.
export const TRAIL_SDL = `
  extend type Query { sourceMissed(seenAt: String!): String!  sourceConcernsAt(moment: String): SourceConcerns }
  extend type Subscription { "Null when turns may have been missed." sourceTurned: String }
  extend type SourceJudgement { "The backend's time of each thing that was read." seenAt: String }
  extend type SourceConcerns { seenAt: String }`;

const timesSchema = z.record(z.string(), z.number());
const turnSchema = z.object({
  ...{ id: z.string(), at: z.number(), before: z.json(), after: z.json() },
  isFigure: z.boolean().optional(),
});
const momentSchema = z.object({
  earlier: z.record(z.string(), z.json()),
  isOwnTurn: z.boolean().optional(),
  missedAt: z.number().optional(),
});

function parsed<Value>(schema: z.ZodType<Value>, json: string): Value {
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

/** The trail of one of our own sources that runs elsewhere. */
export class RemoteTrail implements Trail {
  private isFollowed = false;

  constructor(private readonly endpoint: Endpoint) {}

  follow(tell: Parameters<Trail['follow']>[0]): () => void {
    return followSubscription(this.endpoint, 'sourceTurned', (data) => {
      this.isFollowed = data !== undefined;
      if (data) tell(typeof data.sourceTurned === 'string' ? parsed(turnSchema, data.sourceTurned) : undefined);
    });
  }

  async missed(seenAt: Map<string, number>, signal: AbortSignal) {
    const query = 'query ($seenAt: String!) { sourceMissed(seenAt: $seenAt) }';
    const variables = { seenAt: JSON.stringify(Object.fromEntries(seenAt)) };
    const json = await this.endpoint.read(query, z.string(), variables, signal);
    return parsed(z.array(turnSchema.extend({ ageMs: z.number() })), json);
  }

  /** Sends a moment along with a request, and tells it which things the other server read. */
  async at<Reply extends { seenAt?: string | null } | null>(
    moment: Moment | undefined,
    ask: (json: string | undefined) => Promise<Reply>,
  ): Promise<Reply> {
    const reply = await ask(moment && JSON.stringify({ ...moment, earlier: moment.earlier?.() ?? {} }));
    // While no transitions arrive, nothing counts as seen, so that they are fetched once the link is back.
    for (const [id, at] of Object.entries(parsed(timesSchema, reply?.seenAt ?? '{}')))
      moment?.of(id, undefined, () => (this.isFollowed ? at : 0));
    return reply;
  }
}
