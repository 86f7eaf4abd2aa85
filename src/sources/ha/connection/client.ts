import type * as z from 'zod';
import { SECOND } from '../../../platform/clock.ts';
import { Listeners } from '../../../platform/listeners.ts';
import type { Coordinates } from '../../../platform/locale.ts';
import type { Platform } from '../../../platform/module.ts';
import { Mutex } from '../../../platform/mutex.ts';
import { validated, withoutCredentials } from '../../../platform/network/backend.ts';
import { badReply } from '../../../platform/network/backend-problems.ts';
import { KeptSocket, type Session } from '../../../platform/network/kept-socket.ts';
import { Problem } from '../../../platform/problem.ts';
import { untilAborted } from '../../../platform/waiting.ts';
import { concernsOf, type HomeConcern } from '../concerns/concerns.ts';
import { Home } from '../entities/home.ts';
import type { HomeEntity } from '../model.ts';
import { PlanReader } from '../plans/fetching.ts';
import { Titles } from '../plans/titles.ts';
import { type Config, configSchema, locationIn, refuseUnlessRunning } from './config.ts';
import { loadLayout, REGISTRY_EVENTS } from './registries.ts';
import { inSlices } from './slices.ts';
import { type Command, HOME_ASSISTANT, HomeAssistantSocket, TOKEN_REFUSED } from './socket.ts';
import { listSchema, readState, stateChangeSchema } from './wire.ts';

/** Registry events come in bursts, one for each entity of a device. */
const RELOAD_DELAY_MS = 250;

export interface HomeAssistantOptions {
  url: string;
  publicUrl?: string;
  token: string;
  lowBatteryPercent: number;
}

type HomeSession = Session & { home: Home; channel: HomeAssistantSocket };

/** Home Assistant over one WebSocket, with the whole house held in memory. */
export class HomeAssistant {
  readonly plans: PlanReader;
  readonly titles: Titles;
  private readonly socket: KeptSocket<HomeSession>;
  private readonly listeners = new Listeners<[entityId?: string, before?: HomeEntity]>();
  private readonly publicUrl: string;
  private lastHome?: Home;

  constructor(
    private readonly options: HomeAssistantOptions,
    private readonly platform: Pick<Platform, 'clock' | 'locale' | 'log'>,
  ) {
    this.publicUrl = withoutCredentials(options.publicUrl ?? options.url);
    this.plans = new PlanReader(this, platform.locale);
    this.titles = new Titles(this.plans, platform.clock);
    this.listeners.add((id) => this.titles.changed(this.live(), id));
    this.socket = new KeptSocket({
      names: HOME_ASSISTANT,
      log: platform.log,
      timeoutMs: 15 * SECOND,
      open: (life) => this.open(life),
      // Each refused token counts towards a ban of our address.
      holdOffMs: ({ message }) => (message === TOKEN_REFUSED ? Number.POSITIVE_INFINITY : 0),
      onChange: (session) => {
        this.lastHome = session?.home ?? this.lastHome;
        this.listeners.emit();
      },
    });
  }

  /** The house as it is now. Throws rather than return an old state. */
  async home(signal?: AbortSignal): Promise<Home> {
    return (await this.socket.current(signal)).home;
  }

  /** The house as last seen, for its names. */
  known(): Home | undefined {
    return this.lastHome;
  }

  /** For the subgraph, which loads while the source is off and so must not import these rules. */
  concernsOf(home: Home): HomeConcern[] {
    return concernsOf(home);
  }

  /** Where the house is. It is remembered through an outage. */
  async location(signal: AbortSignal): Promise<Coordinates | undefined> {
    return (this.lastHome ?? (await this.home(signal))).location;
  }

  /** The house while the connection stands, for following its pushes. */
  live(): Home | undefined {
    return this.socket.peek()?.home;
  }

  /** Sends a read-only command. Undefined if Home Assistant does not offer it. */
  async read<T>(command: Command, schema: z.ZodType<T>, signal?: AbortSignal): Promise<T | undefined> {
    const { channel } = await this.socket.current(signal);
    return untilAborted(channel.callIfOffered(command, schema), signal);
  }

  /** Calls back with an entity's id when it has changed, and with none when the connection comes or goes. */
  onChange(listener: (entityId?: string, before?: HomeEntity) => void): () => void {
    return this.listeners.add(listener);
  }

  linkTo(entityId: string, page = 'history'): string {
    return `${this.publicUrl}/${page}?entity_id=${encodeURIComponent(entityId)}`;
  }

  close(): void {
    this.socket.close();
  }

  private async open(life: AbortController): Promise<HomeSession> {
    const channel = new HomeAssistantSocket(this.options.url, this.options.token, life);
    const home = new Home(this.options.lowBatteryPercent, this.platform.clock, this.platform.locale);
    // One at a time, so that an older layout cannot land after a newer one.
    const layoutLock = new Mutex();
    const reloadLayout = () => layoutLock.run(async () => home.setLayout(await loadLayout(channel)));
    let reload: NodeJS.Timeout | undefined;
    const reloadSoon = () => {
      clearTimeout(reload);
      reload = setTimeout(() => reloadLayout().catch((error) => life.abort(error)), RELOAD_DELAY_MS).unref();
    };
    const loadConfig = () => channel.callIfOffered({ type: 'get_config' }, configSchema);
    await channel.authenticated;
    // Subscribing first leaves no gap, and what is pushed meanwhile is at least as new as the list.
    let pushed: Set<string> | undefined = new Set();
    const [following, config, states] = await Promise.all([
      channel.subscribe('state_changed', (event) => {
        const { entity_id: id, new_state: raw } = validated(HOME_ASSISTANT, stateChangeSchema, event).data;
        pushed?.add(id);
        this.applyChange(home, id, raw);
      }),
      loadConfig(),
      channel.call({ type: 'get_states' }, listSchema),
      channel.subscribe('core_config_updated', () => {
        loadConfig().then(
          (changed) => this.applyConfig(home, changed),
          (error) => life.abort(error),
        );
      }),
      ...REGISTRY_EVENTS.map((type) => channel.subscribe(type, reloadSoon)),
      reloadLayout(),
    ]);
    if (!following)
      throw new Problem('UNAUTHORIZED', 'Home Assistant will not report changes to this user.', 'Check HA_TOKEN.');
    refuseUnlessRunning(config);
    await this.applyStates(home, states, pushed);
    pushed = undefined;
    this.applyConfig(home, config);
    return { home, channel, ping: () => channel.ping() };
  }

  private applyConfig(home: Home, config: Config | undefined): void {
    home.version = config?.version ?? '';
    home.temperatureUnit = config?.unit_system?.temperature ?? null;
    home.currency = config?.currency ?? null;
    home.zone = config?.time_zone ?? undefined;
    home.location = config && locationIn(config);
    const units = home.temperatureUnit === '°F' ? 'imperial' : 'metric';
    this.platform.locale.suggest({ zone: home.zone, units: home.temperatureUnit ? units : undefined });
  }

  private async applyStates(home: Home, states: unknown[], except: Set<string>): Promise<void> {
    for await (const slice of inSlices(states)) {
      for (const raw of slice) {
        const state = readState(raw, this.platform.clock.now());
        if (!state) throw badReply(HOME_ASSISTANT, 'a state has no entity id');
        if (!except.has(state.id)) home.setState(state);
      }
    }
  }

  private applyChange(home: Home, id: string, raw: unknown): void {
    const before = home.entities.get(id);
    const now = this.platform.clock.now();
    const state = readState(raw, now);
    if (state) home.setState(state);
    // It changed to something unreadable, so its old state must not stand.
    else if (raw && before) home.setState({ ...before, state: 'unknown', changedAt: now, updatedAt: now });
    else home.remove(id);
    if (this.live() === home && (before || home.entities.has(id))) this.listeners.emit(id, before);
  }
}
