import { createHash } from 'node:crypto';
import type { Parsed } from '../model.ts';

/** What a source holds now. Parsing is left until the hash is known to have changed. */
export interface Content {
  hash: string;
  parse(): Promise<Parsed>;
}

export const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');
