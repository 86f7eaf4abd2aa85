import * as z from 'zod';
import type { Backend } from '../network/backend.ts';
import type { HttpClient } from '../network/http.ts';
import { orNull } from '../network/schemas.ts';
import type { ProblemCode } from '../problem.ts';
import { parsedJson } from '../text/parsing.ts';
import {
  ModelFailure,
  type ModelOutcome,
  type ModelServerOptions,
  modelServer,
  probeModel,
  problemWith,
} from './server.ts';

const MAX_TOKENS = 400;
/**
 * Errors that a server can give to every call while it still lists its models: a wrong key, or a model that cannot load
 * or chat.
 */
const REFUSALS = new Set<ProblemCode>(['UNAUTHORIZED', 'MISCONFIGURED', 'BACKEND_ERROR']);

const message = z.object({ content: orNull(z.string()) });
const ollamaSchema = z.object({ message, done_reason: z.string().optional() });
const openAiSchema = z.object({ choices: z.array(z.object({ message, finish_reason: z.string().nullish() })) });

interface Completion {
  content: string | null;
  ranOut: boolean;
}

const unusable = (outcome: ModelOutcome) =>
  new ModelFailure(outcome, {
    code: 'BAD_REPLY',
    message: `The model's reply was ${outcome}.`,
    fix: 'Try another LLM_MODEL.',
  });

/** Some models think aloud inside their answer, and leave the block open when they are cut short. */
function withoutThinking(content: string): string {
  const end = content.lastIndexOf('</think>');
  const answer = end < 0 ? content : content.slice(end + '</think>'.length);
  return answer.includes('<think>') ? '' : answer.trim().replace(/^```(?:json)?|```$/g, '');
}

/** OpenAI enforces a schema only if each object is closed and needs all its fields, and refuses to try with any other. */
function shapeOf(schema: z.ZodType): { shape: object; strict: boolean } {
  let strict = true;
  const { $schema, ...shape } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema: part }) {
      if (part.type !== 'object') return;
      part.additionalProperties ??= false;
      const isWhole = Object.keys(part.properties ?? {}).every((field) => part.required?.includes(field));
      strict &&= isWhole && part.additionalProperties === false;
    },
  });
  return { shape, strict };
}

/** Asks a model for JSON of a given shape, with its thinking off. */
export class ChatModel {
  private readonly server: Backend;
  /** Each server ignores the other's switch for thinking, but a strict one refuses both. */
  private takesThinkingSwitches = true;
  private wasRefused = false;

  constructor(
    http: HttpClient,
    readonly options: ModelServerOptions & { keepAlive: string },
  ) {
    this.server = modelServer(http, options);
  }

  /** Throws a ModelFailure unless the reply fits the schema. */
  async json<T>(prompt: string, schema: z.ZodType<T>, signal?: AbortSignal): Promise<T> {
    const { content, ranOut } = await this.complete(prompt, schema, signal);
    const text = withoutThinking(content ?? '');
    const answer = schema.safeParse(parsedJson(text));
    if (answer.success) return answer.data;
    throw unusable(ranOut ? 'truncated' : text ? 'malformed' : 'empty');
  }

  /** After a refusal, only a successful call shows that the server is healthy. */
  async probe(signal: AbortSignal): Promise<void> {
    await probeModel(this.server, this.options, signal);
    if (this.wasRefused) await this.complete('Are you ready?', z.object({ ready: z.boolean() }), signal);
  }

  private async complete(prompt: string, schema: z.ZodType, signal?: AbortSignal): Promise<Completion> {
    const { shape, strict } = shapeOf(schema);
    const messages = [
      { role: 'user', content: `${prompt}\n\nReply with JSON alone, in this shape: ${JSON.stringify(shape)}` },
    ];
    try {
      const completion = await (this.options.api === 'ollama'
        ? this.askOllama(messages, shape, signal)
        : this.askOpenAi(messages, { name: 'reply', strict, schema: shape }, signal));
      this.wasRefused = false;
      return completion;
    } catch (error) {
      const failure = ModelFailure.from(error);
      this.wasRefused = REFUSALS.has(failure.code);
      throw failure;
    }
  }

  private async askOllama(messages: unknown[], format: unknown, signal?: AbortSignal): Promise<Completion> {
    const { model, keepAlive } = this.options;
    // Ollama refuses a bare number of seconds that is sent as text.
    const keep_alive = /^-?\d+$/.test(keepAlive) ? Number(keepAlive) : keepAlive;
    const json = {
      model,
      messages,
      format,
      keep_alive,
      stream: false,
      think: false,
      options: { temperature: 0, num_predict: MAX_TOKENS },
    };
    const reply = await this.server.json('/api/chat', ollamaSchema, { json, signal });
    return { content: reply.message.content, ranOut: reply.done_reason === 'length' };
  }

  private async askOpenAi(messages: unknown[], json_schema: unknown, signal?: AbortSignal): Promise<Completion> {
    const plain = {
      model: this.options.model,
      messages,
      temperature: 0,
      max_tokens: MAX_TOKENS,
      response_format: { type: 'json_schema', json_schema },
    };
    const send = (json: unknown) => this.server.send('/v1/chat/completions', { json, signal, allow: [400] });
    const switches = { reasoning_effort: 'none', chat_template_kwargs: { enable_thinking: false } };
    let reply = await send(this.takesThinkingSwitches ? { ...plain, ...switches } : plain);
    if (reply.status === 400 && this.takesThinkingSwitches) {
      reply = await send(plain);
      this.takesThinkingSwitches = reply.status === 400;
    }
    if (reply.status === 400) throw problemWith(this.options, reply);
    const [choice] = this.server.parse(reply, openAiSchema).choices;
    return { content: choice?.message.content ?? null, ranOut: choice?.finish_reason === 'length' };
  }
}
