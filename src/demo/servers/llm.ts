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

/** Ollama's own protocol and the OpenAI-compatible one, with no model behind them. */
export class LlmStandIn extends StandIn {
  models = ['qwen3:8b', 'sample-embedder:latest'];
  /** The model's reply to a prompt. Anything but text is sent as JSON text. */
  reply: (prompt: string) => unknown = () => '';
  finishReason = 'stop';
  embed: (text: string, model: string) => number[] = (text) => hashedVector(text);
  /** The body of each POST. */
  readonly requests: Array<Record<string, unknown>> = [];

  constructor() {
    super((asked) => this.route(asked));
  }

  private route({ path, body }: Asked): Served {
    if (path === '/api/tags') return { body: { models: this.models.map((name) => ({ name })) } };
    if (path === '/v1/models') return { body: { data: this.models.map((id) => ({ id })) } };
    if (!body) return { status: 404, body: '404 page not found' };
    const request = JSON.parse(body);
    this.requests.push(request);
    if (typeof request.keep_alive === 'string' && /^-?\d+$/.test(request.keep_alive))
      return { status: 400, body: { error: 'missing unit in duration' } };
    const vectors = () => [request.input].flat().map((text: string) => this.embed(text, request.model));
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
