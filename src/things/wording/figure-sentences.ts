import { amount } from '../../language/units.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { differenceOf } from '../evaluation/figures.ts';
import type { Measured } from '../finding.ts';
import { type FindingOf, type Said, silenceOf, type WordingContext } from './context.ts';
import { figureInWords, nameOf, sentenceOn } from './phrases.ts';

const SUPERLATIVES: Record<string, [max: string, min: string]> = {
  temperature: ['warmest', 'coldest'],
  humidity: ['most humid', 'driest'],
  brightness: ['brightest', 'dimmest'],
  volume: ['loudest', 'quietest'],
  speed: ['fastest', 'slowest'],
  size: ['biggest', 'smallest'],
  age: ['longest', 'most recent'],
};

export function ranking(finding: FindingOf<'ranking'>, { now }: WordingContext): Said {
  const { clause, form, ranked: order, silent } = finding;
  const [first] = order as [Measured];
  const best = order.filter(({ figure }) => differenceOf(figure, first.figure) === 0);
  const word = (SUPERLATIVES[clause.measure ?? ''] ?? ['highest', 'lowest'])[clause.aggregate === 'max' ? 0 : 1];
  const isOfRooms =
    clause.measure === 'temperature' &&
    best.every(({ thing }) => thing.room) &&
    clause.subjects.length < 2 &&
    clause.subjects[0]?.head !== 'waterheater' &&
    !finding.named?.some(Boolean);
  const rooms = [...new Set(best.map(({ thing }) => thing.room ?? ''))];
  const lead = isOfRooms
    ? `The ${word} ${rooms.length > 1 ? 'rooms are' : 'room is'} ${listOf(rooms, 4)}, at ${figureInWords(first.figure, clause.unit)}.`
    : `${sentenceOn(best, clause, now, { withRoom: true }).slice(0, -1)}, ${best.length > 1 ? 'jointly ' : ''}the ${word}.`;
  const asked =
    clause.subjects.length > 1 || form === 'whether'
      ? order.filter((item) => !best.includes(item) && finding.items.some(({ thing }) => thing === item.thing))
      : [];
  return {
    sentences: [
      lead,
      ...(asked.length > 0 ? [sentenceOn(asked, clause, now)] : []),
      ...silenceOf(silent, finding, now),
    ],
    items: [...order, ...silent],
  };
}

export function comparison(finding: FindingOf<'comparison'>, { now }: WordingContext): Said {
  const { clause, form, left, right, silent } = finding;
  const [one, other] = [left[0], right[0]];
  const target = { ...clause, measure: clause.than?.measure ?? clause.measure };
  const sides = [
    left.length > 0 && sentenceOn(left, clause, now),
    right.length > 0 && sentenceOn(right, target, now),
  ].filter((each) => each !== false);
  const difference =
    one && other && left.length + right.length === 2 ? differenceOf(one.figure, other.figure) : undefined;
  const gap =
    one &&
    other &&
    difference !== undefined &&
    (form !== 'whether' || clause.than?.by) &&
    (difference === 0
      ? 'There is no difference.'
      : `${nameOf(one, clause)} is ${amount(Math.abs(difference), one.figure.unit)} ${difference > 0 ? 'higher' : 'lower'}.`);
  return {
    sentences: [...(gap && clause.measure !== 'age' ? [gap] : []), ...sides, ...silenceOf(silent, finding, now)],
    items: [...left, ...right, ...silent],
  };
}
