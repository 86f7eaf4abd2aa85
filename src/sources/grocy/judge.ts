import { capitalised } from '../../platform/text/phrasing.ts';
import { findSpan } from '../../platform/time/spans.ts';
import { allOf, anyOf, not, verdictOf } from '../../things/verdicts.ts';
import { type Judgement, nothingFound, type Verdict } from '../contract.ts';
import { dateAfter, dateOf } from '../shared/collection-model.ts';
import { tidied, type When } from '../shared/collection-question.ts';
import { compare, findComparison, findNegation } from '../shared/conditions.ts';
import { phrased } from '../shared/listing.ts';
import { holdsWords } from '../shared/titles.ts';
import type { Grocy, PantryItem } from './client.ts';
import { dueBy, find, isLow, SOON_DAYS, stockFor } from './findings.ts';
import {
  ALREADY_PAST,
  COMMAND,
  countedOnce,
  EXPIRY,
  LOW,
  matchesOf,
  matchOf,
  OUT,
  SHOPPING,
  STILL_GOOD,
} from './reading.ts';
import { tell, tellProducts, tellShopping } from './telling.ts';

/** One thing that can be said of a product. */
interface Test {
  words: string;
  verdict(varieties: PantryItem[]): Verdict;
}

const OTHER_TIME = /\b(?:will|won't|going to (?:be|run|have)|might|had|was|were)\b/i;
const ON_THE_LIST =
  /\b(?:is|are|'s|isn't|aren't)\b.*\b(?:on|empty)\b|\blist (?:has|contains)\b|\b(?:we|i)\b.*\b(?:need|have)\b/i;
const TWO_CLAUSES = /\b(?:and|or|but) (?:we|i|there|have|are)\b/i;
const NAMES_THE_LIST = /\b(?:shopping|grocery) list\b/i;
/** Without one of these, "it goes off" and "everything is low" are not about some product. */
const ANY_PRODUCT =
  /^(?!.*\b(?:every\w*|all)\b).*\b(?:(?:some|any|no)thing|foods?|products?|items?|groceries|stock)\b/i;

const withoutVerdict = (answer: string) => capitalised(answer.replace(/^(?:Yes|No), /, ''));

const total = (items: PantryItem[]) => countedOnce(items).reduce((sum, { amount }) => sum + amount, 0);

function dateTest(text: string, when: When): Test | undefined {
  // A date cannot say that food is safe.
  if (/\bto (?:eat|drink|use)$/i.test(text)) return undefined;
  const today = dateOf(when.now, when.zone);
  const span = findSpan(text, { ...when, lean: 'future' });
  if (STILL_GOOD.test(text))
    return {
      words: phrased('in date', span?.label),
      verdict: (items) =>
        total(items) > 0
          ? verdictOf(dueBy(items, dateAfter(span ? dateOf(span.from, when.zone) : today, -1)).length === 0)
          : 'UNKNOWN',
    };
  const [words, last] = ALREADY_PAST.test(text)
    ? ['past its date', dateAfter(today, -1)]
    : span
      ? [`due ${span.label}, or sooner`, dateOf(span.to - 1, when.zone)]
      : [`due within ${SOON_DAYS} days`, dateAfter(today, SOON_DAYS)];
  return { words, verdict: (items) => verdictOf(dueBy(items, last).length > 0) };
}

function stockTest(text: string): Test | undefined {
  if (LOW.test(text)) {
    const verdict = (items: PantryItem[]) =>
      total(items) === 0 ? 'YES' : items.some(({ minimum }) => minimum > 0) ? verdictOf(items.some(isLow)) : 'UNKNOWN';
    return { words: 'below the minimum stock', verdict };
  }
  if (OUT.test(text)) return { words: 'out of stock', verdict: (items) => verdictOf(total(items) === 0) };
  if (/\b(?:enough|need)\b/i.test(text) || !/\b(?:have|got|there|stock)\b|'ve\b|\bleft *$/i.test(text))
    return undefined;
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
  const unclear = (evidence: Judgement['evidence']): Judgement => ({ verdict: 'UNKNOWN', understood: null, evidence });
  if (COMMAND.test(text)) return unclear(nothingFound('That is a request, and not something that Grocy can judge.'));
  const aboutDates = EXPIRY.test(text);
  if (!aboutDates && OTHER_TIME.test(text)) return unclear(nothingFound('Grocy knows only what is in stock now.'));
  const comparison = aboutDates ? undefined : findComparison(text);
  const { negated, rest: plain } = findNegation(comparison?.rest ?? text);
  const timeless = aboutDates ? (findSpan(plain, { ...when, lean: 'future' })?.rest ?? plain) : plain;
  const { pantry, items, place, rest } = await stockFor(grocy, timeless, signal);
  const context = { today: dateOf(when.now, when.zone), place };
  const isEither = /\b(?:or|nor)\b/i.test(rest);
  const judged = (verdicts: Verdict[], names: string[], words: string, evidence: Judgement['evidence']): Judgement => {
    // "No milk or eggs" denies each of them, and so does "no milk and eggs".
    const verdict = negated ? not(anyOf(verdicts)) : (isEither ? anyOf : allOf)(verdicts);
    const subject = names.join(isEither && !negated ? ' or ' : ' and ') || (negated ? 'No product' : 'Some product');
    const verb = names.length > 1 || /[^s]s$/.test(subject) ? 'are' : 'is';
    return {
      verdict,
      understood: phrased(subject, verb, negated && names.length > 0 && 'not', words, place),
      // Its own yes or no would answer the statement without its "not".
      evidence: { ...evidence, text: withoutVerdict(evidence.text), speech: withoutVerdict(evidence.speech) },
    };
  };

  if (SHOPPING.test(text)) {
    if (comparison) return unclear(nothingFound('Amounts on the shopping list are not compared.'));
    const listed = await grocy.shopping(pantry, signal);
    const matches = matchesOf(rest.replace(/\b(?:empty|contains)\b/i, ''), listed);
    const evidence = tellShopping({ about: 'shopping', ...context, items: listed, matches });
    // "My name is on the list" and "we have to get going" are about no shopping.
    const isKnown = ({ asked, same }: (typeof matches)[number]) => same.length + matchOf(asked, pantry).same.length > 0;
    const isShopping = NAMES_THE_LIST.test(text) || (matches.length > 0 && matches.every(isKnown));
    if (!isShopping || !ON_THE_LIST.test(text)) return unclear(evidence);
    if (matches.length === 0 && /\bempty\b/i.test(text))
      return judged([verdictOf(listed.length === 0)], ['The shopping list'], 'empty', evidence);
    if (matches.length === 0) return judged([verdictOf(listed.length > 0)], [], 'on the shopping list', evidence);
    const verdicts = matches.map(({ same, similar }) =>
      same.length === 0 && similar.length > 0 ? 'UNKNOWN' : verdictOf(same.length > 0),
    );
    return judged(
      verdicts,
      matches.map(({ asked }) => asked),
      'on the shopping list',
      evidence,
    );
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
    if (!ANY_PRODUCT.test(text)) return unclear(evidence);
    if (aboutDates && test && !STILL_GOOD.test(text)) return judged([test.verdict(items)], [], test.words, evidence);
    return !comparison && LOW.test(text)
      ? judged([verdictOf(pantry.some(isLow))], [], 'below the minimum stock', evidence)
      : unclear(evidence);
  }
  const evidence = tellProducts({ about: 'products', ...context, matches, aboutDates });
  if (!test || TWO_CLAUSES.test(text) || matches.some(({ same }) => same.length === 0)) return unclear(evidence);
  const names = matches.map(({ asked, same }) => (same.length === 1 ? (same[0]?.title ?? asked) : asked));
  return judged(
    matches.map(({ same }) => test.verdict(same)),
    names,
    test.words,
    evidence,
  );
}
