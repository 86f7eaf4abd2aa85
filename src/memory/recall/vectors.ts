import { setImmediate as nextTurn } from 'node:timers/promises';
import { EMBEDDING_CHUNK_TOKENS, type Embedder } from '../../platform/llm/embedder.ts';
import { bytesOf, VectorSearch } from '../../platform/storage/vector-search.ts';
import { cutToTokens } from '../../platform/text/search-budget.ts';
import type { Memory } from '../model.ts';
import type { Store } from '../store/store.ts';

const MEMORIES_A_TURN = 2000;
const CHUNKS_A_CALL = 32;

/** How close each embedded memory is to a query. */
export interface Nearness {
  similarities: Map<number, number>;
  /** The similarity that an unrelated text would get. */
  unrelated: number;
  /** Why only words were searched. */
  notice: string | null;
}

function chunksOf({ title, name, text }: Memory): string[] {
  const chunks: string[] = [];
  for (let rest = [title ?? name, text].join('\n').trim(); rest !== ''; ) {
    const chunk =
      cutToTokens(rest.slice(0, EMBEDDING_CHUNK_TOKENS * 5), EMBEDDING_CHUNK_TOKENS, '') || rest.slice(0, 1);
    chunks.push(chunk);
    rest = rest.slice(chunk.length).trimStart();
  }
  return chunks;
}

/** Search by meaning. It exists only while an embedder is set. */
export class Vectors {
  /** The space of the latest vector, and the one that the store was last checked against. */
  private space?: string;
  private checked?: string;
  private readonly search: VectorSearch;

  constructor(
    private readonly store: Store,
    readonly embedder: Embedder,
  ) {
    this.search = new VectorSearch(store.db, embedder, store.clock);
    store.replaced.add(() => {
      this.checked = undefined;
    });
  }

  /**
   * Embeds these memories, and returns a function that stores each one's vectors. Call it only if the memory is
   * unchanged.
   */
  async embed(memories: Memory[], signal: AbortSignal): Promise<(memory: Memory) => void> {
    const chunks = memories.flatMap((memory) => chunksOf(memory).map((text) => ({ seq: memory.seq, text })));
    const vectors: Float32Array[] = [];
    while (vectors.length < chunks.length) {
      const texts = chunks.slice(vectors.length, vectors.length + CHUNKS_A_CALL).map(({ text }) => text);
      vectors.push(...(await this.embedder.embed(texts, signal)));
    }
    if (vectors[0]) this.space = this.embedder.spaceOf(vectors[0]);
    return ({ seq }) => {
      this.store.sql('delete from vectors where seq = ?').run(seq);
      for (const vector of vectors.filter((_, index) => chunks[index]?.seq === seq)) {
        this.store.sql('insert into vectors values (?, ?, ?)').run(seq, this.embedder.spaceOf(vector), bytesOf(vector));
      }
    };
  }

  /** Queues every memory that has no vector of the present model. It looks once, and again when the vectors change size. */
  async queueMissing(): Promise<void> {
    const prefix = `${this.space ?? this.embedder.model}/`;
    if (this.checked === prefix) return;
    this.checked = prefix;
    const last = this.store.sql<number>('select max(seq) from memories').pluck().get() ?? 0;
    const enqueue = `insert or ignore into tasks select 'EMBED', seq, @now, @now, 0 from memories m
      where seq >= @from and seq < @from + ${MEMORIES_A_TURN} and state != 'ERASED' and not withheld
      and not exists (select 1 from vectors where seq = m.seq and instr(model || '/', @prefix) = 1)`;
    for (let from = 0; from <= last; from += MEMORIES_A_TURN) {
      await this.store.atomically(() => this.store.sql(enqueue).run({ now: this.store.clock.now(), from, prefix }));
      await nextTurn();
    }
  }

  async nearness(query: string, maxWaitMs?: number): Promise<Nearness> {
    const { found, notice } = await this.search.attempt(
      query,
      async (vector) => ({ similarities: await this.compare(vector), unrelated: this.search.unrelatedTo(vector) }),
      maxWaitMs,
    );
    return { similarities: new Map(), unrelated: 0, ...found, notice };
  }

  /** Compares with every vector of the same space, in slices. A long text counts by its closest chunk. */
  private async compare(vector: Float32Array): Promise<Map<number, number>> {
    this.space = this.embedder.spaceOf(vector);
    const last = this.store.sql<number>('select max(seq) from vectors').pluck().get() ?? 0;
    // Always on the connection that has the extension.
    const slice = this.store.db
      .prepare<unknown[], [number, number]>(
        `select seq, 1 - min(vec_distance_cosine(vector, ?)) from vectors where seq >= ? and seq < ? and model = ? group by seq`,
      )
      .raw();
    const similarities = new Map<number, number>();
    for (let from = 0; from <= last; from += MEMORIES_A_TURN) {
      if (from > 0) await nextTurn();
      for (const [seq, similarity] of slice.all(
        bytesOf(vector),
        from,
        from + MEMORIES_A_TURN,
        this.embedder.spaceOf(vector),
      )) {
        if (similarity > 0) similarities.set(seq, similarity);
      }
    }
    return similarities;
  }
}
