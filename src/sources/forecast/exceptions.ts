import { findTimes, findWithin, isWithinADay, type Times } from '../../language/talk/weather/times.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import type { Span } from '../../platform/time/spans.ts';

const MOST_DAYS = 17;

/** The times that "except…" leaves out of the spans. Hours that name no day are left out of each of their days. */
export function exceptedFrom(spans: Span[], words: string, now: number, zone: string): Times {
  const [first, last] = [spans[0], spans.at(-1)];
  const times = findWithin(words, first, now, zone);
  if (!first || !last || !isWithinADay(words)) return times;
  const hours = words.replace(/^(?:in|during|for) /i, '');
  // The first is the day before, whose night runs into the spans.
  const start = localTime(first.from, zone).startOf('day').minus({ days: 1 });
  const days = Array.from({ length: MOST_DAYS }, (_, days) => start.plus({ days }));
  const onEachDay = days
    .filter((day) => day.toMillis() < last.to)
    .flatMap((day) =>
      findTimes(`today ${hours}`, day.toMillis(), zone).spans.map((span) => ({
        ...span,
        // Rain at 5 am is rain in the morning.
        from: span.label.endsWith('morning') ? day.toMillis() : span.from,
        label: span.label.replace(/^(?:this |to(?=night))?/, `${day.toFormat('cccc')} `),
      })),
    );
  return { ...times, spans: onEachDay, label: hours };
}

/** What is left of the spans once the excepted ones are cut out. */
export function outside(spans: Span[], excepted: Span[]): Span[] {
  return excepted.reduce((left, { from, to, label }) => {
    const name = label.replace(/^(?:on|at) /, '');
    return left.flatMap((span) =>
      to <= span.from || from >= span.to
        ? span
        : [
            { ...span, to: from, label: `before ${name}` },
            { ...span, from: to, label: `after ${name}` },
          ].filter((piece) => piece.to > piece.from),
    );
  }, spans);
}
