import Sqlite from 'better-sqlite3';

/** The rows of one query, for a worker, which cannot share the main thread's connection. */
export function* readFrom<Row>(path: string, query: string, ...parameters: unknown[]): Generator<Row> {
  const database = new Sqlite(path, { readonly: true });
  try {
    // Each page is read once, and what a thread allocates stays resident after it ends.
    database.pragma('cache_size = -500');
    yield* database.prepare<unknown[], Row>(query).iterate(...parameters);
  } finally {
    database.close();
  }
}
