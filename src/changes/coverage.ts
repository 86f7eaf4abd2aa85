import { and, eq, gte, lt } from 'drizzle-orm';
import { type Clock, MINUTE } from '../platform/clock.ts';
import type { Database } from '../platform/storage.ts';
import type { Period } from './model.ts';
import { observedSpans } from './tables.ts';

/** A restart or a reconnection takes about this long, and what it hid is found by the snapshot after it. */
const SHORTEST_GAP_MS = MINUTE;

interface OpenSpan {
  id: number;
  /** Without another sign of life by then, the span ended at the last one. */
  trustedUntil: number;
}

/** When each source was being observed. "Nothing happened" is only true of those times. */
export class Coverage {
  private readonly open = new Map<string, OpenSpan>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** The source was seen just now, and should be again within `trustMs`. */
  seen(source: string, trustMs: number): void {
    const now = this.clock.now();
    const id =
      this.extend(source) ??
      this.database.insert(observedSpans).values({ source, from: now, to: now }).returning().get().id;
    this.open.set(source, { id, trustedUntil: now + trustMs });
  }

  /** `untilNow` says that it was in sight up to this moment, and not only up to its last snapshot. */
  lost(source: string, untilNow: boolean): void {
    if (untilNow) this.extend(source);
    this.open.delete(source);
  }

  everSeen(source: string): boolean {
    return this.database.select().from(observedSpans).where(eq(observedSpans.source, source)).limit(1).all().length > 0;
  }

  /** The parts of a period in which the source was not observed, oldest first. */
  gaps(source: string, period: Period): Period[] {
    const now = this.clock.now();
    const end = Math.min(period.to, now);
    const current = this.current(source);
    const spans = this.database
      .select()
      .from(observedSpans)
      .where(and(eq(observedSpans.source, source), gte(observedSpans.to, current ? 0 : period.from)))
      .orderBy(observedSpans.from)
      .all();
    const gaps: Period[] = [];
    let reached = period.from;
    for (const { id, from, to } of spans) {
      gaps.push({ from: reached, to: Math.min(from, end) });
      reached = Math.max(reached, id === current?.id ? now : to);
    }
    // Being out of sight right now counts however short it has been: no snapshot has made up for it yet.
    const last = reached < end || (!current && period.to > now) ? [{ from: Math.min(reached, end), to: end }] : [];
    return [...gaps.filter(({ from, to }) => to - from >= SHORTEST_GAP_MS), ...last];
  }

  /** Whatever was observed before this is no longer on record. */
  prune(before: number): void {
    this.database.delete(observedSpans).where(lt(observedSpans.to, before)).run();
    this.database.update(observedSpans).set({ from: before }).where(lt(observedSpans.from, before)).run();
  }

  private current(source: string): OpenSpan | undefined {
    const span = this.open.get(source);
    return span && this.clock.now() <= span.trustedUntil ? span : undefined;
  }

  private extend(source: string): number | undefined {
    const id = this.current(source)?.id;
    if (id !== undefined)
      this.database.update(observedSpans).set({ to: this.clock.now() }).where(eq(observedSpans.id, id)).run();
    return id;
  }
}
