import { randomUUID } from 'node:crypto';
import { and, desc, eq, getTableColumns, lt, ne } from 'drizzle-orm';
import { type Clock, DAY, MINUTE, SECOND } from '../platform/clock.ts';
import type { Log } from '../platform/log.ts';
import { Problem, type ProblemCode, toProblem } from '../platform/problem.ts';
import type { Database } from '../platform/storage.ts';
import { capitalised } from '../platform/text/phrasing.ts';
import type { Channel } from './channels.ts';
import type { Alert, Delivery, DeliveryStatus, Watch } from './model.ts';
import { compose, type Remarks } from './notification.ts';
import { alertRows, deliveredAlerts, deliveryRows } from './tables.ts';

/** Enough for one cause to reach every watch that it concerns. */
const MOMENT_MS = SECOND;
const LONGEST_WAIT_MS = 10 * MINUTE;
const GIVE_UP_MS = DAY;
const MOST_ALERTS = 500;
const WORTH_RETRYING: ProblemCode[] = ['UNREACHABLE', 'TIMEOUT', 'RATE_LIMITED', 'BACKEND_ERROR', 'INTERNAL'];

interface OutboxContext {
  clock: Clock;
  log: Log;
  channels: Channel[];
  gatherMs: number;
  remarksOn: Remarks;
}

const queueOf = ({ channel, lane }: Delivery) => `${channel}\n${lane}`;

/** Notifications wait here, on disk, until their channel has accepted them. */
export class Outbox {
  private readonly sending = new Set<string>();
  private readonly stopping = new AbortController();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly context: OutboxContext,
  ) {}

  /** Call it in the transaction that records the alert, and `flush` after. */
  enqueue(alert: Alert, watch: Watch): void {
    const { channels, gatherMs } = this.context;
    // Monitors are checked in turn, so one failure reaches them over a minute. A leak must not wait for that.
    const lane = watch.sources.every((source) => source === 'uptime') ? 'services' : 'prompt';
    const dueAt = alert.at + MOMENT_MS + (lane === 'services' ? gatherMs : 0);
    const untried = this.pending().filter((each) => each.lane === lane && each.attempts === 0);
    for (const channel of watch.channels ?? channels.map(({ name }) => name)) {
      const fresh = { eventId: randomUUID(), channel, lane, attempts: 0, createdAt: alert.at, dueAt };
      const { id } =
        untried.find((each) => each.channel === channel) ??
        this.database
          .insert(deliveryRows)
          .values({ ...fresh, status: 'PENDING' })
          .returning()
          .get();
      this.database.insert(deliveredAlerts).values({ deliveryId: id, alertId: alert.id }).run();
    }
  }

  /** Sends what is due, and sets the timer for the rest. Each queue goes in order, so "cleared" never overtakes "fired". */
  flush(): void {
    clearTimeout(this.timer);
    if (this.stopping.signal.aborted) return;
    const now = this.context.clock.now();
    const heads = [...new Map(this.pending().map((each) => [queueOf(each), each])).values()];
    const waiting = heads.filter((each) => !this.sending.has(queueOf(each)));
    for (const delivery of waiting) if (delivery.dueAt <= now) void this.send(delivery);
    const waits = waiting.map(({ dueAt }) => dueAt - now).filter((ms) => ms > 0);
    // Looking each second keeps it on time through a change of the system's clock.
    if (waits.length > 0) this.timer = setTimeout(() => this.flush(), Math.min(SECOND, ...waits)).unref();
  }

  list(most: number, status?: DeliveryStatus | null): Delivery[] {
    const wanted = status ? eq(deliveryRows.status, status) : undefined;
    return this.database.select().from(deliveryRows).where(wanted).orderBy(desc(deliveryRows.id)).limit(most).all();
  }

  /** Oldest first. */
  alertsOf({ id }: Delivery): Alert[] {
    return this.database
      .select(getTableColumns(alertRows))
      .from(deliveredAlerts)
      .innerJoin(alertRows, eq(alertRows.id, deliveredAlerts.alertId))
      .where(eq(deliveredAlerts.deliveryId, id))
      .orderBy(desc(deliveredAlerts.alertId))
      .limit(MOST_ALERTS)
      .all()
      .reverse();
  }

  prune(before: number): void {
    const settled = and(lt(deliveryRows.createdAt, before), ne(deliveryRows.status, 'PENDING'));
    this.database.delete(deliveryRows).where(settled).run();
  }

  stop(): void {
    this.stopping.abort();
    clearTimeout(this.timer);
  }

  /** Newest first. There are at most two to a queue: the one being tried, and the one that gathers behind it. */
  private pending(): Delivery[] {
    return this.list(1000, 'PENDING');
  }

  private async send(delivery: Delivery): Promise<void> {
    const attempts = delivery.attempts + 1;
    const update = (values: Partial<Delivery>) =>
      this.database.update(deliveryRows).set(values).where(eq(deliveryRows.id, delivery.id)).run();
    this.sending.add(queueOf(delivery));
    try {
      // Counted first, which closes it to more alerts: a retry then repeats exactly this message.
      update({ attempts });
      const outcome = await this.attempt({ ...delivery, attempts });
      if (!this.stopping.signal.aborted) update(outcome);
      this.sending.delete(queueOf(delivery));
      this.flush();
    } catch (error) {
      this.sending.delete(queueOf(delivery));
      this.context.log.error({ err: error }, 'A delivery could not be recorded. Check the free space in DATA_DIR.');
    }
  }

  private async attempt(delivery: Delivery): Promise<Partial<Delivery>> {
    const { clock, log, channels, remarksOn } = this.context;
    const { signal } = this.stopping;
    try {
      const channel = channels.find(({ name }) => name === delivery.channel);
      if (!channel)
        throw new Problem(
          'NOT_CONFIGURED',
          'That channel is no longer configured.',
          'Check NTFY_URL and WEBHOOK_URLS.',
        );
      const alerts = this.alertsOf(delivery);
      if (alerts.length === 0) return { status: 'FAILED', lastError: 'Its alerts were too old to keep.' };
      await channel.send(compose(delivery.eventId, alerts, remarksOn), signal);
      return { status: 'SENT', sentAt: clock.now(), lastError: null };
    } catch (error) {
      const problem = toProblem(error);
      const lastError = capitalised(problem.text).replace(/^Ntfy/, 'ntfy');
      const retries = WORTH_RETRYING.includes(problem.code) && clock.now() - delivery.createdAt < GIVE_UP_MS;
      if (!signal.aborted && (!retries || lastError !== delivery.lastError))
        log.warn({ err: problem.cause }, `An alert was not delivered${retries ? ' yet' : ''}. ${lastError}`);
      const dueAt = clock.now() + Math.min(LONGEST_WAIT_MS, 2 ** delivery.attempts * SECOND);
      return retries ? { lastError, dueAt } : { lastError, status: 'FAILED' };
    }
  }
}
