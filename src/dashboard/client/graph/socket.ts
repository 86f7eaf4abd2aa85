import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { print } from 'graphql';
import { type Client, createClient } from 'graphql-ws/client';
import { SECOND } from '../format.ts';
import { serverUrl } from '../route.ts';
import { Store } from '../store.ts';
import { apiKey, type GraphError, type Trouble, troubleOf } from './http.ts';

const PING_EVERY_MS = 10 * SECOND;
const REPLY_WITHIN_MS = 5 * SECOND;

/** The socket while it is open and acknowledged. Whoever subscribes does so afresh on each new one. */
export const socket = new Store<Client | undefined>(undefined);

let current: Client | undefined;

export function closeSocket(): void {
  const closing = current;
  current = undefined;
  socket.set(undefined);
  closing?.terminate();
}

/** Opens the socket unless it is open or opening. It does not retry: the session decides when to try again. */
export function openSocket(onLost: () => void): void {
  if (current) return;
  let silence: ReturnType<typeof setTimeout>;
  const lose = () => {
    clearTimeout(silence);
    if (current !== client) return;
    const wasOpen = socket.value;
    closeSocket();
    if (wasOpen) onLost();
  };
  // A pulled cable closes nothing, so silence has to count as a loss.
  const awaitReply = () => {
    silence = setTimeout(lose, REPLY_WITHIN_MS);
  };
  const client = createClient({
    url: serverUrl('graphql').replace(/^http/, 'ws'),
    connectionParams: apiKey.value ? { apiKey: apiKey.value } : {},
    lazy: false,
    retryAttempts: 0,
    keepAlive: PING_EVERY_MS,
    onNonLazyError: lose,
    on: {
      connected() {
        clearTimeout(silence);
        if (current === client) socket.set(client);
        else client.terminate();
      },
      ping: (received) => received || awaitReply(),
      pong: (received) => received && clearTimeout(silence),
      closed: lose,
    },
  });
  current = client;
  awaitReply();
}

export interface Listener<Data> {
  next(data: Data): void;
  /** Called once, unless the listener stopped first. `trouble` is absent if the socket closed or the stream just ended. */
  end?(trouble?: Trouble): void;
}

/** Returns the function that stops listening. */
export function subscribe<Data, Variables>(
  client: Client,
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { next, end }: Listener<Data>,
): () => void {
  let listening = true;
  const finish = (error?: GraphError) => {
    if (listening) end?.(error && troubleOf(error));
    listening = false;
  };
  const stop = client.subscribe<Data>(
    { query: print(document), variables: variables as Record<string, unknown> },
    {
      next: ({ data, errors }) => (data ? listening && next(data) : finish(errors?.[0])),
      error: (errors) => finish(Array.isArray(errors) ? errors[0] : undefined),
      complete: finish,
    },
  );
  return () => {
    listening = false;
    stop();
  };
}

/** Subscribes on the present socket and on each later one. Returns the function that stops it. */
export function keepSubscribed<Data, Variables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  next: (data: Data) => void,
): () => void {
  const start = () => socket.value && subscribe(socket.value, document, variables, { next });
  let stop = start();
  const stopRenewing = socket.listen(() => {
    stop = start();
  });
  return () => {
    stopRenewing();
    stop?.();
  };
}
