import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { print } from 'graphql';
import { SECOND } from '../format.ts';
import { serverUrl } from '../route.ts';
import { remembered, Store } from '../store.ts';

export interface Trouble {
  code?: string;
  message: string;
  fix?: string;
}

export interface Reply<Data> {
  data?: Data;
  trouble?: Trouble;
}

export interface GraphError {
  message: string;
  extensions?: Record<string, unknown>;
}

export const apiKey = remembered('key', { everyTab: true });

/** What the server's latest reply, or its silence, said about our access to it. */
export const access = new Store<'unknown' | 'open' | 'locked' | 'lost'>('unknown');

export const SERVER_LOST: Trouble = {
  code: 'SERVER_LOST',
  message: 'Hearthgraph is not answering.',
  fix: 'This page keeps trying by itself.',
};

const MAX_WAIT_MS = 60 * SECOND;
const PROXY_FAILURES = [502, 503, 504];

export function troubleOf({ message, extensions: { code, fix } = {} }: GraphError): Trouble {
  return { message, code: typeof code === 'string' ? code : undefined, fix: typeof fix === 'string' ? fix : undefined };
}

/** Fetches from our server with the key. Resolves to nothing when the server did not answer. */
export async function call(
  path: string,
  init: RequestInit = {},
  maxWaitMs = MAX_WAIT_MS,
): Promise<Response | undefined> {
  const key = apiKey.value;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), maxWaitMs);
  const response = await fetch(serverUrl(path), {
    ...init,
    headers: { ...init.headers, ...(key && { 'x-api-key': key }) },
    signal: giveUp.signal,
  }).catch(() => undefined);
  clearTimeout(timer);
  const answered = response && !PROXY_FAILURES.includes(response.status) ? response : undefined;
  if (key === apiKey.value) access.set(answered ? (answered.status === 401 ? 'locked' : 'open') : 'lost');
  return answered;
}

export async function request<Data, Variables>(
  document: TypedDocumentNode<Data, Variables>,
  variables?: NoInfer<Variables>,
  maxWaitMs?: number,
): Promise<Reply<Data>> {
  const body = JSON.stringify({ query: print(document), variables });
  const headers = { 'content-type': 'application/json' };
  const response = await call('graphql', { method: 'POST', headers, body }, maxWaitMs);
  if (!response) return { trouble: SERVER_LOST };
  const reply: { data?: Data; errors?: GraphError[] } = (await response.json().catch(() => undefined)) ?? {};
  const [error] = reply.errors ?? [];
  if (reply.data || error) return { data: reply.data ?? undefined, trouble: error && troubleOf(error) };
  return {
    trouble: {
      message: `The server answered ${response.status}, and not in GraphQL.`,
      fix: 'If a proxy stands in front of it, check that it passes /graphql on, and that you are signed in to it.',
    },
  };
}
