import { setTimeout as delay } from 'node:timers/promises';
import type { Clock } from './clock.ts';
import type { Config } from './config/load.ts';
import type { SettingGroup, Values } from './config/setting.ts';
import type { SubgraphKit } from './graph/kit.ts';
import type { Locale, Locate } from './locale.ts';
import type { Log } from './log.ts';
import type { HttpClient } from './network/http.ts';
import type { Storage } from './storage/storage.ts';

const WARM_UP_MS = 700;

/** What the composition root makes once and passes down. */
export interface Platform {
  clock: Clock;
  config: Config;
  http: HttpClient;
  locale: Locale;
  log: Log;
  storage: Storage;
  /** False in a command that only borrows the graph for a moment: nothing runs on a schedule. */
  serving: boolean;
}

export interface ModuleContext<Settings> extends Platform {
  settings: Settings;
  /** Another module's service, which is started first if need be. */
  use<Service>(module: Module<Service>): Service;
  onStop(cleanUp: () => unknown): void;
  /** Work that improves the first answer. Start-up waits briefly for it. */
  warmUp(work: Promise<unknown>): void;
  /** The whole registry. */
  modules: Module[];
}

/** A source or a feature: its settings, its running service and its part of the graph. */
export interface Module<Service = unknown, Group extends SettingGroup = SettingGroup, Loaded = unknown> {
  name: string;
  settings?: Group;
  /** Mistakes that only show across several settings. */
  check?(settings: Values<Group>): string[];
  /** The entity types that it owns, all keyed by `id`. They become members of `Subject`. */
  entities?: string[];
  /** Those of them that have a state which changes. */
  things?: string[];
  /** Imports the code that the settings call for, which `start` is given. It runs before any module may be started. */
  load?(context: ModuleContext<Values<Group>>): Promise<Loaded>;
  /** Returns at once: start-up waits for no backend. */
  start(context: ModuleContext<Values<Group>>, loaded: Loaded): Service;
  /** For a backend that knows where the home is, if the settings connect it. `service` starts it if need be. */
  locator?(settings: Values<Group>, service: () => Service): Locate | undefined;
  /** Also runs at build time, when nothing is started, so only resolvers may call `service`. */
  subgraph?(kit: SubgraphKit, service: () => Service): void;
}

export const defineModule = <Service, Group extends SettingGroup, Loaded = unknown>(
  module: Module<Service, Group, Loaded>,
): Module<Service> => module as Module<Service>;

/** Starts each module once, and stops them in the reverse order. */
export class Services {
  private readonly loaded = new Map<Module, unknown>();
  private readonly started = new Map<Module, unknown>();
  private readonly cleanUps: Array<() => unknown> = [];

  private readonly warming: Promise<unknown>[] = [];

  constructor(
    readonly platform: Platform,
    private readonly modules: Module[] = [],
  ) {}

  /** Must finish before the first `use`. */
  async load(): Promise<void> {
    await Promise.all(
      this.modules.map(async (module) => this.loaded.set(module, await module.load?.(this.contextOf(module)))),
    );
  }

  use<Service>(module: Module<Service>): Service {
    if (!this.started.has(module))
      this.started.set(module, module.start(this.contextOf(module), this.loaded.get(module)));
    return this.started.get(module) as Service;
  }

  /** A module's service, if it was started. */
  running<Service>(module: Module<Service>): Service | undefined {
    return this.started.get(module) as Service | undefined;
  }

  async warmedUp(): Promise<void> {
    await Promise.race([Promise.all(this.warming), delay(WARM_UP_MS, undefined, { ref: false })]);
  }

  async stop(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
  }

  private contextOf(module: Module): ModuleContext<Values<SettingGroup>> {
    return {
      ...this.platform,
      log: this.platform.log.child({ module: module.name }),
      settings: this.platform.config.of(module.settings ?? {}),
      modules: this.modules,
      warmUp: (work) => this.warming.push(work),
      use: (other) => this.use(other),
      onStop: (cleanUp) => this.cleanUps.push(cleanUp),
    };
  }
}
