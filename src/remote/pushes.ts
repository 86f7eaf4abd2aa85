import { createClient } from 'graphql-ws';
import { WebSocket } from 'ws';
import { SECOND } from '../platform/clock.ts';
import { type State, statesSchema } from './contract.ts';
import type { Endpoint } from './endpoint.ts';

const RETRY_MS = 2 * SECOND;

/** Follows another Hearthgraph's pushes for as long as is wanted. `moved` is told when the link comes or goes. */
export function followPushes(
  { url, key }: Endpoint,
  selection: string,
  push: (states: State[]) => void,
  moved: () => void,
): () => void {
  let stopped = false;
  let retry: NodeJS.Timeout | undefined;
  let wasUp = false;
  const client = createClient({
    url: url.replace(/^http/, 'ws'),
    webSocketImpl: WebSocket,
    connectionParams: { apiKey: key },
    retryAttempts: 0,
    connectionAckWaitTimeout: 10 * SECOND,
  });
  client.on('connected', () => {
    wasUp = true;
    moved();
  });
  const again = () => {
    if (stopped) return;
    if (wasUp) moved();
    wasUp = false;
    retry = setTimeout(subscribe, RETRY_MS);
  };
  const next = ({ data }: { data?: Record<string, unknown> | null }) =>
    push(statesSchema.safeParse(data?.sourcePushed).data ?? []);
  const subscribe = () =>
    client.subscribe({ query: `subscription { sourcePushed ${selection} }` }, { next, error: again, complete: again });
  subscribe();
  return () => {
    stopped = true;
    clearTimeout(retry);
    Promise.resolve(client.dispose()).catch(() => {});
  };
}
