import type { Term } from '../../sources/contract.ts';
import { Speller } from './spelling.ts';
import { isTelling, stemOf, tokenise, wordsOf } from './tokens.ts';

const LONGEST_NAME_WORDS = 6;

/** A name found in a question, with the positions of its words. */
export interface Mention {
  phrase: string;
  from: number;
  to: number;
}

/** One source's live names, indexed so that finding them does not depend on how many there are. */
export class NameIndex {
  /** By stems run together, so that "pihole" and "next cloud" find Pi-hole and Nextcloud. */
  private readonly phrases = new Map<string, string>();
  private readonly stems = new Set<string>();
  private readonly people = new Set<string>();
  private readonly speller = new Speller();

  static *of(terms: Term[]): Generator<void, NameIndex> {
    const index = new NameIndex();
    for (const { phrase, kind } of terms) {
      yield;
      const words = wordsOf(tokenise(phrase));
      if (!words.some(isTelling)) continue;
      const run = words.join('');
      index.phrases.set(run, phrase).set(stemOf(run), phrase);
      if (kind === 'person') index.people.add(words[0] ?? '').add(run);
      for (const word of words) {
        index.stems.add(stemOf(word));
        index.speller.add(word);
      }
    }
    return index;
  }

  get isEmpty(): boolean {
    return this.phrases.size === 0;
  }

  /** Whether some name has this word in it. */
  has(word: string): boolean {
    return this.stems.has(stemOf(word));
  }

  /** Whether someone of the household has this first name, or this whole name run together. */
  isPerson(word: string): boolean {
    return this.people.has(word);
  }

  respell(word: string): string | undefined {
    return this.speller.correct(word);
  }

  /** Whole names, the longest first at each place. */
  mentions(words: string[]): Mention[] {
    const found: Mention[] = [];
    for (let from = 0; from < words.length; from++) {
      const longest = this.longestAt(words, from);
      if (!longest) continue;
      found.push(longest);
      from = longest.to - 1;
    }
    return found;
  }

  private longestAt(words: string[], from: number): Mention | undefined {
    let longest: Mention | undefined;
    let run = '';
    for (let to = from + 1; to <= Math.min(words.length, from + LONGEST_NAME_WORDS); to++) {
      const word = words[to - 1] ?? '';
      run += word;
      const inNames = this.has(word);
      const phrase = this.phrases.get(inNames ? stemOf(run) : run);
      if (phrase) longest = { phrase, from, to };
      if (!inNames && to > from + 1) break;
    }
    return longest;
  }
}
