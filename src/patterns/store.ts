import { count, desc, eq } from 'drizzle-orm';
import type { Database } from '../platform/storage.ts';
import type { MiningResult, Pattern } from './model.ts';
import { miningRuns, patternRows } from './tables.ts';

export type MiningRun = Omit<typeof miningRuns.$inferSelect, 'id'>;

export class PatternStore {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  list(status?: Pattern['status'] | null, most = -1): Pattern[] {
    const wanted = status ? eq(patternRows.status, status) : undefined;
    return this.database
      .select()
      .from(patternRows)
      .where(wanted)
      .orderBy(desc(patternRows.foundAt), patternRows.pValue)
      .limit(most)
      .all();
  }

  count(status: Pattern['status']): number {
    return (
      this.database.select({ total: count() }).from(patternRows).where(eq(patternRows.status, status)).get()?.total ?? 0
    );
  }

  /** Returns how many were new. */
  add(patterns: Pattern[]): number {
    const insert = (pattern: Pattern) =>
      this.database.insert(patternRows).values(pattern).onConflictDoNothing().run().changes;
    return this.database.transaction(() => patterns.reduce((added, pattern) => added + insert(pattern), 0));
  }

  record({ patterns, ...figures }: MiningResult, at: number): MiningRun {
    const run = { at, ...figures };
    this.database.transaction(() => {
      for (const pattern of patterns) {
        if (pattern.id) this.database.update(patternRows).set(pattern).where(eq(patternRows.id, pattern.id)).run();
      }
      this.add(patterns.filter(({ id }) => !id));
      this.database.delete(miningRuns).run();
      this.database.insert(miningRuns).values(run).run();
    });
    return run;
  }

  lastRun(): MiningRun | undefined {
    return this.database.select().from(miningRuns).get();
  }
}
