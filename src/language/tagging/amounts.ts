import type { Range } from '../reading.ts';
import { amount } from '../units.ts';
import type { Degree, Measure } from '../words/measures.ts';
import type { Operator } from './lexicon.ts';
import { is, said, type Tag, tagOf } from './tagging.ts';

const LABELS = { above: 'over', below: 'under', atLeast: 'at least', atMost: 'at most' };

export function rangeOf(operator: Exclude<Operator, 'between'>, value: number, unit?: string): Range {
  const figure = amount(value, unit);
  if (operator !== 'exactly' && operator !== 'about')
    return { [operator]: value, unit, label: `${LABELS[operator]} ${figure}` };
  // "21" matches 21.3 too, while "21.5" matches only what rounds to it.
  const slack =
    operator === 'about'
      ? Math.max(unit === '%' ? 5 : 1, unit?.startsWith('°') ? 0 : Math.abs(value) / 10)
      : Number.isInteger(value)
        ? 0.5
        : 0.05;
  return {
    atLeast: value - slack,
    below: value + slack,
    unit,
    label: operator === 'about' ? `about ${figure}` : figure,
  };
}

export const DEGREES: Record<Degree, Range> = {
  full: { atLeast: 99, unit: '%', label: '100%' },
  half: { atLeast: 42, atMost: 58, unit: '%', label: 'about 50%' },
  quarter: { atLeast: 19, atMost: 31, unit: '%', label: 'about 25%' },
  threeQuarters: { atLeast: 69, atMost: 81, unit: '%', label: 'about 75%' },
  partly: { above: 0, below: 99, unit: '%', label: 'under 100%' },
  dimmed: { above: 0, below: 99, unit: '%', label: 'under 100%' },
  mostly: { above: 50, unit: '%', label: 'over 50%' },
};

const SHARES: Partial<Record<Degree, number>> = { half: 50, quarter: 25, threeQuarters: 75 };

interface Amount {
  value: number;
  unit?: string;
  share?: boolean;
  end: number;
}

function amountAt(tags: Tag[], from: number, afterOperator: boolean): Amount | undefined {
  const sign = /^(?:minus|negative)$/.test(said(tags[from])) ? -1 : 1;
  const at = sign < 0 ? from + 1 : from;
  const [tag, next] = [tags[at], tags[at + 1]];
  if (afterOperator && said(tag) === 'freezing') return { value: 0, unit: '°C', end: at + 1 };
  if (afterOperator && said(tag) === 'zero') return { value: 0, end: at + 1 };
  const share = afterOperator && is(tag, 'degree') && SHARES[tag.degree];
  if (share) return { value: share, unit: '%', share: true, end: at + (said(next) === 'full' ? 2 : 1) };
  // "One of" is a quantifier by itself, and an amount after "more than".
  if (afterOperator && said(tag) === '1 of') return { value: 1, end: at + 1 };
  if (!is(tag, 'number')) return undefined;
  const unit = is(next, 'unit') ? next.unit : undefined;
  const end = at + (unit ? 2 : 1);
  const [more, minutes] = [tags[end], tags[end + 1]];
  if (unit === 'h' && is(more, 'number') && is(minutes, 'unit') && minutes.unit === 'min')
    return { value: 60 * tag.value + more.value, unit: 'min', end: end + 2 };
  return { value: sign * tag.value, unit, end };
}

/** An operator in one tag or two: "over", "more than", "warmer than". */
function operatorAt(tags: Tag[], at: number): { operator: Operator; measure?: Measure; end: number } | undefined {
  const tag = tags[at];
  if (is(tag, 'operator')) return { operator: tag.operator, end: at + 1 };
  if (said(tag) === 'around' || said(tag) === 'like') return { operator: 'about', end: at + 1 };
  const than = is(tags[at + 1], 'than')
    ? 1
    : is(tag, 'more', 'less') && is(tags[at + 2], 'than') && is(tags[at + 1], 'adjective')
      ? 2
      : 0;
  const compared = tags[at + than - 1];
  if (!than || !is(compared, 'more', 'less', 'comparative', 'adjective')) return undefined;
  const isHigher = ('direction' in compared ? compared.direction === 'higher' : true) !== is(tag, 'less');
  return {
    operator: isHigher ? 'above' : 'below',
    measure: 'measure' in compared ? compared.measure : undefined,
    end: at + than + 1,
  };
}

function rangeAt(tags: Tag[], at: number): Tag | undefined {
  const lead = operatorAt(tags, at);
  const first = amountAt(tags, lead?.end ?? at, lead !== undefined);
  if (!first) return undefined;
  const { value, unit, share, end } = first;
  const tag = (range: Range, to: number, bare = false) =>
    tagOf({ is: 'range', range, measure: lead?.measure, bare, share }, ...tags.slice(at, to));
  const next = tags[end];
  const second =
    (lead?.operator === 'between' || ((!lead || said(tags[at]) === 'within') && said(next) === 'to')) &&
    /^(?:and|to)$/.test(said(next)) &&
    amountAt(tags, end + 1, true);
  if (second) {
    const [atLeast, atMost] = [Math.min(value, second.value), Math.max(value, second.value)];
    const both = second.unit ?? unit;
    return tag({ atLeast, atMost, unit: both, label: `between ${atLeast} and ${amount(atMost, both)}` }, second.end);
  }
  if (lead?.operator === 'between') return undefined;
  // In "hits 10% or less", only the end gives the direction.
  const isOpen = !lead || lead.operator === 'atLeast' || lead.operator === 'atMost';
  if (is(next, 'orBeyond') && isOpen && next.operator !== 'between')
    return tag(rangeOf(next.operator, value, unit), end + 1);
  const range = rangeOf(lead?.operator ?? 'exactly', value, unit);
  const isExact = lead?.operator === 'exactly' || is(tags[at - 1], 'only') || said(tags[at - 1]) === 'just';
  return tag(isExact ? { ...range, label: `exactly ${range.label}` } : range, end, !lead);
}

/** Joins each amount with its operator and unit into one tag: "over 25 degrees", "20 percent or less". */
export function joinAmounts(tags: Tag[]): void {
  for (let at = 0; at < tags.length; at++) {
    const range = rangeAt(tags, at);
    if (!range) continue;
    const last = range.tokens.at(-1);
    tags.splice(at, tags.findIndex(({ tokens }) => tokens.at(-1) === last) + 1 - at, range);
  }
}
