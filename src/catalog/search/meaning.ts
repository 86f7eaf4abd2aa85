import { setImmediate as nextTurn } from 'node:timers/promises';
import { SECOND } from '../../platform/clock.ts';
import type { Embedder } from '../../platform/embedder.ts';
import type { Platform } from '../../platform/module.ts';
import { toProblem } from '../../platform/problem.ts';
import type { Scored } from '../../platform/text/search-fusion.ts';
import type { Json, Outline } from '../model.ts';
import type { Store } from '../store.ts';

const BATCH = 32;
const ROWS_A_TURN = 1500;
const QUERY_PATIENCE_MS = 2 * SECOND;
const RESTS_AFTER_FAILURE_MS = 30 * SECOND;

const MISSING = `select id, outline from callables c where id > ?
  and not exists (select 1 from vectors v where v.id = c.id and instr(space || '/', ?) = 1) order by id limit ${BATCH}`;
const NEAREST = `select id as key, 1 - vec_distance_cosine(vector, ?) as score from vectors
  where rowid >= ? and rowid < ? and space = ? and (? is null or instr(id, ?) = 1) order by score desc limit 50`;

const bytesOf = (vector: Float32Array) => Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);

/** Search by meaning. Callables are embedded in the background, and are found by their words meanwhile. */
export class Meaning {
  private readonly stopping = new AbortController();
  private work: Promise<void> = Promise.resolve();
  private extension?: Promise<void>;
  private space?: string;
  private caughtUpWith?: unknown;
  private failure?: { at: number; notice: string };

  constructor(
    private readonly store: Store,
    private readonly embedder: Embedder,
    private readonly platform: Pick<Platform, 'clock' | 'serving'>,
  ) {}

  catchUp(): void {
    if (!this.platform.serving || this.caughtUpWith === this.store.sources) return;
    this.caughtUpWith = this.store.sources;
    this.work = this.work.then(() => this.embedMissing()).catch((error) => void this.failed(error));
  }

  /** Never throws: without the embedder, a search goes on by words and says so. */
  async nearest(
    query: string,
    source: string | undefined,
  ): Promise<{ nearest: Array<Scored<string>>; notice: string | null }> {
    if (this.failure && this.platform.clock.now() - this.failure.at < RESTS_AFTER_FAILURE_MS)
      return { nearest: [], notice: this.failure.notice };
    try {
      const [vector = new Float32Array()] = await this.embedder.embed(
        [query.slice(0, 1000)],
        AbortSignal.timeout(QUERY_PATIENCE_MS),
      );
      if (this.space !== this.embedder.spaceOf(vector)) this.caughtUpWith = undefined;
      this.space = this.embedder.spaceOf(vector);
      this.catchUp();
      this.extension ??= import('sqlite-vec').then(({ load }) => load(this.store.db));
      await this.extension;
      const prefix = source ? `${source}:` : null;
      const last = this.store.sql<number>('select max(rowid) from vectors').pluck().get() ?? 0;
      const nearest: Array<Scored<string>> = [];
      for (let from = 0; from <= last; from += ROWS_A_TURN) {
        nearest.push(
          ...this.store
            .sql<Scored<string>>(NEAREST)
            .all(bytesOf(vector), from, from + ROWS_A_TURN, this.space, prefix, prefix),
        );
        await nextTurn();
      }
      return { nearest: nearest.sort((a, b) => b.score - a.score).slice(0, 50), notice: null };
    } catch (error) {
      return { nearest: [], notice: this.failed(error) };
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.work;
  }

  private failed(error: unknown): string {
    this.caughtUpWith = undefined;
    this.failure = { at: this.platform.clock.now(), notice: `Only words were searched. ${toProblem(error).text}` };
    return this.failure.notice;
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
