import http, { type IncomingHttpHeaders, type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import { Mutex } from '../mutex.ts';
import { version } from '../package.ts';
import { readBounded } from './read-bounded.ts';

export const MAX_REPLY_BYTES = 16 * 1024 * 1024;

export interface HttpRequest extends Pick<RequestOptions, 'method' | 'signal' | 'lookup' | 'socketPath'> {
  headers?: Record<string, string>;
  body?: string | Buffer;
  maxBytes?: number;
  /** Whether sending it twice does no harm. By default only a GET is. */
  repeatable?: boolean;
}

export interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

const tooLarge = () => Object.assign(new Error('Reply too large'), { code: 'ERR_BUFFER_TOO_LARGE' });

/** Kept-alive HTTP with bounded replies. It never follows a redirect, which could carry a question out of the home. */
export class HttpClient {
  private readonly plain = new http.Agent({ keepAlive: true });
  private readonly secure = new https.Agent({ keepAlive: true });
  private readonly largeReplies = new Mutex();

  async send(url: URL, { maxBytes = MAX_REPLY_BYTES, ...request }: HttpRequest = {}): Promise<HttpReply> {
    const reply = await this.open(url, request);
    return { status: reply.statusCode ?? 0, headers: reply.headers, body: await this.read(reply, url, maxBytes) };
  }

  /** The reply as an unread stream, for callers that bound it themselves. */
  open(url: URL, request: HttpRequest): Promise<IncomingMessage> {
    const { body, headers, method = 'GET', signal, lookup, socketPath, repeatable = method === 'GET' } = request;
    const [transport, agent] = url.protocol === 'https:' ? [https, this.secure] : [http, this.plain];
    const options = {
      agent,
      method,
      signal,
      lookup,
      socketPath,
      headers: { 'user-agent': `Hearthgraph/${version}`, ...headers },
    };
    return new Promise((resolve, reject) => {
      let answered = false;
      const sent = transport.request(url, options, (reply) => {
        answered = true;
        resolve(reply);
      });
      sent.on('error', (error: NodeJS.ErrnoException) => {
        // A server may close an idle connection just as we reuse it; that says nothing about its health.
        const wasIdle = sent.reusedSocket && !answered && (error.code === 'ECONNRESET' || error.code === 'EPIPE');
        if (wasIdle && repeatable) resolve(this.open(url, request));
        else reject(error);
      });
      sent.end(body);
    });
  }

  close(): void {
    this.plain.destroy();
    this.secure.destroy();
  }

  /** Reads one large reply at a time from each server, or a faulty one could fill the memory through many requests. */
  private async read(reply: IncomingMessage, { origin }: URL, maxBytes: number): Promise<Buffer> {
    let turn: Promise<() => void> | undefined;
    try {
      const body = await readBounded(reply, {
        maxBytes,
        tooLarge,
        whenLarge: () => (turn = this.largeReplies.acquire(origin)),
      });
      const packed = body.length > 0 && /^(gzip|deflate)$/.test(reply.headers['content-encoding'] ?? '');
      return packed ? await promisify(unzip)(body, { maxOutputLength: maxBytes }) : body;
    } catch (error) {
      reply.destroy();
      throw error;
    } finally {
      turn?.then((end) => end());
    }
  }
}
