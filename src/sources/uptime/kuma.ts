import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { io, type Socket } from 'socket.io-client';
import type { WebSocket } from 'ws';
import type * as z from 'zod';
import type { HistoryRequest, Series } from '../../history/series.ts';
import { type Clock, SECOND } from '../../platform/clock.ts';
import { Listeners } from '../../platform/listeners.ts';
import type { Log } from '../../platform/log.ts';
import { Mutex } from '../../platform/mutex.ts';
import { validated, withoutCredentials } from '../../platform/network/backend.ts';
import { handshakeProblem, networkProblem } from '../../platform/network/backend-problems.ts';
import { MAX_REPLY_BYTES } from '../../platform/network/http.ts';
import { KeptSocket, type Session } from '../../platform/network/kept-socket.ts';
import { pacer } from '../../platform/pacing.ts';
import { Problem, tooSlow } from '../../platform/problem.ts';
import { untilAborted } from '../../platform/waiting.ts';
import { KUMA, type KumaAccount, KumaLogin } from './kuma-login.ts';
import { type KumaArchive, pastOf } from './kuma-past.ts';
import { KumaState } from './kuma-state.ts';
import {
  beatsSchema,
  certificateSchema,
  definitionsSchema,
  idSchema,
  infoSchema,
  liveBeatSchema,
  rowsReplySchema,
  turnsSchema,
} from './kuma-wire.ts';
import type { Monitor, MonitorFeed } from './model.ts';
import { seriesOf } from './past.ts';
import { isOwnCheck } from './targets.ts';

/** Single checks that one request for history may read, in all and of one monitor. A week of minutes is 10,080. */
const MOST_CHECKS = { all: 30_000, each: 11_000 };
const MONITORS_AT_ONCE = 8;
const ROWS_A_SLICE = 500;
/** 1.23 sends its changes a moment after the rest. */
const TURNS_WAIT_MS = 3 * SECOND;

export interface KumaOptions extends KumaAccount {
  url: string;
  publicUrl?: string;
  timeoutMs: number;
}

type KumaSession = Session & { kumaState: KumaState; call: KumaArchive['call']; openedAt: number };

const read = <T>(schema: z.ZodType<T>, data: unknown) => validated(KUMA, schema, data);

/** How each pushed event updates the state. */
const pushesTo = (kumaState: KumaState): Record<string, (...args: unknown[]) => void> => ({
  info: (info) => {
    kumaState.isOld ||= read(infoSchema, info).version?.startsWith('1.') === true;
  },
  monitorList: (list) => kumaState.define(read(definitionsSchema, list), { replace: true }),
  updateMonitorIntoList: (list) => kumaState.define(read(definitionsSchema, list), { replace: false }),
  deleteMonitorFromList: (id) => kumaState.remove(read(idSchema, id)),
  heartbeatList: (id, beats) => kumaState.setBeats(read(idSchema, id), read(beatsSchema, beats)),
  importantHeartbeatList: (id, beats) => kumaState.setTurns(read(idSchema, id), read(turnsSchema, beats)),
  uptime: (id, hours, ratio) =>
    hours === 24 && typeof ratio === 'number' && kumaState.note(read(idSchema, id), { uptimeDay: ratio }),
  certInfo: (id, json) => {
    const certificate = certificateSchema.safeParse(JSON.parse(String(json))).data;
    kumaState.note(read(idSchema, id), { certificateDaysLeft: certificate?.certInfo.daysRemaining });
  },
});

/** Uptime Kuma 1.23 and 2.x, over one socket. */
export class Kuma implements MonitorFeed {
  private readonly socket: KeptSocket<KumaSession>;
  private readonly login: KumaLogin;
  private readonly listeners = new Listeners<[id?: string]>();
  private lastBoard?: KumaState;

  constructor(
    private readonly options: KumaOptions,
    private readonly clock: Clock,
    log: Log,
  ) {
    this.login = new KumaLogin(options, clock);
    this.socket = new KeptSocket({
      names: KUMA,
      log,
      timeoutMs: options.timeoutMs,
      open: (life) => this.open(life),
      // Twenty logins a minute are allowed for the whole server; ours must not lock the owner out.
      holdOffMs: ({ message }) => (/login|two-factor/.test(message) ? 60 * SECOND : 0),
      onChange: (session) => {
        this.lastBoard = session?.kumaState ?? this.lastBoard;
        this.listeners.emit();
      },
    });
  }

  async monitors(signal?: AbortSignal): Promise<Monitor[]> {
    return (await this.socket.current(signal)).kumaState.monitors();
  }

  known(): Monitor[] {
    return this.lastBoard?.monitors() ?? [];
  }

  async history(request: HistoryRequest, signal: AbortSignal): Promise<Series[]> {
    const wanted = new Set(request.ids.filter((id) => !isOwnCheck(id)));
    if (wanted.size === 0) return [];
    const { kumaState, call, openedAt } = await this.socket.current(signal);
    const monitors = kumaState.monitors().filter(({ id }) => wanted.has(id));
    const lacksTurns = () => kumaState.isOld && monitors.some(({ id }) => !kumaState.turnsOf(id));
    while (lacksTurns() && performance.now() < openedAt + TURNS_WAIT_MS) await delay(20, undefined, { signal });
    const mostChecks = Math.min(MOST_CHECKS.each, MOST_CHECKS.all / monitors.length);
    const seriesFor = async (monitor: Monitor) => {
      const definition = kumaState.definitionOf(monitor.id);
      const pushedTurns = kumaState.isOld ? (kumaState.turnsOf(monitor.id) ?? []) : undefined;
      const archive = definition && { monitor, definition, pushedTurns, call };
      return archive && seriesOf(await pastOf(archive, request.from, this.clock.now(), mostChecks), request);
    };
    const all: Array<Series | undefined> = [];
    while (monitors.length > 0)
      all.push(...(await untilAborted(Promise.all(monitors.splice(0, MONITORS_AT_ONCE).map(seriesFor)), signal)));
    return all.filter((series) => series !== undefined);
  }

  live(): boolean {
    return this.socket.peek() !== undefined;
  }

  onChange(listener: (id?: string) => void): () => void {
    return this.listeners.add(listener);
  }

  close(): void {
    this.socket.close();
  }

  private connect(life: AbortController): Socket {
    const { origin, pathname, username, password } = new URL(this.options.url);
    const basic = username && Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
    const socket = io(origin, {
      path: `${pathname.replace(/\/(dashboard)?$/, '')}/socket.io/`,
      transports: ['websocket'],
      transportOptions: { websocket: { maxPayload: MAX_REPLY_BYTES } },
      extraHeaders: basic ? { authorization: `Basic ${basic}` } : {},
      reconnection: false,
      forceNew: true,
    });
    life.signal.addEventListener('abort', () => socket.disconnect());
    // socket.io wraps the WebSocket's own error, which has the reason.
    const causeOf = (wrapped: unknown) => (wrapped as { description?: { error?: unknown } })?.description?.error;
    socket.on('connect_error', (error) => life.abort(handshakeProblem(KUMA, causeOf(error))));
    socket.on('disconnect', (_, details) => life.abort(causeOf(details) ?? { code: 'ECONNRESET' }));
    return socket;
  }

  private async open(life: AbortController): Promise<KumaSession> {
    const kumaState = new KumaState(this.clock, withoutCredentials(this.options.publicUrl ?? this.options.url));
    const socket = this.connect(life);
    const isCurrent = () => this.socket.peek()?.kumaState === kumaState;
    const pushes = pushesTo(kumaState);
    this.login.attach(socket, life);
    const take = (event: string, args: unknown[]) => {
      if (event === 'heartbeat') {
        const { id, beat } = read(liveBeatSchema, args[0]);
        kumaState.addBeat(id, beat);
        if (isCurrent()) this.listeners.emit(id);
      } else if (Object.hasOwn(pushes, event)) {
        pushes[event]?.(...args);
        if (isCurrent() && event.endsWith('List')) this.listeners.emit();
      }
    };
    // A login brings every monitor's beats at once, so pushes are taken in order and in slices.
    const pace = pacer();
    const inOrder = new Mutex();
    // The two versions differ in whether the data comes before the login's reply, so only the data counts.
    await new Promise<void>((ready) =>
      socket.onAny((event: string, ...args: unknown[]) => {
        void inOrder.run(async () => {
          try {
            await pace();
            take(event, args);
            if (!isCurrent() && kumaState.complete) ready();
          } catch (error) {
            // A push that we cannot read may have been a change, so the state is no longer to be trusted.
            life.abort(error);
          }
        });
      }),
    );
    this.askForTurns(socket, kumaState);
    // A WebSocket ping, because socket.io's own takes 45 seconds to notice silence.
    const { ws } = socket.io.engine.transport as unknown as { ws: WebSocket };
    const ping = () => {
      ws.ping();
      return once(ws, 'pong').then(() => inOrder.drained());
    };
    return { kumaState, ping, call: this.caller(socket, life.signal), openedAt: performance.now() };
  }

  private caller(socket: Socket, life: AbortSignal): KumaArchive['call'] {
    const pace = pacer();
    return async (schema, event, ...args) => {
      // A call that it does not know is never answered.
      const answered = socket.timeout(this.options.timeoutMs).emitWithAck(event, ...args);
      const { ok, data } = read(
        rowsReplySchema,
        await answered.catch(() => {
          throw life.aborted ? networkProblem(KUMA, life.reason) : tooSlow(KUMA.label);
        }),
      );
      if (!ok)
        throw new Problem('BACKEND_ERROR', "Uptime Kuma could not read a monitor's history.", 'Look at its log.');
      const rows = [];
      for (let start = 0; start < data.length; start += ROWS_A_SLICE) {
        rows.push(...read(schema, data.slice(start, start + ROWS_A_SLICE)));
        await pace();
      }
      return rows;
    };
  }

  /**
   * Asks when each status began, if that was before the kept beats. 1.23 pushes this unasked, and never answers the
   * call.
   */
  private askForTurns(socket: Socket, kumaState: KumaState): void {
    for (const { id } of kumaState.monitors().filter(({ since, checks }) => since === null && checks.length > 0)) {
      socket.emit('monitorImportantHeartbeatListPaged', Number(id), 0, 1, (reply?: { data?: unknown }) =>
        kumaState.noteTurn(id, turnsSchema.safeParse(reply?.data).data?.[0]),
      );
    }
  }
}
