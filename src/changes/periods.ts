import { clockTime, localTime } from '../platform/text/phrasing.ts';
import { findSpan, type Span, type SpanOptions } from '../platform/time/spans.ts';

const BOUND =
  /\b(before|after|until) (noon|midday|midnight|\w+ o'?clock|\d\d?(?::\d\d)?(?: ?[ap]\.?m\b\.?)?|[a-z]+ [ap]m\b)(?!\w| (?:min|hour|day))/;

/** The past time that a question names. "After 10 pm" runs to the end of the day or night named, or else to now. */
export function findPeriod(text: string, day: Omit<SpanOptions, 'lean'>): Omit<Span, 'grain'> | undefined {
  const options = { ...day, lean: 'past' } as const;
  const [phrase = '', side, time = ''] = BOUND.exec(text) ?? [];
  const hour = /^\d+$/.test(time) ? `${time} oclock` : time;
  const point = side ? findSpan(text.replace(phrase, `at ${hour}`), options) : undefined;
  if (point?.grain !== 'hour') return findSpan(text, options);
  const around = findSpan(text.replace(phrase, ''), options);
  const { rest } = point;
  const label = [side, clockTime(point.from, day.zone), around?.label].filter(Boolean).join(' ');
  if (side === 'after') return { from: point.from, to: around?.to ?? day.now + 1, label, rest };
  // "Before midnight yesterday" is the midnight that ended it.
  const to = around && point.from <= around.from ? around.to : point.from;
  return {
    from:
      around?.from ??
      localTime(to - 1, day.zone)
        .startOf('day')
        .toMillis(),
    to,
    label,
    rest,
  };
}
