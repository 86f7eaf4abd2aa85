// Takes from a question the time, or the number of times, that it compares with.
import { NUMBER, parseNumber } from '../../platform/text/numbers.ts';
import type { Range } from '../reading.ts';
import { rangeOf } from '../tagging/amounts.ts';
import { AMOUNTS } from '../words/past.ts';
import { patternOf } from '../words/table.ts';
import { type Day, findPeriod, type NamedPeriod } from './periods.ts';
import type { PastPhrase } from './phrase.ts';

const AGAINST =
  /\b(?:than|compared? (?:to|with)|vs\.?|versus|against|(?<=\bcompare\b.{1,80})(?:and|with|to)|(?<=\b(?:up|down) )(?:on|from)) /;
const CHOICE = /^(.*\b(?:more|less|fewer|longer|warmer|colder|hotter|cooler|higher|lower)\b.*) or (.*)$/;
export const THAN_BEFORE =
  /\b(?:than|compared? (?:to|with)) (?:\w+ ){0,3}?the (?:previous (night|day|week|weekend|month|year)|(night|day|week|weekend|month|year) before(?: that)?(?! yesterday| last))\b/;
const AMOUNT = patternOf(AMOUNTS);
const PRO_VERB = /\b(?:it|we|i|they|that|was|were|did|had|used|in|on|for|of|the)\b|\W/g;
const TIMES = new RegExp(`\\b(?:(more than|over|at least|(?:less|fewer) than) )?(once|twice|${NUMBER} times)\\b`);
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const WHICH_TIME = new RegExp(
  `^is (?:this|it) (?:the |(.{1,60}) )(${ORDINALS.join('|')}|only|\\d+(?:st|nd|rd|th)) (?:time(?: that)?|(outage)s?)\\b`,
);

/** Takes the period after "than" in "…than yesterday", if nothing else is being compared. */
export function takeAgainst(phrase: PastPhrase, day: Day): NamedPeriod | undefined {
  const joint = AGAINST.exec(phrase.rest);
  const other = joint && findPeriod(phrase.rest.slice(joint.index + joint[0].length), day);
  if (!joint || !other || other.rest.replace(PRO_VERB, '')) return undefined;
  if (/^(?:on|from) /.test(joint[0]) && !phrase.hasShown(AMOUNT)) return undefined;
  phrase.rest = phrase.rest.slice(0, joint.index).trim();
  phrase.take(/\b(?:how (?:does|did|do)|compare[sd]?)\b/g);
  phrase.take(/\bup$/, 'more');
  phrase.take(/\bdown$/, 'less');
  return other;
}

/** "Which day did we use more, Monday or Friday" compares the two days. */
export function takeChoice(phrase: PastPhrase, day: Day): NamedPeriod | undefined {
  const [, first = '', second = ''] = CHOICE.exec(phrase.rest) ?? [];
  const other = findPeriod(first, day) && findPeriod(second, day);
  if (!other || other.rest.replace(PRO_VERB, '')) return undefined;
  phrase.rest = first.replace(/^(?:on )?(?:which|what) (?:day|night|week|month) /, '').replaceAll(',', '');
  return other;
}

/** "Is this the third time" asks whether there have been just three. */
export function takeOrdinal(phrase: PastPhrase): Range | undefined {
  const [, owner = '', ordinal, outage = ''] = WHICH_TIME.exec(phrase.rest) ?? [];
  if (!ordinal) return undefined;
  phrase.take(WHICH_TIME, `was ${owner.replace(/'s?$/, '')} ${outage}`);
  return rangeOf('exactly', ORDINALS.indexOf(ordinal) + 1 || Number.parseInt(ordinal, 10) || 1);
}

export function takeTimes(phrase: PastPhrase): Range | undefined {
  const [, operator = '', said = ''] = TIMES.exec(phrase.rest) ?? [];
  if (!said) return undefined;
  const count = said === 'once' ? 1 : said === 'twice' ? 2 : parseNumber(said.replace(' times', ''));
  phrase.take(TIMES);
  return rangeOf(
    operator === 'at least' ? 'atLeast' : /less|fewer/.test(operator) ? 'below' : operator ? 'above' : 'exactly',
    count,
  );
}
