import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/module.ts';
import { Mutex } from '../../platform/mutex.ts';
import { KeptSocket, type Session } from '../../platform/network/kept-socket.ts';
import type { EngineAddress } from './addresses.ts';
import { EngineClient } from './client.ts';
import { ContainerCache, type ContainerListener } from './container-cache.ts';
import type { EngineEvent } from './wire.ts';

const TIMEOUT_MS = 20 * SECOND;
const INSPECTIONS_AT_ONCE = 6;
const RELIST_EVERY_MS = MINUTE;
const REOPEN_AFTER_MS = 250;

interface EngineEvents {
  changed: ContainerListener;
  /** Called when the engine is reached or lost. */
  turned(): void;
}

/** Keeps one engine's containers up to date: first a listing, then its event stream. */
export class Engine {
  readonly cache: ContainerCache;
  /** What the machine calls itself. */
  hostName: string | null = null;
  private readonly client: EngineClient;
  private readonly socket: KeptSocket<Session>;
  /** Events and listings are applied one at a time, so that an older reply never overwrites a newer. */
  private readonly lock = new Mutex();
  private lastEventAt = 0;

  constructor(
    readonly address: EngineAddress,
    readonly label: string,
    { http, clock, log }: Pick<Platform, 'http' | 'clock' | 'log'>,
    { changed, turned }: EngineEvents,
  ) {
    const names = { label, urlSetting: 'DOCKER_URLS' };
    this.client = new EngineClient(http, address, names);
    this.cache = new ContainerCache(address.name, clock, changed);
    this.socket = new KeptSocket({
      ...{ names, log, timeoutMs: TIMEOUT_MS },
      open: (life) => this.open(life),
      holdOffMs: () => 0,
      onChange: turned,
    });
  }

  get isLive(): boolean {
    return this.socket.peek() !== undefined;
  }

  /** Resolves once the cached containers are known to be current, and throws if they are not. */
  async confirm(): Promise<void> {
    await this.socket.current();
    await this.lock.drained();
    this.cache.review();
  }

  close(): void {
    this.socket.close();
  }

  private async open(life: AbortController): Promise<Session> {
    const { client, cache } = this;
    const { signal } = life;
    await client.ping(signal);
    const events = await client.events(this.lastEventAt, signal);
    const listed = this.inTurn(life, () => this.relist(signal, true));
    this.follow(events, life).catch((error) => life.abort(error));
    [this.hostName] = await Promise.all([client.hostName(signal), listed]);
    await this.lock.drained();
    // A stream can die without a word, and Podman's health events come late.
    const timer = setInterval(() => this.inTurn(life, () => this.relist(signal)), RELIST_EVERY_MS).unref();
    if (signal.aborted) clearInterval(timer);
    signal.addEventListener('abort', () => clearInterval(timer));
    return { ping: () => client.ping(signal).then(() => cache.review()) };
  }

  private async follow(first: AsyncIterable<EngineEvent>, life: AbortController): Promise<void> {
    const { signal } = life;
    for (let events = first; ; ) {
      try {
        for await (const event of events) {
          // A stream that is resumed repeats the events of its last second.
          const isNew = event.at >= this.lastEventAt;
          this.lastEventAt = Math.max(this.lastEventAt, event.at);
          if (isNew) this.inTurn(life, () => this.apply(event, signal));
        }
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ECONNRESET') throw error;
      }
      // Proxies cut a quiet stream, which says nothing about the engine.
      const reopened = this.client.events(this.lastEventAt, signal);
      this.inTurn(life, () => reopened.then(() => this.relist(signal)));
      events = await reopened;
      await delay(REOPEN_AFTER_MS, undefined, { signal });
    }
  }

  private async apply(event: EngineEvent, signal: AbortSignal): Promise<void> {
    this.cache.note(event);
    if (event.action !== 'kill' && event.action !== 'oom') await this.refresh(event.engineId, signal);
  }

  private async refresh(engineId: string, signal: AbortSignal): Promise<void> {
    this.cache.put(engineId, await this.client.inspect(engineId, signal));
  }

  private async relist(signal: AbortSignal, isFirst = false): Promise<void> {
    const { inspections } = this.cache;
    const listed = await this.client.list(signal);
    const doubtful = listed.filter(({ Id, State }) => {
      const known = inspections.get(Id);
      return isFirst || known?.status !== State || (State === 'running' && known.health !== null);
    });
    const inspectSome = async () => {
      for (let next = doubtful.shift(); next; next = doubtful.shift()) await this.refresh(next.Id, signal);
    };
    await Promise.all(Array.from({ length: INSPECTIONS_AT_ONCE }, inspectSome));
    const present = new Set(listed.map(({ Id }) => Id));
    for (const engineId of inspections.keys()) if (!present.has(engineId)) this.cache.put(engineId, undefined);
  }

  /** A failure ends the session, since the cached containers may then be wrong. */
  private inTurn(life: AbortController, step: () => Promise<void>): Promise<unknown> {
    return this.lock.run(() => step().catch((error) => life.abort(error)));
  }
}
