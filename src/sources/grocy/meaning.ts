import { canBeItem } from '../../language/plans/items.ts';
import {
  type Claim,
  type Clause,
  type Form,
  type Range,
  type Reading,
  type Subject,
  statesOf,
  type Test,
} from '../../language/reading.ts';
import { nameWords } from '../../language/tagging/tokens.ts';
import { dimensionOf, UNITS_BY_PHRASE } from '../../language/units.ts';
import type { State } from '../../language/words/states.ts';
import type { PantryItem } from './client.ts';
import { ANY_PLACE, ANY_PRODUCT, PACKAGING, REQUESTS } from './vocabulary.ts';

/** What `restate` needs to know about the pantry. */
export interface PantryLookup {
  locations: string[];
  productsCalled(subject: Subject): PantryItem[];
  /** Whether these words parse as a time that is not wholly past. */
  isAhead(time: string): boolean;
}

/** What general states mean when they are said of food. */
const OF_FOOD: Partial<Record<State, State>> = {
  available: 'in stock',
  empty: 'out of stock',
  out: 'out of stock',
  low: 'running low',
  expiring: 'due',
  expired: 'past its date',
  off: 'past its date',
};
const DATED: State[] = ['due', 'past its date', 'in date'];
export const EXPIRY_STATES: State[] = ['expiring', 'expired', 'due', 'past its date'];
export const PANTRY_STATES: State[] = ['in stock', 'out of stock', 'running low', 'on the shopping list', ...DATED];

export const placeName = (location: string) => `the ${location.toLowerCase()}`;
const stateTest = (state: State, negated = false): Test => ({ state, negated });
const isTime = (test: Test) => 'range' in test && dimensionOf(test.range.unit) === 'time';

/** The subject without some words. Empty if none are left, as for "food" or "the fridge". */
function less(subject: Subject, isOut: (word: string) => boolean): Subject[] {
  const words = subject.words.filter((word) => !isOut(word));
  const written = subject.written.split(' ').filter((each) => !nameWords(each).every(isOut));
  // As a plural, a name takes in all its varieties.
  return words.length > 0 ? [{ ...subject, words, written: written.join(' '), plurals: words, head: undefined }] : [];
}

/** Separates the location from the products: "peas in the freezer". */
function placed(clause: Clause, lookup: PantryLookup): Clause {
  let { place } = clause;
  const subjects = clause.subjects.flatMap((subject) => {
    if (lookup.productsCalled(subject).length > 0) return less(subject, () => false);
    const location = lookup.locations
      .filter((name) => nameWords(name).length > 0 && nameWords(name).every((word) => subject.words.includes(word)))
      .sort((one, other) => other.length - one.length)[0];
    if (location && !place) place = placeName(location);
    const own = location && place === placeName(location) ? nameWords(location) : [];
    return less(subject, (word) => own.includes(word) || ANY_PRODUCT.has(word) || ANY_PLACE.has(word));
  });
  return { ...clause, subjects, place, except: clause.except.flatMap((each) => less(each, () => false)) };
}

/** "Six eggs" means at least six. Undefined if the product is counted in another unit. */
function amountOf(range: Range, subject: Subject, lookup: PantryLookup): Range | undefined {
  const pack = subject.hints.find((word) => PACKAGING.has(word));
  const isCountedSo = ({ unitNames }: PantryItem) =>
    (!pack || nameWords(unitNames.join(' ')).includes(pack)) &&
    (!range.unit || UNITS_BY_PHRASE.get(unitNames[0].toLowerCase()) === range.unit);
  if (!lookup.productsCalled(subject).every(isCountedSo)) return undefined;
  const bare = /^[\d.]+/.exec(range.label)?.[0];
  return bare ? { atLeast: Number(bare), label: `at least ${range.label}` } : { ...range, unit: undefined };
}

/** One clause for each product, so that each stands for all its varieties. */
function eachProduct(clause: Clause, form: Form): Claim {
  const { subjects, quantifier, tests } = clause;
  if (subjects.length === 0 || typeof quantifier === 'object' || quantifier === 'only' || quantifier === 'not all')
    return clause;
  const isDenied = quantifier === 'none' && tests.length === 1;
  const own = isDenied ? tests.map((test) => ({ ...test, negated: !test.negated })) : tests;
  const [state] = statesOf(clause);
  // One bottle in stock, or one past its date, is enough. To be out of milk is to be out of every kind.
  const isOfAll = (state === 'out of stock' || state === 'in date') !== (own[0]?.negated ?? false);
  const isExplicit = subjects.length === 1 && quantifier === 'all';
  const clauses = subjects.map((subject): Clause => {
    const each = quantifier === 'none' && !isDenied ? 'none' : isOfAll || isExplicit ? 'all' : 'any';
    return { ...clause, subjects: [subject], tests: own, quantifier: form === 'whether' ? each : 'unsaid' };
  });
  return clauses.length === 1
    ? (clauses[0] as Clause)
    : quantifier === 'any' && !clause.both
      ? { any: clauses }
      : { all: clauses };
}

function restated(given: Clause, asked: Form, lookup: PantryLookup, unread: string[]): { claim: Claim; form: Form } {
  const clause = placed(given, lookup);
  const [subject] = clause.subjects;
  const isOfStock = clause.subjects.length < given.subjects.length || clause.place !== undefined;
  let form = asked;
  // A watch may outlive its location.
  if (given.place && !lookup.locations.some((name) => placeName(name) === given.place)) unread.push(given.place);
  // "Good until Monday" is about its date.
  const isTimed = clause.time !== undefined || form === 'how-long' || clause.tests.some(isTime);
  const senses = isTimed ? { ...OF_FOOD, fine: 'in date' as const } : OF_FOOD;
  let tests = [...clause.tests, ...(clause.filter ? [clause.filter] : [])].map((test) =>
    'state' in test ? { ...test, state: senses[test.state] ?? test.state } : test,
  );
  const has = (state: State) => tests.some((test) => 'state' in test && test.state === state);
  const deadline = tests.find(isTime);
  tests = tests.filter((test) => test !== deadline);
  const span = deadline && 'range' in deadline ? deadline.range : undefined;
  const days =
    span &&
    (span.label === 'today'
      ? 'today'
      : `in the next ${Math.floor(span.atMost ?? span.below ?? span.atLeast ?? 0)} ${span.unit === 'd' ? 'days' : span.unit === 'h' ? 'hours' : span.unit}`);
  if (span && (span.above !== undefined || (!DATED.some(has) && days !== 'today'))) unread.push(span.label);
  // "The list is empty" says that nothing is on it.
  if (!subject && has('on the shopping list') && has('out of stock') && form === 'whether') {
    clause.quantifier = tests.some(({ negated }) => negated) ? 'any' : 'none';
    tests = [stateTest('on the shopping list')];
  }
  if (has('on the shopping list')) {
    tests = tests.filter((test) => !('state' in test && test.state === 'in stock'));
    for (const each of clause.subjects)
      if (!canBeItem(each.written) && lookup.productsCalled(each).length === 0) unread.push(each.written);
  }
  if (DATED.some(has)) {
    const time = clause.time ?? days;
    const isPlaced = time !== undefined && lookup.isAhead(time);
    if (isPlaced) Object.assign(clause, { by: time, time: undefined });
    if (clause.tense === 'future' || (!clause.time && has('past its date'))) clause.tense = 'present';
    const asksDate =
      form === 'when' ||
      form === 'how-long' ||
      ((form === 'value' || form === 'which') && subject && has('due')) ||
      clause.measure === 'age';
    if (asksDate && !isPlaced && !(clause.aggregate && has('past its date'))) {
      Object.assign(clause, { measure: 'date', aggregate: undefined, tense: 'present' });
      [tests, form] = [[], 'value'];
    } else if (clause.measure === 'age') Object.assign(clause, { measure: undefined, aggregate: undefined });
  }
  const count =
    typeof clause.quantifier === 'object' && 'count' in clause.quantifier ? clause.quantifier.count : undefined;
  const ranged = tests.find((test) => 'range' in test && test.measure !== 'stock');
  const range = ranged && 'range' in ranged ? ranged.range : count;
  if (subject && range) {
    const amount =
      clause.subjects.length === 1 &&
      !(ranged && count) &&
      tests.every((test) => test === ranged || ('state' in test && test.state === 'in stock')) &&
      amountOf(range, subject, lookup);
    if (amount) tests = [{ range: amount, measure: 'stock', negated: tests.some(({ negated }) => negated) }];
    else unread.push([range.label, ...subject.hints.filter((word) => PACKAGING.has(word))].join(' '));
    clause.quantifier = 'unsaid';
  } else if (
    tests.length === 0 &&
    !clause.measure &&
    (subject ? clause.exists || clause.quantifier !== 'unsaid' || clause.place : form !== 'whether' || isOfStock)
  )
    tests = [stateTest('in stock')];
  if (subject && form !== 'whether' && form !== 'command' && (tests.length === 0 || has('in stock'))) {
    if (form === 'where' || form === 'why' || form === 'when' || form === 'how-long')
      unread.push(form.replace('-', ' '));
    [tests, form] = [[], 'value'];
  }
  if (!subject && form === 'value' && tests.length > 0) form = 'which';
  if (!subject && clause.quantifier === 'unsaid' && isOfStock) clause.quantifier = 'any';
  // "Is it in stock" and "we are out" name no product.
  const vague = !subject && form === 'whether' && clause.quantifier === 'unsaid';
  if (clause.aggregate || clause.than)
    unread.push(clause.than ? 'than' : clause.aggregate === 'min' ? 'least' : 'most');
  return {
    claim: eachProduct({ ...clause, tests, filter: undefined, act: undefined, vague: vague || undefined }, form),
    form,
  };
}

/** Reinterprets a reading for a pantry: having a product means that it is in stock, and a number is its amount. */
export function restate(reading: Reading, lookup: PantryLookup): Reading {
  if (reading.form === 'command') return reading;
  const [unread, forms]: [string[], Form[]] = [[...reading.unread], []];
  const each = (claim: Claim): Claim => {
    if ('all' in claim) return { all: claim.all.map(each) };
    if ('any' in claim) return { any: claim.any.map(each) };
    const own = restated(claim, reading.form, lookup, unread);
    forms.push(own.form);
    return own.claim;
  };
  const claim = each(reading.claim);
  // A request to change the list has a verb that no question has.
  const isCommand = REQUESTS.has(unread[0]?.toLowerCase().split(' ')[0] ?? '');
  return isCommand
    ? { form: 'command', claim, unread: [] }
    : { ...reading, form: forms[0] ?? reading.form, claim, unread: [...new Set(unread)] };
}
