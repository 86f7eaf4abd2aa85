import type { PastReading } from '../language/past/read.ts';
import { type Clause, type Form, type Subject, statesOf } from '../language/reading.ts';
import { dimensionOf } from '../language/units.ts';
import type { State } from '../language/words/states.ts';
import type { Inventory } from '../things/inventory.ts';
import type { Need } from '../things/selection/candidates.ts';
import { completed, impliedState, needOf } from '../things/selection/needs.ts';
import { select } from '../things/selection/select.ts';
import type { Item, Thing } from '../things/thing.ts';
import { isOfHouse, ownTotal } from './running-totals.ts';

/** One clause of a question about the past, with the things that it is about. */
export interface Scope {
  clause: Clause;
  items: Item[];
  excepted: Item[];
  /** The things that it is compared with. */
  others: Item[];
  /** The clause named particular things, not a kind or a place. */
  named: boolean;
  rank: number;
  /** Energy was asked for, though the things may report only power. */
  asksEnergy?: boolean;
}

/** A subject that matches no thing, or whose things do not report what is asked. */
export interface Lack {
  subject?: Subject;
  unfit: Thing[];
}

/**
 * States that people use loosely for others when asking about the past: a thermostat "went down", a door was "used".
 */
const NEXT_BEST: Partial<Record<State, State[]>> = {
  down: ['offline'],
  up: ['online'],
  out: ['offline'],
  home: ['online'],
  detected: ['triggered'],
  triggered: ['detected', 'off', 'away'],
  running: ['on'],
  finished: ['reported'],
};

const inState = (clause: Clause, from: State, to: State): Clause => ({
  ...clause,
  tests: clause.tests.map((test) => ('state' in test && test.state === from ? { ...test, state: to } : test)),
});

/** Power over a period means energy, unless the question is about its level. */
function asksEnergy({ measure, aggregate, tests, unit }: Clause, { cues, period, form }: PastReading): boolean {
  const isOfHeight =
    aggregate === 'mean' ||
    ((aggregate === 'max' || aggregate === 'min') && form !== 'which') ||
    (['highest', 'lowest', 'range', 'trend', 'rising', 'falling'] as const).some((cue) => cues.has(cue));
  const units = [unit, ...tests.map((test) => ('range' in test ? test.range.unit : undefined))];
  if (measure === 'energy') return true;
  if (measure !== 'power' || units.some((each) => dimensionOf(each) === 'power')) return false;
  return cues.has('cost') || cues.has('eachDay') || cues.has('perDay') || !(isOfHeight || period?.instant);
}

/** Yields the clause as written, then other plausible interpretations. */
function* senses(given: Clause, reading: PastReading, { index, statusOf }: Inventory): Generator<Clause> {
  const [state] = statesOf(given);
  const tellsRuns =
    given.subjects.some(({ head }) => head === 'heating' || head === 'ac') &&
    index.ofKinds(['thermostat']).some((thing) => typeof statusOf(thing).facts.running === 'boolean');
  if (given.measure === 'power' && asksEnergy(given, reading)) yield { ...given, measure: 'energy' };
  // "What did it top out at outside" means the temperature.
  const isOfPlace =
    given.subjects.length > 0 && given.subjects.every(({ words, head }) => !head && index.isPlace(words));
  if (
    isOfPlace &&
    !given.measure &&
    given.tests.length === 0 &&
    (reading.cues.has('highest') || reading.cues.has('lowest'))
  )
    yield { ...given, measure: 'temperature' };
  // In a question about the past, the heating was "on" while it ran, if the thermostat reports that.
  if (state === 'on' && tellsRuns) yield inState(given, state, 'running');
  yield given;
  // Power can be added up over time where there is no meter.
  if (given.measure === 'energy') yield { ...given, measure: 'power' };
  if (!state) return;
  for (const other of NEXT_BEST[state] ?? []) yield inState(given, state, other);
  // The subject may imply the state, as in "when did the leak start".
  const implied = impliedState(given);
  if (implied && state === 'running') yield inState(given, state, implied);
}

/** A job's monitor is up between its runs, so "did it run" and "when was the last one" ask about its reports. */
function asJobs(scope: Scope, { form }: PastReading): Scope {
  const { clause, items } = scope;
  if (!items.every(({ status }) => status.facts.reported !== undefined)) return scope;
  const isBare = clause.tests.length === 0 && form === 'when' && !clause.measure;
  const tests = isBare
    ? [{ state: 'reported' as const, negated: false }]
    : inState(clause, 'running', 'reported').tests;
  return { ...scope, clause: { ...clause, tests } };
}

/** A service that is "back" is up, not home. */
function asServices(scope: Scope): Scope {
  const areServices = scope.items.every(({ status: { facts } }) => facts.up !== undefined && facts.home === undefined);
  return areServices ? { ...scope, clause: inState(scope.clause, 'home', 'up') } : scope;
}

function scopeIn(clause: Clause, form: Form, inventory: Inventory): Scope | Lack {
  const asked = needOf(clause, form, inventory);
  // Any device can go offline, but a question that names nothing means the services.
  const isOfReach = clause.subjects.length > 0 && statesOf(clause).some((state) => /line$/.test(state));
  const need = isOfReach ? { ...asked, kinds: undefined } : asked;
  const pick = (subject: Subject | undefined, own: Need = need) => select(inventory, subject, own);
  const subjects = clause.subjects.length > 0 ? clause.subjects : [undefined];
  const selections = subjects.map((subject) => pick(subject));
  const lacking = selections.findIndex(({ things }) => things.length === 0);
  if (lacking >= 0) return { subject: subjects[lacking], unfit: selections[lacking]?.unfit ?? [] };
  const named = selections.every((each) => each.named);
  const found = [...new Set(selections.flatMap(({ things }) => things))];
  // A device goes offline once, however many entities it has.
  const leads = new Map(found.toReversed().map((thing) => [thing.device ?? thing.id, thing]));
  const all = isOfReach ? found.filter((thing) => leads.get(thing.device ?? thing.id) === thing) : found;
  const excepted: Thing[] = [];
  for (const subject of clause.except) {
    const among = { ...need, kinds: undefined, rank: (thing: Thing) => (all.includes(thing) ? 0 : undefined) };
    const { things } = pick(subject, { ...among, clause: { ...clause, subjects: [subject], quantifier: 'unsaid' } });
    if (things.length === 0 || subject.state) return { subject, unfit: [] };
    excepted.push(...things);
  }
  const others = clause.than?.subject ? pick(clause.than.subject).things : [];
  if (clause.than && others.length === 0) return { subject: clause.than.subject, unfit: [] };
  const itemsOf = (things: Thing[]) => things.map((thing) => ({ thing, status: inventory.statusOf(thing) }));
  return {
    ...{ clause, named, excepted: itemsOf(excepted), others: itemsOf(others) },
    items: itemsOf(all.filter((thing) => !excepted.includes(thing) && !others.includes(thing))),
    rank: Math.max(...selections.map(({ rank }) => rank)),
  };
}

/** The things that a clause is about, selected as for a question about the present. */
export function scopeOf(said: Clause, reading: PastReading, inventory: Inventory): Scope | Lack {
  const given = inventory.restateClause?.(said) ?? said;
  const isOfMany = (reading.form === 'which' || reading.form === 'count') && !reading.cues.has('times');
  const form = isOfMany ? 'which' : given.aggregate || given.measure ? 'value' : 'whether';
  let first: Lack | undefined;
  for (const [at, sense] of [...senses(given, reading, inventory)].entries()) {
    const totals = inventory.totals?.(
      reading.cues.has('eachDay') ? { ...sense, aggregate: undefined } : sense,
      reading.cues.has('cost'),
    );
    const scope = scopeIn(completed(sense, form, { ...inventory, tally: undefined }), form, inventory);
    const isPlain = 'items' in scope && reading.cues.size === 0 && !reading.against && sense.except.length === 0;
    const counting = isPlain
      ? scope.items.filter(
          (item) => ownTotal(item, reading.period?.label) && (sense.subjects.length > 0 || isOfHouse(item)),
        )
      : [];
    if (isPlain && counting.length === 1 && !isOfMany)
      return { ...scope, items: counting, rank: scope.rank + at, asksEnergy: asksEnergy(given, reading) };
    if (totals && !sense.than) {
      const clause = { ...sense, measure: totals[0]?.status.main };
      return { clause, items: totals, excepted: [], others: [], named: sense.subjects.length > 0, rank: 0 };
    }
    if ('items' in scope && scope.items.length > 0)
      return { ...asJobs(asServices(scope), reading), rank: scope.rank + at, asksEnergy: asksEnergy(given, reading) };
    first ??= 'items' in scope ? { unfit: [] } : scope;
  }
  return first as Lack;
}
