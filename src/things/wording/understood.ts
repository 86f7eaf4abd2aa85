import { type Quantifier, statesOf } from '../../language/reading.ts';
import { concernState } from '../concerns.ts';
import { type Finding, isAnswered } from '../finding.ts';
import { STATES } from '../states.ts';
import { measureAsked, measureName, namesOf, nounFor, testsInWords, verbFor } from './phrases.ts';
import { roomsUnderstood } from './room-sentences.ts';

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

/** "Is open", but "has crashed" and "has been up for under 10 min". */
const predicateOf = (tests: string) =>
  /^(?:crashed|expired)$/.test(tests) ? `has ${tests}` : /^\w+ for /.test(tests) ? `has been ${tests}` : `is ${tests}`;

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
  if (finding.type === 'rooms') return roomsUnderstood(finding);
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
  const isShared = items.length > 1 || typeof quantifier !== 'string' || quantifier === 'only';
  const who = isShared ? `${shareOf(quantifier)} ${things}` : things;
  const isDenied = !isShared && (quantifier === 'none' || quantifier === 'not all');
  if (!isDenied && measure === 'certificate')
    return `${who} has a certificate ${statesOf(clause).length > 0 ? `that ${predicateOf(tests)}` : `with ${tests.replace(/ d$/, ' days')} left`}`;
  if (!isDenied && /^at .* free$/.test(tests)) return `${who} has ${tests.slice(3)}`;
  if (!isShared && !isDenied && first?.status.counted && /\d$/.test(tests))
    return `${who} has ${tests} ${first.status.counted}`;
  if (isShared && figure)
    return `${who} has ${/ (?:use|space)$|^(?:humidity|power|CO2)$/.test(figure) ? figure : `${/^[aeiou]/.test(figure) ? 'an' : 'a'} ${figure} of`} ${tests}`;
  if (isShared || (!isDenied && !predicateOf(tests).startsWith('is '))) return `${who} ${predicateOf(tests)}`;
  return `${subject} ${first && !figure ? verbFor(first) : 'is'} ${quantifier === 'none' || quantifier === 'not all' ? 'not ' : ''}${tests}`;
}
