import { randomUUID } from 'node:crypto';
import { desc, eq, getTableColumns, lt, max } from 'drizzle-orm';
import type { Incident } from '../../incidents/model.ts';
import { type Clock, MINUTE, SECOND } from '../../platform/clock.ts';
import { Listeners } from '../../platform/listeners.ts';
import type { Log } from '../../platform/log.ts';
import { Problem, toProblem } from '../../platform/problem.ts';
import type { Database } from '../../platform/storage/storage.ts';
import type { DeliveryStatus } from '../enums.ts';
import type { Alert, Delivery } from '../model.ts';
import type { UnsavedWrites } from '../storage/unsaved.ts';
import { alertRows, deliveredAlerts, deliveryRows } from '../tables.ts';
import { type Channel, failureInWords } from './channels.ts';
import { IncidentHeadlines } from './headlines.ts';
import { compose, type Headline, isAlarm, type Remarks, shortened } from './notification.ts';

/** Enough for one cause to reach every watch that it concerns. */
const MOMENT_MS = SECOND;
const LONGEST_WAIT_MS = 10 * MINUTE;
const MOST_ALERTS = 100;
/**
 * From this try on, a rejected notification is also tried in its brief form, so that it cannot block its queue for
 * good.
 */
const TRIES_IN_FULL = 6;

interface OutboxContext {
  unsaved: UnsavedWrites;
  clock: Clock;
  log: Log;
  channels: Channel[];
  gatherMs: number;
  isQuiet(): boolean;
  remarksOn: Remarks;
  /** Those under way, and those that have just ended. */
  incidents(): Incident[];
}

export interface Route {
  /** Null for all. */
  channels: string[] | null;
  /** `quiet` waits for the quiet hours to end, and each of `answers` is a notification of its own. */
  lane: 'services' | 'prompt' | 'quiet' | 'answers';
  /** It is gathered like alerts about services, unless something behind it in its lane cannot wait. */
  canWait?: boolean;
}

interface Waiting {
  delivery: Delivery;
  alerts: Alert[];
  /** By `Clock.elapsed`. */
  due: number;
  isGathered: boolean;
  headline?: Headline;
}

const queueOf = ({ channel, lane }: Pick<Delivery, 'channel' | 'lane'>) => `${channel}\n${lane}`;
const backOff = (attempts: number) => Math.min(LONGEST_WAIT_MS, 2 ** attempts * SECOND);

/** Notifications wait here until their channel has accepted them. Sending them reads nothing from storage. */
export class Outbox {
  /** Fires after each try, with the problem if it failed. */
  readonly tried = new Listeners<[channel: string, problem?: Problem]>();
  /** Oldest first. */
  private waiting: Waiting[];
  private lastId: number;
  private readonly sending = new Set<string>();
  private readonly headlines = new Map<string, IncidentHeadlines>();
  private readonly stopping = new AbortController();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly context: OutboxContext,
  ) {
    const { clock, unsaved } = context;
    const stored = database
      .select({ id: max(deliveryRows.id) })
      .from(deliveryRows)
      .get();
    this.lastId = Math.max(stored?.id ?? 0, ...unsaved.deliveries.keys());
    this.waiting = this.list(this.lastId, 'PENDING')
      .reverse()
      .map((delivery) => {
        // The clock may have been set back since it was stored.
        const isGathered = delivery.lane === 'services' || delivery.lane === 'quiet';
        const longest = delivery.attempts > 0 ? backOff(delivery.attempts) : this.waitMsOf(isGathered);
        const due = clock.elapsed() + Math.min(delivery.dueAt - clock.now(), longest);
        return { delivery, alerts: this.alertsOf(delivery), due, isGathered };
      });
  }

  /** Save it together with the alert, and `flush` after. */
  enqueue(alert: Alert, { channels, lane, canWait }: Route): void {
    for (const channel of channels ?? this.context.channels.map(({ name }) => name)) {
      const queue = this.waiting.filter(({ delivery }) => queueOf(delivery) === queueOf({ channel, lane }));
      const [head, last] = [queue[0], queue.at(-1)];
      const followsOwn =
        !isAlarm(alert) && last?.isGathered && last.alerts.some((each) => each.watchId === alert.watchId);
      const isGathered = Boolean(lane === 'services' || lane === 'quiet' || canWait || followsOwn);
      // A doorbell, or smoke that has cleared within the second, must still arrive as an alarm.
      const endsAlarm =
        !isGathered &&
        last === head &&
        alert.kind === 'CLEARED' &&
        last?.alerts.some((each) => each.watchId === alert.watchId && isAlarm(each));
      const joins =
        last?.delivery.attempts === 0 &&
        last.isGathered === isGathered &&
        last.alerts.length < MOST_ALERTS &&
        lane !== 'answers' &&
        !endsAlarm;
      const own = joins ? last : this.begin(channel, lane, isGathered);
      own.alerts.push(alert);
      this.change(own, {});
      // The channel may be back, so a new alert must not wait for an old retry's delay.
      const due = this.context.clock.elapsed() + this.waitMsOf(isGathered);
      if (head && isAlarm(alert)) head.due = Math.min(head.due, due);
      for (const each of queue) if (each.delivery.attempts === 0) each.due = Math.min(each.due, due);
    }
  }

  /** Sends what is due, and sets the timer for the rest. Each queue goes in order, so "cleared" never overtakes "fired". */
  flush(): void {
    clearTimeout(this.timer);
    if (this.stopping.signal.aborted) return;
    const now = this.context.clock.elapsed();
    const heads = new Map(this.waiting.toReversed().map((each) => [queueOf(each.delivery), each]));
    const isHeld = ({ delivery }: Waiting) => delivery.lane === 'quiet' && this.isQuiet();
    const idle = [...heads].flatMap(([queue, head]) => (this.sending.has(queue) || isHeld(head) ? [] : head)).reverse();
    for (const head of idle) if (head.due <= now) void this.send(head);
    const waits = idle.map(({ due }) => due - now).filter((ms) => ms > 0);
    if (waits.length > 0) this.timer = setTimeout(() => this.flush(), Math.min(SECOND, ...waits)).unref();
  }

  isQuiet(): boolean {
    return this.context.isQuiet();
  }

  /** What is still to be sent, oldest first. */
  pending(): Delivery[] {
    return this.waiting.map(({ delivery }) => delivery);
  }

  /** Newest first. */
  list(most: number, status?: DeliveryStatus | null): Delivery[] {
    const { deliveries } = this.context.unsaved;
    const stored = this.database
      .select()
      .from(deliveryRows)
      .where(status ? eq(deliveryRows.status, status) : undefined)
      .orderBy(desc(deliveryRows.id))
      .limit(most + deliveries.size)
      .all();
    return [...stored.filter(({ id }) => !deliveries.has(id)), ...[...deliveries.values()].map((each) => each.delivery)]
      .filter((each) => !status || each.status === status)
      .sort((one, other) => other.id - one.id)
      .slice(0, most);
  }

  /** Oldest first. */
  alertsOf({ id }: Delivery): Alert[] {
    const { deliveries, alerts } = this.context.unsaved;
    const stored = this.database
      .select(getTableColumns(alertRows))
      .from(deliveredAlerts)
      .innerJoin(alertRows, eq(alertRows.id, deliveredAlerts.alertId))
      .where(eq(deliveredAlerts.deliveryId, id))
      .orderBy(deliveredAlerts.alertId)
      .all();
    const held = (deliveries.get(id)?.alertIds ?? []).flatMap((each) => alerts.get(each) ?? []);
    return [...new Map([...stored, ...held].map((alert) => [alert.id, alert])).values()];
  }

  /** This includes notifications that no channel ever accepted. */
  prune(before: number): void {
    this.database.delete(deliveryRows).where(lt(deliveryRows.createdAt, before)).run();
    this.waiting = this.waiting.filter(({ delivery }) => delivery.createdAt >= before);
  }

  stop(): void {
    this.stopping.abort();
    clearTimeout(this.timer);
  }

  /**
   * Monitors check at different times, so their alerts are gathered for a while. Others, such as a leak, must not wait.
   */
  private waitMsOf(isGathered: boolean): number {
    return MOMENT_MS + (isGathered ? this.context.gatherMs : 0);
  }

  private headlinesOf({ channel }: Delivery): IncidentHeadlines {
    const headlines = this.headlines.get(channel) ?? new IncidentHeadlines(this.context.incidents);
    this.headlines.set(channel, headlines);
    return headlines;
  }

  private begin(channel: string, lane: string, isGathered: boolean): Waiting {
    const { clock } = this.context;
    const [createdAt, waitMs] = [clock.now(), this.waitMsOf(isGathered)];
    const delivery: Delivery = {
      ...{ id: ++this.lastId, eventId: randomUUID(), channel, lane, status: 'PENDING', attempts: 0 },
      ...{ lastError: null, createdAt, dueAt: createdAt + waitMs, sentAt: null },
    };
    const waiting = { delivery, alerts: [], due: clock.elapsed() + waitMs, isGathered };
    this.waiting.push(waiting);
    return waiting;
  }

  private change(waiting: Waiting, values: Partial<Delivery>): void {
    const delivery = { ...waiting.delivery, ...values };
    waiting.delivery = delivery;
    this.context.unsaved.deliveries.set(delivery.id, { delivery, alertIds: waiting.alerts.map(({ id }) => id) });
    if (delivery.status !== 'PENDING') this.waiting = this.waiting.filter((each) => each !== waiting);
  }

  private async send(waiting: Waiting): Promise<void> {
    const { clock, log, channels, unsaved } = this.context;
    const { delivery } = waiting;
    const channel = channels.find(({ name }) => name === delivery.channel);
    const [attempts, headlines] = [delivery.attempts + 1, this.headlinesOf(delivery)];
    if (waiting.isGathered && attempts === 1 && headlines.onlyRepeat(waiting.alerts)) {
      headlines.noteTold(waiting.alerts);
      this.change(waiting, { status: 'SKIPPED' });
      unsaved.save();
      return queueMicrotask(() => this.flush());
    }
    // Only gathered or cleared alerts get an incident's title, so smoke never does.
    if (attempts === 1 && (waiting.isGathered || waiting.alerts.every(({ kind }) => kind === 'CLEARED')))
      waiting.headline = headlines.of(waiting.alerts);
    if (attempts === 1) headlines.noteTold(waiting.alerts);
    this.sending.add(queueOf(delivery));
    // Counted first, which closes it to more alerts: a retry then repeats exactly this message.
    this.change(waiting, { attempts });
    unsaved.save();
    const problem = await this.offer(waiting, channel).then(() => undefined, toProblem);
    this.sending.delete(queueOf(delivery));
    if (this.stopping.signal.aborted) return;
    if (problem) {
      const lastError = failureInWords(problem);
      if (lastError !== delivery.lastError)
        log.warn({ err: problem.cause }, `An alert was not delivered. ${lastError}`);
      waiting.due = clock.elapsed() + backOff(attempts);
      const isHopeless = !channel || waiting.alerts.length === 0;
      this.change(waiting, {
        lastError,
        dueAt: clock.now() + backOff(attempts),
        status: isHopeless ? 'FAILED' : 'PENDING',
      });
    } else this.change(waiting, { status: 'SENT', sentAt: clock.now(), lastError: null });
    unsaved.save();
    if (waiting.alerts.length > 0) this.tried.emit(delivery.channel, problem);
    this.flush();
  }

  private async offer({ delivery, alerts, headline }: Waiting, channel: Channel | undefined): Promise<void> {
    if (!channel)
      throw new Problem('NOT_CONFIGURED', 'That channel is no longer configured.', 'Check NTFY_URL and WEBHOOK_URLS.');
    if (alerts.length === 0) throw new Problem('STORAGE', 'Its alerts were too old to keep.', '');
    const { signal } = this.stopping;
    const notification = compose(delivery.eventId, alerts, this.context.remarksOn, headline);
    await channel.send(notification, signal).catch((error) => {
      if (delivery.attempts < TRIES_IN_FULL || toProblem(error).code !== 'MISCONFIGURED') throw error;
      return channel.send(shortened(notification), signal);
    });
  }
}
