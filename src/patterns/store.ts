import { count, desc, eq, gt } from 'drizzle-orm';
import type { Database } from '../platform/storage/storage.ts';
import type { Pattern } from './model.ts';
import { miningRuns, patternRows } from './tables.ts';

const PAGE_SIZE = 200;

export type MiningRun = Omit<typeof miningRuns.$inferSelect, 'id'>;

export class PatternStore {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  list(status: Pattern['status'] | null | undefined, most: number): Pattern[] {
    const wanted = status ? eq(patternRows.status, status) : undefined;
    return this.database
      .select()
      .from(patternRows)
      .where(wanted)
      .orderBy(desc(patternRows.foundAt), patternRows.pValue)
      .limit(most)
      .all();
  }

  /** The next page of all patterns, by id. */
  after(id: number): Pattern[] {
    return this.database
      .select()
      .from(patternRows)
      .where(gt(patternRows.id, id))
      .orderBy(patternRows.id)
      .limit(PAGE_SIZE)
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

  /** Updates those that have an id, and adds the rest. */
  keep(patterns: Pattern[]): void {
    this.database.transaction(() => {
      for (const pattern of patterns) {
        if (pattern.id) this.database.update(patternRows).set(pattern).where(eq(patternRows.id, pattern.id)).run();
      }
      this.add(patterns.filter(({ id }) => !id));
    });
  }

  record(run: MiningRun): MiningRun {
    this.database.transaction(() => {
      this.database.delete(miningRuns).run();
      this.database.insert(miningRuns).values(run).run();
    });
    return run;
  }

  lastRun(): MiningRun | undefined {
    return this.database.select().from(miningRuns).get();
  }
}
