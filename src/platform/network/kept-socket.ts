import { SECOND } from '../clock.ts';
import type { Log } from '../log.ts';
import { Problem, tooSlow } from '../problem.ts';
import { InFlight, untilAborted, within } from '../waiting.ts';
import { type BackendNames, networkProblem } from './backend-problems.ts';

export interface Session {
  /** Resolves once the peer has proved that it is still there. */
  ping(): Promise<unknown>;
}

export interface KeptSocketOptions<S extends Session> {
  names: BackendNames;
  log: Log;
  timeoutMs: number;
  /** Connects and loads. Aborting `life` ends the session, from either side; its reason says why. */
  open(life: AbortController): Promise<S>;
  /** How long a failure forbids another try, for backends that punish repeated logins. */
  holdOffMs(problem: Problem): number;
  /** Called when a session becomes ready, and when one is lost. */
  onChange?(session: S | undefined): void;
}

/** State is served only if the peer was heard this recently; otherwise it is pinged first. */
const TRUSTED_FOR_MS = SECOND;
const PING_EVERY_MS = 10 * SECOND;
const PING_TIMEOUT_MS = 3 * SECOND;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 10 * SECOND;
/** How long a reader waits for a reconnection before it gets the last failure. */
const MAX_WAIT_MS = 2 * SECOND;

/** One connection that renews itself and notices a silent peer. A session's state dies with it. */
export class KeptSocket<S extends Session> {
  private life = new AbortController();
  private session?: S;
  private attempt?: Promise<S>;
  private problem?: Problem;
  private heardAt = 0;
  private heldUntil = 0;
  private failures = 0;
  private timer?: NodeJS.Timeout;
  private closed = false;
  private readonly pings = new InFlight<void>();

  constructor(private readonly options: KeptSocketOptions<S>) {
    this.connectQuietly();
  }

  /** The session, confirmed to be current. Throws the reason when there is none. */
  async current(signal?: AbortSignal): Promise<S> {
    const { session, problem } = this;
    if (session) {
      if (performance.now() - this.heardAt > TRUSTED_FOR_MS) await untilAborted(this.confirm(session), signal);
      return session;
    }
    if (!problem) return untilAborted(this.connect(), signal);
    if (this.closed || performance.now() < this.heldUntil) throw problem;
    const reconnected = within(
      MAX_WAIT_MS,
      () => problem,
      () => this.connect(),
    );
    return untilAborted(reconnected, signal);
  }

  /** The session without proof that it is alive: good for names, not for states. */
  peek(): S | undefined {
    return this.session;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.life.abort(new Problem('UNREACHABLE', 'Hearthgraph is shutting down.', 'Try again once it is back.'));
  }

  private connectQuietly(): void {
    // The failure is recorded and logged by lose().
    this.connect().catch(() => {});
  }

  private connect(): Promise<S> {
    this.attempt ??= this.open().finally(() => {
      this.attempt = undefined;
    });
    return this.attempt;
  }

  private async open(): Promise<S> {
    const { names, log, open, timeoutMs, onChange } = this.options;
    const life = new AbortController();
    this.life = life;
    clearTimeout(this.timer);
    life.signal.addEventListener('abort', () => this.lose(networkProblem(names, life.signal.reason)));
    try {
      const session = await this.limited(timeoutMs, () => open(life));
      life.signal.throwIfAborted();
      this.session = session;
      this.problem = undefined;
      this.heardAt = performance.now();
      this.timer = setInterval(() => this.confirm(session).catch(() => {}), PING_EVERY_MS);
      log.info(`Connected to ${names.label}.`);
      onChange?.(session);
      return session;
    } catch (error) {
      life.abort(error);
      throw this.problem;
    }
  }

  private confirm(session: S): Promise<void> {
    const { life } = this;
    return this.pings.share('ping', undefined, async () => {
      try {
        await this.limited(PING_TIMEOUT_MS, () => session.ping());
        this.heardAt = performance.now();
        this.failures = 0;
      } catch (error) {
        life.abort(error);
        throw this.problem;
      }
    });
  }

  private limited<T>(ms: number, work: () => Promise<T>): Promise<T> {
    const late = () => tooSlow(this.options.names.label);
    return untilAborted(within(ms, late, work), this.life.signal);
  }

  private lose(problem: Problem): void {
    const { log, holdOffMs, onChange } = this.options;
    const wasReady = this.session !== undefined;
    const isNews = problem.message !== this.problem?.message;
    this.session = undefined;
    this.problem = problem;
    clearTimeout(this.timer);
    if (this.closed) return;
    if (isNews) log.warn(problem.text);
    if (wasReady) onChange?.(undefined);
    const held = holdOffMs(problem);
    this.heldUntil = performance.now() + Math.max(held, wasReady ? 0 : FIRST_RETRY_MS);
    const wait = Math.max(held, Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++));
    if (Number.isFinite(wait)) this.timer = setTimeout(() => this.connectQuietly(), wait);
  }
}
