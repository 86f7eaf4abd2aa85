import { WebSocket } from 'ws';
import type * as z from 'zod';
import { validated } from '../../../platform/network/backend.ts';
import { badReply, handshakeProblem } from '../../../platform/network/backend-problems.ts';
import { MAX_REPLY_BYTES } from '../../../platform/network/http.ts';
import { Problem } from '../../../platform/problem.ts';
import { messageSchema } from './wire.ts';

export const HOME_ASSISTANT = { label: 'Home Assistant', urlSetting: 'HA_URL' };

export const TOKEN_REFUSED = 'Home Assistant refused the token.';
const NEW_TOKEN = 'Create a long-lived access token in your profile, set HA_TOKEN and restart Hearthgraph.';

type Message = z.infer<typeof messageSchema>;
export type Command = { type: string } & Record<string, unknown>;

/** Home Assistant's WebSocket protocol: the handshake, numbered commands and their events. It ends with `life`. */
export class HomeAssistantSocket {
  /** Resolves once the token is accepted. */
  readonly authenticated: Promise<void>;
  private readonly socket: WebSocket;
  private readonly awaitingReply = new Map<number, (reply: Message | undefined) => void>();
  private readonly subscriptions = new Map<number, (event: unknown) => void>();
  private lastId = 0;

  constructor(
    url: string,
    token: string,
    private readonly life: AbortController,
  ) {
    const address = `${url.replace(/^http/, 'ws').replace(/\/api$/, '')}/api/websocket`;
    // Each frame gets a turn of the event loop to itself, since several large ones can arrive together.
    const socket = new WebSocket(address, { maxPayload: 2 * MAX_REPLY_BYTES, allowSynchronousEvents: false });
    this.socket = socket;
    socket.on('error', (error) => life.abort(handshakeProblem(HOME_ASSISTANT, error)));
    socket.on('close', () => life.abort({ code: 'ECONNRESET' }));
    life.signal.addEventListener('abort', () => {
      socket.terminate();
      for (const settle of this.awaitingReply.values()) settle(undefined);
    });
    this.authenticated = new Promise((accepted) => {
      socket.on('message', (frame) => {
        if (life.signal.aborted) return;
        try {
          const message = validated(HOME_ASSISTANT, messageSchema, JSON.parse(frame.toString()));
          if (message.type === 'auth_required') socket.send(JSON.stringify({ type: 'auth', access_token: token }));
          else if (message.type === 'auth_ok') accepted();
          else if (message.type === 'auth_invalid') life.abort(new Problem('UNAUTHORIZED', TOKEN_REFUSED, NEW_TOKEN));
          else if (message.type === 'event') this.subscriptions.get(message.id ?? 0)?.(message.event);
          else this.awaitingReply.get(message.id ?? 0)?.(message);
        } catch (error) {
          life.abort(error instanceof SyntaxError ? badReply(HOME_ASSISTANT, 'not JSON') : error);
        }
      });
    });
  }

  private send(command: Command): Promise<Message> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.life.signal.throwIfAborted();
      this.awaitingReply.set(id, (reply) => {
        this.awaitingReply.delete(id);
        if (reply) resolve(reply);
        else reject(handshakeProblem(HOME_ASSISTANT, this.life.signal.reason));
      });
      this.socket.send(JSON.stringify({ ...command, id }));
    });
  }

  async call<T>(command: Command, schema: z.ZodType<T>): Promise<T> {
    const { success, result, error } = await this.send(command);
    if (success !== false) return validated(HOME_ASSISTANT, schema, result);
    throw new Problem('BACKEND_ERROR', `Home Assistant refused ${command.type} (${error?.code}).`, 'See its log.');
  }

  /** For commands that older releases lack, or that the owner has not set up. A refusal gives undefined. */
  async callIfOffered<T>(command: Command, schema: z.ZodType<T>): Promise<T | undefined> {
    const { success, result } = await this.send(command);
    return success ? validated(HOME_ASSISTANT, schema, result) : undefined;
  }

  /** Resolves to whether the subscription was granted. */
  async subscribe(eventType: string, listener: (event: unknown) => void): Promise<boolean> {
    this.subscriptions.set(this.lastId + 1, listener);
    return (await this.send({ type: 'subscribe_events', event_type: eventType })).success === true;
  }

  ping(): Promise<unknown> {
    return this.send({ type: 'ping' });
  }
}
