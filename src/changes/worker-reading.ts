import Sqlite from 'better-sqlite3';

/** The rows of one query, for a worker, which cannot share the main thread's connection. */
export function* readFrom<Row>(path: string, query: string, ...parameters: unknown[]): Generator<Row> {
  const database = new Sqlite(path, { readonly: true });
  try {
    // A small cache is enough: each page is read once, and a thread's memory stays resident after it ends.
    database.pragma('cache_size = -500');
    yield* database.prepare<unknown[], Row>(query).iterate(...parameters);
  } finally {
    database.close();
  }
}
