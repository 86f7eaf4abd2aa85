import type { Database } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { type Clock, SECOND } from '../clock.ts';
import { ModelCalls } from '../llm/calls.ts';
import { EMBEDDING_CHUNK_TOKENS, type Embedder } from '../llm/embedder.ts';
import { tooSlow, toProblem } from '../problem.ts';
import { cutToTokens } from '../text/search-budget.ts';
import { secretIn } from '../text/secrets.ts';
import { within } from '../waiting.ts';

const MAX_WAIT_MS = 2 * SECOND;
const RESTS_AFTER_FAILURE_MS = 30 * SECOND;

/** Sample texts for measuring how similar a model finds unrelated texts, which differs between models. */
const UNRELATED = [
  'The treaty was signed by both kingdoms after the siege.',
  'Basalt forms when lava cools quickly.',
  'The referee gave a penalty in the second half.',
  'A sonnet has fourteen lines.',
  'Import duties on steel rose by a tenth.',
];

function cosine(a: Float32Array, b: Float32Array): number {
  const dot = (x: Float32Array, y: Float32Array) => x.reduce((sum, value, index) => sum + value * (y[index] ?? 0), 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

const late = () => tooSlow('The embedding server');

export const bytesOf = (vector: Float32Array) => Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);

/** The query's side of a search by meaning. It loads sqlite-vec into the database on first use. */
export class VectorSearch {
  private extension?: Promise<void>;
  private failure?: { at: number; notice: string };
  private readonly queries = new LRUCache<string, Float32Array>({ max: 100 });
  private unrelated: Float32Array[] = [];
  private readonly calls = new ModelCalls(MAX_WAIT_MS, late);

  constructor(
    private readonly db: Database,
    private readonly embedder: Embedder,
    private readonly clock: Clock,
  ) {}

  /** Never throws: without the embedder, a search goes on by words, and `notice` says so. */
  async attempt<Found>(
    query: string,
    compare: (vector: Float32Array) => Promise<Found>,
    maxWaitMs = MAX_WAIT_MS,
  ): Promise<{ found?: Found; notice: string | null }> {
    const secret = secretIn(query);
    if (secret) return { notice: `Only words were searched, as the query holds ${secret}.` };
    if (this.failure && this.clock.now() - this.failure.at < RESTS_AFTER_FAILURE_MS)
      return { notice: this.failure.notice };
    try {
      const vector = await this.vectorOf(cutToTokens(query, EMBEDDING_CHUNK_TOKENS, ''), maxWaitMs);
      this.extension ??= import('sqlite-vec').then(({ load }) => load(this.db));
      await this.extension;
      return { found: vector && (await compare(vector)), notice: null };
    } catch (error) {
      return { notice: this.failed(error) };
    }
  }

  /** The similarity that this query has to a text on another subject. */
  unrelatedTo(vector: Float32Array): number {
    const similarities = this.unrelated.map((each) => cosine(vector, each)).sort((a, b) => a - b);
    return similarities[Math.floor(similarities.length / 2)] ?? 0;
  }

  /** Leaves the embedder alone for a while, and returns the notice. */
  failed(error: unknown): string {
    this.failure = { at: this.clock.now(), notice: `Only words were searched. ${toProblem(error).text}` };
    return this.failure.notice;
  }

  private async vectorOf(query: string, maxWaitMs: number): Promise<Float32Array | undefined> {
    const known = this.queries.get(query);
    if (known) return known;
    const embedded = this.calls.run(async (signal) => {
      const texts = this.unrelated.length > 0 ? [query] : [query, ...UNRELATED];
      const [vector, ...unrelated] = await this.embedder.embed(texts, signal);
      // Vectors of another size mean that the model behind the name has changed.
      if (unrelated.length > 0 || vector?.length !== this.unrelated[0]?.length) this.unrelated = unrelated;
      this.queries.set(query, vector);
      // A reply that comes too late for its search still shows that the model has loaded.
      this.failure = undefined;
      return vector;
    });
    return within(Math.min(maxWaitMs, MAX_WAIT_MS), late, () => embedded);
  }
}
