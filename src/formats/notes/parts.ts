import { MAX_TEXT_BYTES } from './limits.ts';

export const bytesOf = (text: string) => new TextEncoder().encode(text).length;

/** A text in pieces that each fit one memory. */
export function partsOf(text: string, mostBytes = MAX_TEXT_BYTES): string[] {
  if (bytesOf(text) <= mostBytes) return [text];
  // No character takes more than four bytes.
  return (text.match(new RegExp(`[^]{1,${mostBytes / 4}}`, 'gu')) ?? []).filter((part) => part.trim());
}
