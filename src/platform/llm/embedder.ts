import * as z from 'zod';
import { setting } from '../config/setting.ts';
import { defineModule } from '../module.ts';
import type { Backend } from '../network/backend.ts';
import type { HttpClient } from '../network/http.ts';
import { ModelFailure, type ModelServerOptions, modelServer, probeModel, problemWith } from './server.ts';

/** Prose of this length fits llama-server's default batch. */
export const EMBEDDING_CHUNK_TOKENS = 300;

const TOO_LONG = /too large to process|context (?:size|length)/;
const SHORTEST_CUT = 100;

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
  async embed(input: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const vectors = await this.ask(input, signal).catch((error) => {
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

  /** Logs and addresses take far more tokens than prose. Ollama cuts what is too long, but llama-server refuses the whole call. */
  private async ask(texts: string[], signal?: AbortSignal): Promise<number[][]> {
    const [path, schema] =
      this.options.api === 'ollama' ? ['/api/embed', ollamaSchema] : ['/v1/embeddings', openAiSchema];
    const json = { model: this.model, input: texts.map((text) => text.toWellFormed()) };
    const reply = await this.server.send(path, { json, signal, allow: [400, 500] });
    if (reply.status < 400) return this.server.parse(reply, schema);
    const longest = Math.max(...texts.map(({ length }) => length));
    if (longest < SHORTEST_CUT || !TOO_LONG.test(reply.body.toString())) throw problemWith(this.options, reply);
    if (texts.length === 1)
      return this.ask(
        texts.map((text) => text.slice(0, longest / 2)),
        signal,
      );
    const vectors: number[][] = [];
    for (const text of texts) vectors.push(...(await this.ask([text], signal)));
    return vectors;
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
    const choices = { modelSetting: 'EMBEDDING_MODEL', apiSetting: 'EMBEDDING_API_TYPE' };
    return url ? new Embedder(http, { ...names, ...choices, url, api, model, key }) : undefined;
  },
});
