import { LRUCache } from 'lru-cache';
import { keywords, stem } from '../platform/text/words.ts';
import type { Term } from '../sources/contract.ts';
import type { Thing } from './history.ts';
import { FILLER, HAPPENINGS, SORTS } from './topics.ts';

const stemsIn = (words: string) => new Set(words.split(/\s+/).map(stem));
const FILLER_STEMS = stemsIn(FILLER);
const SORT_STEMS = stemsIn(SORTS.map(([words]) => words).join(' '));

const isHappening = (word: string) => Object.values(HAPPENINGS).some(({ words }) => words.test(word));

const stemsOf = new LRUCache<string, string[]>({ max: 20_000, memoMethod: (name) => keywords(name).map(stem) });

export interface Naming {
  things: Thing[];
  /** Words that seem to name something, though nothing observed is called that. */
  strangers: string[];
}

interface Named {
  thing: Thing;
  /** Its name, its room and its aliases, each as stems. */
  labels: string[][];
}

const has = ({ labels }: Named, word: string) => labels.some((label) => label.includes(word));

function thingsCalled(asked: string[], all: Named[]): Named[] {
  const particular = asked.filter((word) => !SORT_STEMS.has(word));
  const fitting = all.filter((each) => particular.every((word) => has(each, word)));
  const sorts = asked.filter((word) => SORT_STEMS.has(word));
  const ofSort = fitting.filter((each) => sorts.every((word) => has(each, word)));
  const pool = ofSort.length > 0 ? ofSort : fitting;
  // "The bedroom window" is not the guest bedroom's, and "Plex" is not "Plex Requests".
  const isExact = (label: string[]) =>
    particular.every((word) => label.includes(word)) &&
    label.every((word) => asked.includes(word) || SORT_STEMS.has(word));
  const exact = pool.filter(({ labels }) => labels.some(isExact));
  return exact.length > 0 ? exact : pool;
}

/** The observed things that a question names. */
export function findThings(text: string, things: Thing[], terms: Term[]): Naming {
  const parts = text.split(/,|\b(?:or|and)\b/, 8).map((part) => [...new Set(keywords(part))].slice(0, 30));
  const aliases = new Map<string, string[]>();
  for (const { subject, phrase } of terms)
    if (subject) aliases.set(subject.id, [...(aliases.get(subject.id) ?? []), phrase]);
  const roomAliases = new Map(
    terms.flatMap(({ subject, phrase }) => (subject?.type === 'Room' ? [[phrase, aliases.get(subject.id)]] : [])),
  );
  const all = things.map((thing) => {
    const phrases = [thing.name, ...(aliases.get(thing.subjectId ?? '') ?? [])];
    const rooms = thing.room ? (roomAliases.get(thing.room) ?? [thing.room]) : [];
    return { thing, labels: [...phrases, ...rooms].map((phrase) => stemsOf.memo(phrase)) };
  });
  const known = new Set(all.flatMap(({ labels }) => labels.flat()));
  const naming: Naming = { things: [], strangers: [] };
  for (const part of parts) {
    const said = part.map(stem);
    // A filler word counts only within a name that is said in full: "Home Assistant", but not "at home".
    const saidInFull = new Set(
      all.flatMap(({ labels }) => labels.filter((label) => label.every((word) => said.includes(word))).flat()),
    );
    const meant = part.filter(
      (word) =>
        !(FILLER_STEMS.has(stem(word)) || (isHappening(word) && !SORT_STEMS.has(stem(word)))) ||
        saidInFull.has(stem(word)),
    );
    const particular = meant.filter((word) => !SORT_STEMS.has(stem(word)));
    if (particular.length === 0) continue;
    const found = particular.every((word) => known.has(stem(word))) ? thingsCalled(meant.map(stem), all) : [];
    if (found.length > 0) naming.things.push(...found.map(({ thing }) => thing));
    else naming.strangers.push(meant.join(' '));
  }
  // A sensor's silence means little while its device is lost, and the device may go by another name.
  const subjects = new Set(naming.things.map(({ subjectId }) => subjectId));
  const devices = things.filter(({ topic, subjectId }) => topic === 'device' && subjects.has(subjectId));
  return { ...naming, things: [...new Set([...naming.things, ...devices])] };
}
