import { print as printDocument } from 'graphql';
import { z } from 'zod';
import { dataOf, type Run } from '../gateway/graph.ts';
import { Backend } from '../platform/backend.ts';
import { OPERATOR } from '../platform/caller.ts';
import { MINUTE } from '../platform/clock.ts';
import { generalSettings } from '../platform/config/general.ts';
import { type Environment, loadConfig, readEnvironment } from '../platform/config/load.ts';
import { setting } from '../platform/config/setting.ts';
import { HttpClient } from '../platform/http.ts';

export const clientSettings = {
  HEARTHGRAPH_URL: setting.url('The server that commands talk to. Unset, it is the one on this machine.'),
};

const resultSchema = z.union([
  z.object({ data: z.any(), errors: z.any().optional() }),
  z.object({ errors: z.array(z.any()) }),
]);

/** The running server, or nothing if none is named and none listens here. */
async function findServer(environment: Environment, http: HttpClient): Promise<Backend | undefined> {
  const config = loadConfig(environment, [{ settings: generalSettings }, { settings: clientSettings }]);
  const { HOST, PORT } = config.of(generalSettings);
  const { HEARTHGRAPH_URL: named } = config.of(clientSettings);
  const host = HOST === '0.0.0.0' || HOST === '::' ? '127.0.0.1' : HOST.includes(':') ? `[${HOST}]` : HOST;
  const url = named ?? `http://${host}:${PORT}`;
  const server = new Backend(http, {
    label: 'Hearthgraph',
    urlSetting: 'HEARTHGRAPH_URL',
    url,
    timeoutMs: 10 * MINUTE,
  });
  if (named) return server;
  const reached = server.send('/sources', { allow: [401, 403], signal: AbortSignal.timeout(5000) });
  return reached.then(
    () => server,
    () => undefined,
  );
}

/** Runs a command's operations on the running server if there is one, and otherwise in this process. */
export async function withGraph<T>(work: (run: Run) => Promise<T>): Promise<T> {
  const environment = readEnvironment();
  const http = new HttpClient();
  try {
    const server = await findServer(environment, http);
    if (server) {
      return await work(async (document, variables) =>
        dataOf(
          await server.json('/graphql', resultSchema, {
            json: { query: printDocument(document), variables },
            allow: [400],
          }),
        ),
      );
    }
    const { createApp } = await import('../app.ts');
    const app = await createApp({ environment: { LOG_LEVEL: 'error', ...environment }, serving: false });
    return await work(app.graph.runAs({ caller: OPERATOR, face: 'cli' })).finally(app.close);
  } finally {
    http.close();
  }
}
