import type { Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import type { ExecutionArgs } from 'graphql';
import { CloseCode, handleProtocols, makeServer } from 'graphql-ws';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Caller } from '../platform/caller.ts';
import { SECOND } from '../platform/clock.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import type { Log } from '../platform/log.ts';
import type { Incoming } from './incoming.ts';
import { type Keyring, keysInParameters } from './keyring.ts';
import { MAX_BODY_BYTES, refusal } from './limits.ts';
import type { Operations, Prepared } from './operations.ts';
import { STALL_MS, type Streams } from './streams.ts';

/** Above this many queued bytes, a socket's subscriptions pause. */
const QUEUE_BYTES = 256 * 1024;
/** Replies to a client that keeps asking and never reads do not wait, so they need a ceiling. */
const MAX_QUEUE_BYTES = 16 * 1024 * 1024;
const LARGE_MESSAGE_BYTES = 16 * 1024;
const LARGE_MESSAGES_AT_ONCE = 32;
const CONTROL_HEADER_BYTES = 6;
const MAX_OPERATIONS = 100;
const PING_MS = 30 * SECOND;
const CLOSING_PAUSE_MS = 50;
const GOING_AWAY = 1001;

interface Session {
  operations: Operations;
  address: string;
  caller?: Caller;
}

function send(socket: WebSocket, data: string): Promise<void> | undefined {
  if (socket.bufferedAmount > MAX_QUEUE_BYTES) socket.terminate();
  // Yield, or a source with events ready would be drained before the socket's close is noticed.
  if (socket.readyState !== socket.OPEN) return delay(CLOSING_PAUSE_MS);
  if (socket.bufferedAmount < QUEUE_BYTES) return void socket.send(data);
  return new Promise((resolve) => {
    const stall = setTimeout(() => socket.terminate(), STALL_MS);
    socket.send(data, () => resolve(clearTimeout(stall)));
  });
}

/** Finds peers that vanished, and keeps proxies from closing a quiet socket. */
function keepAlive(socket: WebSocket): void {
  let answered = true;
  const timer = setInterval(() => {
    if (answered) socket.ping();
    else socket.terminate();
    answered = false;
  }, PING_MS);
  socket.on('pong', () => {
    answered = true;
  });
  socket.once('close', () => clearInterval(timer));
}

/** Returns a function that watches a socket. When too many are receiving large messages, the oldest is dropped. */
function boundMessages() {
  const unfinished = new Set<WebSocket>();
  return (socket: WebSocket, wire: Socket) => {
    let bytes = 0;
    const finish = () => {
      bytes = 0;
      unfinished.delete(socket);
    };
    // Before the socket's own listener, which may finish the message.
    wire.prependListener('data', ({ length }: Buffer) => {
      bytes += length;
      if (bytes <= LARGE_MESSAGE_BYTES || unfinished.add(socket).size <= LARGE_MESSAGES_AT_ONCE) return;
      const [oldest = socket] = unfinished;
      unfinished.delete(oldest);
      oldest.terminate();
    });
    // A quiet subscriber's pings and pongs are no part of a message.
    const discount = ({ length }: Buffer) => {
      bytes -= length + CONTROL_HEADER_BYTES;
    };
    socket.on('message', finish).on('close', finish).on('ping', discount).on('pong', discount);
  };
}

function protocolServer(keyring: Keyring) {
  // graphql-ws passes only execution arguments from one step to the next, so the operation rides in `rootValue`.
  const run = ({ rootValue, variableValues, contextValue }: ExecutionArgs) => {
    const [operations, operation] = rootValue as [Operations, Prepared];
    return operations.run(operation, variableValues, contextValue as GraphContext);
  };
  return makeServer<Record<string, unknown>, Session>({
    connectionInitWaitTimeout: 10 * SECOND,
    async onConnect({ extra: session, connectionParams }) {
      const keys = keysInParameters(connectionParams);
      if (!session.caller || session.caller.anonymous)
        session.caller = keyring.holderOf(keys) ?? (keyring.refuses(keys) ? undefined : session.caller);
      if (!session.caller) await keyring.penalise(session.address);
      return session.caller !== undefined;
    },
    async onSubscribe({ extra: { operations, caller }, subscriptions }, _, { query, operationName, variables }) {
      if (Object.keys(subscriptions).length > MAX_OPERATIONS)
        return [refusal('This socket runs too many operations.', `Keep it to ${MAX_OPERATIONS}.`)];
      const operation = await operations.prepare(query, operationName);
      if ('errors' in operation) return operation.errors;
      const contextValue = { caller, face: 'graphql' };
      return { ...operation, rootValue: [operations, operation], variableValues: variables, contextValue };
    },
    execute: run,
    subscribe: run,
  });
}

/** graphql-ws. Returns the function that takes over a handshake. */
export function serveSockets(keyring: Keyring, streams: Streams, log: Log) {
  const sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_BODY_BYTES,
    handleProtocols,
  });
  const protocol = protocolServer(keyring);
  const watchMessages = boundMessages();

  function open(socket: WebSocket, session: Session): void {
    const release = streams.add(() => {
      socket.close(GOING_AWAY, 'The server is stopping.');
      setTimeout(() => socket.terminate(), SECOND).unref();
    });
    const fail = (error: unknown) => {
      log.error({ err: error }, 'A WebSocket failed.');
      socket.close(CloseCode.InternalServerError, 'Internal server error');
    };
    const closed = protocol.opened(
      {
        protocol: socket.protocol,
        send: (data) => send(socket, data),
        close: (code, reason) => socket.close(code, reason),
        onMessage: (handle) => socket.on('message', (data) => handle(String(data)).catch(fail)),
      },
      session,
    );
    keepAlive(socket);
    socket.on('error', ({ message }) => log.debug(`A WebSocket client broke the protocol: ${message}`));
    socket.once('close', (code, reason) => {
      release();
      closed(code, String(reason)).catch(fail);
    });
  }

  return ({ raw, identity, ip }: FastifyRequest, operations: Operations) =>
    sockets.handleUpgrade(raw, raw.socket, (raw as Incoming).handshakeRest ?? Buffer.alloc(0), (socket) => {
      watchMessages(socket, raw.socket);
      open(socket, { operations, address: ip, caller: identity });
    });
}
