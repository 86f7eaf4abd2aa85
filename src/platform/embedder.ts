import { z } from 'zod';
import type { Backend } from './backend.ts';
import { setting } from './config/setting.ts';
import type { HttpClient } from './http.ts';
import { ModelFailure, type ModelServerOptions, modelServer, probeModel } from './llm/server.ts';
import { defineModule } from './module.ts';

/** Short enough for llama-server's default batch, beyond which it fails where Ollama cuts silently. */
export const EMBEDDING_CHUNK_TOKENS = 300;

const vector = z.array(z.number());
const ollamaSchema = z.object({ embeddings: z.array(vector) }).transform(({ embeddings }) => embeddings);
const openAiSchema = z
  .object({ data: z.array(z.object({ index: z.number(), embedding: vector })) })
  .transform(({ data }) => data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding));

function faultOf(vectors: number[][], expected: number) {
  if (vectors.length === 0 || vectors.some((each) => each.every((value) => value === 0))) return 'empty';
  if (vectors.length < expected) return 'truncated';
  return vectors.length > expected || vectors.some(({ length }) => length !== vectors[0]?.length)
    ? 'malformed'
    : undefined;
}

export class Embedder {
  readonly model: string;
  private readonly server: Backend;

  constructor(
    http: HttpClient,
    private readonly options: ModelServerOptions,
  ) {
    this.model = options.model;
    this.server = modelServer(http, options);
  }

  /** One vector for each text, none of which may be empty. Throws a ModelFailure. */
  async embed(input: string[], signal: AbortSignal): Promise<Float32Array[]> {
    const call = { json: { model: this.model, input }, signal };
    const asked =
      this.options.api === 'ollama'
        ? this.server.json('/api/embed', ollamaSchema, call)
        : this.server.json('/v1/embeddings', openAiSchema, call);
    const vectors = await asked.catch((error) => {
      throw ModelFailure.from(error);
    });
    const fault = faultOf(vectors, input.length);
    if (!fault) return vectors.map((each) => Float32Array.from(each));
    const fix = 'Check that EMBEDDING_MODEL is an embedding model.';
    throw new ModelFailure(fault, { code: 'BAD_REPLY', message: `The embedder's reply was ${fault}.`, fix });
  }

  /** Names the space that a vector lives in. Store it beside the vector: those of two spaces cannot be compared. */
  spaceOf({ length }: Float32Array): string {
    return `${this.model}/${length}`;
  }

  probe(signal: AbortSignal): Promise<void> {
    return probeModel(this.server, this.options, signal);
  }
}

/** Spread into the settings of a registered module, which is what makes them read. */
export const embedderSettings = {
  EMBEDDING_URL: setting.url('An Ollama or OpenAI-compatible server that adds search by meaning to search by words.'),
  EMBEDDING_MODEL: setting.text('The embedding model. Changing it embeds everything again.', 'nomic-embed-text'),
  EMBEDDING_API_TYPE: setting.choice(
    "The embedding server's protocol: ollama or openai.",
    ['ollama', 'openai'],
    'ollama',
  ),
  EMBEDDING_API_KEY: setting.secret("The embedding server's key, if it needs one."),
};

export const embedder = defineModule({
  name: 'embedder',
  settings: embedderSettings,
  start({ settings, http }): Embedder | undefined {
    const { EMBEDDING_URL: url, EMBEDDING_API_TYPE: api, EMBEDDING_MODEL: model, EMBEDDING_API_KEY: key } = settings;
    const names = { label: 'The embedding server', urlSetting: 'EMBEDDING_URL', credentials: 'EMBEDDING_API_KEY' };
    return url ? new Embedder(http, { ...names, modelSetting: 'EMBEDDING_MODEL', url, api, model, key }) : undefined;
  },
});
