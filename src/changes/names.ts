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

export interface Named {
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

/** Gives each thing its labels as it is read. */
export async function labelled(things: AsyncIterable<Thing>, terms: Term[]): Promise<Named[]> {
  const aliases = new Map<string, string[]>();
  const roomIds = new Map<string | null, string>();
  for (const { subject, phrase } of terms) {
    if (subject) aliases.set(subject.id, [...(aliases.get(subject.id) ?? []), phrase]);
    if (subject?.type === 'Room') roomIds.set(phrase, subject.id);
  }
  const aliasesOf = (id: string | null | undefined) => aliases.get(id ?? '') ?? [];
  const all: Named[] = [];
  for await (const thing of things) {
    const phrases = new Set([
      thing.name,
      thing.room ?? thing.name,
      ...aliasesOf(thing.subjectId),
      ...aliasesOf(roomIds.get(thing.room)),
    ]);
    all.push({ thing, labels: [...phrases].map((phrase) => stemsOf.memo(phrase)) });
  }
  return all;
}

/** The observed things that a question names. */
export function findThings(text: string, all: Named[]): Naming {
  const parts = text.split(/,|\b(?:or|and)\b/, 8).map((part) => [...new Set(keywords(part))].slice(0, 30));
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
    const found = thingsCalled(meant.map(stem), all);
    if (found.length > 0) naming.things.push(...found.map(({ thing }) => thing));
    else naming.strangers.push(meant.join(' '));
  }
  // A sensor's silence means little while its device is lost, and the device may go by another name.
  const subjects = new Set(naming.things.map(({ subjectId }) => subjectId));
  const devices = all
    .map(({ thing }) => thing)
    .filter(({ topic, subjectId }) => topic === 'device' && subjects.has(subjectId));
  return { ...naming, things: [...new Set([...naming.things, ...devices])] };
}
