function expanded(pattern: string): string[] {
  const [group, choices = ''] = /\(([^()]*)\)/.exec(pattern) ?? [];
  if (!group) return [pattern.trim().replace(/\s+/g, ' ')];
  return choices.split('|').flatMap((choice) => expanded(pattern.replace(group, choice)));
}

/** The phrases of a list with commas between them, in which "(a|b|)" stands for each of its choices. */
export const phrases = (list: string): string[] => list.split(',').flatMap(expanded).filter(Boolean);

/** Each phrase of each list, with the key that it is listed under. */
export const byPhrase = <Key extends string>(table: Record<Key, string>): Map<string, Key> =>
  new Map(Object.entries<string>(table).flatMap(([key, list]) => phrases(list).map((each) => [each, key as Key])));

export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

const LONGEST_PHRASE = 8;

/** What the longest run of words from `at` stands for, and its length. */
export function longestAt<T>(words: string[], at: number, known: ReadonlyMap<string, T>): [T, number] | undefined {
  let [phrase, found]: [string, [T, number] | undefined] = ['', undefined];
  for (let length = 1; length <= LONGEST_PHRASE && at + length <= words.length; length++) {
    phrase += (length > 1 ? ' ' : '') + words[at + length - 1];
    const value = known.get(phrase);
    if (value !== undefined) found = [value, length];
  }
  return found;
}

/** Finds any phrase of a list in a text in lower case, the longest first. */
export const patternOf = (list: string): RegExp =>
  new RegExp(
    `\\b(?:${phrases(list)
      .sort((one, other) => other.length - one.length)
      .join('|')})\\b`,
    'g',
  );
