import type { Quantifier } from '../../language/reading.ts';
import { concernState } from '../concerns.ts';
import { type Finding, isAnswered } from '../finding.ts';
import { STATES } from '../states.ts';
import { measureAsked, measureName, namesOf, nounFor, testsInWords, verbFor } from './phrases.ts';

const MOST_NAMED = 4;
const SHARES = {
  all: 'each of',
  any: 'any of',
  none: 'none of',
  'not all': 'not each of',
  unsaid: 'each of',
  only: 'only',
};
const AGGREGATES = { max: 'highest', min: 'lowest', mean: 'average', total: 'total' };

const shareOf = (quantifier: Quantifier) =>
  typeof quantifier === 'string'
    ? SHARES[quantifier]
    : `${('count' in quantifier ? quantifier.count : quantifier.share).label} of`;

/** "Nothing in the house needs attention", "any device is unreachable". */
export function concernsUnderstood({ clause, form }: Pick<Finding, 'clause' | 'form'>, scope: string): string {
  const state = concernState(clause) ?? 'fine';
  const trouble = /line$/.test(state)
    ? 'is unreachable'
    : /working|broken/.test(state)
      ? 'is unreachable or faulty'
      : 'needs attention';
  const claimsWell = (STATES[state].reassuring === true) !== (clause.tests[0]?.negated ?? false);
  const isDenied = clause.quantifier === 'none' || clause.quantifier === 'not all';
  const who = form !== 'whether' ? 'what' : claimsWell !== isDenied ? 'nothing' : 'something';
  return [who, scope, trouble].filter(Boolean).join(' ');
}

/** The clause in the home's own names, or null if it is not one that can be answered here. */
export function understoodOf(finding: Finding): string | null {
  const { clause, form, items, excepted = [] } = finding;
  if (!isAnswered(finding)) return null;
  if (finding.type === 'report') return finding.understood ?? null;
  if (finding.type === 'concerns') return concernsUnderstood(finding, `in ${finding.place ?? 'the house'}`);
  const [first] = items;
  const isKindAlone =
    items.length > MOST_NAMED ||
    (items.length > 1 &&
      !finding.named?.some(Boolean) &&
      clause.subjects.every(({ words }) => words.length === 1) &&
      clause.subjects.length < 2);
  const places = clause.subjects.flatMap(({ words, head }) =>
    words.filter((word) => word !== head && !first?.thing.kindWords?.includes(word)),
  );
  const all = isKindAlone
    ? `the ${items.length} ${nounFor(items, clause)}${places.length > 0 ? ` (${places.join(' ')})` : ''}`
    : namesOf(items, clause);
  const things = excepted.length > 0 ? `${all}, leaving out ${namesOf(excepted, clause)},` : all;
  const measure = measureAsked(clause);
  const figure =
    measure && measure !== 'age' && !items.every(({ status }) => status.isFigure) ? measureName(measure) : '';
  const tests = testsInWords(clause, first);
  if (clause.aggregate)
    return `${form === 'whether' ? `${things} has ` : ''}the ${AGGREGATES[clause.aggregate]} ${measure ? measureName(measure) : 'reading'}${form === 'whether' ? '' : ` of ${things}`}${tests && ` that are ${tests}`}`;
  if (finding.type === 'since') return `how long ${things} has been ${tests || 'as it is'}`;
  if (!tests || form === 'command')
    return form === 'count'
      ? `how many ${nounFor(items, clause)} there are`
      : `the ${figure || clause.detail || 'state'} of ${things.replace(/,$/, '')}`;
  const subject = figure && figure !== 'set point' ? `the ${figure} of ${things}` : things;
  if (form !== 'whether' && items.length > 1)
    return `${form === 'count' ? 'how many' : 'which'} of ${things} are ${tests}`;
  const quantifier = finding.type === 'test' ? finding.quantifier : 'unsaid';
  if (
    typeof quantifier !== 'string' &&
    !/\b1$/.test(('count' in quantifier ? quantifier.count : quantifier.share).label)
  )
    return `${shareOf(quantifier)} ${things} ${figure ? `have ${figure}` : 'are'} ${tests}`;
  if (items.length > 1 && measure === 'certificate')
    return `${shareOf(quantifier)} ${things} has a certificate with ${tests} left`;
  if (items.length > 1 || typeof quantifier !== 'string' || quantifier === 'only')
    return `${shareOf(quantifier)} ${things} ${figure ? `has ${figure}` : 'is'} ${tests}`;
  return `${subject} ${first && !figure ? verbFor(first) : 'is'} ${quantifier === 'none' || quantifier === 'not all' ? 'not ' : ''}${tests}`;
}
