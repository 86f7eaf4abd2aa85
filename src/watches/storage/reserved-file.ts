import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';

const BYTES = 256 * 1024;

/** A file that reserves its space in advance and is then written in place, which a full disk still allows. */
export class ReservedFile<Content> {
  constructor(private readonly path: string) {}

  read(): Content | undefined {
    try {
      return JSON.parse(inflateSync(readFileSync(this.path)).toString());
    } catch {
      return undefined;
    }
  }

  /** Reserves the space, unless that is already done. */
  claim(): void {
    if ((statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) < BYTES && this.read() === undefined)
      this.put(Buffer.alloc(BYTES), 'w');
  }

  write(content: Content): void {
    const packed = deflateSync(JSON.stringify(content));
    if (packed.length <= BYTES) this.put(packed, 'r+');
  }

  clear(): void {
    this.put(Buffer.alloc(BYTES), 'r+');
  }

  private put(bytes: Buffer, flag: string): void {
    try {
      writeFileSync(this.path, bytes, { flag, mode: 0o600, flush: true });
    } catch {
      // The content stays in memory, and the storage trouble is already known.
    }
  }
}
