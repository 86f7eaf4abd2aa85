import { listOf } from '../../platform/text/phrasing.ts';
import { findSpan } from '../../platform/time/spans.ts';
import { type Judgement, nothingFound, type Verdict } from '../contract.ts';
import { dateAfter, dateOf } from '../shared/collection-model.ts';
import { tidied, type When } from '../shared/collection-question.ts';
import { allOf, anyOf, compare, findComparison, findNegation, not, verdictOf } from '../shared/conditions.ts';
import { phrased } from '../shared/listing.ts';
import { holdsWords } from '../shared/titles.ts';
import type { Grocy, PantryItem } from './client.ts';
import { dueBy, find, isLow, SOON_DAYS, stockFor } from './findings.ts';
import { ALREADY_PAST, EXPIRY, LOW, matchesOf, OUT, SHOPPING } from './reading.ts';
import { tell, tellProducts, tellShopping } from './telling.ts';

/** One thing that can be said of a product. */
interface Test {
  words: string;
  verdict(varieties: PantryItem[]): Verdict;
}

const total = (items: PantryItem[]) => items.reduce((sum, { amount }) => sum + amount, 0);

function dateTest(text: string, when: When): Test {
  const today = dateOf(when.now, when.zone);
  const span = findSpan(text, { ...when, lean: 'future' });
  if (/\bstill\b/i.test(text))
    return {
      words: 'in date',
      verdict: (items) => (total(items) > 0 ? verdictOf(dueBy(items, dateAfter(today, -1)).length === 0) : 'UNKNOWN'),
    };
  const [words, last] = ALREADY_PAST.test(text)
    ? ['past its date', dateAfter(today, -1)]
    : span
      ? [`due ${span.label}, or sooner`, dateOf(span.to - 1, when.zone)]
      : [`due within ${SOON_DAYS} days`, dateAfter(today, SOON_DAYS)];
  return { words, verdict: (items) => verdictOf(dueBy(items, last).length > 0) };
}

function stockTest(text: string): Test | undefined {
  if (LOW.test(text) || /\brunning out\b/i.test(text)) {
    const verdict = (items: PantryItem[]) =>
      total(items) === 0 ? 'YES' : items.some(({ minimum }) => minimum > 0) ? verdictOf(items.some(isLow)) : 'UNKNOWN';
    return { words: 'below its minimum stock', verdict };
  }
  if (OUT.test(text)) return { words: 'out of stock', verdict: (items) => verdictOf(total(items) === 0) };
  if (/\b(?:enough|need)\b/i.test(text) || !/\b(?:have|got|there|stock|left)\b|'ve\b/i.test(text)) return undefined;
  return { words: 'in stock', verdict: (items) => verdictOf(total(items) > 0) };
}

/** Judges "we are out of milk", "fewer than 3 eggs are left", "something is about to expire", "tea is on the shopping list". */
export async function judgePantry(
  grocy: Grocy,
  condition: string,
  when: When,
  signal: AbortSignal,
): Promise<Judgement> {
  const text = tidied(condition);
  const aboutDates = EXPIRY.test(text);
  const comparison = aboutDates ? undefined : findComparison(text);
  const { negated, rest: plain } = findNegation(comparison?.rest ?? text);
  const timeless = aboutDates ? (findSpan(plain, { ...when, lean: 'future' })?.rest ?? plain) : plain;
  const { pantry, items, place, rest } = await stockFor(grocy, timeless, signal);
  const context = { today: dateOf(when.now, when.zone), place };
  // "No milk or eggs" denies each of them.
  const decide = (verdicts: Verdict[]) => (/\b(?:or|nor)\b/i.test(rest) ? anyOf : allOf)(verdicts);
  const judged = (verdict: Verdict, subject: string, words: string, evidence: Judgement['evidence']): Judgement => ({
    verdict: negated ? not(verdict) : verdict,
    understood: phrased(subject, 'is', negated && 'not', words, place),
    evidence,
  });
  const unclear = (evidence: Judgement['evidence']): Judgement => ({ verdict: 'UNKNOWN', understood: null, evidence });

  if (SHOPPING.test(text)) {
    if (comparison) return unclear(nothingFound('Amounts on the shopping list are not compared.'));
    const listed = await grocy.shopping(pantry, signal);
    const matches = matchesOf(rest.replace(/\bempty\b/i, ''), listed);
    const evidence = tellShopping({ about: 'shopping', ...context, items: listed, matches });
    if (matches.length === 0 && /\bempty\b/i.test(text))
      return judged(verdictOf(listed.length === 0), 'The shopping list', 'empty', evidence);
    if (matches.length === 0)
      return judged(verdictOf(listed.length > 0), 'Something', 'on the shopping list', evidence);
    const verdicts = matches.map(({ same, similar }) =>
      same.length === 0 && similar.length > 0 ? 'UNKNOWN' : verdictOf(same.length > 0),
    );
    return judged(decide(verdicts), listOf(matches.map(({ asked }) => asked)), 'on the shopping list', evidence);
  }

  const matches = matchesOf(rest, items);
  const counted: Test | undefined = comparison && {
    words: `at ${comparison.operator} ${comparison.value}`,
    // "Under 2 litres of milk" cannot be told from a stock that is counted in bottles.
    verdict(same) {
      const measure = /\b([a-z]+) of\b/i.exec(rest)?.[1];
      const units = new Set(same.map(({ unitNames }) => unitNames.join(' ')));
      return units.size > 1 || (measure && !holdsWords([...units].join(), measure))
        ? 'UNKNOWN'
        : compare(total(same), null, comparison);
    },
  };
  const test = aboutDates ? dateTest(text, when) : (counted ?? stockTest(text));
  if (matches.length === 0) {
    const evidence = tell(await find(grocy, text, when, signal));
    if (aboutDates && test && !/\bstill\b/i.test(text))
      return judged(test.verdict(items), 'Some product', test.words, evidence);
    return !comparison && LOW.test(text)
      ? judged(verdictOf(pantry.some(isLow)), 'Some product', 'below its minimum stock', evidence)
      : unclear(evidence);
  }
  const evidence = tellProducts({ about: 'products', ...context, matches, aboutDates });
  if (!test || matches.some(({ same }) => same.length === 0)) return unclear(evidence);
  const names = matches.map(({ asked, same }) => (same.length === 1 ? (same[0]?.title ?? asked) : asked));
  return judged(
    decide(matches.map(({ same }) => test.verdict(same))),
    names.join(/\bor\b/i.test(rest) ? ' or ' : ' and '),
    test.words,
    evidence,
  );
}
