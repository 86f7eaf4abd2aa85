import type { ServerResponse } from 'node:http';
import { SECOND } from '../platform/clock.ts';

const MAX_STREAMS = 1000;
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

  /** Returns the function that gives up the place. */
  add(end: () => void): () => void {
    this.enders.add(end);
    return () => this.enders.delete(end);
  }

  endAll(): void {
    this.ending = true;
    for (const end of this.enders) end();
  }
}

/** Writes a stream no faster than the client reads it, and cuts off a client that stops reading. */
export async function pump(body: AsyncIterable<Uint8Array>, response: ServerResponse, streams: Streams) {
  const chunks = body[Symbol.asyncIterator]();
  const release = streams.add(() => {
    const { socket } = response;
    response.end();
    socket?.destroySoon();
    setTimeout(() => socket?.destroy(), SECOND).unref();
  });
  const onClose = () => {
    release();
    chunks.return?.().catch(() => {});
  };
  response.once('close', onClose);
  const drained = () =>
    new Promise<void>((resolve) => {
      const stall = setTimeout(() => response.destroy(), STALL_MS);
      const settle = () => {
        clearTimeout(stall);
        response.off('drain', settle).off('close', settle);
        resolve();
      };
      response.once('drain', settle).once('close', settle);
    });
  try {
    for (let chunk = await chunks.next(); !chunk.done; chunk = await chunks.next()) {
      if (response.writableEnded || response.destroyed) return onClose();
      if (!response.write(chunk.value)) await drained();
    }
    response.end();
  } catch {
    response.destroy();
  }
}
