import { type Clause, statesOf, type Test } from '../../language/reading.ts';
import { amount, converted, type Quantity } from '../../language/units.ts';
import type { Measure } from '../../language/words/measures.ts';
import { isKind, KINDS } from '../../language/words/nouns.ts';
import { duration, listOf, plural } from '../../platform/text/phrasing.ts';
import { factFor, figureOf, measureIn } from '../states.ts';
import type { Item } from '../thing.ts';

const MOST_NAMED = 6;

const MEASURE_NAMES: Partial<Record<Measure, string>> = {
  setpoint: 'set point',
  co2: 'CO2',
  air: 'air quality',
  illuminance: 'light level',
  remaining: 'time left',
  response: 'response time',
  age: 'time in this state',
  cpu: 'CPU use',
  memory: 'memory use',
  space: 'disk use',
  free: 'free space',
  spare: 'free memory',
  ram: 'installed memory',
  cores: 'core count',
  boot: 'time since booting',
};

export const measureName = (measure: Measure) => MEASURE_NAMES[measure] ?? measure;

/** How a figure follows "is", for a thing that has other states too. */
const FIGURE_PHRASES: Partial<Record<Measure, (figure: string) => string>> = {
  temperature: (figure) => `reading ${figure}`,
  humidity: (figure) => `reading ${figure} humidity`,
  setpoint: (figure) => `set to ${figure}`,
  response: (figure) => `answering in ${figure}`,
  uptime: (figure) => `at ${figure} uptime over the last 24 hours`,
  restarts: (figure) => `at ${plural(Number(figure), 'automatic restart')} since it was last started by hand`,
  cpu: (figure) => `using ${figure} of its CPU`,
  memory: (figure) => `using ${figure} of its memory`,
  ram: (figure) => `fitted with ${figure} of memory`,
  load: (figure) => `at a load of ${figure}`,
  certificate: (figure) =>
    figure.startsWith('-')
      ? 'on an expired certificate'
      : `on a certificate with ${figure.replace(' d', figure === '1 d' ? ' day' : ' days')} left`,
};

export function figureInWords(figure: Quantity, unit?: string): string {
  const value = unit === '°' ? undefined : unit && converted(figure, unit);
  return typeof value === 'number' && unit !== figure.unit
    ? amount(unit?.startsWith('°') ? Number(value.toFixed(1)) : value, unit)
    : amount(figure.value, figure.unit);
}

/** The figure that a clause is about, by name or through one of its tests. */
export const measureAsked = ({ measure, tests }: Clause) =>
  measure ?? tests.flatMap((test) => ('range' in test ? (test.measure ?? []) : []))[0];

export const asksOfExpiry = (clause: Clause) =>
  statesOf(clause).some((state) => state === 'expiring' || state === 'expired');

/** What follows "is", with the figure that was asked for. */
export function stateInWords({ status }: Item, clause: Clause, now: number): string {
  const words = status.words(now);
  if (clause.detail === 'image' && status.details?.image)
    return `${status.brief}, on the image ${status.details.image}`;
  if (clause.detail === 'host' && status.details?.host) return `${status.brief}, on ${status.details.host}`;
  const measure =
    measureAsked(clause) ?? (asksOfExpiry(clause) && status.measures.certificate ? 'certificate' : undefined);
  const figure = measure || clause.unit ? figureOf(status, measure, now) : null;
  const [state] = statesOf(clause);
  const isWorking = state && factFor(status, state) === 'drawing' ? status.facts.drawing : null;
  if (typeof isWorking === 'boolean') return `${words}, so it is ${isWorking ? '' : 'not '}running`;
  if (!figure) return words;
  if (measure === 'age')
    return `${words}, and has been for ${status.sinceIsExact ? '' : 'at least '}${duration(figure.value)}`;
  const [own] = measureIn(status, measure) ?? [];
  const [plain, shown] = [figureInWords(figure), figureInWords(figure, clause.unit)];
  const isAir = own === 'temperature' || own === 'humidity';
  if (words.includes(plain) && (status.isFigure || !isAir)) return words.replace(plain, shown);
  return (own && FIGURE_PHRASES[own]?.(shown)) ?? `${status.brief}, with ${own ? measureName(own) : 'it'} at ${shown}`;
}

/** "Garden Lights are", but "James is". */
export const verbFor = ({ thing }: Pick<Item, 'thing'>) =>
  !thing.kinds.includes('person') &&
  !thing.kinds.includes('service') &&
  !thing.plural &&
  /(?:[^suioa]|ea)s$/.test(thing.name.replace(/ with .*/i, ''))
    ? 'are'
    : 'is';

/** Adds the room to the name if the question went by rooms and the name does not include it. */
export function nameOf({ thing: { name, room } }: Item, clause: Clause, withRoom = false): string {
  const said = clause.subjects.concat(clause.than?.subject ?? []).map(({ written }) => written.toLowerCase());
  const [word = ''] = room?.toLowerCase().split(/[ ']/) ?? [];
  const isOfRoom =
    withRoom || clause.byRoom || clause.detail === 'location' || said.some((each) => each.includes(word));
  return room && isOfRoom && !name.toLowerCase().includes(word) ? `${name} (${room})` : name;
}

export const namesOf = (items: Item[], clause: Clause, withRoom = false) =>
  listOf(
    items.map((item, at) => (at <= MOST_NAMED ? nameOf(item, clause, withRoom) : '')),
    MOST_NAMED,
  );

/** One sentence on up to `most` things. */
export function sentenceOn(items: Item[], clause: Clause, now: number, { most = 3, withRoom = false } = {}): string {
  // The lines below say why each service is down, and since when.
  if (
    items.length > 1 &&
    !measureAsked(clause) &&
    !clause.detail &&
    items.every(({ thing }) => thing.kinds[0] === 'service')
  ) {
    const groups = [...new Set(items.map(({ status }) => status.brief))].map((brief) =>
      items.filter(({ status }) => status.brief === brief),
    );
    return groups
      .map((some) => `${namesOf(some, clause)} ${some.length === 1 ? 'is' : 'are'} ${some[0]?.status.brief}.`)
      .join(' ');
  }
  const parts = items.slice(0, most).map((item) => {
    const state = stateInWords(item, clause, now);
    return `${nameOf(item, clause, withRoom)} ${state === 'no reading' ? 'has' : verbFor(item)} ${state}`;
  });
  const all = items.length > most ? [...parts, `${items.length - most} more`] : parts;
  return `${parts.some((part) => part.includes(',')) ? all.join('; ') : listOf(all)}.`;
}

/** What the things are called together: "lights". */
export function nounFor(items: Item[], { subjects, measure }: Clause): string {
  if (measure === 'battery') return 'batteries';
  if (items[0]?.status.facts.stocked !== undefined) return 'products';
  const plurals = [...new Set(items.map(({ thing }) => thing.plural))];
  if (plurals.length > 0 && plurals.every((each) => each !== undefined)) return listOf(plurals);
  const heads = [...new Set(subjects.map(({ head }) => head ?? ''))].filter(isKind);
  const kinds =
    heads.length > 0 && !(heads[0] === 'door' && items[0]?.thing.kinds[0] === 'lock') && !measure
      ? heads
      : [...new Set(items.map(({ thing }) => thing.kinds[0] ?? 'device'))];
  return kinds.length > 3 ||
    (kinds.length > 1 && heads.length === 0 && kinds.some((kind) => !/^(?:lock|door|gate|window)$/.test(kind)))
    ? 'devices'
    : listOf(kinds.map((kind) => KINDS[kind][0]));
}

function testInWords(test: Test, item?: Item): string {
  if ('opinion' in test) return test.opinion;
  if ('range' in test)
    return test.measure === 'age'
      ? `for ${test.range.label}`
      : test.measure === 'setpoint'
        ? `set to ${test.range.label}`
        : test.range.label;
  if ('detail' in test)
    return { location: 'at %', playing: 'playing %', mode: 'in % mode', colour: '%', image: 'on %', host: 'on %' }[
      test.detail
    ].replace('%', test.words.join(' '));
  if (test.state !== 'detected') return test.state;
  return item?.thing.kinds.includes('motion') ? 'detecting motion' : 'sounding';
}

/** "not locked", "open for over 10 min", "higher than the bedroom". */
export function testsInWords({ tests, than, withinMs, by, place }: Clause, item?: Item): string {
  const own =
    tests.length > 1 && tests.every(({ negated }) => negated)
      ? `neither ${tests.map((test) => testInWords(test, item)).join(' nor ')}`
      : tests.map((test) => `${test.negated ? 'not ' : ''}${testInWords(test, item)}`).join(' ');
  const named = than?.subject?.written.replace(/['’]s$/, '');
  const other =
    named && than?.measure === 'setpoint'
      ? `the ${named}'s set point`
      : named
        ? than?.subject?.definite && !/^the /i.test(named)
          ? `the ${named}`
          : named
        : (than?.state ?? 'its set point');
  const relation =
    than &&
    { higher: 'higher than', lower: 'lower than', same: 'the same as', different: 'different from' }[than.direction];
  const comparison = than && `${than.negated ? 'not ' : ''}${than.by ? `${than.by.label} ` : ''}${relation} ${other}`;
  return [
    own,
    by,
    own && place && `in ${place}`,
    comparison,
    withinMs && `at some time in the last ${duration(withinMs)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
