import { WebSocket } from 'ws';
import type { z } from 'zod';
import { validated } from '../../platform/backend.ts';
import { badReply, handshakeProblem } from '../../platform/backend-problems.ts';
import { MAX_REPLY_BYTES } from '../../platform/http.ts';
import { Problem } from '../../platform/problem.ts';
import { messageSchema } from './wire.ts';

export const HOME_ASSISTANT = { label: 'Home Assistant', urlSetting: 'HA_URL' };

export const TOKEN_REFUSED = 'Home Assistant refused the token.';
const NEW_TOKEN = 'Create a long-lived access token in your profile, set HA_TOKEN and restart Hearthgraph.';

type Message = z.infer<typeof messageSchema>;
export type Command = { type: string } & Record<string, unknown>;

/** Home Assistant's WebSocket protocol: the handshake, numbered commands and their events. It ends with `life`. */
export class Channel {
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
    const socket = new WebSocket(address, { maxPayload: 2 * MAX_REPLY_BYTES });
    this.socket = socket;
    socket.on('error', (error) => life.abort(handshakeProblem(HOME_ASSISTANT, error)));
    socket.on('close', () => life.abort({ code: 'ECONNRESET' }));
    life.signal.addEventListener('abort', () => {
      socket.terminate();
      for (const settle of this.awaitingReply.values()) settle(undefined);
    });
    this.authenticated = new Promise((accepted) => {
      socket.on('message', (frame) => {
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

  /** `apply` runs before the next frame is read, so that no later event can overtake a result. */
  private send<T>(command: Command, apply: (reply: Message) => T): Promise<T> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.life.signal.throwIfAborted();
      this.awaitingReply.set(id, (reply) => {
        this.awaitingReply.delete(id);
        try {
          if (reply) resolve(apply(reply));
          else reject(handshakeProblem(HOME_ASSISTANT, this.life.signal.reason));
        } catch (error) {
          reject(error);
        }
      });
      this.socket.send(JSON.stringify({ ...command, id }));
    });
  }

  call<T>(command: Command, schema: z.ZodType<T>, onResult?: (result: T) => void): Promise<T> {
    return this.send(command, ({ success, result, error }) => {
      if (success === false) {
        throw new Problem('BACKEND_ERROR', `Home Assistant refused ${command.type} (${error?.code}).`, 'See its log.');
      }
      const checked = validated(HOME_ASSISTANT, schema, result);
      onResult?.(checked);
      return checked;
    });
  }

  /** For what older releases lack, or the owner has not set up: a refusal gives nothing. */
  callIfOffered<T>(command: Command, schema: z.ZodType<T>): Promise<T | undefined> {
    return this.send(command, ({ success, result }) =>
      success ? validated(HOME_ASSISTANT, schema, result) : undefined,
    );
  }

  /** Resolves to whether the subscription was granted. */
  subscribe(eventType: string, listener: (event: unknown) => void): Promise<boolean> {
    this.subscriptions.set(this.lastId + 1, listener);
    return this.send({ type: 'subscribe_events', event_type: eventType }, ({ success }) => success === true);
  }

  ping(): Promise<unknown> {
    return this.send({ type: 'ping' }, (pong) => pong);
  }
}
