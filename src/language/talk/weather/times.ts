import { DAY } from '../../../platform/clock.ts';
import { listOf } from '../../../platform/text/phrasing.ts';
import { findSpan, type Span } from '../../../platform/time/spans.ts';
import { WAKING_HOUR, withClockTimes } from '../../tagging/times.ts';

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

const A_DAY =
  /\b(?:(?:the )?day after tomorrow|today|tomorrow|yesterday|(?:on |next |last )?(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: (?:next|last) week)?)\b/i;
const WITHIN_A_DAY =
  /^(?:(?:in|the|at|for|during|around|before|after|between|from|and|or|to|until|(?:morning|afternoon|evening|night)s?|overnight|noon|midday|lunch(?:time)?|\d\d?(?::\d\d)? ?(?:[ap]m)?)(?: |$))+$/i;

const BARE_HOURS =
  /\b(?:between|from) (\d\d?)(?= (?:and|to|until|till) \d\d?(?:\W*$| (?!deg|per|[ap]\.?m\b|[cf]\b|mph|km)))(?!.*[°%])/i;

/** "Between 3 and 5" means the afternoon, unless the question says otherwise. */
const withHalfOfDay = (text: string) =>
  text.replace(BARE_HOURS, (said, digits) => {
    const isEarly = Number(digits) < WAKING_HOUR;
    const isLate = /night/i.test(text) ? Number(digits) > 5 : isEarly || /afternoon|evening/i.test(text);
    return isLate && Number(digits) > 0 && Number(digits) < 12 && !/morning/i.test(text) ? `${said}pm` : said;
  });

/** "In the morning" and "at 3 pm" could be on any day. */
export const isWithinADay = (words: string) => WITHIN_A_DAY.test(words);

/** Hours that name no day, on the day that the other words name. */
export function onDayOf(other: string, words: string): string {
  const day = isWithinADay(words) && A_DAY.exec(other)?.[0];
  return day ? `${day} ${words.replace(/^(?:in |for |during )?the /i, '')}` : words;
}

export interface Times {
  spans: Span[];
  /** All the times in words, fit to end a sentence. */
  label: string;
  /** What is said must hold at each of them, and not just at one. */
  each: boolean;
  /** The words for a day that could not be read. */
  unread?: string;
}

/** A time that lies in a longer one: in "next week except Friday" it is that week's Friday. */
export function findWithin(words: string, outer: Span | undefined, now: number, zone: string): Times {
  const nearest = findTimes(words, now, zone);
  const isTooSoon = outer && nearest.spans.every(({ to }) => to <= outer.from) && !/\b(?:to|this\b)/i.test(words);
  return isTooSoon ? findTimes(words, outer.from, zone) : nearest;
}

/** "Before Friday", "next week after Tuesday". */
function aroundADay(text: string, now: number, zone: string): Span | undefined {
  const found = AROUND_A_DAY.exec(text);
  if (!found) return undefined;
  const lead = text.slice(0, found.index);
  // "The week after Friday" begins then.
  const stretch = /(?<!of )the week $/i.test(lead) ? undefined : findSpan(lead, { now, zone, lean: 'future' });
  const outer = stretch?.grain === 'range' ? stretch : undefined;
  const [edge] = findWithin((outer ? '' : lead) + text.slice(found.index + found[0].length), outer, now, zone).spans;
  if (!edge || edge.from <= now) return undefined;
  const side = found[1]?.toLowerCase();
  const label = `${outer ? `${outer.label} ` : ''}${side} ${edge.label.replace(/^on /, '')}`;
  return side === 'before'
    ? { ...edge, label, from: Math.max(now, outer?.from ?? now), to: edge.from }
    : { ...edge, label, from: edge.to, to: outer && outer.to > edge.to ? outer.to : edge.to + WEEK };
}

/** Every time that these words name: "today or tomorrow", "Friday to Sunday". */
export function findTimes(asked: string, now: number, zone: string): Times {
  const text = withHalfOfDay(asked);
  const spanIn = (words: string) => findSpan(words, { now, zone, lean: 'future' });
  const around = aroundADay(text, now, zone);
  if (around) return { spans: [around], label: around.label, each: false };
  const found: Span[] = [];
  for (let span = spanIn(text); span && found.length < MOST_TIMES; span = spanIn(span.rest)) found.push(span);
  // Part by part, so that each "morning" stays with its own day.
  const apart = found.length > 1 ? text.split(JOINT).flatMap((part) => spanIn(onDayOf(text, part.trim())) ?? []) : [];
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

const wordsOf = (text: string) => [...text.matchAll(/[\p{L}\d]+(?:['’]s\b)?/gu)];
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

/** Where they lie does not depend on the day. */
export const stretchesIn = (text: string) => timesIn(text, 0, 'utc');
