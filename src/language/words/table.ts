/** The choices of the group that opens here, and where it ends. */
function choicesAt(pattern: string, open: number): [choices: string[], end: number] {
  const choices: string[] = [];
  let [depth, from] = [0, open + 1];
  for (let at = from; at < pattern.length; at++) {
    const mark = pattern[at];
    if (mark === '(') depth++;
    else if (mark === ')' && depth > 0) depth--;
    else if ((mark === '|' || mark === ')') && depth === 0) {
      choices.push(pattern.slice(from, at));
      from = at + 1;
      if (mark === ')') break;
    }
  }
  return [choices, from];
}

/** Outer groups are opened first, so that no phrase is written out twice. */
export function expanded(pattern: string): string[] {
  const open = pattern.indexOf('(');
  if (open < 0) return [pattern];
  const [choices, end] = choicesAt(pattern, open);
  const [head, tails] = [pattern.slice(0, open), expanded(pattern.slice(end))];
  return choices.flatMap(expanded).flatMap((choice) => tails.map((tail) => head + choice + tail));
}

/** Expands a comma-separated list of phrases, in which "(a|b|)" stands for each of its choices. */
export const phrases = (list: string): string[] =>
  list
    .replace(/\s+/g, ' ')
    .split(',')
    .flatMap(expanded)
    .map((phrase) => phrase.split(' ').filter(Boolean).join(' '))
    .filter(Boolean);

/** Each phrase of each list, with the key that it is listed under. */
export function byPhrase<Key extends string>(table: Record<Key, string>): Map<string, Key> {
  const keys = new Map<string, Key>();
  for (const [key, list] of Object.entries<string>(table)) for (const each of phrases(list)) keys.set(each, key as Key);
  return keys;
}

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

/**
 * A pattern for the longest of these phrases. What they share is written once: a list of whole phrases can run to 50,000
 * characters, and hold up the server while it compiles.
 */
function longestOf(all: string[]): string {
  const rests = new Map<string, string[]>();
  for (const phrase of all) {
    const [word = ''] = phrase.split(' ', 1);
    if (!rests.has(word)) rests.set(word, []);
    rests.get(word)?.push(phrase.slice(word.length + 1));
  }
  const [marked, bySequel] = [[] as string[], new Map<string, string[]>()];
  for (const [word, own] of [...rests].sort(([one], [other]) => other.length - one.length)) {
    const longer = own.filter(Boolean);
    const sequel = longer.length === 0 ? '' : `(?: ${longestOf(longer)})${longer.length < own.length ? '?' : ''}`;
    // "It's" must be tried before "it".
    if (/\W/.test(word)) marked.push(word + sequel);
    else bySequel.set(sequel, [...(bySequel.get(sequel) ?? []), word]);
  }
  return `(?:${[...marked, ...[...bySequel].map(([sequel, words]) => `(?:${words.join('|')})${sequel}`)].join('|')})`;
}

/** Finds any phrase of a list in a text in lower case, the longest first. */
export const patternOf = (list: string): RegExp => new RegExp(`\\b${longestOf(phrases(list))}\\b`, 'g');
