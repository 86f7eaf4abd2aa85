import { longestAt, phrases } from '../words/table.ts';
import type { Meaning } from './lexicon.ts';
import { byInitial, groupedBy, soundOf } from './spelling.ts';
import { singular } from './tokens.ts';

/** The words of a source's names, so that "No-IP Updater" is not read as a negation, and "kitchn" can be corrected. */
export class Names {
  readonly words = new Set<string>();
  /** Phrases that mean something else to this source than to others: "gone off", said of food. */
  readonly vocabulary = new Map<string, Meaning>();
  /** The words of those phrases, which must not be corrected as typos. */
  readonly defined = new Set<string>();
  private readonly followers = new Map<string | undefined, Set<string>>();
  private readonly leaders = new Map<string | undefined, Set<string>>();
  private readonly wholes = new Map<string, true>();
  private readonly compounds = new Map<string, string[]>();
  private readonly people = new Set<string>();
  /** The words of rooms and floors. */
  readonly placeWords = new Set<string>();

  private spellingIndex?: { byInitial: Map<string, string[]>; bySound: Map<string, string[]> };

  /** `name` is in the form that `nameWords` gives. */
  add(name: string[], isPerson = false): void {
    this.wholes.set(name.join(' '), true);
    for (const [at, word] of name.entries()) {
      this.words.add(word);
      if (isPerson) this.people.add(word);
      if (at === 0) continue;
      const before = name[at - 1] as string;
      this.followers.set(before, (this.followers.get(before) ?? new Set<string>()).add(word));
      this.leaders.set(word, (this.leaders.get(word) ?? new Set<string>()).add(before));
      this.compounds.set(before + word, [before, word]);
    }
  }

  /** Gives each phrase of the list this meaning, whatever the lexicon says. */
  define(list: string, meaning: Meaning): void {
    for (const phrase of phrases(list)) {
      this.vocabulary.set(phrase, meaning);
      for (const word of phrase.split(' ')) this.defined.add(singular(word));
    }
  }

  /** The words that follow the first, or come before the second, in some name. */
  neighbours(first: string | undefined, second: string | undefined): string[] {
    return [...(this.followers.get(first) ?? []), ...(this.leaders.get(second) ?? [])];
  }

  hasPair(first: string | undefined, second: string | undefined): boolean {
    return this.followers.get(first)?.has(second as string) ?? false;
  }

  /** The length of the longest whole name that starts here. */
  wholeAt(words: string[], at: number): number {
    return longestAt(words, at, this.wholes)?.[1] ?? 0;
  }

  /** Splits "pihole" into the two words of Pi-hole. */
  partsOf(word: string): string[] | undefined {
    return this.compounds.get(word);
  }

  /** The words that this one could be a misspelling of. */
  startingWith(word: string): string[] {
    return this.indexed().byInitial.get(word.charAt(0)) ?? [];
  }

  /** The only name word with this ending: "polytunnel" for "tunnel". */
  endingWith(word: string): string | undefined {
    const [one, another] = word.length < 5 ? [] : [...this.words].filter((each) => each.slice(3).endsWith(word));
    return another ? undefined : one;
  }

  soundingLike(word: string): string[] {
    const sound = soundOf(word);
    return (sound.length > 1 && this.indexed().bySound.get(sound)) || [];
  }

  private indexed() {
    this.spellingIndex ??= { byInitial: byInitial(this.words), bySound: groupedBy(this.words, soundOf) };
    return this.spellingIndex;
  }

  isPerson(word: string): boolean {
    return this.people.has(word);
  }
}
