import type { Readable } from 'node:stream';

/** Any request may buffer this much without waiting. */
const SMALL_BYTES = 1024 * 1024;

export interface Bounds {
  maxBytes: number;
  tooLarge(): Error;
  /** Awaited once, before reading on past the first mebibyte, so that large bodies need not all be in memory together. */
  whenLarge(): Promise<unknown>;
}

/** Reads a whole body. A refused stream is left open, so that a server can still reply on it. */
export async function readBounded(stream: Readable, { maxBytes, tooLarge, whenLarge }: Bounds): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise((resolve, reject) => {
    stream.on('end', resolve).on('error', reject);
    stream.on('data', (chunk: Buffer) => {
      const wasSmall = size <= SMALL_BYTES;
      size += chunk.length;
      if (size > maxBytes) {
        chunks.length = 0;
        return reject(tooLarge());
      }
      chunks.push(chunk);
      if (!wasSmall || size <= SMALL_BYTES) return;
      stream.pause();
      whenLarge().then(() => stream.resume(), reject);
    });
  });
  return Buffer.concat(chunks);
}
