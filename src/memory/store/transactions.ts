import Sqlite from 'better-sqlite3';
import { Mutex } from '../../platform/mutex.ts';
import { pacer } from '../../platform/pacing.ts';
import { Statements } from '../../platform/storage/statements.ts';

/**
 * Serialises writes, so that a long one can pause or go to a worker while the server keeps serving. During a pause,
 * reads use a second connection, which sees only committed data.
 */
export class Transactions extends Statements {
  private readonly lock = new Mutex();
  private paused = false;
  private committedView?: Statements;

  override sql<Row = unknown>(source: string) {
    if (!this.paused) return super.sql<Row>(source);
    this.committedView ??= new Statements(new Sqlite(this.db.name, { readonly: true }));
    return this.committedView.sql<Row>(source);
  }

  /** Runs work after the writes before it, and holds later ones until it ends. */
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.lock.run(work);
  }

  /** Makes a change for each item, all or none. A dry run makes them, and rolls them back. */
  inSlices<Item, Result>(
    items: Item[],
    change: (item: Item, index: number) => Result,
    dryRun = false,
  ): Promise<Result[]> {
    return this.inTurn(async () => {
      const [results, pace] = [[] as Result[], pacer()];
      let committed = false;
      this.db.exec('begin immediate');
      try {
        for (const [index, item] of items.entries()) {
          results.push(change(item, index));
          this.paused = true;
          await pace();
          this.paused = false;
        }
        if (!dryRun) this.db.exec('commit');
        committed = !dryRun;
        return results;
      } finally {
        if (this.db.inTransaction) this.db.exec('rollback');
        this.committedView?.db.close();
        this.committedView = undefined;
        this.ended(committed);
      }
    });
  }

  async atomically<Result>(change: () => Result): Promise<Result> {
    return (await this.inSlices([null], change))[0] as Result;
  }

  protected ended(_committed: boolean): void {}
}
