import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Clock, MINUTE, SECOND } from '../platform/clock.ts';
import type { Log } from '../platform/log.ts';
import type { Ruling } from '../search/model.ts';
import type { Hit } from '../sources/contract.ts';
import type { Watch } from './model.ts';
import { advance, idOf, nextDeadline, type Reading } from './standing.ts';
import type { WatchStore } from './store.ts';

/** A house can push dozens of readings a second. A real change does not wait for this. */
const COALESCE_MS = SECOND;
/** How long the next watch waits for one whose backend is slow. */
const TURN_MS = 20;
const MOST_EVIDENCE = 200;

interface SentryContext {
  store: WatchStore;
  judge(watch: Watch): Promise<Ruling>;
  clock: Clock;
  log: Log;
  graceMs: number;
}

/**
 * The reason is made of the parts that decided it: of "A or B", only the one that holds. And where some of a part's
 * evidence is in trouble, the rest is only background.
 */
function evidenceOf({ sections, reason }: Ruling): Hit[] {
  return sections
    .filter(({ speech }) => reason.includes(speech))
    .flatMap(({ results }) =>
      results.some(({ troubled }) => troubled) ? results.filter(({ troubled }) => troubled) : results,
    )
    .slice(0, MOST_EVIDENCE);
}

/** Only standing things can join in: "tonight" is another forecast day tomorrow, and that is not news. */
export function readingOf(ruling: Ruling): Reading {
  const things = evidenceOf(ruling).filter(({ subject }) => subject && subject.type !== 'ForecastDay');
  return { verdict: ruling.verdict, reason: ruling.reason, culprits: ruling.verdict === 'YES' ? things.map(idOf) : [] };
}

/** Judges each watch again whenever its answer may have changed. */
export class Sentry {
  private readonly due = new Set<number>();
  private readonly judging = new Set<number>();
  private readonly coalescing = new Map<string, NodeJS.Timeout>();
  private readonly deadlines = new Map<number, NodeJS.Timeout>();
  private draining = false;
  private stopped = false;

  constructor(private readonly context: SentryContext) {}

  stirred(source: string, changed: boolean): void {
    const concerned = () => this.context.store.list().filter(({ sources }) => sources.includes(source));
    if (changed) this.review(concerned());
    if (changed || this.coalescing.has(source)) return;
    const later = () => {
      this.coalescing.delete(source);
      this.review(concerned());
    };
    this.coalescing.set(source, setTimeout(later, COALESCE_MS).unref());
  }

  review(watches: Watch[]): void {
    for (const { id, paused } of watches) if (!paused) this.due.add(id);
    void this.drain();
  }

  /** Wakes when a hold or a grace runs out. Anything further off is met by the review each minute. */
  arm({ id, standing, holdMs }: Watch): void {
    const { store, clock, graceMs } = this.context;
    clearTimeout(this.deadlines.get(id));
    this.deadlines.delete(id);
    const inMs = (nextDeadline(standing, { holdMs, graceMs }) ?? Number.POSITIVE_INFINITY) - clock.now();
    const wake = () => this.review([store.get(id) ?? []].flat());
    if (inMs <= 2 * MINUTE) this.deadlines.set(id, setTimeout(wake, Math.max(inMs, TURN_MS)).unref());
  }

  stop(): void {
    this.stopped = true;
    for (const timer of [...this.coalescing.values(), ...this.deadlines.values()]) clearTimeout(timer);
  }

  /** One watch to a turn of the event loop, and never two judgements of one watch at once. */
  private async drain(): Promise<void> {
    if (this.draining) return;
    this.draining = true;
    while (!this.stopped) {
      const id = [...this.due].find((each) => !this.judging.has(each));
      if (id === undefined) break;
      this.due.delete(id);
      this.judging.add(id);
      const judged = this.judge(id)
        .catch((error) => this.context.log.error({ err: error }, 'A watch could not be judged.'))
        .finally(() => {
          this.judging.delete(id);
          void this.drain();
        });
      await Promise.race([judged, delay(TURN_MS)]);
      await nextTurn();
    }
    this.draining = false;
  }

  private async judge(id: number): Promise<void> {
    const { store, judge, clock, graceMs } = this.context;
    const watch = store.get(id);
    if (!watch || watch.paused) return;
    const ruling = await judge(watch);
    // Meanwhile it may have been paused, resumed or removed.
    if (this.stopped || store.get(id) !== watch) return;
    const at = clock.now();
    const { standing, alert } = advance(watch.standing, readingOf(ruling), { holdMs: watch.holdMs, graceMs }, at);
    if (alert) store.raise(watch, standing, { kind: alert, message: ruling.reason, evidence: evidenceOf(ruling), at });
    else if (isDeepStrictEqual(standing, { ...watch.standing, reason: standing.reason }))
      store.keep({ ...watch, standing });
    else store.update(watch, { standing });
    this.arm({ ...watch, standing });
  }
}
