import { and, eq, gte, lt, min } from 'drizzle-orm';
import { type Clock, MINUTE } from '../platform/clock.ts';
import type { Database } from '../platform/storage/storage.ts';
import type { Period } from './model.ts';
import { observedSpans } from './tables.ts';

/** A gap this short loses nothing for a source that is polled, or that reports missed changes afterwards. */
const HARMLESS_GAP_MS = MINUTE;

interface OpenSpan {
  id: number;
  /** If the source is not seen again by this time, the span ends when it was last seen. */
  trustedUntil: number;
}

/** When each source was being observed. "Nothing happened" is only true of those times. */
export class Coverage {
  private readonly open = new Map<string, OpenSpan>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    /** Whether even a brief gap can lose a change, such as a door that opened and closed. */
    private readonly isFleeting: (source: string) => boolean,
  ) {}

  /** The source was seen just now, and should be again within `trustMs`. */
  seen(source: string, trustMs: number): void {
    const now = this.clock.now();
    const id =
      this.extend(source) ??
      this.database.insert(observedSpans).values({ source, from: now, to: now }).returning().get().id;
    this.open.set(source, { id, trustedUntil: now + trustMs });
  }

  /** With `untilNow`, the source counts as observed up to this moment, not just up to its last snapshot. */
  lost(source: string, untilNow: boolean): void {
    if (untilNow) this.extend(source);
    this.open.delete(source);
  }

  everSeen(source: string): boolean {
    return this.firstSeen(source) !== undefined;
  }

  firstSeen(source: string): number | undefined {
    const [first] = this.database
      .select({ at: min(observedSpans.from) })
      .from(observedSpans)
      .where(eq(observedSpans.source, source))
      .all();
    return first?.at ?? undefined;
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
    const isFleeting = this.isFleeting(source);
    let reached = period.from;
    for (const { id, from, to } of spans) {
      const gap = { from: reached, to: Math.min(from, end) };
      const isBreak = isFleeting && reached > period.from && reached === from && from <= end;
      if (isBreak || gap.to - gap.from >= (isFleeting ? 1 : HARMLESS_GAP_MS)) gaps.push(gap);
      reached = Math.max(reached, id === current?.id ? now : to);
    }
    // A gap that is still open counts however short it is, since no snapshot has covered it yet.
    const last = reached < end || (!current && period.to > now) ? [{ from: Math.min(reached, end), to: end }] : [];
    return [...gaps, ...last];
  }

  /** Deletes the record of observation before this time. */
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
