import { listOf } from '../../platform/text/phrasing.ts';
import type { Verdict } from '../contract.ts';
import { comparisonInWords, countVerdict, type Quantifier, quantify } from '../shared/clauses.ts';
import { compare, not } from '../shared/conditions.ts';
import { concernOf } from './attention.ts';
import type { Home } from './home.ts';
import { type Item, itemOf, nameOf, readingOf } from './items.ts';
import { kindOf } from './kinds.ts';
import { type HomeEntity, hasReading } from './model.ts';
import { holdsFor, type PredicateName, predicateOf } from './predicates.ts';
import type { HouseClause } from './question.ts';
import type { Reading } from './readings.ts';
import { verbFor } from './roles.ts';
import type { Selection } from './select.ts';

/** The answer to one clause. */
export interface Finding {
  /** The sentences that answer it, the weightiest first. */
  gist: string[];
  items: Item[];
  /** How many more there are than `items`. */
  more?: number;
  /** Absent when the clause claims nothing that could be true or false. */
  verdict?: Verdict;
  understood?: string;
  /** How many of the things it holds for. */
  count?: number;
  /** It holds for some of the things and not for others, and the clause did not say which it meant. */
  partly?: boolean;
  /** It names something that the house does not have. */
  missing?: boolean;
}

export const MOST_ITEMS = 40;
const MOST_NAMED = 4;

export const sentenceOf = (items: Item[], total = items.length) => {
  const parts = items.slice(0, 3).map(({ sentence }) => sentence);
  const all = total > 3 ? [...parts, `${total - 3} more`] : parts;
  return `${parts.some((part) => part.includes(',')) ? all.join('; ') : listOf(all)}.`;
};

/** `others` are the house's things of that kind, one of which may be what was meant under its maker's name. */
export function notFound(home: Home, { subject }: HouseClause, { kind }: Selection, others: HomeEntity[]): Finding {
  const { qualifiers, place, wording } = subject;
  const where = !place ? '' : /^(?:in|out)side$/.test(place.name) ? ` ${place.name}` : ` in ${place.name}`;
  if (kind === 'powered' && place && qualifiers.length === 0)
    return { gist: [`Nothing is on${where}: Home Assistant has no light, switch, fan or player there.`], items: [] };
  const isQuantity = subject.kind && (kindOf(subject.kind).measure || kindOf(subject.kind).implies);
  const called = isQuantity && kind ? `no ${kindOf(kind).noun} for` : 'nothing called';
  const what = qualifiers.length > 0 || !kind ? `${called} "${wording}"` : `no ${kindOf(kind).noun}`;
  const offer = kind && others.length > 0 ? [`Among ${kindOf(kind).noun}, it has ${namesIn(home, others)}.`] : [];
  const urgent = others.map(concernOf).flatMap((each) => (each?.severity === 'CRITICAL' ? `${each.summary}.` : []));
  return { gist: [`Home Assistant has ${what}${where}.`, ...offer, ...urgent.slice(0, 2)], items: [], missing: true };
}

/** Names whatever has no reading, so that it is never taken for fine. */
function silenceOf(home: Home, entities: HomeEntity[], item: (entity: HomeEntity) => Item): string[] {
  if (entities.length === 0) return [];
  if (entities.length <= 2) return [sentenceOf(entities.map(item))];
  return [`Nothing certain is known of ${namesIn(home, entities)}.`];
}

export const namesIn = (home: Home, entities: HomeEntity[]) =>
  listOf(
    entities.map((entity, index) => (index <= MOST_NAMED ? nameOf(home, entity) : '')),
    MOST_NAMED,
  );

function ranked(home: Home, entities: HomeEntity[], { extreme }: HouseClause, { kind }: Selection): HomeEntity[] {
  const readings = entities.flatMap((entity) => readingOf(home, entity, { kind }) ?? []);
  const isHigher = ({ value, unit }: Reading, other: Reading) =>
    compare(value, unit, { operator: '>', value: other.value, unit: other.unit, rest: '' }) === 'YES';
  const order = (one: Reading, other: Reading) =>
    one.unit === other.unit ? one.value - other.value : isHigher(one, other) ? 1 : -1;
  return readings
    .sort((one, other) => (extreme === 'highest' ? order(other, one) : order(one, other)))
    .map(({ entity }) => entity);
}

/** What the things are, when no state is claimed of them. */
export function describe(home: Home, clause: HouseClause, selection: Selection, now: number): Finding {
  const { kind, entities, related } = selection;
  const item = (entity: HomeEntity) => itemOf(home, entity, { kind, target: clause.target, scale: clause.scale }, now);
  const [known, silent] = [entities.filter(hasReading), entities.filter((entity) => !hasReading(entity))];
  const extreme = clause.extreme ?? (kind === 'battery' && known.length > 3 ? 'lowest' : undefined);
  const order = extreme ? ranked(home, known, { ...clause, extreme }, selection) : [];
  const byRecency =
    kind === 'motion'
      ? known.toSorted(
          (one, other) => Number(other.state === 'on') - Number(one.state === 'on') || other.changedAt - one.changedAt,
        )
      : known;
  const all = [...new Set([...order, ...byRecency, ...silent, ...related])];
  const items = all.slice(0, MOST_ITEMS).map(item);
  const [first] = items;
  const room = home.room(order[0]?.roomId ?? null)?.name;
  const superlative = kind === 'temperature' ? (extreme === 'highest' ? 'warmest' : 'coldest') : extreme;
  const lead =
    first && order.length > 0
      ? [
          room && kind === 'temperature'
            ? `The ${superlative} room is ${room}, at ${first.state.replace('reading ', '')}.`
            : `${first.sentence}, the ${superlative}.`,
        ]
      : known.length > 0
        ? [sentenceOf(items.slice(0, known.length), known.length)]
        : [];
  return { gist: [...lead, ...silenceOf(home, silent, item)], items, more: all.length - items.length };
}

const QUANTITY: Record<Quantifier, string> = {
  all: 'each of',
  any: 'any of',
  none: 'none of',
  'not all': 'not each of',
  unsaid: 'each of',
};

/** Whether the things are in the state that the clause claims, and which of them are. */
export function test(
  home: Home,
  clause: HouseClause,
  selection: Selection,
  predicate: PredicateName | undefined,
  now: number,
): Finding {
  const { comparison, negated, target, subject } = clause;
  const { kind, entities } = selection;
  const isCount = predicate !== undefined && comparison !== undefined && comparison.unit === null;
  const verdictOn = (entity: HomeEntity): Verdict => {
    if (!comparison || isCount) return predicate ? holdsFor(predicate, entity, home) : 'UNKNOWN';
    const reading = readingOf(home, entity, { kind, target });
    return reading ? compare(reading.value, reading.unit, comparison) : 'UNKNOWN';
  };
  const verdicts = entities.map((entity) => (negated ? not(verdictOn(entity)) : verdictOn(entity)));
  const [yes = [], no = [], unknown = []] = (['YES', 'NO', 'UNKNOWN'] as const).map((wanted) =>
    entities.filter((_, index) => verdicts[index] === wanted),
  );
  const implied = kind && kindOf(kind).implies === predicate && !comparison;
  const meansAll =
    predicate &&
    predicateOf(predicate).safe &&
    !negated &&
    (subject.plural || kind === 'security' || (!subject.kind && subject.qualifiers.length === 0));
  // "The temperature drops below 15" has happened once it has in one room.
  const meansAny = implied || (comparison && !isCount && /\b(?:drop|fall|rise|climb|goe|get)s\b/i.test(clause.rest));
  const isBreach = kind === 'security' && negated;
  const quantifier =
    clause.quantifier !== 'unsaid'
      ? clause.quantifier
      : meansAll
        ? 'all'
        : (meansAny && !negated) || isBreach
          ? 'any'
          : 'unsaid';
  const item = (entity: HomeEntity) => itemOf(home, entity, { kind, target }, now);
  const state = `${negated ? 'not ' : ''}${comparison && !isCount ? comparisonInWords(comparison) : predicate}`;
  const shownState = state
    .replace('detected', kind === 'motion' ? 'detecting motion' : 'sounding')
    .replace(/^on$/, kind === 'update' ? 'waiting' : 'on');
  const noun = kind ? kindOf(kind).noun : 'matches';
  const wantsAll = quantifier === 'all' || quantifier === 'not all';

  const told = (some: HomeEntity[]) => sentenceOf(some.slice(0, 3).map(item), some.length);
  const others = unknown.length > 0 ? 'other ' : '';
  const lead = (): string[] => {
    if (entities.length === unknown.length) return [];
    if (entities.length === 1) return [told(entities)];
    if (wantsAll && no.length > 0)
      return [
        no.length <= 3
          ? told(no)
          : `${no.length} of ${entities.length} ${noun} are not ${shownState}: ${namesIn(home, no)}.`,
      ];
    if (
      yes.length === 0 &&
      ((no.length <= 2 && (comparison || kind === 'motion' || kind === 'person' || kind === 'security')) || !kind)
    )
      return [told(no)];
    if (yes.length === 0)
      return [
        kind === 'person'
          ? `Nobody ${others && 'else '}is ${shownState}.`
          : `No ${others}${noun.replace(' and ', ' or ')} are ${shownState}.`,
      ];
    if (
      yes.length === 1 ||
      (yes.length === 2 && kind === 'security') ||
      !kind ||
      (yes.length <= 3 && (comparison || kindOf(kind).measure || kind === 'media'))
    )
      return [told(yes)];
    if (kind === 'person') return [`${namesIn(home, yes)} are ${shownState}.`];
    if (yes.length === entities.length)
      return [`${yes.length === 2 ? 'Both' : `All ${yes.length}`} ${noun} are ${shownState}.`];
    return [`${yes.length} of ${entities.length} ${noun} are ${shownState}: ${namesIn(home, yes)}.`];
  };
  const partly = quantifier === 'unsaid' && !isCount && yes.length > 0 && no.length > 0;
  const silence = silenceOf(home, unknown, item);
  const gist =
    (yes.length === 0 && no.length > 0) || (wantsAll && no.length === 0)
      ? [...silence, ...lead()]
      : [...lead(), ...(partly && no.length <= 2 && kind !== 'battery' ? [told(no)] : []), ...silence];
  const listed = wantsAll
    ? [...no, ...unknown, ...yes]
    : yes.length > 0 || (kind === 'battery' && entities.length > 1)
      ? [...yes, ...unknown]
      : [...unknown, ...no];
  const denied = entities.length === 1 && (quantifier === 'none' || quantifier === 'not all');
  const things = entities.length > MOST_NAMED && kind ? `the ${entities.length} ${noun}` : namesIn(home, entities);
  const howMany = isCount ? `${comparisonInWords(comparison)} of` : QUANTITY[quantifier];
  return {
    gist,
    items: listed.slice(0, MOST_ITEMS).map(item),
    more: Math.max(0, listed.length - MOST_ITEMS),
    verdict: isCount ? countVerdict(verdicts, comparison) : quantify({ quantifier, negated }, verdicts),
    count: yes.length,
    partly,
    understood:
      entities.length > 1 || isCount
        ? `${howMany} ${things} is ${shownState}`
        : `${things} ${entities[0] && verbFor(entities[0], things)} ${denied ? 'not ' : ''}${shownState}`,
  };
}
