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
  // Emptying this gives the memory back at once. Kept chunks would wait for a full collection, 64 MB of them at a time.
  let large: ArrayBuffer | undefined;
  let size = 0;

  function moveTo(store: ArrayBuffer): void {
    let at = store.byteLength;
    store.resize(size);
    for (const chunk of chunks.splice(0)) at += chunk.copy(new Uint8Array(store, at));
  }

  try {
    await new Promise((resolve, reject) => {
      stream.on('end', resolve).on('error', reject);
      stream.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > maxBytes) return reject(tooLarge());
        chunks.push(chunk);
        if (large) return moveTo(large);
        if (size <= SMALL_BYTES) return;
        large = new ArrayBuffer(0, { maxByteLength: maxBytes });
        moveTo(large);
        stream.pause();
        whenLarge().then(() => stream.resume(), reject);
      });
    });
    return Buffer.concat(large ? [new Uint8Array(large)] : chunks);
  } finally {
    chunks.length = 0;
    large?.resize(0);
  }
}
