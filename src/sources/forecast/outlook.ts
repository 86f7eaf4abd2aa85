import type { Clause, Form, Reading, Subject } from '../../language/reading.ts';
import { clausesOf } from '../../language/reading.ts';
import { topicOf } from '../../language/talk/weather/clauses.ts';
import { findTimes, isWithinADay, onDayOf } from '../../language/talk/weather/times.ts';
import { MINUTE } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import type { Span } from '../../platform/time/spans.ts';
import type { Found, Question } from '../contract.ts';
import type { OpenMeteoClient } from './client.ts';
import { exceptedFrom, outside } from './exceptions.ts';
import type { Forecast } from './model.ts';
import { EARLIER, type Part } from './part.ts';
import { pastPart } from './past.ts';
import { horizonOf, type Period, periodsOf, presentPeriod } from './periods.ts';

/** How often Open-Meteo renews the present conditions. */
const PRESENT_HOLDS_MS = 15 * MINUTE;

export interface Outlook {
  reading: Reading;
  place: string;
  zone: string;
  /** One for each clause, in their order. There are none if nothing in the question was about the weather. */
  parts: Part[];
}

const asksForEnd = ({ tests: [test] }: Clause) =>
  test && 'opinion' in test && /^(?:stop|end|ease|let up|die)/.test(test.opinion);

/** The time meant by a clause that names none. */
function impliedTime(clause: Clause, form: Form, { zone, days }: Forecast, now: number): string {
  const topic = topicOf(clause);
  if (topic === 'sunrise' || topic === 'sunset')
    return form !== 'whether' && (days[0]?.[topic] ?? now) < now ? 'tomorrow' : 'today';
  const picksDays = form === 'which' || form === 'count' || (form === 'when' && !asksForEnd(clause));
  if (picksDays || clause.except.some(({ written }) => !isWithinADay(written))) return 'this week';
  if (clause.than) return clause.than.subject?.written === 'today' ? 'tomorrow' : 'today';
  const isOfDay = topic === 'weather' || topic === 'high' || topic === 'low' || topic === 'uv' || clause.aggregate;
  return topic === 'frost' || (!isOfDay && localTime(now, zone).hour >= 18) ? 'tonight' : 'today';
}

function select(clause: Clause, form: Form, forecast: Forecast, now: number, past?: Forecast): Part {
  const { time, tense } = clause;
  const topic = topicOf(clause);
  const timesOf = (words: string) => findTimes(words, now, forecast.zone);
  const periodsIn = (spans: Span[]) => spans.flatMap((span) => periodsOf(forecast, span, now));
  const present = presentPeriod(forecast);
  const isNow = time === 'now' || (!time && tense === 'present' && !clause.than && clause.except.length === 0);
  if (isNow && present) return { clause, label: 'now', periods: [present], further: periodsIn(timesOf('today').spans) };
  const times = timesOf(time ?? impliedTime(clause, form, forecast, now));
  const exception = clause.except[0] && exceptedFrom(times.spans, clause.except[0].written, now, forecast.zone);
  const unread = times.unread ?? exception?.unread ?? (times.spans.length === 0 ? time : undefined);
  if (unread) return { clause, label: unread, periods: [], gap: 'unread' };
  // A span that ends now has `to` one millisecond later.
  const ahead = times.spans.filter(({ to }) => to > now + 1);
  const [span] = ahead;
  const isOfToday = span?.label === 'today' && /^(?:sunrise|sunset|high|low)$/.test(topic);
  if (!span || (tense === 'past' && !isOfToday)) {
    const recalled = past && pastPart(clause, form, past, now);
    if (recalled || !span || !past) return recalled ?? { clause, label: times.label, periods: [], gap: 'past' };
  }
  // This morning's frost does not make it true that it will freeze today.
  const isOfWhatIsLeft = topic === 'frost' || (topic === 'temperature' && clause.tests.some((test) => 'range' in test));
  if (isOfWhatIsLeft && ahead.length === 1 && span.label === 'today' && tense === 'future')
    Object.assign(span, { from: now, label: 'for the rest of today' });
  const lastDay = localTime(span.to - 1, forecast.zone).startOf('day');
  // Only the whole day shows whether it stops by 6 pm.
  if (asksForEnd(clause) && ahead.length === 1 && /\d ?[ap]m|:/i.test(time ?? '')) {
    const periods = periodsIn([{ ...span, from: lastDay.toMillis(), to: lastDay.plus({ days: 1 }).toMillis() }]);
    if (periods[0]) return { clause, label: periods[0].label, periods };
  }
  const dayFrom = Math.max(now, localTime(span.from, forecast.zone).startOf('day').toMillis());
  const asksStart = clause.act && dayFrom < span.from;
  const label = ahead.length > 1 ? times.label : span.label;
  const isOpen = topic === 'weather' && label === 'today';
  const later = isOpen && !time ? periodsIn(timesOf('this week').spans).slice(1, 3) : [];
  return {
    clause,
    label: exception ? `${label}, apart from ${exception.label.replace(/\bon /g, '')}` : label,
    periods: periodsIn(outside(ahead, exception?.spans ?? [])),
    earlier: asksStart ? periodsIn([{ ...span, from: dayFrom, to: span.from, label: EARLIER }])[0] : undefined,
    further: [...(isOpen && present ? [present] : []), ...later],
    several: ahead.length > 1 ? (times.each ? 'each' : 'any') : undefined,
    gap: ahead.some(({ to }) => to > horizonOf(forecast)) ? 'beyond' : undefined,
  };
}

/** The days or nights to rank, with the one that the clause names. */
function rankedPart(clause: Clause, { written, words: [part] }: Subject, at: (time: string) => Part): Part {
  const days = at(written);
  const partOn = ({ label }: Period) =>
    at(label === 'today' ? (part === 'night' ? 'tonight' : `this ${part}`) : `${label} ${part}`).periods;
  // The past has no names for the parts of each day.
  if (part && days.isPast) return { clause, label: part, periods: [], gap: 'unread' };
  const periods = part ? days.periods.flatMap(partOn).filter(({ isPast }) => !isPast) : days.periods;
  return { ...days, clause, periods, against: clause.time ? at(clause.time).periods : undefined };
}

function partOf(clause: Clause, form: Form, forecast: Forecast, now: number, past?: Forecast): Part {
  if (clause.among && clause.aggregate)
    return rankedPart(clause, clause.among, (time) => select({ ...clause, time }, form, forecast, now, past));
  const time = clause.than?.subject?.written;
  if (!time) return select(clause, form, forecast, now, past);
  // Today is compared as a whole, or a morning would lose to any other day.
  const side = (own: Clause) =>
    select(/^(?:today|now|)$/.test(own.time ?? '') ? { ...own, tense: 'future' } : own, form, forecast, now, past);
  const against = (words: string) => side({ ...clause, than: undefined, except: [], time: words });
  const part = side(time === 'yesterday' && !clause.time ? { ...clause, time: 'today' } : clause);
  const named = against(onDayOf(clause.time ?? '', time));
  // "Is it warmer today" compares with yesterday.
  const other = named.label === part.label ? against('yesterday') : named;
  return { ...part, against: other.periods, againstLabel: other.label, gap: part.gap ?? other.gap };
}

/** Fetches the forecast for a reading's place. Its times are resolved in that place's zone. */
export async function fetchOutlook(
  client: OpenMeteoClient,
  reading: Reading,
  question: Question,
): Promise<Found<Outlook>> {
  const { now, signal, rehearsal } = question;
  const clauses = clausesOf(reading.claim);
  const name = clauses[0]?.place;
  const unfetched = (parts: Part[]) => ({ value: { reading, place: name ?? '', zone: client.locale.zone, parts } });
  if (reading.unread.length > 0 && clauses.every(({ subjects }) => subjects.length === 0)) return unfetched([]);
  if (rehearsal && name && !client.isHome(name))
    return unfetched(clauses.map((clause) => ({ clause, label: '', periods: [], gap: 'rehearsal' })));
  const { value: forecast, fetchedAt } = await client.forecast(name, signal);
  // With a word unread, only the plain figures are offered.
  const nearest = (clause: Clause): Clause =>
    reading.unread.length > 0 ? { ...clause, tests: [], than: undefined, aggregate: undefined } : clause;
  const partsWith = (past?: Forecast) =>
    clauses.map((clause) => partOf(nearest(clause), reading.form, forecast, now, past));
  const ahead = partsWith();
  const looksBack = ahead.some(({ gap }) => gap === 'past');
  const parts = looksBack ? partsWith(await client.past(name, signal)) : ahead;
  const tellsPresent = parts.some(({ periods, further = [], against = [] }) =>
    [...periods, ...further, ...against].some(({ label }) => label === 'now'),
  );
  const nextHour = localTime(now, forecast.zone).endOf('hour').toMillis();
  return {
    value: { reading, place: forecast.place, zone: forecast.zone, parts },
    fetchedAt,
    validUntil: tellsPresent || looksBack ? Math.min(nextHour, fetchedAt + PRESENT_HOLDS_MS) : nextHour,
  };
}
