import { setTimeout as delay } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import type { Json } from '../formats/openapi/json.ts';
import { refusal } from '../platform/problem.ts';
import { Statements } from '../platform/storage/statements.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Callable, CatalogSource, Detail } from './model.ts';
import type { Resolve } from './schemas.ts';
import type { Pack } from './search/pack.ts';

const SOURCES = `select name, kind, location, title, version, hash, callable_count as callableCount, indexed_at as indexedAt,
  checked_at as checkedAt, error, warnings from sources order by name`;

/** The main thread's view of the catalog. Workers and commands write the index, and it notices when they have. */
export class Store extends Statements {
  private readonly packs = new Map<string, { hash: string; pack: Pack }>();
  private listed: CatalogSource[] = [];
  private dataVersion?: number;

  /** Retries asynchronously while a worker holds the write lock, since SQLite's own wait would block the event loop. */
  async write<Result>(change: () => Result): Promise<Result> {
    for (let tries = 0; ; tries++) {
      this.db.pragma('busy_timeout = 0');
      try {
        return this.db.transaction(change).immediate();
      } catch (error) {
        if (!String((error as Json).code).startsWith('SQLITE_BUSY') || tries > 1000) throw error;
      } finally {
        this.db.pragma('busy_timeout = 5000');
      }
      await delay(25);
    }
  }

  get sources(): CatalogSource[] {
    const version = this.sql<number>('pragma data_version').pluck().get();
    if (version === this.dataVersion) return this.listed;
    this.dataVersion = version;
    this.listed = this.sql<Json>(SOURCES)
      .all()
      .map((row) => ({ ...row, warnings: JSON.parse(row.warnings) }) as CatalogSource);
    for (const name of this.packs.keys())
      if (!this.listed.some((source) => source.name === name)) this.packs.delete(name);
    return this.listed;
  }

  source(name: string): CatalogSource | undefined {
    return this.sources.find((source) => source.name === name.trim().toLowerCase());
  }

  existing(name: string): CatalogSource {
    const source = this.source(name);
    if (source) return source;
    const names = listOf(
      this.sources.map((each) => each.name),
      12,
    );
    throw refusal(
      `The catalog has no source named "${name.slice(0, 64)}".`,
      names ? `It has ${names}.` : 'Add it first.',
    );
  }

  pack({ name, hash }: CatalogSource): Pack | undefined {
    if (this.packs.get(name)?.hash !== hash) {
      const bytes = this.sql<Buffer>('select pack from packs where source = ?').pluck().get(name);
      if (bytes) this.packs.set(name, { hash, pack: deserialize(bytes) });
    }
    return this.packs.get(name)?.pack;
  }

  callable(id: string): Callable | undefined {
    const row = this.sql<Json>('select source, outline from callables where id = ?').get(id);
    return row && { id, source: row.source, ...JSON.parse(row.outline) };
  }

  detail(id: string): Detail {
    return JSON.parse(
      this.sql<string>('select detail from callables where id = ?').pluck().get(id) ?? '{"description":""}',
    );
  }

  resolver(source: string): Resolve {
    const read = new Map<string, Json>();
    const select = this.sql<string>('select schema from definitions where source = ? and ref = ?').pluck();
    return (ref) => {
      if (!read.has(ref)) read.set(ref, JSON.parse(select.get(source, ref) ?? '{}'));
      return read.get(ref);
    };
  }
}
