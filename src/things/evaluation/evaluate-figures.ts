import type { Clause } from '../../language/reading.ts';
import { needOf } from '../selection/needs.ts';
import { prefer, select } from '../selection/select.ts';
import { quantified, verdictOf } from '../verdicts.ts';
import { type ClauseContext, counts, itemsOf, peersOf, type Result, sorted } from './case.ts';
import { likeness } from './evaluate-likeness.ts';
import { areAlike, compared, differenceOf, measured, ranked, signOf, summed } from './figures.ts';

export function aggregated(at: ClauseContext): Result {
  const { clause, form, now } = at;
  const isClaim = form === 'whether' && clause.subjects.length === 1;
  const all = isClaim ? [...at.items, ...peersOf(at)] : at.items;
  const stateTests = clause.tests.filter((each) => 'state' in each);
  const groups = stateTests.length > 0 ? sorted(at, all, stateTests) : undefined;
  if (groups?.yes.length === 0) return { type: 'test', quantifier: 'any', ...groups };
  // "The dimmest light" considers only lights that are on.
  const lit =
    clause.measure === 'brightness' && clause.subjects.length < 2
      ? prefer(groups?.yes ?? all, ({ status }) => status.facts.on !== false)
      : (groups?.yes ?? all);
  const { known, silent } = measured(lit, clause.measure, now);
  // With a single room, "the warmest" has nothing to rank.
  if (all.length === 1 && form === 'value' && clause.subjects[0]?.definite) return { type: 'facts' };
  if (known.length === 0) return { type: 'facts', verdict: isClaim ? 'UNKNOWN' : undefined };
  if (!areAlike(known) || stateTests.length < clause.tests.length)
    return { type: 'unsupported', why: 'I cannot compare those.' };
  if (clause.aggregate === 'total' && known[0]?.figure.unit === '%') return { type: 'facts' };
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

export function comparison(at: ClauseContext, than: NonNullable<Clause['than']>): Result {
  const { clause, form, inventory, need, items, now } = at;
  const isClaim = form === 'whether';
  const measure = clause.measure ?? (clause.tests.length === 0 && !clause.detail ? items[0]?.status.main : undefined);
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
  // Two single things have no counts to compare.
  if (!measure && (clause.detail || (than.subject && items.length + others.length === 2)))
    return likeness(at, others, than);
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
  // Floors are compared by all their rooms. If the ranges overlap, the readings are given with no verdict.
  const verdict = isBlind
    ? 'UNKNOWN'
    : isAgreed && each[0] !== 'UNKNOWN' && silent.length === 0
      ? each[0]
      : new Set(settled).size === 1
        ? 'UNKNOWN'
        : undefined;
  return { type: 'comparison', left: left.known, right: right.known, silent, verdict: isClaim ? verdict : undefined };
}
