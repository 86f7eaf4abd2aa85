import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';

export interface Asked {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
  /** Whether the caller has hung up. */
  isAbandoned(): boolean;
}

export interface Served {
  status?: number;
  headers?: Record<string, string>;
  /** Anything but text, bytes or a stream is sent as JSON. */
  body?: unknown;
}

/** A way to break. `hung` also freezes open sockets; the others drop them. A number is an HTTP status. */
export type Fault = 'refused' | 'hung' | 'reset' | 'html' | 'endless' | number;

const LOGIN_PAGE = '<!doctype html><html><title>Sign in</title><body><form>Sign in</form></body></html>';

function* endlessly() {
  const chunk = Buffer.alloc(64 * 1024, '[');
  while (true) yield chunk;
}

/** A loopback server that stands in for a backend, counts its calls and fails on demand. */
export class StandIn {
  url = '';
  /** Each request's path and query, and each socket command's name. */
  readonly calls: string[] = [];
  delayMs = 0;
  /** WebSocket libraries attach here. It does not listen, so that faults come first. */
  readonly sockets: Server = createServer();
  private fault?: Fault;
  private port = 0;
  private readonly connections = new Set<Socket>();
  private readonly server = createServer((request, response) =>
    this.answer(request, response).catch(() => response.destroy()),
  );

  constructor(public serve: (asked: Asked) => Served | Promise<Served>) {
    this.server.on('connection', (connection) => {
      this.connections.add(connection);
      connection.on('error', () => {}).on('close', () => this.connections.delete(connection));
    });
    this.server.on('upgrade', (request, connection, head) => {
      this.note(request.url ?? '');
      if (this.fault === undefined) this.sockets.emit('upgrade', request, connection, head);
      else if (this.fault === 'reset') connection.destroy();
      else if (this.fault !== 'hung')
        connection.end(`HTTP/1.1 ${Number(this.fault) || 200} Fault\r\ncontent-length: 0\r\n\r\n`);
    });
  }

  async start(): Promise<this> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    this.url = `http://127.0.0.1:${this.port}`;
    // A closed connection lingers, and keeps the system from giving the port away while we refuse on it.
    connect(this.port, '127.0.0.1')
      .on('error', () => {})
      .resume()
      .unref();
    await once(this.server, 'connection');
    return this;
  }

  note(call: string): void {
    // Bounded, because the demo can run for days.
    if (this.calls.push(call) > 20_000) this.calls.splice(0, 10_000);
  }

  async fail(fault: Fault): Promise<void> {
    this.fault = fault;
    if (fault === 'refused') return this.close();
    if (fault === 'hung') for (const connection of this.connections) connection.pause().cork();
    else this.dropConnections();
  }

  async recover(): Promise<void> {
    this.fault = undefined;
    this.dropConnections();
    if (!this.server.listening) await this.start();
  }

  dropConnections(): void {
    for (const connection of this.connections) connection.destroy();
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.dropConnections();
    await closed;
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { fault } = this;
    const { pathname: path, searchParams: query } = new URL(request.url ?? '/', this.url);
    this.note(request.url ?? '');
    if (fault === 'hung') return;
    if (fault === 'reset') return request.socket.resetAndDestroy();
    if (fault === 'endless') return Readable.from(endlessly()).pipe(response);
    if (fault !== undefined)
      return response.writeHead(Number(fault) || 200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);
    const asked = { method: request.method ?? 'GET', path, query, headers: request.headers, body: await text(request) };
    if (this.delayMs) await delay(this.delayMs);
    const { status = 200, headers, body = '' } = await this.serve({ ...asked, isAbandoned: () => response.destroyed });
    if (body instanceof Readable) {
      response.writeHead(status, headers).flushHeaders();
      return pipeline(body, response);
    }
    const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
    response.writeHead(status, { 'content-type': isRaw ? 'text/plain' : 'application/json', ...headers });
    return response.end(isRaw ? body : JSON.stringify(body));
  }
}
