import { concernOf } from './attention.ts';
import { deviceKey, partsOf, standsForBattery } from './devices.ts';
import { type Finding, MOST_ITEMS, namesIn, sentenceOf } from './finding.ts';
import type { Home } from './home.ts';
import { itemOf } from './items.ts';
import type { KindName } from './kinds.ts';
import { type HomeEntity, hasReading } from './model.ts';
import { namesOf, nameWords } from './names.ts';
import { holdsFor, type PredicateName, predicateOf } from './predicates.ts';
import type { HouseClause } from './question.ts';
import { APPLIANCE, isInSight, isLow, roleOf } from './roles.ts';
import { everyOne, lookUp, type Selection, select } from './select.ts';

interface Case {
  home: Home;
  clause: HouseClause;
  kind: KindName;
  entities: HomeEntity[];
}

/** Things that the answer did not cover and that may spoil it, and why they were not covered. */
type Doubt = [suspects: (at: Case) => HomeEntity[], note?: string];

const OF_SAFETY: PredicateName[] = [
  'locked',
  'unlocked',
  'closed',
  'open',
  'secure',
  'dry',
  'wet',
  'clear',
  'detected',
];

/** The kinds that guard the house, and the last word in the name of such a thing. */
const NOUNS: Partial<Record<KindName, string[]>> = {
  lock: ['lock'],
  door: ['door', 'gate'],
  window: ['window'],
  opening: ['door', 'gate', 'window'],
  security: ['lock', 'door', 'gate', 'window'],
  leak: ['leak'],
  smoke: ['smoke'],
};

const isOpen = (home: Home) => (entity: HomeEntity) => holdsFor('open', entity, home) === 'YES';
const isAmiss = (entity: HomeEntity) => !hasReading(entity) || concernOf(entity) !== undefined;
const asksOfDoors = ({ kind, clause }: Case) => kind === 'lock' && clause.subject.kind !== 'lock';

function sameButFor({ home, clause }: Case, kind: KindName): HomeEntity[] {
  const found = select(home, { ...clause, predicate: 'open', subject: { ...clause.subject, kind, kindWords: [] } });
  return found.kind === kind && !found.loose ? found.entities : [];
}

/** A bolt can be thrown while its door stands open. */
function openDoors(at: Case): HomeEntity[] {
  if (!asksOfDoors(at)) return [];
  const builtIn = at.entities.flatMap((lock) => partsOf(at.home, deviceKey(lock)));
  return [...sameButFor(at, 'door'), ...builtIn.filter((part) => roleOf(part) === 'door')].filter(isOpen(at.home));
}

const openContacts = (at: Case) => (at.kind === 'window' ? sameButFor(at, 'contact').filter(isOpen(at.home)) : []);

/** Sensors that people make themselves are often called "Back Door" and have no class, or the wrong one. */
function lookalikes(at: Case): HomeEntity[] {
  const { place, qualifiers } = at.clause.subject;
  const nouns = [...(NOUNS[at.kind] ?? []), ...(asksOfDoors(at) ? ['door'] : [])];
  const isCalled = ({ name }: HomeEntity, noun: string) =>
    nameWords(name).findLast((word) => !/^(?:contact|sensor|detector|state|status|\d+)$/.test(word)) === noun;
  const warns = ({ domain, deviceClass, state }: HomeEntity, noun: string) =>
    domain === 'binary_sensor'
      ? state === 'on' && noun !== 'lock' && (deviceClass === null || (deviceClass === 'window' && noun !== 'window'))
      : domain === 'sensor' && /^(?:open|opened|tilted|unlocked|jammed|wet|detected)$/i.test(state);
  return nouns.flatMap((noun) =>
    lookUp(at.home, { place }, [...qualifiers.map(({ word }) => word), noun]).filter(
      (entity) => warns(entity, noun) && isCalled(entity, noun),
    ),
  );
}

/** "Side Door Deadbolt" is on the side door too. "Garage Door 2" is another door. */
function namesakes({ home, clause, kind, entities }: Case): HomeEntity[] {
  if (clause.subject.plural || entities.length > 2) return [];
  const bare = ({ name }: HomeEntity) => nameWords(name).filter((word) => !/^(?:lock|contact|sensor)$/.test(word));
  return entities.flatMap((entity) => {
    const own = bare(entity);
    const goesOn = (name: string[]) =>
      own.every((word, at) => name[at] === word) && !/^\d/.test(name[own.length] ?? '');
    const isBeside = ({ roomId }: HomeEntity) => !roomId || !entity.roomId || roomId === entity.roomId;
    return lookUp(home, { kind }, own).filter((other) => isAmiss(other) && isBeside(other) && goesOn(bare(other)));
  });
}

function onNoFloor({ home, clause: { subject }, kind }: Case): HomeEntity[] {
  if (!subject.place?.isFloor || (!subject.plural && subject.kind)) return [];
  const hasFloor = ({ id }: HomeEntity) =>
    namesOf(home)
      .entries.get(id)
      ?.places.some((key) => home.room(key)?.floorId);
  const named = subject.qualifiers.map(({ word }) => word);
  return lookUp(home, { kind }, named).filter((entity) => isAmiss(entity) && !hasFloor(entity));
}

const soundingAlarms = ({ home, kind, clause }: Case) =>
  kind === 'security' && clause.predicate === 'secure' ? everyOne(home, 'alarm').filter(concernOf) : [];

const DOUBTS: Doubt[] = [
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
function unseenLocks({ home, entities: locks }: Case): string[] {
  const doors = everyOne(home, 'door').filter(({ name, domain, roomId, deviceId }) => {
    const side = nameWords(name).find((word) => /^(?:front|back|side|patio)$/.test(word));
    const isOnIt = (lock: HomeEntity) =>
      nameWords(lock.name).includes(side ?? '') || (roomId && lock.roomId === roomId) || deviceKey(lock) === deviceId;
    return side && domain === 'binary_sensor' && !locks.some(isOnIt);
  });
  return doors.length > 0 ? [`Home Assistant names no lock for ${namesIn(home, doors)}.`] : [];
}

/** A smoke alarm that is clear, on a battery that is running out, works for now and is not fine. */
export function withLowBatteries(
  home: Home,
  { predicate, negated }: HouseClause,
  { entities }: Selection,
  finding: Finding,
  now: number,
): Finding {
  if ((predicate !== 'fine' && predicate !== 'working') || negated || finding.count !== entities.length) return finding;
  const low = [...new Set(entities.map(deviceKey))]
    .flatMap((key) => partsOf(home, key))
    .filter((part) => isLow(part, home.lowBatteryPercent) && standsForBattery(home, part) && !entities.includes(part));
  if (low.length === 0 || finding.verdict !== 'YES') return finding;
  const items = low.slice(0, MOST_ITEMS).map((each) => itemOf(home, each, { kind: 'battery' }, now));
  const warning = sentenceOf(items, low.length);
  const told = { ...finding, items: [...items, ...finding.items] };
  return predicate === 'fine'
    ? { ...told, verdict: 'NO', gist: [warning, ...finding.gist] }
    : { ...told, gist: [...finding.gist, `But ${warning}`] };
}

/** Good news about what guards the house, held against whatever else Home Assistant knows that may spoil it. */
export function withDoubts(
  home: Home,
  clause: HouseClause,
  { kind, entities }: Selection,
  finding: Finding,
  now: number,
): Finding {
  const { negated, subject, exceptions = [] } = clause;
  const predicate = clause.predicate ?? (kind === 'leak' || kind === 'smoke' ? 'detected' : undefined);
  if (!kind || !NOUNS[kind] || !predicate || !OF_SAFETY.includes(predicate)) return finding;
  const claimsSafe = (predicateOf(predicate).safe === true) !== negated;
  if (!finding.verdict || finding.count !== (claimsSafe ? entities.length : 0)) return finding;
  const at = { home, clause, kind, entities };
  const isOfHouse = asksOfDoors(at) && !subject.place && subject.qualifiers.length === 0;
  if (isOfHouse && entities.every((lock) => isOnVehicle(home, lock)))
    return { ...finding, verdict: 'UNKNOWN', gist: ["Home Assistant has only a vehicle's locks.", ...finding.gist] };
  const excepted = exceptions.flatMap(({ kind, place, qualifiers }) =>
    lookUp(
      home,
      { place, kind: place || qualifiers.length > 0 ? undefined : kind },
      qualifiers.map(({ word }) => word),
    ),
  );
  const covered = new Set([...entities, ...excepted]);
  for (const [suspects, note] of DOUBTS) {
    const found = [...new Set(suspects(at))].filter(
      (each) => !covered.has(each) && isInSight(each) && !APPLIANCE.test(each.name),
    );
    if (found.length === 0) continue;
    const items = found.slice(0, MOST_ITEMS).map((each) => itemOf(home, each, {}, now));
    const gist = [...finding.gist, [`But ${sentenceOf(items, found.length)}`, note].join(' ').trim()];
    return { ...finding, verdict: 'UNKNOWN', gist, items: [...items, ...finding.items] };
  }
  return isOfHouse && exceptions.length === 0 ? { ...finding, gist: [...finding.gist, ...unseenLocks(at)] } : finding;
}
