import { type Clause, mapClauses, type Reading, statesOf } from '../../language/reading.ts';
import { DAY } from '../../platform/clock.ts';
import { dueSpan } from '../../platform/time/deadlines.ts';
import type { Span } from '../../platform/time/spans.ts';

/** "Expires this month" is known now, though it speaks of a later time. */
export function withDeadlines(reading: Reading, now: number, zone: string): Reading {
  const restated = (clause: Clause): Clause => {
    const { time, tense, tests } = clause;
    const isAhead = time && tense !== 'past' && tests.length === 1 && statesOf(clause)[0] === 'expiring';
    return isAhead && dueSpan(time, now, zone) ? { ...clause, by: time, time: undefined, tense: 'present' } : clause;
  };
  return /^(?:whether|which)$/.test(reading.form)
    ? { ...reading, claim: mapClauses(reading.claim, restated) }
    : reading;
}

/** Only whole days left are known, so an end within a day of the span's edge may lie on either side. */
export function endsIn({ from, to }: Pick<Span, 'from' | 'to'>, daysLeft: number, now: number): boolean | null {
  const [earliest, latest] = [now + daysLeft * DAY, now + (daysLeft + 1) * DAY];
  const start = from > now ? from : Number.NEGATIVE_INFINITY;
  if (earliest >= to || latest <= start) return false;
  return (earliest >= start && latest <= to) || null;
}
