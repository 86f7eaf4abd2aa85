import { listOf, plural } from '../../platform/text/phrasing.ts';
import { not, verdictOf } from '../shared/conditions.ts';
import { type Concern, concernsOf, isFault, lostDevices } from './attention.ts';
import { type Finding, MOST_ITEMS, sentenceOf } from './finding.ts';
import type { Home } from './home.ts';
import { type Item, itemOf } from './items.ts';
import { type KindName, kindOf } from './kinds.ts';
import { type HomeEntity, hasReading } from './model.ts';
import { namesOf, OUTSIDE } from './names.ts';
import { isAboutReach, predicateOf } from './predicates.ts';
import type { HouseClause } from './question.ts';
import { measuresAir } from './readings.ts';
import { isAbstract, isGuard, isInSight } from './roles.ts';
import { everythingIn, withoutRepeats } from './select.ts';

/** What a glance at the whole house takes in, and how many of each. */
const AT_A_GLANCE: Array<[KindName, (entity: HomeEntity) => boolean]> = [
  ['lock', () => true],
  ['alarm', () => true],
  ['person', ({ domain }) => domain === 'person'],
  ['climate', () => true],
  ['light', ({ state }) => state === 'on'],
  ['appliance', ({ state }) => state === 'on' || state === 'cleaning'],
  ['media', ({ state }) => state === 'playing'],
];
const MOST_OF_A_KIND = 6;

function concernItem(home: Home, { entity, kind, summary }: Concern, now: number): Item {
  const item = itemOf(home, entity, { kind: kind === 'LOW_BATTERY' ? 'battery' : undefined }, now);
  return { ...item, group: 'Needs attention', sentence: summary, troubled: item.troubled || kind === 'PROBLEM' };
}

function reachability(home: Home, clause: HouseClause, entities: HomeEntity[], now: number): Finding {
  const faults = clause.predicate === 'working' ? concernsOf(home, entities).filter(isFault) : [];
  const lost = [...faults, ...lostDevices(home, entities)];
  const items = lost.slice(0, MOST_ITEMS).map((concern) => concernItem(home, concern, now));
  const asksForLost = (clause.predicate === 'unreachable') !== clause.negated;
  const anyLost = verdictOf(lost.length > 0);
  const claimsSome = asksForLost
    ? clause.quantifier === 'any' || clause.quantifier === 'unsaid'
    : clause.quantifier === 'not all';
  const claimsNone = asksForLost
    ? clause.quantifier === 'none'
    : clause.quantifier === 'all' || clause.quantifier === 'unsaid';
  return {
    gist: [lost.length > 0 ? sentenceOf(items, lost.length) : 'Every device is responding.'],
    items,
    more: lost.length - items.length,
    ...((claimsSome || claimsNone) &&
      !clause.comparison && {
        verdict: claimsSome ? anyLost : not(anyLost),
        understood: `${claimsSome ? 'Any' : 'No'} device is unreachable${clause.predicate === 'working' ? ' or faulty' : ''}`,
      }),
  };
}

/** The house, a floor or a room as a whole. What needs attention comes first. */
export function summarise(home: Home, clause: HouseClause | undefined, now: number): Finding {
  const place = clause?.subject.place;
  const entities = everythingIn(home, place);
  if (clause && isAboutReach(clause.predicate)) return reachability(home, clause, entities, now);
  if (entities.length === 0)
    return { gist: [`Home Assistant has nothing ${place ? `for ${place.name}` : 'in it'}.`], items: [], missing: true };
  const concerns = concernsOf(home, entities);
  const troubles = concerns.slice(0, MOST_ITEMS).map((concern) => concernItem(home, concern, now));
  const troubledIds = new Set(concerns.map(({ entity }) => entity.id));
  const glanced = place
    ? withoutRepeats(
        home,
        entities.filter((entity) => isInSight(entity) && !isAbstract(entity)),
      )
    : AT_A_GLANCE.flatMap(([kind, matters]) =>
        home
          .all(namesOf(home).ofKind(kind))
          .filter((entity) => isInSight(entity) && matters(entity))
          .slice(0, MOST_OF_A_KIND),
      );
  const rest = glanced.filter(({ id }) => !troubledIds.has(id));
  const item = (entity: HomeEntity) => itemOf(home, entity, {}, now);
  const air = rest.filter(
    (entity) =>
      hasReading(entity) &&
      measuresAir(entity) &&
      (entity.domain === 'weather' ||
        (entity.domain === 'sensor' && (kindOf('temperature').has(entity) || kindOf('humidity').has(entity)))),
  );
  const named = troubles
    .slice(0, Math.max(3, concerns.filter(({ severity }) => severity === 'CRITICAL').length))
    .map(({ sentence }) => sentence);
  const attention =
    concerns.length === 0
      ? `Nothing ${place ? `in ${place.name} ` : ''}needs attention.`
      : `${plural(concerns.length, 'thing needs', 'things need')} attention: ${listOf(concerns.length > named.length ? [...named, `${concerns.length - named.length} more`] : named)}.`;
  const readings = place && air.length > 0 ? [sentenceOf(air.slice(0, 3).map(item))] : [];
  const isUrgent = concerns.some(({ severity }) => severity !== 'NOTICE');
  const gist =
    isUrgent || readings.length === 0
      ? [attention, ...readings]
      : [...readings, ...(concerns.length > 0 || !place?.keys.includes(OUTSIDE) ? [attention] : [])];
  const finding = {
    gist,
    items: [...troubles, ...rest.slice(0, MOST_ITEMS).map(item)],
    more: Math.max(0, concerns.length - MOST_ITEMS) + Math.max(0, rest.length - MOST_ITEMS),
  };
  if (clause?.predicate !== 'fine' && clause?.predicate !== 'in trouble') return finding;
  const claimsFine =
    (predicateOf(clause.predicate).safe === true) !==
    (clause.negated !== (clause.quantifier === 'none' || clause.quantifier === 'not all'));
  const fine =
    concerns.length > 0 ? 'NO' : entities.some((entity) => isGuard(entity) && !hasReading(entity)) ? 'UNKNOWN' : 'YES';
  return {
    ...finding,
    gist: [attention],
    verdict: claimsFine ? fine : not(fine),
    understood: `${claimsFine ? 'Nothing' : 'Something'} in ${place?.name ?? 'the house'} needs attention`,
  };
}
