import type { HistoryRequest, Series } from '../../history/series.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import { Listeners } from '../../platform/listeners.ts';
import type { Platform } from '../../platform/module.ts';
import { untilAborted } from '../../platform/waiting.ts';
import { hostsIn, portIn } from '../../things/addresses.ts';
import { type CheckResult, checkAddress } from './check-address.ts';
import { type Check, KEPT_CHECKS, type Monitor, type MonitorFeed } from './model.ts';
import { OwnPast } from './own-past.ts';
import { seriesOf } from './past.ts';
import type { Target } from './targets.ts';

/** Shorter than an answer's deadline, so that a hung service is reported as down instead of failing the question. */
const TIMEOUT_MS = 5 * SECOND;
/** A first failure is tried again after this share of the interval. */
const RETRY_SHARE = 0.25;

interface Log extends Target {
  checks: Check[];
  /** The last finding that was not pending. When the first one began is unknown. */
  settled?: { up: boolean; since: number | null };
  certificateEndsAt?: number;
  dueAt: number;
  running?: Promise<void>;
}

/** Simple HTTP and TCP checks, for homes without Uptime Kuma. */
export class OwnChecks implements MonitorFeed {
  private readonly logs: Log[];
  private readonly listeners = new Listeners<[id?: string]>();
  private readonly underWay = new Set<AbortController>();
  private readonly ticker?: NodeJS.Timeout;
  private readonly past: OwnPast;
  private closed = false;

  constructor(
    targets: Target[],
    private readonly intervalMs: number,
    private readonly platform: Pick<Platform, 'clock' | 'http' | 'log' | 'serving' | 'storage'>,
  ) {
    this.logs = targets.map((target) => ({ ...target, checks: [], dueAt: 0 }));
    this.past = new OwnPast(1.5 * intervalMs + TIMEOUT_MS, platform);
    const tickMs = Math.min(SECOND, intervalMs * RETRY_SHARE);
    if (platform.serving) this.ticker = setInterval(() => this.startDue(), tickMs).unref();
  }

  async monitors(signal?: AbortSignal): Promise<Monitor[]> {
    this.startDue();
    // On a schedule the last finding is fresh enough, and a hung service must not hold up every question.
    const oldest = this.platform.clock.now() - (this.ticker ? 2 * this.intervalMs + TIMEOUT_MS : -1);
    const awaited = this.logs.filter(({ checks }) => (checks.at(-1)?.at ?? 0) < oldest);
    await untilAborted(Promise.all(awaited.map(({ running }) => running)), signal);
    return this.known();
  }

  known(): Monitor[] {
    return this.logs.map((log) => this.monitorOf(log));
  }

  async history(request: HistoryRequest): Promise<Series[]> {
    return this.logs
      .filter(({ id }) => request.ids.includes(id))
      .flatMap(({ id, checks }) => seriesOf(this.past.of(id, request, checks), request) ?? []);
  }

  live(): boolean {
    return this.ticker !== undefined;
  }

  onChange(listener: (id?: string) => void): () => void {
    return this.listeners.add(listener);
  }

  close(): void {
    this.closed = true;
    clearInterval(this.ticker);
    for (const attempt of this.underWay) attempt.abort();
    this.past.flush();
  }

  private startDue(): void {
    for (const log of this.logs) if (log.dueAt <= this.platform.clock.now()) log.running ??= this.check(log);
  }

  private async check(log: Log): Promise<void> {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), TIMEOUT_MS);
    const started = performance.now();
    this.underWay.add(attempt);
    const outcome = await checkAddress(log.address, attempt.signal);
    clearTimeout(timer);
    this.underWay.delete(attempt);
    log.running = undefined;
    // A check that our own shutdown cut short says nothing about the service.
    if (!this.closed) this.record(log, outcome, Math.round(performance.now() - started));
  }

  private record(log: Log, { up, message, certificateEndsAt }: CheckResult, tookMs: number): void {
    const at = this.platform.clock.now();
    const status = up ? 'UP' : (log.checks.at(-1)?.status ?? 'UP') === 'UP' ? 'PENDING' : 'DOWN';
    if (status !== 'PENDING' && log.settled?.up !== up) log.settled = { up, since: log.settled ? at : null };
    const check: Check = { at, status, message, responseMs: up ? tookMs : null };
    log.checks = [...log.checks.slice(1 - KEPT_CHECKS), check];
    this.past.add(log.id, check);
    log.certificateEndsAt = certificateEndsAt ?? log.certificateEndsAt;
    log.dueAt = at + this.intervalMs * (status === 'PENDING' ? RETRY_SHARE : 1);
    this.listeners.emit(log.id);
  }

  private monitorOf({ id, name, address, checks, settled, certificateEndsAt }: Log): Monitor {
    const last = checks.at(-1);
    const { protocol, origin } = new URL(address);
    return {
      id,
      name,
      kind: protocol === 'tcp:' ? 'port' : 'http',
      host: hostsIn(address)[0],
      port: portIn(address),
      isGroup: false,
      groupId: null,
      tags: [],
      status: last?.status ?? 'NO_DATA',
      since: last?.status === 'PENDING' ? last.at : (settled?.since ?? null),
      reason: last && last.status !== 'UP' ? last.message : null,
      uptimeDay: null,
      certificateDaysLeft: certificateEndsAt ? Math.floor((certificateEndsAt - this.platform.clock.now()) / DAY) : null,
      // A path or a query can hold a token.
      url: protocol === 'tcp:' ? null : origin,
      checks,
    };
  }
}
