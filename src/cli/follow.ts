import { setTimeout as delay } from 'node:timers/promises';
import { type ExecutionResult, print as printDocument } from 'graphql';
import { CloseCode, createClient } from 'graphql-ws';
import { dataOf } from '../gateway/graph.ts';
import {
  type ChangeLineFragment,
  FollowChangesDocument,
  type FollowChangesSubscription,
} from '../generated/operations.ts';
import { SECOND } from '../platform/clock.ts';
import { ClientSocket } from '../platform/network/client-socket.ts';
import { Problem } from '../platform/problem.ts';
import type { ServerAddress } from './client.ts';

const PING_MS = 15 * SECOND;

/** Follows the server until the process is ended. After a lost connection it goes on from the last change shown. */
export async function followChanges(
  { url, key }: ServerAddress,
  cursor: string,
  show: (change: ChangeLineFragment) => unknown,
): Promise<never> {
  let after = cursor;
  let link = 'never' as 'never' | 'up' | 'lost';
  let answered = true;
  const client = createClient({
    url: `${url.replace(/^http/, 'ws')}/graphql`,
    webSocketImpl: ClientSocket,
    connectionParams: key ? { apiKey: key } : {},
    // Its own retries would replay from the first cursor.
    retryAttempts: 0,
    keepAlive: PING_MS,
    on: {
      connected() {
        if (link === 'lost') console.error('Connected again.');
        link = 'up';
      },
      ping(received) {
        if (received) return;
        answered = false;
        setTimeout(() => answered || client.terminate(), PING_MS / 2).unref();
      },
      pong() {
        answered = true;
      },
    },
  });
  while (true) {
    try {
      for await (const result of client.iterate({
        query: printDocument(FollowChangesDocument),
        variables: { after },
      })) {
        const { changed } = dataOf<FollowChangesSubscription>(result as ExecutionResult);
        show(changed);
        after = changed.cursor;
      }
    } catch (error) {
      if (Array.isArray(error)) dataOf({ errors: error });
      if (error instanceof Problem && error.code !== 'RATE_LIMITED') throw error;
      if ((error as { code?: unknown }).code === CloseCode.Forbidden)
        throw new Problem('UNAUTHORIZED', 'Hearthgraph refused the key.', 'Set HEARTHGRAPH_KEY.');
    }
    if (link === 'never')
      throw new Problem(
        'UNREACHABLE',
        'The server answers, but no WebSocket could be opened to it.',
        'A proxy has to pass upgrades on to /graphql.',
      );
    if (link === 'up') console.error('The connection was lost. Trying again…');
    link = 'lost';
    await delay(SECOND);
  }
}
