import { type Clause, statesOf } from '../../../language/reading.ts';
import type { Kind } from '../../../language/words/nouns.ts';
import type { State } from '../../../language/words/states.ts';
import { listOf } from '../../../platform/text/phrasing.ts';
import type { ThingIndex } from '../../../things/selection/thing-index.ts';
import type { Doubt, Thing } from '../../../things/thing.ts';
import { concernOf } from '../concerns/concerns.ts';
import { deviceKey, partsOf, standsForBattery } from '../entities/devices.ts';
import type { Home } from '../entities/home.ts';
import { APPLIANCE, isLow, isUnsortedContact } from '../entities/roles.ts';
import { type HomeEntity, hasReading, stateInWords } from '../model.ts';

interface Case {
  home: Home;
  index: ThingIndex;
  clause: Clause;
  state: State;
  things: Thing[];
  /** The kinds that were asked about, and for each subject the words that narrow them. */
  kinds: Kind[];
  narrowings: string[][];
  entityOf(thing: Thing): HomeEntity;
}

const OF_SAFETY: State[] = [
  'locked',
  'unlocked',
  'closed',
  'open',
  'secure',
  'insecure',
  'dry',
  'wet',
  'clear',
  'detected',
];
const GUARDS: Kind[] = ['lock', 'door', 'window', 'leak', 'smoke'];

const isAmiss = (entity: HomeEntity) => !hasReading(entity) || concernOf(entity) !== undefined;
const isOpen = (entity: HomeEntity) => stateInWords(entity).startsWith('open');
const asksOfDoors = ({ kinds, clause }: Case) =>
  kinds.join() === 'lock' && clause.subjects.every(({ head }) => head !== 'lock');
const calledAlso = ({ index, narrowings }: Case, word: string) =>
  narrowings.flatMap((words) => index.lookUp([...words, word]));

/** A bolt can be thrown while its door stands open. */
function openDoors(at: Case): Thing[] {
  const doors = asksOfDoors(at) ? at.index.ofKinds(['door']) : [];
  const open = new Set(doors.filter((door) => door.kinds[0] === 'door' && isOpen(at.entityOf(door))));
  if (open.size === 0) return [];
  const near = [...calledAlso(at, 'door'), ...at.things.flatMap((lock) => at.index.relatives(lock))];
  return near.filter((thing) => open.has(thing));
}

const openContacts = (at: Case) =>
  at.kinds.join() === 'window'
    ? calledAlso(at, 'door').filter((thing) => isUnsortedContact(at.entityOf(thing)) && isOpen(at.entityOf(thing)))
    : [];

/** Sensors that people make themselves are often called "Back Door" and have no class, or the wrong one. */
function lookalikes(at: Case): Thing[] {
  const nouns = [...at.kinds, ...(asksOfDoors(at) ? ['door'] : []), ...(at.kinds.includes('door') ? ['gate'] : [])];
  const isCalled = (thing: Thing, noun: string) =>
    at.index.namesOf(thing)[0]?.findLast((word) => !/^(?:contact|sensor|state|status|\d+)$/.test(word)) === noun;
  const warns = ({ domain, deviceClass, state }: HomeEntity, noun: string) =>
    domain === 'binary_sensor'
      ? state === 'on' && noun !== 'lock' && (deviceClass === null || (deviceClass === 'window' && noun !== 'window'))
      : domain === 'sensor' && /^(?:open|opened|tilted|unlocked|jammed|wet|detected)$/i.test(state);
  return nouns.flatMap((noun) =>
    calledAlso(at, noun).filter((thing) => warns(at.entityOf(thing), noun) && isCalled(thing, noun)),
  );
}

/** "Side Door Deadbolt" is on the side door too. "Garage Door 2" is another door. */
function namesakes({ index, clause, things, entityOf }: Case): Thing[] {
  if (things.length > 2 || clause.subjects.some(({ plurals }) => plurals.length > 0)) return [];
  const bare = (thing: Thing) =>
    index.namesOf(thing)[0]?.filter((word) => !/^(?:lock|contact|sensor)$/.test(word)) ?? [];
  return things.flatMap((thing) => {
    const own = bare(thing);
    const goesOn = (name: string[]) =>
      own.every((word, at) => name[at] === word) && !/^\d/.test(name[own.length] ?? '');
    const isBeside = ({ room }: Thing) => !room || !thing.room || room === thing.room;
    return index
      .lookUp([...own, thing.kinds[0] ?? ''])
      .filter(
        (other) =>
          other.kinds[0] === thing.kinds[0] && isAmiss(entityOf(other)) && isBeside(other) && goesOn(bare(other)),
      );
  });
}

function onNoFloor({ home, index, narrowings, kinds, entityOf }: Case): Thing[] {
  const floors = ['upstairs', 'downstairs', ...home.floors.flatMap(({ name, aliases }) => [name, ...aliases])];
  const isFloor = (words: string[]) =>
    index.isPlace(words) &&
    index.placesIn(words).every(([name]) => floors.includes(name)) &&
    index.placesIn(words).length > 0;
  if (!narrowings.some(isFloor)) return [];
  return index
    .ofKinds(kinds)
    .filter(
      (thing) =>
        isAmiss(entityOf(thing)) && !thing.places.some((place) => floors.includes(place) || place === 'outside'),
    );
}

const soundingAlarms = ({ index, state, entityOf }: Case) =>
  state === 'secure' ? index.ofKinds(['alarm']).filter((thing) => concernOf(entityOf(thing))?.kind === 'ALARM') : [];

/** A house with smoke or a leak in it is not secure, though every door is locked. */
const hazards = ({ index, state, narrowings, entityOf }: Case) =>
  state === 'secure' && narrowings.flat().length === 0
    ? index
        .ofKinds(['smoke', 'monoxide', 'gasleak', 'leak'])
        .filter((thing) => /^(?:SMOKE|WET)$/.test(concernOf(entityOf(thing))?.kind ?? ''))
    : [];

/** Checks for things outside an answer that may undermine it, each with a note on why they were not covered. */
const DOUBTS: Array<[suspects: (at: Case) => Thing[], note?: string]> = [
  [hazards],
  [openDoors],
  [soundingAlarms],
  [openContacts, 'Home Assistant does not say whether that is a door or a window.'],
  [lookalikes, 'Set the device class in Home Assistant to settle it.'],
  [namesakes],
  [onNoFloor, 'Home Assistant does not say which floor that is on.'],
];

const isOnVehicle = (home: Home, lock: HomeEntity) =>
  /\b(?:car|trunk|frunk|charge cable)\b/i.test(lock.name) ||
  partsOf(home, deviceKey(lock)).some(({ domain }) => domain === 'device_tracker');

/** A door that leads outside may have a plain lock, which nobody can see from here. */
function unseenLocks({ index, things: locks, entityOf }: Case): Doubt | undefined {
  const doors = index.ofKinds(['door']).filter((door) => {
    const side = ['front', 'back', 'side', 'patio'].find((word) => index.isCalled(door, word));
    const isOnIt = (lock: Thing) =>
      index.isCalled(lock, side ?? '') ||
      (door.room && lock.room === door.room) ||
      (door.device && lock.device === door.device);
    return side && entityOf(door).domain === 'binary_sensor' && !locks.some(isOnIt);
  });
  const note = `Home Assistant names no lock for ${listOf(
    doors.map(({ name }) => name),
    4,
  )}.`;
  return doors.length > 0 ? { things: [], note, harmless: true } : undefined;
}

/** A smoke alarm that is clear, on a battery that is running out, works for now and is not fine. */
function lowBatteries({ home, index, things, state, entityOf }: Case): Doubt | undefined {
  const parts = [...new Set(things.slice(0, 50).flatMap((thing) => index.relatives(thing)))].filter(
    (part) => !things.includes(part),
  );
  const low = parts.filter(
    (part) => isLow(entityOf(part), home.lowBatteryPercent) && standsForBattery(home, entityOf(part)),
  );
  return low.length > 0 ? { things: low, harmless: state === 'working' } : undefined;
}

/** Checks a reassuring answer about locks, doors and alarms against everything else that Home Assistant knows. */
export function doubtsAbout(
  home: Home,
  index: ThingIndex,
  things: Thing[],
  clause: Clause,
  excepted: Thing[],
): Doubt | undefined {
  const [state] = statesOf(clause);
  if (!state || (!OF_SAFETY.includes(state) && state !== 'fine' && state !== 'working')) return undefined;
  const entityOf = ({ id }: Thing) => home.entities.get(id) as HomeEntity;
  const kinds = GUARDS.filter((kind) => things.some((thing) => thing.kinds[0] === kind));
  const narrowings =
    clause.subjects.length === 0
      ? [[]]
      : clause.subjects.map(({ words }) => words.filter((word) => ![...GUARDS, 'sensor', 'alarm'].includes(word)));
  const at: Case = { home, index, clause, state, things, kinds, narrowings, entityOf };
  if (state === 'fine' || state === 'working') return lowBatteries(at);
  const isOfHouse = asksOfDoors(at) && narrowings.flat().length === 0;
  if (isOfHouse && things.every((lock) => isOnVehicle(home, entityOf(lock))))
    return { things: [], note: "Home Assistant has only a vehicle's locks." };
  const isExcepted = (thing: Thing) =>
    clause.except.some(({ words }) => words.length > 0 && index.lookUp(words).includes(thing));
  for (const [suspects, note] of kinds.length > 0 ? DOUBTS : []) {
    const found = [...new Set(suspects(at))].filter(
      (each) =>
        ![...things, ...excepted].includes(each) &&
        !each.background &&
        !each.members &&
        !APPLIANCE.test(each.name) &&
        !isExcepted(each),
    );
    if (found.length > 0) return { things: found, note };
  }
  return isOfHouse && clause.except.length === 0 ? unseenLocks(at) : undefined;
}
