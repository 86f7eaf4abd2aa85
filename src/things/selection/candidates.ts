import { type Clause, type Subject, statesOf } from '../../language/reading.ts';
import { ALIKE_WORDS } from '../../language/synonyms.ts';
import type { Measure } from '../../language/words/measures.ts';
import type { Kind } from '../../language/words/nouns.ts';
import type { Thing } from '../thing.ts';
import type { ThingIndex } from './thing-index.ts';

/** "The bedroom" is not the guest bedroom, where the home has both. */
function inPlaceMeant(index: ThingIndex, things: Thing[], words: string[], plurals: string[]): Thing[] {
  const said = index
    .placesIn(words)
    .flatMap(([, place]) => (place.some((word) => plurals.includes(word)) ? [] : [place]));
  if (said.length === 0) return things;
  return things.filter((thing) => {
    const own = index.placesOf(thing);
    const isWithin = (place: string[], other: string[]) => place.every((word) => other.includes(word));
    const isElsewhere = (place: string[]) =>
      own.some(
        (other) =>
          other.length > place.length &&
          isWithin(place, other) &&
          !other.some((word) => !place.includes(word) && words.includes(word)),
      ) && !own.some((other) => isWithin(other, words) && isWithin(place, other));
    return (
      !said.some(isElsewhere) ||
      index.namesOf(thing).some((name) => name.length === words.length && isWithin(name, words))
    );
  });
}

/** The subject's words, then variants with one or two of them replaced by synonyms. */
function wordings(index: ThingIndex, words: string[]): string[][] {
  const exchanged = (some: string[]) =>
    some.flatMap((word, at) =>
      word === words[at] && index.placesIn([word]).length === 0
        ? (ALIKE_WORDS.get(word) ?? []).map((other) => some.with(at, other))
        : [],
    );
  const once = exchanged(words);
  return [words, ...once, ...(words.length <= 3 ? once.flatMap(exchanged) : [])];
}

/** "The house tank" means the thing of that name, even if a floor is called House and a room Tanks. */
function nameOfPlaceWords(index: ThingIndex, { words, head }: Subject): string[] {
  const pairs = head ? [] : words.slice(1).map((word, at) => [words[at] as string, word]);
  const isName = (pair: string[]) =>
    pair.every((word) => index.names.placeWords.has(word)) &&
    index.names.hasPair(pair[0], pair[1]) &&
    index.placesIn(pair).every(([, place]) => place.length === 1) &&
    index
      .lookUp(pair)
      .some(
        (thing) =>
          pair.every((word) => index.isCalled(thing, word)) &&
          !index.placesOf(thing).some((place) => pair.every((word) => place.includes(word))),
      );
  return pairs.find(isName) ?? [];
}

/** Every list of things that the subject may mean, the likeliest first. */
export function* candidates(
  index: ThingIndex,
  subject: Subject,
  { clause, isOfMany }: Need,
): Generator<[things: Thing[], words: string[]]> {
  const { words, shared = [] } = subject;
  // "Which bedroom" and "any bedroom" mean them all.
  const plurals =
    !subject.head && !subject.definite && (isOfMany || clause.quantifier === 'any') ? words : subject.plurals;
  const bases =
    shared.length === 0
      ? [words]
      : index.isPlace(words) && !(clause.than && clause.measure)
        ? [[...words, ...shared]]
        : [[...words, ...shared], words];
  const name = nameOfPlaceWords(index, subject);
  // A kettle or a pool can say how warm its water is, but not whether "the water" is running.
  const isOfSupply = words.join() === 'water' && statesOf(clause).some((state) => /^(?:on|off|running)$/.test(state));
  const isNamedSo = (thing: Thing) =>
    !thing.background && index.namesOf(thing).some((each) => each.join() === words.join());
  // In "the Work and the Floor Lamp", a borrowed "lamp" must not turn a thing's own name into some lamp in the office.
  const isOwnName = bases.length > 1 && !subject.head && index.lookUp(words).some(isNamedSo);
  const bearsWords = (thing: Thing) => words.every((word) => index.namesOf(thing)[0]?.includes(word));
  for (const base of bases)
    for (const loosely of isOfSupply ? [false] : [false, true])
      for (const each of wordings(index, base)) {
        const things = inPlaceMeant(index, index.lookUp(each, loosely), each, plurals).filter(
          (thing) =>
            name.every((word) => index.isCalled(thing, word)) && (!isOwnName || base === words || bearsWords(thing)),
        );
        if (things.length > 0) yield [things, each];
      }
}

/** What a clause needs of the things that it is about. */
export interface Need {
  clause: Clause;
  /** How well a thing can answer, 0 being best. Undefined if it cannot. */
  rank(thing: Thing): number | undefined;
  /** What is meant when only a place is named, or nothing. */
  kinds?: Kind[];
  measure?: Measure;
  /** The question picks among things or counts them, so a noun in the singular means them all: "which room". */
  isOfMany: boolean;
}
