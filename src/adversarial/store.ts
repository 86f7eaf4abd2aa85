import { and, count, desc, eq, isNotNull, isNull, notInArray } from 'drizzle-orm';
import type { Database } from '../platform/storage/storage.ts';
import type { Outcome } from './checks.ts';
import type { Trial } from './recipes.ts';
import { combinations } from './tables.ts';

const EXCERPT_CHARS = 500;
const LATENCY_SAMPLES = 50;
const KEPT_COMBINATIONS = 2000;

export type SelfTestFinding = typeof combinations.$inferSelect;

export interface Verdict {
  trial: Pick<Trial, 'fingerprint' | 'recipe' | 'text'>;
  outcome: Outcome;
  reason?: string;
}

const flagged = (includeDismissed: boolean) =>
  and(isNotNull(combinations.firstReason), includeDismissed ? undefined : eq(combinations.dismissed, false));

export class FindingStore {
  constructor(private readonly database: Database) {}

  /** Latest run first. */
  findings(includeDismissed: boolean, most: number): SelfTestFinding[] {
    return this.database
      .select()
      .from(combinations)
      .where(flagged(includeDismissed))
      .orderBy(desc(combinations.lastAskedAt))
      .limit(most)
      .all();
  }

  count(which: 'tried' | 'open'): number {
    return (
      this.database
        .select({ total: count() })
        .from(combinations)
        .where(which === 'open' ? flagged(false) : undefined)
        .get()?.total ?? 0
    );
  }

  /** What the next batch needs to know of earlier ones. */
  experience(): { tried: string[]; samples: Record<string, number[]> } {
    const { fingerprint, recipe, latencyMs, lastAskedAt } = combinations;
    const rows = this.database
      .select({ fingerprint, recipe, latencyMs })
      .from(combinations)
      .orderBy(desc(lastAskedAt))
      .all();
    const samples: Record<string, number[]> = {};
    for (const row of rows) {
      const recent = samples[row.recipe] ?? [];
      if (row.latencyMs !== null && recent.length < LATENCY_SAMPLES) samples[row.recipe] = [...recent, row.latencyMs];
    }
    return { tried: rows.map((row) => row.fingerprint), samples };
  }

  /** A clean run does not erase a flag, and a new flag reopens a dismissed one. */
  record({ trial: { fingerprint, recipe, text }, outcome, reason }: Verdict, at: number): void {
    const before = this.database.select().from(combinations).where(eq(combinations.fingerprint, fingerprint)).get();
    const row: SelfTestFinding = {
      fingerprint,
      recipe,
      question: text,
      timesAsked: (before?.timesAsked ?? 0) + 1,
      firstAskedAt: before?.firstAskedAt ?? at,
      lastAskedAt: at,
      sourceUsed: outcome.sourceUsed,
      latencyMs: outcome.latencyMs,
      reason: reason ?? null,
      firstReason: before?.firstReason ?? reason ?? null,
      firstFlaggedAt: before?.firstFlaggedAt ?? (reason ? at : null),
      excerpt: reason ? outcome.text.slice(0, EXCERPT_CHARS).toWellFormed() : (before?.excerpt ?? null),
      dismissed: !reason && (before?.dismissed ?? false),
    };
    this.database
      .insert(combinations)
      .values(row)
      .onConflictDoUpdate({ target: combinations.fingerprint, set: row })
      .run();
    for (const kind of [isNull, isNotNull]) this.keepLatest(kind);
  }

  /** Returns how many were new. */
  add(rows: SelfTestFinding[]): number {
    const insert = (row: SelfTestFinding) =>
      this.database.insert(combinations).values(row).onConflictDoNothing().run().changes;
    return this.database.transaction(() => rows.reduce((added, row) => added + insert(row), 0));
  }

  setDismissed(fingerprint: string, dismissed: boolean): SelfTestFinding | undefined {
    return this.database
      .update(combinations)
      .set({ dismissed })
      .where(eq(combinations.fingerprint, fingerprint))
      .returning()
      .get();
  }

  /** Clean runs and findings have separate limits, so that clean runs never push out findings. */
  private keepLatest(kind: typeof isNull): void {
    const { fingerprint, firstReason, lastAskedAt } = combinations;
    const latest = this.database
      .select({ fingerprint })
      .from(combinations)
      .where(kind(firstReason))
      .orderBy(desc(lastAskedAt))
      .limit(KEPT_COMBINATIONS);
    this.database
      .delete(combinations)
      .where(and(kind(firstReason), notInArray(fingerprint, latest)))
      .run();
  }
}
