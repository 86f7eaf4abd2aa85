/** Edits between two words, where swapping neighbours counts as one. */
export function distance(one: string, other: string): number {
  let [older, last] = [[] as number[], Array.from({ length: other.length + 1 }, (_, index) => index)];
  for (let row = 1; row <= one.length; row++) {
    const next = [row];
    for (let column = 1; column <= other.length; column++) {
      const swapped = row > 1 && column > 1 && one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      next[column] = Math.min(
        (last[column] ?? 0) + 1,
        (next[column - 1] ?? 0) + 1,
        (last[column - 1] ?? 0) + (one[row - 1] === other[column - 1] ? 0 : 1),
        swapped ? (older[column - 2] ?? 0) + 1 : Number.POSITIVE_INFINITY,
      );
    }
    [older, last] = [last, next];
  }
  return last[other.length] ?? 0;
}

const letters = (word: string) => [...word].sort().join('');

/** Short words with one letter changed are usually other words ("pool", "poll"), and numbers are never typos. */
function editsAllowed(word: string, known: string): number {
  const [shorter, longer] = [Math.min(word.length, known.length), Math.max(word.length, known.length)];
  if (word[0] !== known[0] || longer < 4 || longer - shorter > 2 || /\d/.test(word + known)) return 0;
  if (longer === 4 && shorter === 4) return letters(word) === letters(known) ? 1 : 0;
  if (shorter === 3) return word.length < known.length ? 1 : 0;
  return shorter >= 8 ? 2 : 1;
}

/** The known word that this one is a misspelling of. Undefined if two fit equally well. */
export function respell(word: string, known: Iterable<string>): string | undefined {
  let [best, fewest]: [string | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const candidate of known) {
    const allowed = editsAllowed(word, candidate);
    const edits = allowed === 0 ? Number.POSITIVE_INFINITY : distance(word, candidate);
    if (edits > allowed || edits > fewest) continue;
    [best, fewest] = [edits === fewest && best !== candidate ? undefined : candidate, edits];
  }
  return best;
}

const voiceless = (word: string) => word.replace(/[bdgv]/g, (letter) => 'ptkf'.charAt('bdgv'.indexOf(letter)));

/** Whether a word could be a mishearing of the one that its neighbour suggests: "heat bump". */
export const isNear = (word: string, meant: string) =>
  !/\d/.test(word + meant) && distance(voiceless(word), voiceless(meant)) <= (word.length > 3 ? 1 : 0);

/** A phonetic key, equal for words that sound alike, such as "whale" and "well". */
export const soundOf = (word: string) =>
  word
    .replace(/^wh/, 'w')
    .replace(/^kn/, 'n')
    .replace(/^wr/, 'r')
    .replace(/ph/g, 'f')
    .replace(/gh/g, '')
    .replace(/c(?=[eiy])|z/g, 's')
    .replace(/ck|c|q/g, 'k')
    .replace(/e?d$|de$/, 't')
    .replace(/^[aeiou]/, 'a')
    .replace(/(?<=.)[aeiouyw]|(?<=k)h/g, '')
    .replace(/(.)\1+/g, '$1');

export function groupedBy(words: Iterable<string>, keyOf: (word: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const word of new Set(words)) groups.get(keyOf(word))?.push(word) ?? groups.set(keyOf(word), [word]);
  return groups;
}

/** A typo nearly always keeps its first letter. */
export const byInitial = (words: Iterable<string>) => groupedBy(words, (word) => word.charAt(0));
