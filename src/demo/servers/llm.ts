import { createHash } from 'node:crypto';
import { keyStems } from '../../platform/text/words.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';

/** Words hashed into a unit vector: it exercises the protocol, and knows nothing of meaning. */
function hashedVector(text: string, dimensions = 32): number[] {
  const vector = Array.from({ length: dimensions }, () => 0.001);
  for (const word of keyStems(text)) vector[createHash('md5').update(word).digest().readUInt16BE() % dimensions] = 1;
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** The most that llama-server embeds at once by default. Each mark of punctuation is a token. */
const BATCH_TOKENS = 512;
const tokensIn = (text: string) => text.match(/[a-z\d]+|\S/gi)?.length ?? 0;

/** OpenAI's documented rule for a strict schema: every object is closed, and needs all its fields. */
function breaksStrictness(part: unknown): boolean {
  if (typeof part !== 'object' || part === null) return false;
  const { type, properties = {}, required = [], additionalProperties } = part as Record<string, never>;
  const isOpen = additionalProperties !== false || Object.keys(properties).length !== Object.keys(required).length;
  return (type === 'object' && isOpen) || Object.values(part).some(breaksStrictness);
}

const refusal = (status: number, message: string): Served => ({ status, body: { error: { message } } });

/** Ollama's own protocol and the OpenAI-compatible one, with no model behind them. */
export class LlmStandIn extends StandIn {
  models = ['qwen3:8b', 'sample-embedder:latest'];
  /** The model's reply to a prompt. Anything but text is sent as JSON text. */
  reply: (prompt: string) => unknown = () => '';
  finishReason = 'stop';
  embed: (text: string, model: string) => number[] = (text) => hashedVector(text);
  /** Calls wait for this, as for a model to load. As in Ollama, it stays unloaded if its caller has hung up by then. */
  load?: () => Promise<unknown>;
  /** The body of each POST. */
  readonly requests: Array<Record<string, unknown>> = [];

  constructor() {
    super((asked) => this.route(asked));
  }

  private async route({ path, body, isAbandoned }: Asked): Promise<Served> {
    if (path === '/api/tags') return { body: { models: this.models.map((name) => ({ name })) } };
    if (path === '/v1/models') return { body: { data: this.models.map((id) => ({ id })) } };
    if (!body) return { status: 404, body: '404 page not found' };
    const request = JSON.parse(body);
    this.requests.push(request);
    if (typeof request.keep_alive === 'string' && /^-?\d+$/.test(request.keep_alive))
      return { status: 400, body: { error: 'missing unit in duration' } };
    const format = request.response_format?.json_schema;
    if (format?.strict && breaksStrictness(format.schema)) return refusal(400, 'Invalid schema for response_format');
    const texts: string[] = [request.input ?? []].flat();
    if (path === '/v1/embeddings' && texts.some((text) => tokensIn(text) > BATCH_TOKENS))
      return refusal(500, 'input is too large to process. increase the physical batch size');
    await this.load?.();
    if (!isAbandoned()) this.load = undefined;
    const vectors = () => texts.map((text: string) => this.embed(text, request.model));
    if (path === '/api/embed') return { body: { embeddings: vectors() } };
    if (path === '/v1/embeddings')
      return {
        body: {
          data: vectors()
            .map((embedding, index) => ({ index, embedding }))
            .reverse(),
        },
      };
    const said = this.reply(request.messages?.at(-1)?.content ?? '');
    const message = { role: 'assistant', content: typeof said === 'string' ? said : JSON.stringify(said) };
    if (path === '/api/chat') return { body: { message, done: true, done_reason: this.finishReason } };
    if (path === '/v1/chat/completions') return { body: { choices: [{ message, finish_reason: this.finishReason }] } };
    return { status: 404, body: '404 page not found' };
  }
}
