import { localTime } from '../../platform/text/phrasing.ts';
import { findSpan, type Span } from '../../platform/time/spans.ts';
import { withClockTimes } from '../tagging/times.ts';

export interface When {
  now: number;
  zone: string;
}

/** Attached to a word, this hides it from the date parser. */
const HIDDEN = 'ǂ';
const MOST_SPANS = 3;
/** In "movie night" and "how many evenings", the part of the day is not a time. */
const NAMED_PART =
  /(?<!\b(?:this|the|last|at|in|on|tomm?orr?ow|tmrw?|(?!birth|holi)[a-z]+day|and|or|all)(?:['’]s)? )\b(?:morning|afternoon|evening|night)s?\b/gi;
const PART = /\b(morning|afternoon|evening|night)s?\b/i;
const PLAINER: Array<[RegExp, string]> = [
  [/\bowt\b/gi, 'anything'],
  // "The last day of term" is an event.
  [/\b(?:last|first) day of (?!(?:the|this|next) (?:week|month|year))/gi, ''],
  // The date parser consumes the "on" before a time, so it is doubled where the question needs it too.
  [/\b(?:what['’]?s|what is|what else is|what was|(?:any|some)thing|else|much|lot|have|has|got|going) on\b/gi, '$& on'],
  [/\bthis (morning|afternoon|evening)\b/gi, 'today $1'],
  [/\b(?:rest|remainder) of (?:the|my|our) day\b/gi, 'remaining today'],
  [/\b(?:rest|remainder) of\b/gi, 'remaining of'],
  [/\b(?:my|our) day\b(?!.*(?:day|morrow))/gi, 'my schedule today'],
  [/\b(?:my|our) (week|weekend|month)\b/gi, 'my schedule this $1'],
  [/\b(?:my|our) (morning|afternoon|evening)\b/gi, 'my schedule in the $1'],
  [/\b(?:the |this )(?:up)?coming (week|weekend|month)\b/gi, 'this $1'],
  [/(?<=\b(?:of|for) )the (month|year)\b/gi, 'this $1'],
  [/\b(?:the )?end of (?:the|this) (week|month|year)\b/gi, 'this $1'],
  [/\bfor the day\b(?! after| before)/gi, 'today'],
  [/\b(lunch|dinner|tea) ?time\b/gi, 'at $1'],
  [/\bnext week,? (?:on )?([a-z]+day)\b/gi, '$1 next week'],
  [/\b([a-z]+day) (?:of next week|week)\b/gi, '$1 next week'],
  [/(?<!birth|holi)(?<=[a-z]day) (?:of )?this week\b/gi, ''],
  [
    /\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?:the )?(\d\d?(?:st|nd|rd|th))\b(?! (?:of )?[a-z]{3})/gi,
    'on the $1',
  ],
  [
    /\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?=(?:the )?\d\d?(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?\W*$)(?!at|after|before)/gi,
    '',
  ],
];

function daysOf(span: Span, part: string, when: When): Span[] {
  const days: Span[] = [];
  for (
    let day = localTime(span.from, when.zone);
    day.toMillis() < span.to && days.length < 62;
    day = day.plus({ days: 1 })
  ) {
    const found = findSpan(`${day.toISODate()} ${part}`, { ...when, lean: 'future' });
    if (found) days.push({ ...found, label: `${span.label} in the ${part}s` });
  }
  return days;
}

/** The times that a question names, as in "today and tomorrow", and the text without them. */
export function takeSpans(text: string, when: When, lean: 'past' | 'future'): { spans: Span[]; rest: string } {
  const plain = PLAINER.reduce((each, [pattern, plainer]) => each.replace(pattern, plainer), text);
  // "At dinner" is an event, unless the question is whether there is time then.
  const isOfTime = /\b(?:free|busy|available|(?:lunch|dinner|tea) ?time)\b/i.test(text);
  const hidden = isOfTime ? plain : plain.replace(/\b(?:breakfast|lunch|dinner|supper|tea)\b/gi, `${HIDDEN}$&`);
  let rest = withClockTimes(hidden.replace(NAMED_PART, `x${HIDDEN}x$&`));
  const spans: Span[] = [];
  // Each side of "and" is parsed alone, or the "morning" of "Saturday and Sunday morning" would apply to both.
  const pieces = /\bbetween\b/i.test(rest) ? [rest] : rest.split(/(?= (?:and|or) )/i);
  rest = pieces
    .map((piece) => {
      const span = spans.length < MOST_SPANS ? findSpan(piece, { ...when, lean }) : undefined;
      if (!span) return piece;
      if (span.label.startsWith('this week') && !span.label.includes('weekend') && /\b(?:left|remain)/i.test(rest))
        span.to = localTime(when.now, when.zone).endOf('week').toMillis() + 1;
      const part = span.grain === 'range' ? PART.exec(span.rest) : null;
      spans.push(...(part?.[1] ? daysOf(span, part[1].toLowerCase(), when) : [span]));
      const left = part ? span.rest.replace(PART, '') : span.rest;
      return ` ${spans.length > 1 ? left.replace(/^(?:and|or)\b/i, '') : left}`;
    })
    .join('');
  return { spans, rest: rest.replaceAll(`x${HIDDEN}x`, '').replaceAll(HIDDEN, '') };
}
