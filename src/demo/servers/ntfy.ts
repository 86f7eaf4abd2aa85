import { type Asked, type Served, StandIn } from '../stand-in.ts';

export interface NtfyMessage {
  topic: string;
  title?: string;
  message: string;
  priority?: number;
  tags?: string[];
}

const refusal = (http: number, code: number, error: string): Served => ({ status: http, body: { code, http, error } });

function fromJson(body: string): NtfyMessage | undefined {
  try {
    const sent = JSON.parse(body);
    return typeof (sent.priority ?? 3) === 'number' ? { ...sent, message: sent.message || 'triggered' } : undefined;
  } catch {
    return undefined;
  }
}

/** ntfy's publishing, with attachments off. Only the root reads JSON: at a topic's own address it is text. */
export class NtfyStandIn extends StandIn {
  readonly messages: NtfyMessage[] = [];

  constructor(public token?: string) {
    super((asked) => this.publish(asked));
  }

  private publish({ path, headers: { authorization }, body }: Asked): Served {
    if (this.token && !authorization) return refusal(403, 40301, 'forbidden');
    if (this.token && authorization !== `Bearer ${this.token}`) return refusal(401, 40101, 'unauthorized');
    const sent = path === '/' ? fromJson(body) : { topic: path.slice(1), message: body };
    if (!sent) return refusal(400, 40024, 'invalid request: request body must be valid JSON');
    if (!/^[\w-]{1,64}$/.test(sent.topic ?? '')) return refusal(400, 40009, 'invalid request: topic invalid');
    if (Buffer.byteLength(sent.message) >= 4096) return refusal(400, 40014, 'invalid request: attachments not allowed');
    return { body: { id: `message${this.messages.push(sent)}`, event: 'message', ...sent } };
  }
}
