const LONGEST_DESCRIPTION = 2000;
const LONGEST_SUMMARY = 140;

const shortened = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most).replace(/\s\S{0,30}$/, '')}…`.toWellFormed() : text;

/** Untrusted prose as one plain line, so that it cannot pass for part of a reply. */
export function plainText(value: unknown, most = LONGEST_DESCRIPTION): string {
  if (typeof value !== 'string' && typeof value !== 'number') return '';
  const text = String(value)
    .slice(0, 4 * most)
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/<\/?(?:a|b|i|p|br|em|ul|li|code|span|div|strong)\b[^<>]*>|\*\*/g, ' ')
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim();
  return shortened(text, most);
}

export const summaryOf = (text: string) => shortened(text.split(/(?<=[a-z)`]{2}[.!?]) /, 1)[0] ?? '', LONGEST_SUMMARY);
