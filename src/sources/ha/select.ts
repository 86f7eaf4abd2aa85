import { repeatsMotionSensor, standsForBattery } from './devices.ts';
import type { Home } from './home.ts';
import { type KindName, kindOf, NARROWING } from './kinds.ts';
import { type HomeEntity, hasReading } from './model.ts';
import { INSIDE, type Names, namesOf, OUTSIDE } from './names.ts';
import { predicateOf } from './predicates.ts';
import type { HouseClause, Subject } from './question.ts';
import { climateReading, climateSensors, measuresAir, namesOtherThanAir } from './readings.ts';
import { APPLIANCE, isAbstract, isInSight } from './roles.ts';

export interface Selection {
  entities: HomeEntity[];
  kind?: KindName;
  /** Others that answer to the same words, such as the rest of a device. */
  related: HomeEntity[];
  /** It was found only by passing over some of the words. */
  loose: boolean;
}

/** Narrows the list, unless that would leave nothing. */
function prefer(entities: HomeEntity[], wanted: (entity: HomeEntity) => unknown): HomeEntity[] {
  const some = entities.filter(wanted);
  return some.length > 0 ? some : entities;
}

/** The entities of a kind, in a place, that answer to all these words. */
export function lookUp(home: Home, { kind, place }: Partial<Subject>, words: string[]): HomeEntity[] {
  const names = namesOf(home);
  const lists = words.map((word) => names.byWord.get(word) ?? []);
  if (kind) lists.push(names.ofKind(kind));
  if (place) lists.push([...new Set(place.keys.flatMap((key) => names.byPlace.get(key) ?? []))]);
  const [shortest = []] = lists.sort((one, other) => one.length - other.length);
  return home.all(shortest).filter((entity) => {
    const entry = names.entries.get(entity.id);
    return (
      words.every((word) => entry?.words.includes(word)) &&
      (!kind || kindOf(kind).has(entity)) &&
      (!place || entry?.places.some((key) => place.keys.includes(key)))
    );
  });
}

/** Leaves out what would count twice: a group beside its members, a camera's event beside its sensor. */
export function withoutRepeats(home: Home, entities: HomeEntity[]): HomeEntity[] {
  const ids = new Set(entities.map(({ id }) => id));
  const mirrors = (entity: HomeEntity) => membersOf(home, entity).some(({ id }) => ids.has(id));
  return entities.filter((entity) => !mirrors(entity) && !repeatsMotionSensor(home, entity));
}

const membersOf = (home: Home, { attributes: { members } }: HomeEntity) =>
  members ? home.all(String(members).split(',')) : [];

/** A group's own state hides a member that differs or is silent, so the members answer for it. */
function withMembers(home: Home, entities: HomeEntity[], plural: boolean): HomeEntity[] {
  const all = new Set(entities);
  for (const entity of all) {
    // An old-style group has a domain of its own, and only "on" or "off" for a state.
    const isUntyped = entity.domain === 'group';
    const members = membersOf(home, entity).filter(
      ({ domain }) => isUntyped || (domain === entity.domain && domain !== 'sensor'),
    );
    if (plural || isUntyped || members.some((member) => all.has(member) || !hasReading(member)))
      for (const member of members) all.add(member);
  }
  return [...all];
}

function airOf(home: Home, found: HomeEntity[], { place, qualifiers }: Subject, what: 'temperature' | 'humidity') {
  const able = found.filter(
    (each) => each.domain === 'sensor' || each.state === 'unavailable' || climateReading(home, each, what),
  );
  const air =
    qualifiers.length > 0
      ? prefer(able, measuresAir)
      : able.filter((each) => measuresAir(each) && each.domain !== 'water_heater');
  const room = place?.keys.length === 1 && qualifiers.length === 0 ? home.room(place.keys[0] ?? null) : undefined;
  if (room) {
    const standing = climateSensors(home, room, air, what);
    return standing.length > 0 ? standing : air;
  }
  if (place?.keys.includes(OUTSIDE)) return prefer(air, ({ domain }) => domain === 'sensor');
  return place || qualifiers.length > 0
    ? air
    : prefer(air, ({ id }) => namesOf(home).entries.get(id)?.places.includes(INSIDE));
}

function tidy(home: Home, found: HomeEntity[], subject: Subject, target: boolean): HomeEntity[] {
  const { kind, qualifiers } = subject;
  if (kind === 'battery') return found.filter((entity) => standsForBattery(home, entity));
  if (kind === 'temperature' && target) return prefer(found, ({ domain }) => domain === 'climate');
  if (kind === 'temperature' || kind === 'humidity') return airOf(home, found, subject, kind);
  // The kitchen door is not the fridge's.
  const isStray = ({ name }: HomeEntity) =>
    (kind === 'door' || kind === 'lock') && subject.place && qualifiers.length === 0 && APPLIANCE.test(name);
  const real = prefer(
    found.filter((entity) => !isStray(entity)),
    (entity) => !isAbstract(entity),
  );
  const visible = qualifiers.length > 0 ? prefer(real, isInSight) : real.filter(isInSight);
  return kind === 'person' ? prefer(visible, ({ domain }) => domain === 'person') : visible;
}

/** "The bedroom light" is the one called that, and not also the guest bedroom's. */
function calledExactly(names: Names, entities: HomeEntity[], { said, qualifiers }: Subject, extra: string[]) {
  const fits = (name: string[]) =>
    name.every((word) => said.includes(word) || extra.includes(word)) &&
    qualifiers.every(({ word, firm }) => !firm || name.includes(word));
  return prefer(entities, ({ id }) => names.entries.get(id)?.names.some(fits));
}

/** The kind that the state implies, where it is not the one that was said: a door that is "locked" is a lock. */
function kindMeant({ subject: { kind, kindWords, place, qualifiers }, predicate }: HouseClause): KindName | undefined {
  const implied = predicate && predicateOf(predicate).kind;
  if (implied === 'anyAlarm' && kindWords.join() === 'alarm') return implied;
  if (kind === 'person' && place && place.keys[0] !== INSIDE) return 'motion';
  if ((implied === 'lock' || implied === 'security') && kind === 'door')
    return implied === 'lock' ? 'lock' : 'security';
  if (implied === 'battery' && !(kind && kindOf(kind).measure)) return 'battery';
  return kind ?? (qualifiers.length === 0 || implied === 'lock' ? implied : undefined);
}

function find(home: Home, clause: HouseClause, words: string[]): Omit<Selection, 'loose'> {
  const { subject, predicate, comparison, target } = clause;
  const names = namesOf(home);
  const meant = kindMeant(clause);
  const { kindWords, plural } = subject;
  // "The outside doors" are those that lead outside, which any door may.
  const leadsOut = plural && subject.place?.keys.includes(OUTSIDE) && /^(?:door|window|lock)$/.test(subject.kind ?? '');
  const place = leadsOut ? undefined : subject.place;
  const isSpecific = words.length > 0 || place !== undefined;
  const ofTheKind = meant === 'battery' && subject.kind !== meant ? [...words, ...kindWords] : words;
  const attempts: Array<[KindName | undefined, string[]]> = [[meant, ofTheKind]];
  // Then what is merely called so, and last the door itself when it has no lock.
  if (kindWords.length > 0 && meant === subject.kind && (isSpecific || !kindOf(meant ?? 'lock').measure))
    attempts.push([undefined, [...words, ...kindWords]]);
  if (isSpecific && meant !== subject.kind && subject.kind !== 'person' && (subject.kind || words.length > 0))
    attempts.push([subject.kind, words]);
  if (words.length > 0 && kindWords.length === 0 && meant) attempts.push([undefined, words]);
  if (meant === 'lock' && subject.kind === 'door' && words.length > 0) attempts.push([undefined, [...words, 'lock']]);
  if (meant === 'window' && isSpecific) attempts.push(['contact', words]);
  // A switch that is called just "AC" is the AC, whatever thermostats there are.
  const isOwnName =
    !plural &&
    !isSpecific &&
    meant === 'climate' &&
    NARROWING.has(kindWords[0] ?? '') &&
    names.fullNames.has(kindWords.join(' '));
  if (isOwnName) attempts.unshift([undefined, kindWords]);
  // What is merely called so must not be an appliance: the garage's temperature is not its freezer's.
  const isAboutRoom =
    (meant === 'temperature' || meant === 'door') && place && words.length === 0 && !namesOtherThanAir(place.name);
  for (const [kind, wanted] of attempts) {
    const all = tidy(home, lookUp(home, { kind, place }, wanted), { ...subject, kind }, target).filter(
      ({ name }) => kind || !isAboutRoom || !(namesOtherThanAir(name) || APPLIANCE.test(name)),
    );
    if (all.length === 0) continue;
    const hasWord =
      (word: string) =>
      ({ id }: HomeEntity) =>
        names.entries.get(id)?.words.includes(word);
    let entities = all;
    for (const word of kindWords)
      if (NARROWING.has(word) || (word === 'door' && (kind === 'lock' ? words.length > 0 : isSpecific) && !plural))
        entities = prefer(entities, hasWord(word));
    if (predicate) entities = prefer(entities, predicateOf(predicate).fits);
    else if (comparison && !kind) entities = prefer(entities, ({ unit }) => unit);
    if (predicate === 'running' || predicate === 'finished')
      entities = prefer(entities, ({ domain }) => domain !== 'light');
    if (kind === 'opening' && place && !plural) entities = prefer(entities, kindOf('door').has);
    if (isSpecific && !plural && subject.said.length > 0 && (subject.kind || words.length > 0))
      entities = calledExactly(names, entities, subject, kind === 'security' ? ['lock'] : kind ? [kind] : []);
    return {
      kind,
      entities: withoutRepeats(home, withMembers(home, entities, plural)),
      related: kind ? [] : all.filter((entity) => !entities.includes(entity)),
    };
  }
  return { kind: meant, entities: [], related: [] };
}

/** The entities that a clause is about. None, if it names something that the house does not have. */
export function select(home: Home, clause: HouseClause): Selection {
  const { qualifiers, kind, place } = clause.subject;
  const whole = find(
    home,
    clause,
    qualifiers.map(({ word }) => word),
  );
  const firm = qualifiers.filter((qualifier) => qualifier.firm);
  if (whole.entities.length > 0 || firm.length === qualifiers.length || !(kind || place || firm.length > 0))
    return { ...whole, loose: false };
  const subject = { ...clause.subject, qualifiers: firm };
  return {
    ...find(
      home,
      { ...clause, subject },
      firm.map(({ word }) => word),
    ),
    loose: true,
  };
}

/** The selection without what the clause excepts. Nothing, if an exception names none of it or leaves none. */
export function withoutExceptions(home: Home, clause: HouseClause, selection: Selection): Selection | undefined {
  let { entities } = selection;
  for (const subject of clause.exceptions ?? []) {
    // "Except the kitchen" means all that is in it.
    const whole = subject.kind ? subject : { ...subject, kind: selection.kind, plural: true };
    const excepted = select(home, { ...clause, subject: whole });
    const left = entities.filter((entity) => !excepted.entities.includes(entity));
    if (excepted.loose || left.length === entities.length || left.length === 0) return undefined;
    entities = left;
  }
  return { ...selection, entities };
}

export const everyOne = (home: Home, kind: KindName) =>
  withoutRepeats(home, lookUp(home, { kind }, []).filter(isInSight));

export const everythingIn = (home: Home, place: Subject['place']) =>
  place ? lookUp(home, { place }, []) : [...home.entities.values()];
