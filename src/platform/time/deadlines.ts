import { DAY } from '../clock.ts';
import { findSpan, type Span } from './spans.ts';

const BOUNDED = /^(?:(before|by|until|till|after) )?((?:at )?(?:the )?end of )?(.+)$/;
const FAR_AHEAD = 36_500 * DAY;

/** The time to come in which something may fall due: "in April", "before Friday", "by the end of the month". */
export function dueSpan(time: string, now: number, zone: string): Pick<Span, 'from' | 'to'> | undefined {
  const [, side, atEnd, words = ''] = BOUNDED.exec(time) ?? [];
  const named = atEnd ? words.replace(/^the (?=week|month|year)/, 'this ').replace(/^the day$/, 'today') : words;
  const options = { now, zone, lean: 'future' } as const;
  // A month is a time only after a preposition.
  const span = findSpan(named, options) ?? findSpan(`in ${named}`, options);
  // "At the end of March" says too little of where its span begins.
  if (!span || /\w/.test(span.rest) || (atEnd && !side)) return undefined;
  if (side === 'after') return { from: Math.max(span.to, now), to: now + FAR_AHEAD };
  const to = side === 'before' && !atEnd ? span.from : span.to;
  return to > now + 1 ? { from: side ? now : span.from, to } : undefined;
}
