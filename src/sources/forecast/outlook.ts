import { MINUTE } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import { findSpan } from '../../platform/time/spans.ts';
import type { Found, Question } from '../contract.ts';
import type { OpenMeteoClient } from './client.ts';
import type { Forecast } from './model.ts';
import { findNamedPlace } from './named-place.ts';
import { horizonOf, type Period, periodsOf, presentPeriod } from './periods.ts';
import { type Request, readRequest } from './request.ts';
import { findTimes } from './times.ts';

const MOST_CHARS = 500;
/** What is left of "in Tokyo and Paris" once Tokyo is taken out. */
const JOINED_PLACE = /\b(?:in|for) (?:and|or|than|versus|vs)(?: in)? /i;
/** How often Open-Meteo renews the present conditions. */
const PRESENT_HOLDS_MS = 15 * MINUTE;

/** The part of a forecast that one question is about. */
export interface Outlook {
  request: Request;
  place: string;
  zone: string;
  /** The time asked about: "now", "tomorrow evening", "this weekend". */
  label: string;
  periods: Period[];
  /** What a question with no time of its own is also told. */
  further: Period[];
  /** Why there are no periods, or that they stop short of the time asked about. */
  gap?: 'past' | 'beyond' | 'rehearsal' | 'unread';
  /** With several times named: whether the question is about each of them, or any one. */
  several?: 'each' | 'any';
  /** A second place, which the answer does not cover. */
  otherPlace?: string;
}

/** The time meant by a question that names none. */
function impliedTime({ topics, tense, rest }: Request, { zone, days }: Forecast, now: number): string {
  const [topic] = topics;
  if (topic === 'sunrise' || topic === 'sunset') return (days[0]?.[topic] ?? now) < now ? 'tomorrow' : 'today';
  if (tense === 'next' && !/\b(?:stop|end)\b/i.test(rest)) return 'this week';
  const isOfDay = topic === undefined || topic === 'high' || topic === 'low' || topic === 'uv';
  return topic === 'frost' || (!isOfDay && localTime(now, zone).hour >= 18) ? 'tonight' : 'today';
}

function select(
  text: string,
  request: Request,
  forecast: Forecast,
  now: number,
): Omit<Outlook, 'request' | 'place' | 'zone'> {
  const spanIn = (words: string) => findSpan(words, { now, zone: forecast.zone, lean: 'future' });
  const periodsIn = (words: string) => {
    const span = spanIn(words);
    return span ? periodsOf(forecast, span, now) : [];
  };
  const times = findTimes(text, now, forecast.zone);
  if (times.unread) return { label: times.unread, periods: [], further: [], gap: 'unread' };
  const ahead = times.spans.filter(({ to }) => to > now + 1);
  if (ahead.length > 1)
    return {
      label: times.label,
      periods: ahead.flatMap((span) => periodsOf(forecast, span, now)),
      further: [],
      several: times.each ? 'each' : 'any',
      gap: ahead.some(({ to }) => to > horizonOf(forecast)) ? 'beyond' : undefined,
    };
  const named = ahead[0] ?? times.spans[0];
  const present = presentPeriod(forecast);
  if (!named && request.tense === 'present' && present)
    return { label: 'now', periods: [present], further: periodsIn('today') };
  const span = named ?? spanIn(impliedTime(request, forecast, now));
  const isOfToday =
    span?.label === 'today' && request.topics.some((topic) => /^(?:sunrise|sunset|high|low)$/.test(topic));
  // A span that ends now ends a millisecond after it.
  if (!span || span.to <= now + 1 || (request.tense === 'past' && !isOfToday))
    return { label: span?.label ?? '', periods: [], further: [], gap: 'past' };
  // This morning's frost does not make it true that it will freeze today.
  const isOfWhatIsLeft =
    request.topics.includes('frost') || (request.comparison && request.topics.includes('temperature'));
  if (isOfWhatIsLeft && span.label === 'today' && request.tense === 'future')
    Object.assign(span, { from: now, label: 'for the rest of today' });
  const isOpen = request.topics.length === 0 && span.label === 'today';
  return {
    label: span.label,
    periods: periodsOf(forecast, span, now),
    further: [...(isOpen && present ? [present] : []), ...(isOpen && !named ? periodsIn('this week').slice(1, 3) : [])],
    gap: span.to > horizonOf(forecast) ? 'beyond' : undefined,
  };
}

/** Reads the question, and fetches the forecast for its place. Its time is read in that place's zone. */
export async function lookOut(client: OpenMeteoClient, question: Question): Promise<Found<Outlook>> {
  const { now, signal, rehearsal } = question;
  const { zone } = client.locale;
  const text = question.text
    .slice(0, MOST_CHARS)
    .replace(/’/g, "'")
    .replace(/\b(\w+)[ -]day (?=forecast|weather|outlook)/i, (all, count) =>
      /^(?:\d+|three|five|seven|ten)$/i.test(count) ? `next ${count} days ` : all,
    )
    .replace(/\b(?:at|around|over) lunch(?: ?time)?\b/i, 'at noon')
    .replace(/\b(?:weekly|extended|week's)\b/i, 'this week');
  const { name, rest } = findNamedPlace(findTimes(text, now, zone).rest);
  const otherPlace =
    name && JOINED_PLACE.test(rest) ? findNamedPlace(rest.replace(JOINED_PLACE, 'in ')).name : undefined;
  const request = readRequest(rest);
  if (rehearsal && name && !client.isHome(name))
    return { value: { request, place: name, zone, label: '', periods: [], further: [], gap: 'rehearsal' } };
  const { value: forecast, fetchedAt } = await client.forecast(name, signal);
  const selected = select(text, request, forecast, now);
  const tellsPresent = [...selected.periods, ...selected.further].some(({ label }) => label === 'now');
  const nextHour = localTime(now, forecast.zone).endOf('hour').toMillis();
  return {
    value: { request, place: forecast.place, zone: forecast.zone, otherPlace, ...selected },
    fetchedAt,
    validUntil: tellsPresent ? Math.min(nextHour, fetchedAt + PRESENT_HOLDS_MS) : nextHour,
  };
}
