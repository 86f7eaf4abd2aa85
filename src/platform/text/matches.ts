/**
 * Every match of a global pattern that never matches the empty text. `matchAll` works on a copy of the pattern, which V8
 * compiles again after each few garbage collections, and that takes tens of milliseconds for a large one.
 */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) found.push(match);
  return found;
}
