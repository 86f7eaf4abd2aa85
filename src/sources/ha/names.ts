import { STOP_WORDS, words } from '../../platform/text/words.ts';
import { CHATTER, holdsLogicWord } from '../shared/clauses.ts';
import { fileUnder, type Home } from './home.ts';
import { KINDS, type KindName } from './kinds.ts';
import type { HomeEntity } from './model.ts';
import { PREDICATES_BY_WORD } from './predicates.ts';
import { isAbstract } from './roles.ts';

const SYNONYMS: Record<string, string> = {
  television: 'tv',
  telly: 'tv',
  refrigerator: 'fridge',
  outdoor: 'outside',
  exterior: 'outside',
  external: 'outside',
  indoor: 'inside',
  washer: 'washing',
  rear: 'back',
  hallway: 'hall',
  iphone: 'phone',
};

export function singular(word: string): string {
  if (!word.endsWith('s') || (word.length < 4 && word !== 'tvs')) return word;
  return word.replace(/(?<=[^aeiou])ies$/, 'y').replace(/(?<=ch|sh|x|ss)es$|(?<![sui])s$/, '');
}

/** The form in which words are compared. */
export function plain(word: string): string {
  const one = singular(word);
  return Object.hasOwn(SYNONYMS, one) ? (SYNONYMS[one] ?? one) : one;
}

const PLAIN_NAME = /^[\w .-]*$/;

/** Names come as "Front Door", "front_door" and "FrontDoor". */
export const nameWords = (name: string) =>
  // Most names are plain, and thousands are read at once.
  (PLAIN_NAME.test(name) && !/[a-z][A-Z]/.test(name)
    ? (name.toLowerCase().match(/[a-z\d]+/g) ?? [])
    : words(name.replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' '))
  ).map(plain);

export const FILLER: ReadonlySet<string> = new Set([
  ...STOP_WORDS,
  ...CHATTER,
  ...`house home apartment assistant smart device devices sensor sensors entity entities room rooms area level levels
    reading readings value percent percentage set setting target turned switched use uses used using usage consumption
    consuming consumed draw drawing total whole entire around up down condition conditions weather last time recent recently
    seen detected need needs remaining life quality mode position located location tonight morning evening night
    yesterday week month far here lately since ago rest worry flat bit little generated produced sensed charged full changes`.split(
    /\s+/,
  ),
]);

export const KINDS_BY_PHRASE = new Map(
  (Object.keys(KINDS) as KindName[]).flatMap((name) =>
    KINDS[name].words
      .split(', ')
      .filter(Boolean)
      .map((phrase) => [nameWords(phrase).join(' '), name] as const),
  ),
);

export const EXTREMES = new Map<string, [end: 'highest' | 'lowest', kind?: KindName]>([
  ['hottest', ['highest', 'temperature']],
  ['warmest', ['highest', 'temperature']],
  ['coldest', ['lowest', 'temperature']],
  ['coolest', ['lowest', 'temperature']],
  ['dampest', ['highest', 'humidity']],
  ['driest', ['lowest', 'humidity']],
  ['highest', ['highest']],
  ['most', ['highest']],
  ['lowest', ['lowest']],
  ['least', ['lowest']],
]);

export interface Place {
  name: string;
  /** A room's id, a floor's rooms' ids, or OUTSIDE or INSIDE. */
  keys: string[];
  isFloor?: boolean;
}

export const [OUTSIDE, INSIDE] = [':outside', ':inside'];
const OUTDOORS = /\b(?:outside|garden|(?:back|front)?yard|patio|porch|balcony|terrace|deck|driveway)\b/;
const LONGEST_PHRASE = 8;

/** The longest run of words from `at` that is a key, and its length. */
export function longestAt<T>(said: string[], at: number, known: ReadonlyMap<string, T>): [T, number] | undefined {
  let [phrase, found]: [string, [T, number] | undefined] = ['', undefined];
  for (let length = 1; length <= LONGEST_PHRASE && at + length <= said.length; length++) {
    phrase += (length > 1 ? ' ' : '') + said[at + length - 1];
    const value = known.get(phrase);
    if (value !== undefined) found = [value, length];
  }
  return found;
}

interface Entry {
  /** Its name and aliases, each as words. */
  names: string[][];
  /** Every word that can point at it: those, and its device's, room's, class's and id's. */
  words: string[];
  places: string[];
}

/** Every name in the house, ready to be looked up. */
export class Names {
  readonly places = new Map<string, Place>([
    ['outside', { name: 'outside', keys: [OUTSIDE] }],
    ['inside', { name: 'inside', keys: [INSIDE] }],
  ]);
  readonly entries = new Map<string, Entry>();
  readonly fullNames = new Map<string, true>();
  /** Names that a reader of logic would take apart: "Washer and Dryer". */
  readonly withLogic: string[] = [];
  /** Names of two words as one: "livingroom". */
  readonly compounds = new Map<string, string[]>();
  readonly byWord = new Map<string, string[]>();
  readonly byPlace = new Map<string, string[]>();
  /** The words that a misspelling may be of. */
  readonly spellings: Set<string>;
  private readonly unread: HomeEntity[];
  private readonly byKind = new Map<KindName, string[]>();
  private readonly roomWords = new Map<string | null, string[]>();

  constructor(private readonly home: Home) {
    for (const floor of home.floors)
      this.addPlace(
        floor,
        home.rooms.filter(({ floorId }) => floorId === floor.id).map(({ id }) => id),
        true,
      );
    for (const room of home.rooms) this.roomWords.set(room.id, this.addPlace(room, [room.id]));
    this.unread = [...home.entities.values()];
    const phrases = [
      ...this.places.keys(),
      ...KINDS_BY_PHRASE.keys(),
      ...PREDICATES_BY_WORD.keys(),
      ...EXTREMES.keys(),
    ];
    this.spellings = new Set(phrases.flatMap((phrase) => phrase.split(' ')));
  }

  /** Indexes up to so many more entities, and says whether any are left. */
  read(most: number): boolean {
    for (const entity of this.unread.splice(0, most)) {
      const entry = this.entryOf(entity);
      this.entries.set(entity.id, entry);
      for (const word of entry.words) this.spellings.add(word);
      fileUnder(this.byWord, entry.words, entity.id);
      fileUnder(this.byPlace, entry.places, entity.id);
    }
    return this.unread.length > 0;
  }

  ofKind(kind: KindName): string[] {
    const ids = this.byKind.get(kind) ?? [...this.home.entities.values()].filter(KINDS[kind].has).map(({ id }) => id);
    this.byKind.set(kind, ids);
    return ids;
  }

  private addPlace({ name, aliases }: { name: string; aliases: string[] }, keys: string[], isFloor = false): string[] {
    this.withLogic.push(...[name, ...aliases].filter(holdsLogicWord));
    return [name, ...aliases].map(nameWords).flatMap((said) => {
      const phrase = said.join(' ');
      // A room called Outside adds to what is outside, and two rooms can share a name. One called Home narrows nothing.
      const known = this.places.get(phrase);
      if (said.length > 1 || !FILLER.has(phrase))
        this.places.set(phrase, { name, isFloor, keys: [...(known?.keys ?? []), ...keys] });
      this.addCompounds(said);
      return said;
    });
  }

  private addCompounds(said: string[]): void {
    for (let at = 1; at < said.length; at++)
      this.compounds.set(`${said[at - 1]}${said[at]}`, said.slice(at - 1, at + 1));
  }

  private entryOf(entity: HomeEntity): Entry {
    const { id, name, aliases, deviceName, deviceClass, domain, roomId } = entity;
    const names = [name, ...aliases].map(nameWords);
    const [own = []] = names;
    if (!isAbstract(entity)) this.withLogic.push(...[name, ...aliases].filter(holdsLogicWord));
    for (const said of names) {
      this.fullNames.set(said.join(' '), true);
      this.addCompounds(said);
    }
    const inRoom = this.roomWords.get(roomId) ?? [];
    // An id keeps its old wording after a rename, so it counts only where there is nothing else.
    const others = `${deviceName === name ? '' : (deviceName ?? '')} ${deviceClass ?? ''} ${domain} ${roomId ? '' : id}`;
    const places = new Set(roomId ? [roomId] : []);
    for (let at = 0; at < own.length; at++) {
      const [place, length = 1] = longestAt(own, at, this.places) ?? [];
      if (place?.keys.length === 1) places.add(place.keys[0] ?? '');
      at += length - 1;
    }
    const isOutside = domain === 'weather' || OUTDOORS.test([...own, ...inRoom].join(' '));
    places.add(isOutside && !places.has(INSIDE) ? OUTSIDE : INSIDE);
    return { names, words: [...new Set([...names.flat(), ...inRoom, ...nameWords(others)])], places: [...places] };
  }
}

const indexNames = (home: Home) => new Names(home);

const ENTITIES_PER_STEP = 20;

export function namesOf(home: Home): Names {
  const names = home.derived(indexNames);
  names.read(Number.POSITIVE_INFINITY);
  return names;
}

/** The same, without holding up the server while a large house is indexed. */
export async function loadNames(home: Home, pace: () => Promise<void>): Promise<Names> {
  const names = home.derived(indexNames);
  while (names.read(ENTITIES_PER_STEP)) await pace();
  return names;
}
