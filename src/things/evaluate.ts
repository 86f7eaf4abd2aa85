import { type Clause, type Form, type Quantifier, type Subject, statesOf } from '../language/reading.ts';
import { isKind } from '../language/words/nouns.ts';
import { bearingOn, concernState, concernVerdict } from './concerns.ts';
import { areAlike, compared, differenceOf, measured, ranked, signOf, summed } from './figures.ts';
import type { Finding, Outcome, Sorted } from './finding.ts';
import { completed, impliedState, needOf } from './needs.ts';
import { type Need, prefer, select } from './select.ts';
import { isIn, STATES } from './states.ts';
import { verdictOn } from './tests.ts';
import type { Inventory, Item, Thing } from './thing.ts';
import { allOf, quantified, verdictOf } from './verdicts.ts';

/** One clause with the things that it is about. */
interface Case {
  clause: Clause;
  form: Form;
  inventory: Inventory;
  now: number;
  need: Need;
  items: Item[];
  excepted: Item[];
}

/** More things than this are no answer to a question that asks nothing of them. */
const MOST_UNASKED = 12;

type Result = Outcome & Pick<Finding, 'verdict'>;

const itemsOf = ({ statusOf }: Inventory, things: Thing[]): Item[] =>
  things.map((thing) => ({ thing, status: statusOf(thing) }));
const counts = ({ yes, no, unknown }: Sorted) => ({ yes: yes.length, no: no.length, unknown: unknown.length });
const anything = (need: Need): Need => ({ ...need, rank: () => 0, kinds: undefined, measure: undefined });

function sorted({ clause, inventory, now }: Case, items: Item[], tests = clause.tests): Sorted {
  const groups: Sorted = { yes: [], no: [], unknown: [] };
  for (const item of items) {
    const verdict = verdictOn(item, tests, clause, inventory, now);
    groups[verdict === 'YES' ? 'yes' : verdict === 'NO' ? 'no' : 'unknown'].push(item);
  }
  return groups;
}

/** A reassuring state means all of them, and a trouble any. */
export function usualQuantifier({ tests }: Clause): 'all' | 'any' {
  const [test] = tests;
  return test &&
    'state' in test &&
    (STATES[test.state].reassuring === true) !== test.negated &&
    !(test.negated && test.state === 'home')
    ? 'all'
    : 'any';
}

/** "Are the windows open" leaves open how many, and gets no Yes or No while they differ. */
function quantifierOf({ clause, form }: Case): Quantifier {
  if (clause.quantifier !== 'unsaid') return clause.quantifier;
  if (form !== 'whether') return 'any';
  const usual = usualQuantifier(clause);
  const isMass =
    impliedState(clause) ||
    clause.subjects.some(({ head }) => head === 'heating' || head === 'ac' || head === 'sprinkler');
  const isPlural = clause.subjects.every(({ plurals, head }) => plurals.length > 0 || !head);
  return isMass ||
    (usual === 'all' && isPlural && !clause.tests[0]?.negated) ||
    statesOf(clause).some((state) => /^(?:detected|insecure|secure|fine|in trouble)$/.test(state))
    ? usual
    : 'unsaid';
}

/** The others that "the only" or "the warmest" is said of. */
function peersOf(at: Case): Item[] {
  const { clause, inventory, need, items } = at;
  const kind = need.measure || clause.byRoom ? undefined : items[0]?.thing.kinds[0];
  const words = clause.among?.words ?? [];
  const subject: Subject = {
    hints: [],
    written: '',
    ...clause.among,
    definite: false,
    words: kind && !clause.among?.head ? [...words, kind] : words,
    head: clause.among?.head ?? kind,
    plurals: [...words, 'all'],
  };
  const { things } = select(inventory, subject, { ...need, isOfMany: true });
  return itemsOf(inventory, things).filter(
    ({ thing }) => ![...items, ...at.excepted].some((item) => item.thing === thing),
  );
}

function test(at: Case): Result {
  const { clause, form, inventory, items } = at;
  const groups = sorted(at, items);
  const quantifier = quantifierOf(at);
  if (quantifier === 'only') {
    const others = sorted(at, peersOf(at));
    const isAlone = others.yes.length + others.unknown.length === 0 ? 'YES' : quantified('none', counts(others));
    return {
      type: 'test',
      quantifier,
      ...groups,
      others,
      verdict: allOf([quantified('all', counts(groups)), isAlone]),
    };
  }
  const isGeneral =
    inventory.incomplete && clause.subjects.every(({ words, head }) => words.every((word) => word === head));
  const verdict = quantified(quantifier, {
    ...counts(groups),
    unknown: groups.unknown.length + Number(isGeneral ?? false),
  });
  // "Are two doors open" with three open, and "is it playing jazz" with a title that does not say, have no plain answer.
  const isBeyond =
    typeof quantifier === 'object' &&
    'count' in quantifier &&
    /^\d+$/.test(quantifier.count.label) &&
    groups.yes.length > (quantifier.count.below ?? 0);
  const isOpenEnded =
    verdict === 'UNKNOWN' &&
    quantifier !== 'any' &&
    clause.tests.some((each) => 'detail' in each) &&
    groups.unknown.every(({ status }) => status.known);
  const result: Result = {
    type: 'test',
    quantifier,
    ...groups,
    verdict: form !== 'whether' || isBeyond || isOpenEnded ? undefined : verdict,
  };
  const reassures = (usualQuantifier(clause) === 'all' ? groups.yes : groups.no).length === items.length;
  const doubt =
    reassures && !clause.withinMs
      ? inventory.doubts?.(
          items.map(({ thing }) => thing),
          clause,
          at.excepted.map(({ thing }) => thing),
        )
      : undefined;
  if (!doubt) return result;
  const isSpoilt = !doubt.harmless && result.verdict;
  // A smoke alarm whose battery is running out works for now, and is not fine.
  const spoilt = concernState(clause) ? verdictOf(result.verdict === 'NO') : 'UNKNOWN';
  return {
    ...result,
    doubt: { ...doubt, items: itemsOf(inventory, doubt.things) },
    verdict: isSpoilt ? spoilt : result.verdict,
  };
}

function aggregated(at: Case): Result {
  const { clause, form, now } = at;
  const isClaim = form === 'whether' && clause.subjects.length === 1;
  const all = isClaim ? [...at.items, ...peersOf(at)] : at.items;
  const stateTests = clause.tests.filter((each) => 'state' in each);
  const groups = stateTests.length > 0 ? sorted(at, all, stateTests) : undefined;
  if (groups?.yes.length === 0) return { type: 'test', quantifier: 'any', ...groups };
  // The dimmest light is one that is on.
  const lit =
    clause.measure === 'brightness' && clause.subjects.length < 2
      ? prefer(groups?.yes ?? all, ({ status }) => status.facts.on !== false)
      : (groups?.yes ?? all);
  const { known, silent } = measured(lit, clause.measure, now);
  if (known.length === 0) return { type: 'facts', verdict: isClaim ? 'UNKNOWN' : undefined };
  if (!areAlike(known) || stateTests.length < clause.tests.length)
    return { type: 'unsupported', why: 'I cannot compare those.' };
  if (clause.aggregate === 'mean' || clause.aggregate === 'total')
    return { type: 'sum', figure: summed(known, clause.aggregate), ranked: known, silent };
  const order = ranked(known, clause);
  const best = order.filter(({ figure }) => order[0] && differenceOf(figure, order[0].figure) === 0);
  const wins = best.some(({ thing }) => at.items.some((item) => item.thing === thing));
  const isSilent = at.items.some(({ thing }) => silent.some((item) => item.thing === thing));
  const verdict =
    !isClaim || (wins && best.length > 1)
      ? undefined
      : isSilent || (wins && silent.length > 0)
        ? 'UNKNOWN'
        : verdictOf(wins);
  return { type: 'ranking', ranked: order, silent: [...silent, ...(groups?.unknown ?? [])], verdict };
}

function comparison(at: Case, than: NonNullable<Clause['than']>): Result {
  const { clause, form, inventory, need, items, now } = at;
  const isClaim = form === 'whether';
  const measure = clause.measure ?? (clause.tests.length === 0 ? items[0]?.status.main : undefined);
  const otherNeed = needOf(
    { ...clause, measure: than.measure ?? measure, subjects: than.subject ? [than.subject] : [] },
    'whether',
    inventory,
  );
  const ownTarget = than.measure && !than.subject && items.filter(({ thing }) => otherNeed.rank(thing) === 0);
  const other =
    ownTarget && ownTarget.length > 0
      ? undefined
      : than.subject || than.measure
        ? select(inventory, than.subject, clause.tests.length > 0 ? { ...need, isOfMany: !measure } : otherNeed)
        : undefined;
  if (other?.things.length === 0) return { type: 'missing', subject: than.subject, others: items };
  const others = other ? itemsOf(inventory, other.things) : items;
  if (!measure) {
    const [left, right] = [
      sorted(at, items),
      sorted(at, others, than.state ? [{ state: than.state, negated: false }] : clause.tests),
    ];
    const lead = left.yes.length - right.yes.length;
    const [most, least] = [lead + left.unknown.length, lead - right.unknown.length].map((each) =>
      compared(each, null, than),
    );
    return { type: 'counts', left, right, verdict: isClaim ? (most === least ? most : 'UNKNOWN') : undefined };
  }
  const right = measured(others, than.measure ?? measure, now);
  const left = measured(
    than.measure ? items : items.filter(({ thing }) => !others.some((item) => item.thing === thing)),
    measure,
    now,
  );
  if (!areAlike([...left.known, ...right.known])) return { type: 'unsupported', why: 'I cannot compare those.' };
  const sign = signOf(clause, items[0]);
  const against = (one: (typeof left.known)[number]) =>
    right.known.map(({ figure }) => compared(sign * differenceOf(one.figure, figure), one.figure.unit, than));
  const each = left.known.map((one) =>
    new Set(against(one)).size === 1 && right.silent.length === 0 ? against(one)[0] : 'UNKNOWN',
  );
  if (form === 'which' || form === 'count' || clause.quantifier !== 'unsaid') {
    const having = (verdict: string) => left.known.filter((_, index) => each[index] === verdict);
    const groups = { yes: having('YES'), no: having('NO'), unknown: [...having('UNKNOWN'), ...left.silent] };
    const quantifier = clause.quantifier === 'unsaid' || clause.quantifier === 'only' ? 'any' : clause.quantifier;
    return {
      type: 'test',
      quantifier,
      ...groups,
      verdict: isClaim ? quantified(quantifier, counts(groups)) : undefined,
    };
  }
  const isAgreed = new Set(each).size === 1 && left.known.length > 0;
  const silent = [...left.silent, ...right.silent];
  const isBlind = left.known.length === 0 || right.known.length === 0;
  const settled = left.known.flatMap(against);
  // Floors are compared by all their rooms: with an overlap, the readings are given and nothing is claimed.
  const verdict = isBlind
    ? 'UNKNOWN'
    : isAgreed && each[0] !== 'UNKNOWN' && silent.length === 0
      ? each[0]
      : new Set(settled).size === 1
        ? 'UNKNOWN'
        : undefined;
  return { type: 'comparison', left: left.known, right: right.known, silent, verdict: isClaim ? verdict : undefined };
}

function outcomeOf(at: Case): Result {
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
  return tests.some((each) => 'opinion' in each) || form === 'why' ? { type: 'facts' } : test(at);
}

/** What the clause excepts among these things, or the exception that names nothing at all. */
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

/** The house, a floor or a room as a whole, or its devices as far as they are within reach. */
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
  const at: Case = {
    clause,
    form,
    inventory,
    now,
    need,
    items: itemsOf(inventory, excepted.length > 0 ? all.filter((thing) => !excepted.includes(thing)) : all),
    excepted: itemsOf(inventory, excepted),
  };
  if (clause.filter) at.items = sorted(at, at.items, [clause.filter]).yes;
  const named = selections.map((each) => (each.named ? each.things.map(({ id }) => id) : undefined));
  const common = {
    clause,
    form,
    items: at.items,
    excepted: at.excepted,
    named,
    rank: Math.max(...selections.map(({ rank }) => rank)),
  };
  // With every one of them excepted, no other is so.
  const verdict =
    excepted.length === all.length && form === 'whether' && clause.quantifier === 'any' ? 'NO' : undefined;
  return at.items.length === 0
    ? { ...common, type: 'facts', verdict, items: itemsOf(inventory, all) }
    : { ...common, ...outcomeOf(at) };
}
