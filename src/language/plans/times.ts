import { localTime } from '../../platform/text/phrasing.ts';
import { takeDays } from '../../platform/time/days.ts';
import { Phrase } from '../../platform/time/phrase.ts';
import { findSpan, type Span } from '../../platform/time/spans.ts';
import { withClockTimes } from '../tagging/times.ts';
import { type Length, takeLength } from './lengths.ts';

export interface When {
  now: number;
  zone: string;
}

/** What a question says about time. */
export interface Times {
  spans: Span[];
  /** A length that is not part of a span: "an hour long". */
  length?: number;
  /** It gives only a time of day, which is then on the day of the event: "is the party at 8". */
  lacksDay: boolean;
  /** Its hour could be am or pm. */
  lacksHalf: boolean;
  /** It asks about all of its span: "until 5", "from 3 to 4". */
  isThroughout: boolean;
}

/** Attached to a word, this hides it from the date parser. */
const HIDDEN = 'ǂ';
const MOST_SPANS = 3;
/** In "movie night" and "how many evenings", the part of the day is not a time. */
const NAMED_PART =
  /(?<!\b(?:this|the|last|at|in|on|tomm?orr?ow|tmrw?|(?!birth|holi)[a-z]+day|and|or|all)(?:['’]s)? )\b(?:morning|afternoon|evening|night)s?\b/gi;
const PART = /\b(morning|afternoon|evening|night)s?\b/i;
const HALF = /(?<![a-z])[ap]\.?m\b(?! i\b)|morning|noon|evening|night|midday|\b(?:0\d|1[3-9]|2\d):/i;
/** These tie a time of day to today. */
const TODAY = /\b(?:i|we|there|tonight|last night|now|hours?|min(?:ute)?s?)\b/i;
const THROUGHOUT = /\b(?:until|till?|from (?:\d|noon)\S*(?: [ap]m)? to)\b/i;
const OPEN_END =
  /\bfrom (\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|noon)(?: onwards?)?\b(?! ?(?:[ap]m|to\b|until|till?\b|-))/gi;
const PLAINER: Array<[RegExp, string]> = [
  [/\b(?:for )?(?:the )?(?:whole|entire) (?=day|morning|afternoon|evening|night|week|month)/gi, 'all '],
  [/\ball (week|month)\b/gi, 'all this $1'],
  [/\bbusy (week|weekend)\b/gi, 'packed schedule this $1'],
  // Nobody plans for "3 to 4" in the small hours without saying so.
  [
    /^(?!.*morning)(.*\b(?:from|between) [1-6](?::\d\d)?)( (?:to|and|until|till) \d\d?(?::\d\d)?)(?=\W*$| (?:to|on |this |[a-z]+day))/i,
    '$1 pm$2 pm',
  ],
  // The date parser reads no bare hour after these words.
  [
    /\b(by|before|after|from) ((?:[1-6]|12)(?::\d\d)?)(?=\W*$| (?:today|tomorrow|on |onwards?))(?!.*morning)/gi,
    '$1 $2 pm',
  ],
  [/\bover(?= (?:today|tomorrow|[a-z]+day)\b)/gi, 'over on'],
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

/** "At 2 for an hour" is one stretch. "Tomorrow for an hour" is none, as it could be any hour. */
function slotsOf(spans: Span[], { ms, words }: Length, { now }: When): Span[] | undefined {
  if (spans.some(({ grain }) => grain !== 'hour')) return undefined;
  return (spans.length > 0 ? spans : [{ from: now, label: 'from now' }]).map(({ from, label }) => ({
    from,
    to: from + ms,
    label: `${label} for ${words}`,
    grain: 'part',
    rest: '',
  }));
}

/** The times that a question names, as in "today and tomorrow", and the text without them. */
export function takeSpans(text: string, when: When, lean: 'past' | 'future'): Times & { rest: string } {
  const { length, rest: timed } = takeLength(text);
  const plainer = PLAINER.reduce((each, [pattern, words]) => each.replace(pattern, words), timed);
  const plain = length ? plainer : plainer.replace(OPEN_END, 'after $1');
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
  const isSlot = length && /\b(?:free|busy|available|clear|anything)\b/i.test(text);
  const slots = isSlot ? slotsOf(spans, length, when) : undefined;
  return {
    spans: slots ?? spans,
    length: slots ? undefined : length?.ms,
    lacksDay:
      spans.length > 0 && !TODAY.test(plain) && !takeDays(new Phrase(plain, localTime(when.now, when.zone), false)),
    lacksHalf: !HALF.test(plain),
    isThroughout: spans.length > 0 && THROUGHOUT.test(plain),
    rest: rest.replaceAll(`x${HIDDEN}x`, '').replaceAll(HIDDEN, ''),
  };
}
