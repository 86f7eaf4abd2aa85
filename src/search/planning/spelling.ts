const SHORTEST = 4;
const LONGEST = 20;

const without = (word: string, index: number) => word.slice(0, index) + word.slice(index + 1);
const swapped = (word: string, index: number) =>
  word.slice(0, index) + word.charAt(index + 1) + word.charAt(index) + word.slice(index + 2);
/** The positions where typos happen. The first letter is nearly always right. */
const places = (word: string) => Array.from({ length: word.length - 1 }, (_, index) => index + 1);
const sound = (word: string) =>
  word.charAt(0) +
  word
    .slice(1)
    .replace(/[aeiouy]+/g, 'a')
    .replace(/(.)\1/g, '$1');

function lacksOneLetter(word: string, whole: string): boolean {
  let same = 0;
  while (same < word.length && word[same] === whole[same]) same++;
  return whole.endsWith(word.slice(same));
}

/** Corrects a typo to a known word: a letter dropped, added or swapped, or, in a long word, the wrong vowels. */
export class Speller {
  private readonly known = new Set<string>();
  /** By first letter and length. */
  private readonly buckets = new Map<string, string[]>();
  private readonly bySound = new Map<string, string>();

  /** Where two words fit a typo, the one added first wins. */
  add(word: string): void {
    if (word.length < SHORTEST || word.length > LONGEST || this.known.has(word)) return;
    this.known.add(word);
    const bucket = this.buckets.get(word.charAt(0) + word.length) ?? [];
    if (bucket.push(word) === 1) this.buckets.set(word.charAt(0) + word.length, bucket);
    if (word.length > 5 && !this.bySound.has(sound(word))) this.bySound.set(sound(word), word);
  }

  correct(word: string): string | undefined {
    if (word.length < SHORTEST || word.length > LONGEST || this.known.has(word)) return undefined;
    const isKnown = (each: string) => this.known.has(each);
    return (
      places(word)
        .map((index) => swapped(word, index))
        .find(isKnown) ??
      this.buckets.get(word.charAt(0) + (word.length + 1))?.find((whole) => lacksOneLetter(word, whole)) ??
      places(word)
        .map((index) => without(word, index))
        .find((each) => each.length > SHORTEST && isKnown(each)) ??
      (word.length > 5 ? this.bySound.get(sound(word)) : undefined)
    );
  }
}
