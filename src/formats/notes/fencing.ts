const [OPEN, CLOSE] = ['<recalled>', '</recalled>'];

/** Fences stored text, so that a model reads it as data and a transcript import knows to skip it. It cannot close its own fence. */
export const asRecalled = (lines: string[]): string[] =>
  lines.length === 0
    ? []
    : [OPEN, ...lines.map((line) => line.replace(/<(?=\s{0,9}\/?\s{0,9}recalled)/gi, '&lt;')), CLOSE];

export function withoutRecalled(text: string): string {
  const [first = '', ...fenced] = text.split(OPEN);
  // An opening tag that is never closed is just text that mentions the tag.
  return (
    first +
    fenced.map((part) => (part.includes(CLOSE) ? part.slice(part.indexOf(CLOSE) + CLOSE.length) : OPEN + part)).join('')
  );
}
