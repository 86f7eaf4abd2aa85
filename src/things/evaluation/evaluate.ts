import { type Clause, type Form, type Subject, statesOf } from '../../language/reading.ts';
import { isKind } from '../../language/words/nouns.ts';
import { bearingOn, concernState, concernVerdict } from '../concerns.ts';
import type { Finding } from '../finding.ts';
import type { Inventory } from '../inventory.ts';
import type { Need } from '../selection/candidates.ts';
import { completed, needOf } from '../selection/needs.ts';
import { select } from '../selection/select.ts';
import { isIn } from '../states.ts';
import type { Thing } from '../thing.ts';
import { type ClauseContext, itemsOf, type Result, sorted } from './case.ts';
import { aggregated, comparison } from './evaluate-figures.ts';
import { roomByRoom } from './evaluate-rooms.ts';
import { test } from './evaluate-tests.ts';

/** A question with no test is not answered by listing more things than this. */
const MOST_UNASKED = 12;
const anything = (need: Need): Need => ({ ...need, rank: () => 0, kinds: undefined, measure: undefined });

function outcomeOf(at: ClauseContext): Result {
  const { clause, form, items } = at;
  const { tests, than, aggregate, tense, time, withinMs } = clause;
  if (form === 'command') return { type: 'facts' };
  if ((form === 'when' || form === 'how-long') && !clause.measure && !time && tense !== 'future')
    return { type: 'since' };
  if (
    (time || tense !== 'present') &&
    !(withinMs && tests.length === 1 && !than && !aggregate && form !== 'when' && form !== 'how-long')
  )
    return {
      type: 'unsupported',
      why: `I cannot tell that for ${time ? `"${time}"` : `the ${tense}`}. This is how it is now.`,
    };
  if (than) return comparison(at, than);
  if (aggregate && !(aggregate === 'total' && items.length === 1)) return aggregated(at);
  if (tests.length === 0 && form === 'whether' && !clause.exists && !clause.measure && items.length > MOST_UNASKED)
    return { type: 'unsupported', why: 'I cannot tell what you are asking about these.' };
  if (tests.length === 0)
    return {
      type: 'facts',
      verdict:
        clause.exists && form === 'whether' && !clause.measure && clause.quantifier === 'any' ? 'YES' : undefined,
    };
  return tests.some((each) => 'opinion' in each) || form === 'why'
    ? { type: 'facts' }
    : clause.rooms
      ? roomByRoom(at, clause.rooms)
      : test(at);
}

/** The things that the clause excepts, or an exception that matches no thing. */
function exceptedBy({ except }: Clause, inventory: Inventory, need: Need, things: Thing[]): Thing[] | Subject {
  const excepted: Thing[] = [];
  for (const subject of except) {
    const { state, words } = subject;
    const isPlace = inventory.index.isPlace(words) && !subject.head;
    const own = {
      ...need,
      kinds: undefined,
      isOfMany: isPlace,
      clause: { ...need.clause, subjects: [subject], quantifier: 'unsaid' as const },
    };
    const among = select(inventory, subject, { ...own, rank: (thing) => (things.includes(thing) ? 0 : undefined) });
    const named = words.length === 0 ? things : among.things;
    if (named.length === 0 && select(inventory, subject, anything(own)).things.length === 0) return subject;
    excepted.push(...named.filter((thing) => !state || isIn(inventory.statusOf(thing), state)));
  }
  return excepted;
}

/** Sums up the house, a floor or a room, or whether its devices are reachable. */
function overview(clause: Clause, form: Form, inventory: Inventory): Finding | undefined {
  const { subjects, tests, measure, detail, than, aggregate, unit, except, tense, time } = clause;
  const [subject] = subjects;
  const isBare =
    tests.length === 0 &&
    ![measure, detail, than, aggregate, unit, time, clause.byRoom].some(Boolean) &&
    tense === 'present' &&
    form === 'value';
  if (!inventory.concerns || subjects.length > 1 || except.length > 0 || !(isBare || concernState(clause)))
    return undefined;
  const place = subject?.words.filter((word) => word !== 'device' && word !== 'sensor') ?? [];
  if (place.length > 0 && (!inventory.index.isPlace(place) || place.some(isKind))) return undefined;
  const things = subject && subject.words.join() !== 'device' ? inventory.index.lookUp(subject.words) : undefined;
  if (things?.length === 0) return undefined;
  const concerns = bearingOn(clause, inventory.concerns(things));
  const items = itemsOf(inventory, isBare ? (inventory.glance?.(things) ?? []) : []);
  const name = place.length > 0 ? (inventory.index.placesIn(place).at(-1)?.[0] ?? subject?.written) : undefined;
  return {
    type: 'concerns',
    clause,
    form,
    items,
    concerns,
    place: name,
    verdict: concernVerdict(clause, form, concerns, false),
  };
}

/** Answers one clause from the things as they stand. */
export function evaluate(given: Clause, form: Form, source: Inventory, now: number): Finding {
  const inventory = source.within?.(given) ?? source;
  const clause = completed(given, form, inventory);
  const whole = overview(clause, form, inventory);
  if (whole) return whole;
  const need = needOf(clause, form, inventory);
  const subjects = clause.subjects.length > 0 ? clause.subjects : [undefined];
  const selections = subjects.map((subject) => select(inventory, subject, need));
  const lacking = selections.findIndex(({ things }) => things.length === 0);
  const missing = (subject: Subject | undefined): Finding => {
    const kinds =
      subject?.head && subject.words.length > 1
        ? need.kinds?.includes('lock') && subject.head === 'door'
          ? ['lock']
          : [subject.head]
        : [];
    const others = [
      ...selections.flatMap(({ things }) => things),
      ...inventory.index.ofKinds(kinds).filter((thing) => !thing.background && !thing.members && !thing.repeats),
    ];
    return { type: 'missing', clause, form, subject, items: [], others: itemsOf(inventory, [...new Set(others)]) };
  };
  if (lacking >= 0) {
    const unfit = selections[lacking]?.unfit ?? [];
    // In "how much charge does it have left to finish", the figure is all that is asked.
    if (unfit.length > 0 && form === 'value' && clause.measure && statesOf(clause).length > 0)
      return evaluate({ ...clause, tests: [] }, form, inventory, now);
    return unfit.length > 0
      ? { type: 'unreported', clause, form, items: itemsOf(inventory, unfit) }
      : missing(subjects[lacking]);
  }
  const all = [...new Set(selections.flatMap(({ things }) => things))];
  const excepted = exceptedBy(clause, inventory, need, all);
  if (!Array.isArray(excepted)) return missing(excepted);
  const at: ClauseContext = {
    clause,
    form,
    inventory,
    now,
    need,
    items: itemsOf(inventory, excepted.length > 0 ? all.filter((thing) => !excepted.includes(thing)) : all),
    excepted: itemsOf(inventory, excepted),
  };
  if (clause.filter) at.items = sorted(at, at.items, [clause.filter]).yes;
  // "How many steps has Sam done" asks for a sensor's figure, not for a count of sensors.
  const asksFigure =
    (form === 'count' || (form === 'which' && !clause.aggregate && !clause.than)) &&
    clause.tests.length === 0 &&
    !clause.measure &&
    !clause.byRoom &&
    !clause.subjects.some(({ head }) => head) &&
    selections.every((each) => each.named) &&
    at.items.every(({ status }) => status.isFigure);
  if (asksFigure) return evaluate(given, 'value', source, now);
  const named = selections.map((each) => (each.named ? each.things.map(({ id }) => id) : undefined));
  const common = {
    clause,
    form,
    items: at.items,
    excepted: at.excepted,
    named,
    rank: Math.max(...selections.map(({ rank }) => rank)),
  };
  // Every matching thing was excepted, so no other can be in the state.
  const verdict =
    excepted.length === all.length && form === 'whether' && clause.quantifier === 'any' ? 'NO' : undefined;
  return at.items.length === 0
    ? { ...common, type: 'facts', verdict, items: itemsOf(inventory, all) }
    : { ...common, ...outcomeOf(at) };
}
