import { WAKING_HOUR, withClockTimes } from '../../language/tagging/times.ts';
import { DAY } from '../../platform/clock.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { findSpan, type Span } from '../../platform/time/spans.ts';

const MOST_TIMES = 4;
const WEEK = 7 * DAY;
const JOINT = /,|\b(?:and|n?or|versus|vs|through|thru|to|until|till)\b/i;
const RUN =
  /\w(?:day|morrow)(?: morning| afternoon| evening| night)? (?:through|thru|to|until|till) |\bbetween \w+day\b/i;
/**
 * Ways of naming a day that we do not parse, and must not take for today. "3/4" is March in one country and April in
 * another.
 */
const UNREAD_DAY =
  /\b\d\d?\/\d\d?(?:\/\d{2,4})?\b(?! ?(?:of|in))|\b(?:easter|thanksgiving|christmas|halloween|my \w*day)\b|\b(?:this|next|in(?: the)?) (?:spring|summer|autumn|fall|winter)(?=\W*$| in )/i;
const AROUND_A_DAY = /\b(before|after) (?=(?:the )?(?:\w{3,6}day|tomorrow|weekend)\b)(?<!day after )/i;

const BARE_HOURS =
  /\b(?:between|from) (\d\d?)(?= (?:and|to|until|till) \d\d?(?:\W*$| (?!deg|per|[ap]\.?m\b|[cf]\b|mph|km)))(?!.*[°%])/i;

/** "Between 3 and 5" means the afternoon, unless the question says otherwise. */
const withHalfOfDay = (text: string) =>
  text.replace(BARE_HOURS, (said, digits) => {
    const isEarly = Number(digits) < WAKING_HOUR;
    const isLate = /night/i.test(text) ? Number(digits) > 5 : isEarly || /afternoon|evening/i.test(text);
    return isLate && Number(digits) > 0 && Number(digits) < 12 && !/morning/i.test(text) ? `${said}pm` : said;
  });

export interface Times {
  spans: Span[];
  /** All the times in words, fit to end a sentence. */
  label: string;
  /** What is said must hold at each of them, and not just at one. */
  each: boolean;
  /** The words for a day that could not be read. */
  unread?: string;
}

/** Every time that these words name: "today or tomorrow", "Friday to Sunday". */
export function findTimes(asked: string, now: number, zone: string): Times {
  const text = withHalfOfDay(asked);
  const spanIn = (words: string) => findSpan(words, { now, zone, lean: 'future' });
  const side = AROUND_A_DAY.exec(text)?.[1]?.toLowerCase();
  const edge = side && spanIn(text.replace(AROUND_A_DAY, ''));
  if (edge && edge.from > now) {
    const label = `${side} ${edge.label.replace(/^on /, '')}`;
    const reach = side === 'before' ? { from: now, to: edge.from } : { from: edge.to, to: edge.to + WEEK };
    return { spans: [{ ...edge, ...reach, label }], label, each: false };
  }
  const found: Span[] = [];
  for (let span = spanIn(text); span && found.length < MOST_TIMES; span = spanIn(span.rest)) found.push(span);
  // Part by part, so that each "morning" stays with its own day.
  const apart = found.length > 1 ? text.split(JOINT).flatMap((part) => spanIn(part) ?? []) : [];
  const [first, last] = [apart[0], apart.at(-1)];
  if (!first || !last || first === last) {
    const unread = found.length === 0 ? UNREAD_DAY.exec(text)?.[0] : undefined;
    return { spans: found.slice(0, 1), label: found[0]?.label ?? '', each: false, unread };
  }
  if (RUN.test(text) && last.to > first.from) {
    const label = `from ${[first, last].map((span) => span.label.replace(/^on /, '')).join(' to ')}`;
    return { spans: [{ ...first, to: last.to, label }], label, each: false };
  }
  const spans = apart.slice(0, MOST_TIMES);
  const each = !/\bn?or\b/i.test(text);
  const label = listOf(spans.map((span) => span.label)).replace(' and ', each ? ' and ' : ' or ');
  return { spans, label, each };
}

/** Where some words lie in a text. */
export interface Stretch {
  start: number;
  end: number;
}

/** Rewrites times into words that the date parser knows. */
export const withPlainTimes = (text: string) =>
  withClockTimes(text)
    .replace(/\b(\d+|three|five|seven|ten)[ -]day (?=forecast|weather|outlook)/i, 'next $1 days ')
    .replace(
      /\b(?:weekly|(?:one|1)[ -]week(?= forecast)|extended|long range|(?<!(?:this|next|last) )week's|(?:coming|upcoming|next) days|days ahead)\b/i,
      'this week',
    )
    .replace(/\b(?:the )?rest of the day\b/i, 'today')
    .replace(/\b(?:before|by|until|till) the end of (?:the|this) (day|week)\b/i, (_, unit) =>
      unit === 'day' ? 'today' : 'this week',
    )
    .replace(/\ball week\b/i, 'all this week')
    .replace(/\b(?:apart|aside) from\b/i, 'except')
    .replace(/\bover (?=in\b)/i, '');

const wordsOf = (text: string) => [...text.matchAll(/[\p{L}\d]+/gu)];
const BETWEEN_TIMES = /^[\s,:.'/-]*(?:(?:and|n?or|versus|vs|through|thru|to)\s+)?$/i;
const LEAD = /\b(?:before|after|between)\s+(?:the )?$/i;

/** Where the times of a text lie. Those with only "and", "or" or "to" between them are one stretch. */
export function timesIn(text: string, now: number, zone: string): Stretch[] {
  let rest = text.replace(UNREAD_DAY, (day) =>
    findSpan(text, { now, zone, lean: 'future' }) && !/\d/.test(day) ? day : ' ',
  );
  for (let count = 0; count < 2 * MOST_TIMES; count++) {
    const span = findSpan(rest, { now, zone, lean: 'future' });
    if (!span) break;
    rest = span.rest;
  }
  const [all, kept] = [wordsOf(text), wordsOf(rest).map(([word]) => word)];
  const stretches: Stretch[] = [];
  let next = 0;
  for (const [at, { 0: word, index }] of all.entries()) {
    // "In the morning in Oslo" has two "in"s. The one that was kept is the one followed by the next kept word.
    const goesOn = (from: number) => all[from]?.[0] === word && all[from + 1]?.[0] === kept[next + 1];
    const isKeptLater = () =>
      all.some((_, later) => later > at && all.length - later >= kept.length - next && goesOn(later));
    if (word === kept[next] && (goesOn(at) || !isKeptLater())) {
      next++;
      continue;
    }
    const last = stretches.at(-1);
    if (last && BETWEEN_TIMES.test(text.slice(last.end, index))) last.end = index + word.length;
    else stretches.push({ start: LEAD.exec(text.slice(0, index))?.index ?? index, end: index + word.length });
  }
  return stretches;
}
