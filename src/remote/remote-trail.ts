import * as z from 'zod';
import type { Moment, Trail } from '../sources/trail.ts';
import type { Endpoint } from './endpoint.ts';
import { followSubscription } from './pushes.ts';
import { parsed, timesSchema } from './trail.ts';

const turnSchema = z.object({
  ...{ id: z.string(), at: z.number(), before: z.json(), after: z.json() },
  isFigure: z.boolean().optional(),
});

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
