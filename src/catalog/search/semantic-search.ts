import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Json } from '../../formats/openapi/json.ts';
import type { Embedder } from '../../platform/llm/embedder.ts';
import type { Platform } from '../../platform/module.ts';
import { Mutex } from '../../platform/mutex.ts';
import { bytesOf, VectorSearch } from '../../platform/storage/vector-search.ts';
import type { Scored } from '../../platform/text/search-fusion.ts';
import type { Outline } from '../model.ts';
import type { Store } from '../store.ts';

const BATCH = 32;
const ROWS_A_TURN = 1500;

const MISSING = `select id, outline from callables c where id > ?
  and not exists (select 1 from vectors v where v.id = c.id and instr(space || '/', ?) = 1) order by id limit ${BATCH}`;
const NEAREST = `select id as key, 1 - vec_distance_cosine(vector, ?) as score from vectors
  where rowid >= ? and rowid < ? and space = ? and (? is null or instr(id, ?) = 1) order by score desc limit 50`;

/** Search by meaning. Callables are embedded in the background, and are found by their words meanwhile. */
export class SemanticSearch {
  private readonly stopping = new AbortController();
  private readonly lock = new Mutex();
  private space?: string;
  private caughtUpWith?: unknown;
  private readonly search: VectorSearch;

  constructor(
    private readonly store: Store,
    private readonly embedder: Embedder,
    private readonly platform: Pick<Platform, 'clock' | 'serving'>,
  ) {
    this.search = new VectorSearch(store.db, embedder, platform.clock);
  }

  catchUp(): void {
    if (!this.platform.serving || this.caughtUpWith === this.store.sources) return;
    this.caughtUpWith = this.store.sources;
    void this.lock.run(() =>
      this.embedMissing().catch((error) => {
        this.caughtUpWith = undefined;
        this.search.failed(error);
      }),
    );
  }

  nearest(query: string, source: string | undefined) {
    return this.search.attempt(query, (vector) => this.compare(vector, source ? `${source}:` : null));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.lock.drained();
  }

  private async compare(vector: Float32Array, prefix: string | null): Promise<Array<Scored<string>>> {
    const space = this.embedder.spaceOf(vector);
    if (this.space !== space) this.caughtUpWith = undefined;
    this.space = space;
    this.catchUp();
    const last = this.store.sql<number>('select max(rowid) from vectors').pluck().get() ?? 0;
    const slice = this.store.sql<Scored<string>>(NEAREST);
    const nearest: Array<Scored<string>> = [];
    for (let from = 0; from <= last; from += ROWS_A_TURN) {
      nearest.push(...slice.all(bytesOf(vector), from, from + ROWS_A_TURN, space, prefix, prefix));
      await nextTurn();
    }
    return nearest.sort((a, b) => b.score - a.score).slice(0, 50);
  }

  private async embedMissing(): Promise<void> {
    const { store, embedder } = this;
    const put = store.sql('insert or replace into vectors select id, ?, ? from callables where id = ? and outline = ?');
    for (let after = ''; !this.stopping.signal.aborted; ) {
      const rows = store.sql<Json>(MISSING).all(after, `${this.space ?? embedder.model}/`);
      if (rows.length === 0) return;
      const texts = rows
        .map((row): Outline => JSON.parse(row.outline))
        .map(({ name, signature, summary }) => `${name} ${signature} ${summary}`);
      const vectors = await embedder.embed(texts, this.stopping.signal);
      await store.write(() =>
        vectors.map((vector, at) =>
          put.run(embedder.spaceOf(vector), bytesOf(vector), rows[at]?.id, rows[at]?.outline),
        ),
      );
      after = rows.at(-1)?.id;
    }
  }
}
