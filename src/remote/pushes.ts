import { createClient } from 'graphql-ws';
import { SECOND } from '../platform/clock.ts';
import { ClientSocket } from '../platform/network/client-socket.ts';
import { type State, statesSchema } from './contract.ts';
import type { Endpoint } from './endpoint.ts';

const RETRY_MS = 2 * SECOND;
/** How often the link is pinged, and how long the answer may take. */
const PING_MS = 5 * SECOND;

/** Follows another Hearthgraph's pushes until stopped. `push` gets nothing when the link, or the backend beyond it, is lost. */
export const followPushes = (endpoint: Endpoint, selection: string, push: (states: State[] | undefined) => void) =>
  followSubscription(endpoint, `sourcePushed ${selection}`, (data) =>
    push(statesSchema.safeParse(data?.sourcePushed).data),
  );

/** Keeps a subscription up until stopped. `push` gets nothing when the link is lost. */
export function followSubscription(
  { url, key }: Endpoint,
  field: string,
  push: (data: Record<string, unknown> | undefined) => void,
): () => void {
  let stopped = false;
  let retry: NodeJS.Timeout | undefined;
  let silence: NodeJS.Timeout | undefined;
  const client = createClient({
    url: url.replace(/^http/, 'ws'),
    webSocketImpl: ClientSocket,
    connectionParams: { apiKey: key },
    retryAttempts: 0,
    connectionAckWaitTimeout: 10 * SECOND,
    // A machine that loses power closes nothing, and a link that only listens would never find out.
    keepAlive: PING_MS,
    on: {
      ping(received) {
        if (!received) silence = setTimeout(() => client.terminate(), PING_MS);
      },
      pong: (received) => received && clearTimeout(silence),
      closed: () => clearTimeout(silence),
    },
  });
  const again = () => {
    if (stopped) return;
    push(undefined);
    retry = setTimeout(subscribe, RETRY_MS);
  };
  const next = ({ data }: { data?: Record<string, unknown> | null }) => push(data ?? undefined);
  const subscribe = () =>
    client.subscribe({ query: `subscription { ${field} }` }, { next, error: again, complete: again });
  subscribe();
  return () => {
    stopped = true;
    clearTimeout(retry);
    clearTimeout(silence);
    Promise.resolve(client.dispose()).catch(() => {});
  };
}
