import type { Database, Statement } from 'better-sqlite3';

/** A connection for raw SQL, which prepares each statement once. */
export class Statements {
  private readonly prepared = new Map<string, Statement>();

  constructor(readonly db: Database) {}

  sql<Row = unknown>(source: string): Statement<unknown[], Row> {
    let statement = this.prepared.get(source);
    if (!statement) {
      statement = this.db.prepare(source);
      this.prepared.set(source, statement);
    }
    return statement as Statement<unknown[], Row>;
  }
}
