import { statesOf } from '../../language/reading.ts';
import { isWithin } from '../../language/units.ts';
import { listOf, plural } from '../../platform/text/phrasing.ts';
import type { Finding } from '../../things/finding.ts';
import { quantified, verdictOf } from '../../things/verdicts.ts';
import { testsInWords } from '../../things/wording/phrases.ts';
import { understoodOf } from '../../things/wording/understood.ts';
import type { Hit, Verdict } from '../contract.ts';
import { dateAfter, dayInWords } from '../shared/collection-model.ts';
import { phrased } from '../shared/listing.ts';
import type { PantryItem, ShoppingItem } from './client.ts';
import { byDate, countedOnce, dueBy, isProduct, isSimilar, SOON_DAYS } from './products.ts';
import { asksOfList, quantity, stockInWords } from './telling.ts';
import type { View } from './view.ts';

const MOST_SPOKEN = 8;
const MOST_LISTED = 100;

const titles = (items: Array<{ title: string }>) =>
  listOf(
    items.map(({ title }) => title),
    MOST_SPOKEN,
  );

const hitOf = (item: PantryItem, view: View): Hit => ({
  title: item.title,
  snippet: stockInWords(item, view),
  url: item.url,
  subject: { type: 'PantryItem', id: item.id },
});

const rowOf = (row: ShoppingItem, lists: number): Hit => ({
  title: row.title,
  snippet: [quantity(row), row.note, lists > 1 && row.list].filter(Boolean).join(', '),
  url: row.url,
  subject: row.productId ? { type: 'PantryItem', id: row.productId } : null,
});

function reported(
  finding: Finding,
  sentences: string[],
  hits: Hit[],
  understood: string | undefined,
  verdict?: Verdict,
): Finding {
  const { clause, form, items, named } = finding;
  return {
    type: 'report',
    clause,
    form,
    items,
    named,
    sentences,
    hits: hits.slice(0, MOST_LISTED),
    understood,
    verdict,
  };
}

/** The shopping list can hold free-text notes, so what is asked about need not be a product. */
function shoppingReport(finding: Finding, { shopping: rows = [] }: View): Finding | undefined {
  const { clause, form } = finding;
  const { subjects, quantifier, tests, except, tense, time } = clause;
  const [subject] = subjects;
  if (tests.length > 1 || except.length > 0 || tense !== 'present' || time || quantifier === 'only') return undefined;
  const lists = new Set(rows.map(({ list }) => list)).size;
  const isDenied = tests[0]?.negated === true;
  const hits = (some: ShoppingItem[]) => some.map((row) => rowOf(row, lists));
  if (!subject) {
    if (isDenied || quantifier === 'all' || quantifier === 'not all') return undefined;
    const sentence =
      rows.length > 0
        ? `The shopping list has ${plural(rows.length, 'item')}: ${titles(rows)}.`
        : 'The shopping list is empty.';
    if (form !== 'whether' || quantifier === 'unsaid')
      return reported(finding, [sentence], hits(rows), 'the shopping list');
    const share =
      typeof quantifier === 'object'
        ? `${('count' in quantifier ? quantifier.count : quantifier.share).label} things are`
        : quantifier === 'none'
          ? 'nothing is'
          : 'something is';
    return reported(
      finding,
      [sentence],
      hits(rows),
      `${share} on the shopping list`,
      quantified(quantifier, { yes: rows.length, no: 1, unknown: 0 }),
    );
  }
  const { written } = subject;
  const same = rows.filter(
    ({ title, productId }) => isProduct(written, title) || finding.items.some(({ thing }) => thing.id === productId),
  );
  const similar = same.length > 0 ? [] : rows.filter(({ title }) => isSimilar(written, title));
  const sentence =
    same.length > 0
      ? `The shopping list has ${titles(same)}.`
      : similar.length > 0
        ? `The shopping list has ${titles(similar)}, but nothing called just "${written}".`
        : `The shopping list has no ${written}.`;
  const verdict = similar.length > 0 ? 'UNKNOWN' : verdictOf(same.length > 0 !== isDenied);
  const understood = `${isDenied ? 'no ' : ''}${written} on the shopping list`;
  return reported(
    finding,
    [sentence],
    hits([...same, ...similar]),
    understood,
    form === 'whether' ? verdict : undefined,
  );
}

/** "4 Eggs", "2 bags of Frozen peas". */
const amountInWords = (item: PantryItem) => `${quantity(item).replace(/ .*/, '$& of')} ${item.title}`;

/** An amount is that of all the varieties together: "fewer than 3 loaves". */
function amountReport(finding: Finding, view: View, items: PantryItem[]): Finding | undefined {
  const { clause, form } = finding;
  const [test] = clause.tests;
  const isAsked =
    finding.type === 'facts' ? !test && !clause.measure : finding.type === 'test' && test && 'range' in test;
  if (!isAsked || clause.tests.length > 1) return undefined;
  const counted = countedOnce(items).filter(({ amount }) => amount > 0);
  const name = (items.length === 1 ? items[0]?.title : undefined) ?? clause.subjects[0]?.written;
  const where = clause.place ? `in ${clause.place}` : 'in stock';
  const sentence =
    counted.length > 0
      ? `There ${counted[0]?.amount === 1 ? 'is' : 'are'} ${listOf(counted.map(amountInWords), MOST_SPOKEN)} ${where}.`
      : `Grocy has no ${name} ${where}.`;
  const hits = items.map((item) => hitOf(item, view));
  if (!test || !('range' in test)) return reported(finding, [sentence], hits, `the amount of ${name} ${where}`);
  const isAlike = new Set(counted.map(({ unitId }) => unitId)).size <= 1;
  const value = counted.reduce((sum, { amount }) => sum + amount, 0);
  const verdict = isAlike ? verdictOf(isWithin({ value, unit: null }, test.range) !== test.negated) : 'UNKNOWN';
  return reported(
    finding,
    [sentence],
    hits,
    `the amount of ${name} is ${testsInWords(clause)}`,
    form === 'whether' ? verdict : undefined,
  );
}

/** Lists products by date. Overdue ones are included, so that "nothing is due" is not taken for all being well. */
function datesReport(finding: Finding, view: View, items: PantryItem[]): Finding {
  const { today } = view;
  const { by, place, measure } = finding.clause;
  const where = place && `in ${place}`;
  const past = dueBy([...view.items.values()], dateAfter(today, -1));
  const due = byDate(items).filter((item) => !past.includes(item));
  const period = measure === 'date' ? 'next' : (by ?? `in the next ${SOON_DAYS} days`);
  const shown = measure === 'date' ? due.slice(0, 3) : due;
  const dated = shown.map(({ title, dueOn }) => phrased(title, dayInWords(dueOn ?? today, today).replace(period, '')));
  const count = (some: PantryItem[]) =>
    phrased(plural(some.length, 'product'), where, some.length === 1 ? 'is' : 'are');
  const sentences = [
    shown.length > 0
      ? `${count(shown)} due ${period}: ${listOf(dated, MOST_SPOKEN)}.`
      : `${phrased('Nothing', where)} comes due ${period}.`,
    ...(past.length > 0 ? [`${count(past)} past ${past.length === 1 ? 'its' : 'their'} date: ${titles(past)}.`] : []),
  ];
  const hits = [...shown, ...past].map((item) => hitOf(item, view));
  return reported(finding, sentences, hits, understoodOf(finding) ?? undefined, finding.verdict);
}

/** Answers the questions that cannot be answered product by product. */
export function pantryReport(finding: Finding, view: View): Finding | undefined {
  const { clause, form } = finding;
  const productsOf = (items: Finding['items']) => items.flatMap(({ thing }) => view.items.get(thing.id) ?? []);
  if (form === 'command') return reported(finding, [], [], undefined);
  if (asksOfList(view)) return shoppingReport(finding, view);
  if (clause.subjects.length > 0) return amountReport(finding, view, productsOf(finding.items));
  if (clause.measure === 'date' && finding.type === 'facts')
    return datesReport(finding, view, productsOf(finding.items));
  const isDue = statesOf(clause).join() === 'due' && !clause.tests[0]?.negated;
  return isDue && finding.type === 'test' ? datesReport(finding, view, productsOf(finding.yes)) : undefined;
}
