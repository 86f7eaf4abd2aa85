import { alsoCalled, sortsOf } from '../../language/synonyms.ts';
import { Names } from '../../language/tagging/names.ts';
import { nameWords } from '../../language/tagging/tokens.ts';
import type { Thing } from '../thing.ts';

interface Entry {
  /** Its name and aliases, each as words. */
  names: string[][];
  places: string[][];
}

function file<Key>(groups: Map<Key, Set<Thing>>, key: Key, thing: Thing): void {
  const things = groups.get(key);
  if (things) things.add(thing);
  else groups.set(key, new Set([thing]));
}

const NOTHING: ReadonlySet<Thing> = new Set();

/** Indexes a source's things by every word that can refer to them. */
export class ThingIndex {
  readonly names = new Names();
  readonly things: Thing[] = [];
  readonly kindWords = new Set<string>();
  private readonly byId = new Map<string, Thing>();
  private readonly byName = new Map<string, Thing[]>();
  private readonly entries = new Map<Thing, Entry>();
  private readonly byWord = new Map<string, Set<Thing>>();
  private readonly byLooseWord = new Map<string, Set<Thing>>();
  private readonly byDevice = new Map<string | undefined, Set<Thing>>();
  private readonly byKind = new Map<string, Set<Thing>>();
  private readonly places = new Map<string, string[]>();

  /**
   * It pauses after each thing, so that a large house can be indexed between requests. `places` adds rooms with no
   * things.
   */
  static *of(things: Iterable<Thing>, places: string[] = []): Generator<void, ThingIndex> {
    const index = new ThingIndex();
    const known = new Map<string, string[]>();
    const wordsOf = (name: string) => known.get(name) ?? (known.set(name, nameWords(name)).get(name) as string[]);
    for (const place of places) index.addPlace(place, wordsOf(place));
    for (const thing of things) yield index.add(thing, wordsOf);
    return index;
  }

  get(id: string): Thing | undefined {
    return this.byId.get(id);
  }

  /** The things with this whole name or alias, in any case. */
  withName(name: string): Thing[] | undefined {
    return this.byName.get(name.toLowerCase());
  }

  namesOf(thing: Thing): string[][] {
    return this.entries.get(thing)?.names ?? [];
  }

  placesOf(thing: Thing): string[][] {
    return this.entries.get(thing)?.places ?? [];
  }

  isCalled(thing: Thing, word: string): boolean {
    return this.namesOf(thing).some((name) => name.includes(word));
  }

  /** The places whose every word is among these, each with its name. */
  placesIn(words: string[]): Array<[name: string, words: string[]]> {
    const named: Array<[string, string[]]> = [];
    const isGiven = (word: string) => words.includes(word);
    for (const [name, place] of this.places) if (place.every(isGiven)) named.push([name, place]);
    return named;
  }

  /** Whether these words name a place, or a part of one, and nothing more. */
  isPlace(words: string[]): boolean {
    const whole = this.placesIn(words).flatMap(([, place]) => place);
    const rest = words.filter((word) => !whole.includes(word));
    return (
      words.length > 0 &&
      (rest.length === 0 || [...this.places.values()].some((place) => rest.every((word) => place.includes(word))))
    );
  }

  ofKinds(kinds: string[]): Thing[] {
    const [first = NOTHING, ...others] = kinds.map((kind) => this.byKind.get(kind) ?? NOTHING);
    if (others.length === 0) return [...first];
    const all = new Set(first);
    for (const things of others) for (const thing of things) all.add(thing);
    return [...all];
  }

  /** The things that match all of these words. */
  lookUp(words: string[], loosely = false): Thing[] {
    const sets = words.map((word) => (loosely ? this.byLooseWord : this.byWord).get(word) ?? NOTHING);
    const [fewest = NOTHING, ...others] = sets.sort((one, other) => one.size - other.size);
    return [...fewest].filter((thing) => others.every((set) => set.has(thing)));
  }

  /** The other parts of the same device, and whatever is named after the thing: "Roborock Battery" for "Roborock". */
  relatives(thing: Thing): Thing[] {
    const [name = []] = this.namesOf(thing);
    const namesakes = this.lookUp(name).filter(
      (other) =>
        name.every((word) => this.isCalled(other, word)) && (!other.room || !thing.room || other.room === thing.room),
    );
    return [
      ...new Set([
        ...((thing.device && this.byDevice.get(thing.device)) || []),
        ...namesakes,
        ...(thing.members ?? []).flatMap((id) => this.get(id) ?? []),
      ]),
    ];
  }

  private addPlace(name: string, words: string[]): void {
    if (words.length === 0 || this.places.has(name)) return;
    this.places.set(name, words);
    this.names.add(words);
    for (const word of words) this.names.placeWords.add(word);
  }

  private add(thing: Thing, wordsOf: (name: string) => string[]): void {
    const [names, places, labels] = [thing.names.map(wordsOf), thing.places.map(wordsOf), thing.labels.map(wordsOf)];
    this.things.push(thing);
    this.byId.set(thing.id, thing);
    for (const name of new Set(thing.names.map((each) => each.toLowerCase())))
      if (!this.byName.get(name)?.push(thing)) this.byName.set(name, [thing]);
    this.entries.set(thing, { names, places });
    for (const [at, place] of thing.places.entries()) this.addPlace(place, places[at] ?? []);
    // Settings and automations can be called anything, and must not change how a sentence is read.
    if (!thing.background)
      for (const name of [...names, ...labels])
        this.names.add(name, thing.kinds.includes('person') && names.includes(name));
    // "Blog" finds blog.example.com, but no part of 10.0.1.11 finds that.
    const parts = names.flat().flatMap((word) => (/^\p{L}.*\./u.test(word) ? word.split('.') : []));
    if (!thing.background) for (const part of parts) this.names.add([part]);
    for (const word of [
      ...names.flat(),
      ...parts,
      ...places.flat(),
      ...labels.flat(),
      ...names.flat().flatMap(sortsOf),
      ...thing.kinds,
      ...(thing.kindWords ?? []),
    ]) {
      file(this.byWord, word, thing);
      file(this.byLooseWord, word, thing);
    }
    for (const word of thing.kindWords ?? []) {
      this.kindWords.add(word);
      this.names.words.add(word);
    }
    for (const word of [
      ...(thing.looseLabels ?? []),
      ...[...names.flat(), ...labels.flat(), ...thing.kinds].flatMap(alsoCalled),
    ])
      file(this.byLooseWord, word, thing);
    for (const kind of thing.kinds) file(this.byKind, kind, thing);
    if (thing.device) file(this.byDevice, thing.device, thing);
  }
}
