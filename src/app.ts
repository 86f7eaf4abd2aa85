import type { FastifyInstance } from 'fastify';
import { dashboardFace } from './dashboard/face.ts';
import { chatFace } from './endpoints/chat/index.ts';
import { mcpFace } from './endpoints/mcp/index.ts';
import { metricsFace } from './endpoints/metrics/index.ts';
import { restFace } from './endpoints/rest/index.ts';
import { Graph } from './gateway/graph.ts';
import { createServer } from './gateway/server.ts';
import { type Clock, systemClock } from './platform/clock.ts';
import { accessSettings, checkAccess, keysAreSet } from './platform/config/access.ts';
import { commandSettings, generalSettings } from './platform/config/general.ts';
import { type Config, ConfigError, type Declaration, type Environment, loadConfig } from './platform/config/load.ts';
import { nearMisses, nearMissInWords } from './platform/config/near-misses.ts';
import { Locale } from './platform/locale.ts';
import { createLog } from './platform/log.ts';
import { type Module, type Platform, Services } from './platform/module.ts';
import { HttpClient } from './platform/network/http.ts';
import { Problem } from './platform/problem.ts';
import { isCorruption } from './platform/storage/problems.ts';
import { Storage } from './platform/storage/storage.ts';
import { registry } from './registry.ts';

export interface AppOptions {
  environment: Environment;
  /** False to borrow the graph for one command, with nothing scheduled. */
  serving?: boolean;
  clock?: Clock;
  logStream?: { write(line: string): void };
  modules?: Module[];
  /** Serves only these modules' subgraphs, for a gateway elsewhere to join. */
  only?: string[];
}

export interface App {
  platform: Platform;
  graph: Graph;
  server: FastifyInstance;
  /** Opens the port, and resolves to the server's address. */
  listen(): Promise<string>;
  close(): Promise<void>;
}

/** Every group of settings. */
export const declarationsOf = (modules = registry): Declaration[] => [
  { name: 'general', settings: generalSettings },
  { name: 'access', settings: accessSettings, check: checkAccess },
  ...modules,
  { name: 'commands', settings: commandSettings },
];

export function readConfig(environment: Environment, modules = registry): Config {
  const declarations = declarationsOf(modules);
  const config = loadConfig(environment, declarations);
  // Whoever wrote API_KEY meant that key to guard the server, so it must not start as if none were asked for.
  const keys = nearMisses(environment, declarations).filter(({ meant }) => /^(AGENT_|READ_)?API_KEYS/.test(meant));
  if (keys.length === 0 || keysAreSet(config.of(accessSettings))) return config;
  throw new ConfigError(keys.map((miss) => `${nearMissInWords(miss)} If it is another program's, unset it here.`));
}

function chosen(modules: Module[], only: string[]): Module[] {
  const offered = modules.filter(({ subgraph }) => subgraph);
  const unknown = only.find((name) => !offered.some((module) => module.name === name));
  if (unknown === undefined) return offered.filter(({ name }) => only.includes(name));
  const names = offered.map(({ name }) => name).join(', ');
  throw new Problem('BAD_INPUT', `There is no subgraph named "${unknown}".`, `Choose from ${names}.`);
}

/** The composition root. It waits for no backend. */
export async function createApp(options: AppOptions): Promise<App> {
  const { environment, serving = true, clock = systemClock, logStream, modules = registry, only } = options;
  const served = only ? chosen(modules, only) : modules;
  const config = readConfig(environment, modules);
  const settings = config.of(generalSettings);
  const log = createLog(settings.LOG_LEVEL, logStream);
  for (const note of config.notes) log.info(note);
  for (const miss of nearMisses(environment, declarationsOf(modules))) log.warn(nearMissInWords(miss));
  const platform: Platform = {
    clock,
    config,
    http: new HttpClient(),
    locale: new Locale(settings),
    log,
    serving,
    storage: new Storage(settings.DATA_DIR, clock),
  };

  const services = new Services(platform, modules);
  await services.load();
  // The others stay in the list without their subgraphs, because `Subject` is made from every module's entities.
  const graph = new Graph(
    modules.map((module) => (served.includes(module) ? module : { ...module, subgraph: undefined })),
    services,
  );
  const server = createServer(graph, platform, !only);
  if (only) {
    server.get('/health', { config: { public: true } }, async () => ({ status: 'ok' }));
  } else {
    server.register(restFace(graph, log));
    server.register(mcpFace(graph, platform));
    server.register(chatFace(graph, platform));
    server.register(metricsFace(graph));
    server.register(dashboardFace);
  }

  async function close() {
    await server.close();
    await services.stop();
    platform.http.close();
    platform.storage.close();
  }

  try {
    // Sources store nothing, so a server of sources alone may share its folder.
    if (serving && !only) platform.storage.claim();
    for (const module of served) services.use(module);
    await services.warmedUp();
  } catch (error) {
    const damage = isCorruption(error) && platform.storage.troubles.list().find(({ kind }) => kind === 'DAMAGED');
    await close();
    throw damage ? damage.problem : error;
  }
  return { platform, graph, server, close, listen: () => server.listen({ port: settings.PORT, host: settings.HOST }) };
}
