import { KINDS_BY_UNIT } from './kinds.ts';
import type { HouseClause, Subject } from './question.ts';

export const isEmpty = ({ said, kind }: Subject) => said.length === 0 && !kind;
export const hasTest = ({ predicate, comparison }: HouseClause) => predicate !== undefined || comparison !== undefined;

/** Fills in what "the front and back doors are closed and locked" leaves unsaid in each part. */
export function complete(clause: HouseClause, index: number, all: HouseClause[]): HouseClause {
  const [earlier, later] = [all.slice(0, index).reverse(), all.slice(index + 1)];
  let filled = clause;
  if (isEmpty(clause.subject) && clause.quantifier === 'unsaid') {
    const lender = earlier.find(({ subject }) => !isEmpty(subject));
    if (lender) filled = { ...clause, subject: lender.subject, quantifier: lender.quantifier };
  }
  const teller = hasTest(clause) ? undefined : [...later, ...earlier].find(hasTest);
  // "There is smoke or the door is open" has two whole parts.
  const isWhole =
    (/\b(?:is|are|what|how)\b/i.test(clause.rest) && index > 0) || /\bthere\b|\bwhat\b|\bhow\b/i.test(clause.rest);
  if (teller && !isWhole)
    filled = { ...filled, predicate: teller.predicate, comparison: teller.comparison, negated: teller.negated };
  if (teller && !isWhole && filled.quantifier === 'unsaid')
    filled = { ...filled, quantifier: all[0]?.quantifier ?? 'unsaid' };
  // In "any door or window is open", the first word governs both.
  const [previous] = earlier;
  if (previous && !hasTest(previous) && filled.quantifier === 'unsaid' && !/^\W*(?:the|my|is|are)\b/i.test(clause.rest))
    filled = {
      ...filled,
      quantifier: previous.quantifier,
      subject: { ...filled.subject, plural: filled.subject.plural || previous.quantifier !== 'unsaid' },
    };
  const kindLender = [...later, ...earlier].find(({ subject }) => subject.kind)?.subject;
  const isFragment = !hasTest(clause) || (index > 0 && !/\b(?:is|are)\b/i.test(clause.rest));
  if (!filled.subject.kind && kindLender && isFragment && !isEmpty(filled.subject)) {
    const { kind, kindWords, plural } = kindLender;
    filled = {
      ...filled,
      subject: {
        ...filled.subject,
        kind,
        kindWords: [],
        plural: plural && !!filled.subject.place,
        said: [...filled.subject.said, ...kindWords],
      },
    };
  }
  const byUnit = KINDS_BY_UNIT[filled.comparison?.unit ?? ''];
  return !filled.subject.kind && byUnit ? { ...filled, subject: { ...filled.subject, kind: byUnit } } : filled;
}
