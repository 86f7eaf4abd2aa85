import { type Clause, type Form, type Subject, statesOf, type Test } from '../../language/reading.ts';
import { converted } from '../../language/units.ts';
import { HOME, isKind, KINDS } from '../../language/words/nouns.ts';
import type { State } from '../../language/words/states.ts';
import { rankFor } from '../evaluation/tests.ts';
import type { Inventory } from '../inventory.ts';
import { factFor, figureOf, measureIn, STATES } from '../states.ts';
import { measureAsked } from '../wording/phrases.ts';
import type { Need } from './candidates.ts';

const DRAWS = /^(?:draw|pull|use|consum)/;

const stateTest = (state: State): Test => ({ state, negated: false });

/** The state that the subject's own words suggest: a leak is "wet". */
export const impliedState = ({ subjects }: Clause): State | undefined =>
  subjects.flatMap(({ words }) => words.flatMap((word) => (isKind(word) ? KINDS[word].slice(1) : [])))[0] as
    | State
    | undefined;

/** "Is anyone on Plex" asks about its users, of whom its being up says nothing. */
function asUse(clause: Clause, { index }: Inventory): Clause | undefined {
  const [subject, another] = clause.subjects;
  if (subject?.head !== 'person' || another) return undefined;
  const placed = clause.tests.flatMap((test) => ('detail' in test ? test.words : []));
  const words = [...subject.words.filter((word) => word !== 'person'), ...placed];
  const things = words.length > 0 ? index.lookUp(words) : [];
  const states = statesOf(clause);
  const isOfUse = states.every((state) => /^(?:on|playing|running|online|in use)$/.test(state));
  // In "is Plex down for everyone", the people add nothing.
  const isOfHealth =
    clause.quantifier !== 'none' && states.every((state) => /^(?:up|down|working|broken)$/.test(state));
  if (!(isOfUse || isOfHealth) || !things.some(({ kinds }) => kinds.includes('service'))) return undefined;
  const service = { ...subject, words, head: undefined, plurals: [], definite: true };
  return {
    ...clause,
    subjects: [service],
    quantifier: 'unsaid',
    tests: isOfUse ? [stateTest('in use')] : clause.tests,
  };
}

/** Nobody is tracked from room to room, so "is anyone in the kitchen" asks its motion sensors. */
function asOccupancy(clause: Clause, { index, zones }: Inventory): Clause | undefined {
  const [subject] = clause.subjects;
  if (subject?.head !== 'person') return undefined;
  const located = clause.tests.find((test) => 'detail' in test && test.detail === 'location');
  const words = located && 'words' in located ? located.words : subject.words.filter((word) => word !== 'person');
  const states = statesOf(clause);
  if (states.includes('playing') && words.length === 0) return { ...clause, subjects: [] };
  // "Is anyone watching TV" asks about the TV.
  if (
    !located &&
    words.length > 0 &&
    states.some((state) => state === 'on' || state === 'playing' || state === 'running')
  )
    return { ...clause, subjects: [{ ...subject, words, head: words.findLast(isKind), plurals: words }] };
  const isZone = zones?.some((zone) => words.includes(zone.toLowerCase()));
  const isIndoors =
    words.length > 0 &&
    (index.isPlace(words) || index.lookUp([...words, 'motion']).length > 0) &&
    words.join() !== 'inside';
  if (!(isIndoors && !isZone) && !states.includes('detected') && !clause.byRoom) return undefined;
  return {
    ...clause,
    subjects: [
      {
        ...subject,
        words: [...words, 'motion'],
        head: 'motion',
        plurals: ['motion'],
        written: words.join(' ') || 'motion',
      },
    ],
    tests: [{ state: 'detected', negated: clause.tests[0]?.negated ?? false }],
  };
}

const isHome = (words: string[]) => words.length === 1 && HOME.split('|').includes(words[0] as string);

/** Whoever is in the flat is at home, even where a floor is called Flat. */
function asAtHome(clause: Clause): Clause | undefined {
  const { subjects, tests } = clause;
  const [subject, test] = [subjects[0], tests[0]];
  if (!subject || subjects.length > 1 || tests.length > 1) return undefined;
  const others = subject.words.filter((word) => !isHome([word]));
  const people = { ...subject, words: others.length > 0 ? others : ['person'], head: 'person' };
  if (test && 'detail' in test && test.detail === 'location' && isHome(test.words))
    return { ...clause, tests: [{ state: 'home', negated: test.negated }] };
  if (isHome(subject.words) && statesOf(clause)[0] === 'empty')
    return {
      ...clause,
      subjects: [{ ...people, plurals: ['person'] }],
      quantifier: test?.negated ? 'any' : 'none',
      tests: [stateTest('home')],
    };
  const isPlaced = others.join() === 'person' && subject.words.length > 1 && (!test || statesOf(clause)[0] === 'home');
  return isPlaced ? { ...clause, subjects: [people], tests: [test ?? stateTest('home')] } : undefined;
}

/** "Sensors or devices" means all devices. */
function asAllDevices(clause: Clause): Clause | undefined {
  const all = clause.subjects.find(({ words }) => words.join() === 'device');
  const isCovered = clause.subjects.every(({ words, head }) => words.join() === head);
  return all && isCovered ? { ...clause, subjects: [all] } : undefined;
}

/** "No motion for an hour" and "nobody home for an hour" say how long it has been absent. */
function asAbsence(clause: Clause): Clause | undefined {
  const { quantifier, tests, subjects } = clause;
  const age = tests.find((test) => 'range' in test && test.measure === 'age');
  if (!age) return undefined;
  const implied = tests.length === 1 ? impliedState(clause) : undefined;
  const isOfPeople = tests.length === 2 && subjects[0]?.head === 'person' && statesOf(clause)[0] === 'home';
  const state = isOfPeople ? 'home' : implied;
  if (!state || tests.some(({ negated }) => negated)) return undefined;
  const isDenied = quantifier === 'none';
  return { ...clause, quantifier: isDenied ? 'all' : quantifier, tests: [{ state, negated: isDenied }, age] };
}

/** Fills in what the clause implies but does not say. */
export function completed(given: Clause, form: Form, inventory: Inventory): Clause {
  const clause =
    asAtHome(given) ??
    asUse(given, inventory) ??
    asOccupancy(given, inventory) ??
    asAllDevices(given) ??
    asAbsence(given) ??
    given;
  const { subjects, tests, measure, detail, aggregate, than } = clause;
  const states = statesOf(clause);
  const isBare = tests.length === 0 && !measure && !detail && !than;
  const implied = impliedState(clause);
  const asksForSensor =
    subjects.some(({ words }) => (words.includes('sensor') || words.includes('alarm')) && !words.includes('water')) &&
    (clause.exists || form === 'count' || form === 'which');
  if (isBare && implied && !asksForSensor && form !== 'command' && !(form === 'value' && implied !== 'playing'))
    return { ...clause, tests: [stateTest(implied)] };
  // "What is the kettle drawing" is not answered by its being on.
  const isMetered = ({ hints, words }: Subject) =>
    hints.some((hint) => DRAWS.test(hint)) &&
    inventory.index.lookUp(words).some((thing) => inventory.statusOf(thing).main === 'power');
  if (isBare && form === 'value' && !clause.unit && !clause.time && subjects.some(isMetered))
    return { ...clause, measure: 'power' };
  // "How full is the NAS" must not be answered with "it is up".
  if (isBare && inventory.tally && subjects.some(({ hints }) => hints.includes('level')))
    return { ...clause, measure: 'level' };
  if (
    isBare &&
    inventory.tally &&
    form !== 'command' &&
    form !== 'count' &&
    form !== 'which' &&
    subjects.every(({ words }) => words.every((word) => word === 'service' || inventory.index.kindWords.has(word)))
  )
    return { ...clause, tests: [stateTest('up')], quantifier: 'all', vague: subjects.length === 0 };
  // Power over a time is energy, and energy at this moment is power.
  if (measure === 'power' && (clause.time || clause.tense === 'past')) return { ...clause, measure: 'energy' };
  // Music that is on is playing, and a leak that has started is wet.
  if (implied && (implied === 'playing' ? states[0] === 'on' : states[0] === 'running' && form === 'when'))
    return { ...clause, tests: tests.with(0, { state: implied, negated: tests[0]?.negated ?? false }) };
  if (detail === 'playing' && form !== 'whether')
    return {
      ...clause,
      subjects: subjects.flatMap((each) => (each.words.join() === 'person' ? [] : each)),
      tests: states[0] === 'paused' ? tests : [stateTest('playing')],
    };
  const awaitsEnd =
    (form === 'when' || form === 'how-long') &&
    (clause.tense === 'future' ||
      (states[0] === 'finished' && !clause.act) ||
      (form === 'how-long' && isBare && !clause.soFar && !clause.isBare));
  if (measure === 'remaining' || (awaitsEnd && !measure))
    return {
      ...clause,
      measure: 'remaining',
      tense: 'present',
      tests: tests.filter((test) => 'range' in test).map((test) => ({ ...test, measure: 'remaining' })),
    };
  if (
    states.includes('expiring') &&
    (form !== 'whether' || tests.length > 1) &&
    (form !== 'which' || tests.length > 1 || aggregate)
  )
    return {
      ...clause,
      tense: 'present',
      measure: 'certificate',
      aggregate: measure === 'age' ? 'min' : aggregate,
      tests: tests.flatMap((test) => ('range' in test ? { ...test, measure: 'certificate' as const } : [])),
    };
  if (states.includes('low') && !measure)
    return { ...clause, measure: subjects.length === 0 || subjects.some(({ head }) => head) ? 'battery' : undefined };
  // "The bedroom is above 20" means its temperature.
  const isOfAir =
    !measure &&
    !detail &&
    subjects.length > 0 &&
    subjects.every(({ words, head }) => !head && inventory.index.isPlace(words)) &&
    states.length === 0;
  if (
    (isOfAir || (clause.byRoom && !measure && states.length === 0)) &&
    (than || aggregate || tests.some((test) => 'range' in test && !test.range.unit))
  )
    return {
      ...clause,
      measure: 'temperature',
      tests: tests.map((test) => ('range' in test ? { ...test, measure: 'temperature' } : test)),
    };
  return clause;
}

export function needOf(clause: Clause, form: Form, { statusOf, index }: Inventory): Need {
  const { tests, filter, detail, aggregate, than, unit } = clause;
  const measure = clause.measure === 'age' ? undefined : clause.measure;
  const needsFigure =
    measure || (clause.measure !== 'age' && (aggregate || unit || (than && tests.length === 0 && !detail)));
  const all = filter ? [...tests, filter] : tests;
  const [state] = statesOf(clause);
  const hints = clause.subjects.flatMap((subject) => subject.hints);
  const isDating = form === 'when' || form === 'how-long' || measureAsked(clause) === 'age';
  return {
    clause,
    measure,
    kinds: state && !measure ? STATES[state].kinds : undefined,
    isOfMany:
      form === 'which' ||
      form === 'count' ||
      (aggregate !== undefined && form !== 'whether' && clause.subjects.length < 2),
    rank(thing) {
      const status = statusOf(thing);
      let rank = needsFigure ? measureIn(status, measure)?.[1] : 0;
      // An air conditioner reports its fan speed as a word, not a figure.
      if (measure === 'speed' && tests.length === 0 && !aggregate && !than && status.details?.mode) rank ??= 1;
      // The figure must be of the kind that the unit asks for: a percentage does not answer a question in miles.
      const figure = unit && figureOf(status, measure, 0);
      if (figure && converted(figure, unit) === undefined) return undefined;
      // A flag that says only "low" has no figure, and still answers for a battery.
      if (measure === 'battery' && status.facts.low !== undefined && !aggregate) rank = 0;
      // A sensor called Inverter Mode reports the mode as its state.
      const lacksDetail = detail && detail !== 'location' && status.details?.[detail] === undefined;
      if (lacksDetail && !hints.some((hint) => index.isCalled(thing, hint))) return undefined;
      // A meter's reading changes constantly, so its time of change does not say when the state began.
      if (isDating && state && factFor(status, state) === 'drawing') return undefined;
      for (const test of all) {
        const own = rankFor(status, test);
        rank = rank === undefined || own === undefined ? undefined : rank + own;
      }
      return rank;
    },
  };
}
