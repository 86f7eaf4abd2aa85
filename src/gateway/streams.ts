import type { ServerResponse } from 'node:http';
import { SECOND } from '../platform/clock.ts';

const MAX_STREAMS = 1000;
/** Keeps proxies from closing a quiet stream. */
const PING_MS = 15 * SECOND;
/** How long a subscriber may take nothing from a full queue. */
export const STALL_MS = 5 * SECOND;
export const TOO_MANY_STREAMS = `${MAX_STREAMS} sockets are open, which is the most. Close one, or put several subscriptions on one.`;

/** The WebSockets and event streams that are open. */
export class Streams {
  private readonly enders = new Set<() => void>();
  private ending = false;

  get size(): number {
    return this.enders.size;
  }

  get full(): boolean {
    return this.ending || this.size >= MAX_STREAMS;
  }

  /** Returns a function that removes the stream. */
  add(end: () => void): () => void {
    this.enders.add(end);
    return () => this.enders.delete(end);
  }

  endAll(): void {
    this.ending = true;
    for (const end of this.enders) end();
  }
}

function drained(response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const stall = setTimeout(() => response.destroy(), STALL_MS);
    const settle = () => {
      clearTimeout(stall);
      response.off('drain', settle).off('close', settle);
      resolve();
    };
    response.once('drain', settle).once('close', settle);
  });
}

/** Server-sent events as graphql-sse frames them, no faster than the client reads. One that stops reading is cut off. */
export async function sendEvents(events: AsyncIterableIterator<unknown>, response: ServerResponse, streams: Streams) {
  if (response.destroyed) return void events.return?.();
  const isOpen = () => !response.writableEnded && !response.destroyed;
  const ping = setInterval(() => isOpen() && response.write(':\n\n'), PING_MS);
  const release = streams.add(() => response.destroy());
  response.once('close', () => {
    clearInterval(ping);
    release();
    events.return?.();
  });
  // The last header stops nginx from holding events back.
  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-cache',
    'x-accel-buffering': 'no',
  });
  response.write(':\n\n');
  for await (const event of events) {
    if (!isOpen()) return;
    if (!response.write(`event: next\ndata: ${JSON.stringify(event)}\n\n`)) await drained(response);
  }
  if (isOpen()) response.end('event: complete\ndata:\n\n');
}
