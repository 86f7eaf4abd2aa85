import { print as printDocument } from 'graphql';
import * as z from 'zod';
import { dataOf, type Query, type Run } from '../gateway/graph.ts';
import { readOwnKey } from '../gateway/own-key.ts';
import { OPERATOR } from '../platform/caller.ts';
import { MINUTE, SECOND } from '../platform/clock.ts';
import { accessSettings, isLoopback } from '../platform/config/access.ts';
import { commandSettings, generalSettings } from '../platform/config/general.ts';
import { type Environment, loadConfig, readEnvironment } from '../platform/config/load.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import { Backend } from '../platform/network/backend.ts';
import { HttpClient, type HttpReply } from '../platform/network/http.ts';
import { Problem } from '../platform/problem.ts';

const resultSchema = z.union([
  z.object({ data: z.any(), errors: z.any().optional() }),
  z.object({ errors: z.array(z.any()) }),
]);

export interface ServerAddress {
  url: string;
  key?: string;
  /** It is HEARTHGRAPH_URL, so it may be another machine. */
  named: boolean;
}

interface RunningServer extends ServerAddress {
  backend: Backend;
}

/** A command can run without the key. A server that needs it will say so. */
function ownKeyIfReadable(folder: string): string | undefined {
  try {
    return readOwnKey(folder);
  } catch {
    return undefined;
  }
}

/** Where commands look for the server, and the key that they send it. */
export function serverOf(environment: Environment): ServerAddress {
  const settings = { ...generalSettings, ...accessSettings, ...commandSettings };
  const values = loadConfig(environment, [{ settings }]).of(settings);
  const { HOST, PORT, HEARTHGRAPH_URL, HEARTHGRAPH_KEY, API_KEYS, AGENT_API_KEYS, READ_API_KEYS } = values;
  const host = HOST === '0.0.0.0' || HOST === '::' ? '127.0.0.1' : HOST.includes(':') ? `[${HOST}]` : HOST;
  const url = HEARTHGRAPH_URL ?? `http://${host}:${PORT}`;
  const named = HEARTHGRAPH_URL !== undefined;
  // The key of the server here must not travel to another one.
  const isHere =
    !named || url === values.PUBLIC_URL || isLoopback(new URL(url).hostname) || new URL(url).hostname === host;
  const given = HEARTHGRAPH_KEY ?? (API_KEYS[0] ?? AGENT_API_KEYS[0] ?? READ_API_KEYS[0])?.key;
  return { url, key: given ?? (isHere ? ownKeyIfReadable(values.DATA_DIR) : undefined), named };
}

function explain({ status, body }: HttpReply): Problem | undefined {
  if (status === 401)
    return new Problem(
      'UNAUTHORIZED',
      'The server wants a key, and got no right one.',
      "Set HEARTHGRAPH_KEY to one from its settings, or to what `hearthgraph key` prints in the server's folder.",
    );
  if (status === 403 && body.includes('ALLOWED_HOSTS'))
    return new Problem(
      'MISCONFIGURED',
      'The server does not answer to that host name.',
      'Add it to its ALLOWED_HOSTS.',
    );
  if (status === 413)
    return new Problem(
      'BAD_INPUT',
      'That is too much to send at once.',
      "Keep it to 1 MiB, or an import to 32 MiB with an agent's key.",
    );
  return undefined;
}

/** The running server, or nothing if none is named and none listens here. */
async function findServer({ url, key, named }: ServerAddress, http: HttpClient): Promise<Backend | undefined> {
  const options = { label: 'Hearthgraph', urlSetting: 'HEARTHGRAPH_URL', credentials: 'HEARTHGRAPH_KEY', url, explain };
  const server = new Backend(http, { ...options, timeoutMs: 10 * MINUTE, headers: key ? { 'x-api-key': key } : {} });
  if (named) return server;
  // Another program may have the port, Mnemolis above all, and it must get neither the key nor the command.
  const page = await new Backend(http, { ...options, timeoutMs: 5 * SECOND }).send('/').catch(() => undefined);
  return page?.body.includes('<title>Hearthgraph</title>') ? server : undefined;
}

/** `caller` and `face` apply only in this process. */
interface GraphOptions extends Partial<GraphContext> {
  /** No server is looked for. */
  inProcess?: boolean;
  /** In this process, only these subgraphs are started, so that trouble in another cannot stop the command. */
  only?: string[];
  /** Without a server it fails, and no data folder is opened. */
  serverOnly?: boolean;
}

/** Runs a command's operations on the running server, which `work` is also given, or else in this process. */
export async function withGraph<T>(
  work: (run: Run, server?: RunningServer, query?: Query) => Promise<T>,
  { inProcess, only, serverOnly, caller = OPERATOR, face = 'cli' }: GraphOptions = {},
): Promise<T> {
  const environment = readEnvironment();
  const http = new HttpClient();
  try {
    const address = serverOf(environment);
    const server = inProcess ? undefined : await findServer(address, http);
    if (server) {
      const run: Run = async (document, variables) =>
        dataOf(
          await server.json('/graphql', resultSchema, {
            json: { query: printDocument(document), variables },
            allow: [400],
          }),
        );
      return await work(run, { ...address, backend: server });
    }
    if (serverOnly)
      throw new Problem('UNREACHABLE', 'No server is running.', 'Run `hearthgraph serve`, or set HEARTHGRAPH_URL.');
    const { createApp } = await import('../app.ts');
    const quiet = /^debug$/i.test(environment.LOG_LEVEL ?? '') ? {} : { LOG_LEVEL: 'error' };
    const app = await createApp({ environment: { ...environment, ...quiet }, serving: false, only });
    return await work(app.graph.runAs({ caller, face }), undefined, app.graph.queryAs({ caller, face })).finally(
      app.close,
    );
  } finally {
    http.close();
  }
}
