import { mentionsAll, stemsOf } from '../../language/plans/matching.ts';
import { DAY, MINUTE, SECOND } from '../../platform/clock.ts';
import { Problem } from '../../platform/problem.ts';
import { localTime, moment } from '../../platform/text/phrasing.ts';
import type { Agenda, AgendaEntry, Hit } from '../../sources/contract.ts';
import type { AgendaPlan } from '../plan.ts';
import type { Memo } from '../state.ts';
import { found, type Judged } from './judged.ts';

/** How far ahead additions and clashes are looked for. */
const [ADDED_WITHIN_MS, CLASHES_WITHIN_MS] = [180 * DAY, 14 * DAY];
/** An event whose start was missed is still reported for this long. */
const MOST_LATE_MS = 10 * MINUTE;

export const holderKindOf = ({ type }: AgendaPlan['cue']) =>
  type === 'overdue' || type === 'due today' ? 'list' : 'calendar';

export interface Fetched {
  entries: AgendaEntry[];
  /** Later events were not asked for. */
  until: number;
}

export async function fetchEntries(
  { cue, holders, topic }: AgendaPlan,
  agenda: Agenda | undefined,
  now: number,
): Promise<Fetched> {
  if (!agenda) throw new Problem('UNREACHABLE', 'Its source is no longer configured.', 'Set it up again.');
  const signal = AbortSignal.timeout(10 * SECOND);
  const aheadMs =
    cue.type === 'added'
      ? ADDED_WITHIN_MS
      : cue.type === 'clash'
        ? CLASHES_WITHIN_MS
        : 3 * DAY + ('leadMs' in cue ? cue.leadMs : 0);
  const span = { from: now - MOST_LATE_MS, to: now + aheadMs };
  const every = async () =>
    (await agenda.holders(signal)).filter(({ kind }) => kind === holderKindOf(cue)).map(({ id }) => id);
  const all = await Promise.all(
    (holders.length > 0 ? holders : await every()).map((id) => agenda.entries(id, span, signal)),
  );
  return { entries: all.flat().filter(({ title }) => mentionsAll(stemsOf(title), topic)), until: span.to };
}

const keyOf = ({ title, start }: AgendaEntry) => `${start} ${title}`;

/** Reports each event once, and holds while an item is overdue. */
export function cued(
  { cue, topic }: AgendaPlan,
  { entries, until }: Fetched,
  memo: Memo | undefined,
  now: number,
  zone: string,
): Judged {
  const today = localTime(now, zone).startOf('day');
  const [tomorrow, dayAfter] = [1, 2].map((days) => today.plus({ days }).toMillis()) as [number, number];
  const minutesOf = (at: number) => localTime(at, zone).hour * 60 + localTime(at, zone).minute;
  const whenOf = ({ start, allDay }: AgendaEntry) =>
    allDay ? localTime(start, zone).toFormat('cccc d LLLL') : moment(start, now, zone);
  const hitOf = (entry: AgendaEntry, snippet: string): Hit => ({
    title: entry.title,
    snippet,
    url: entry.url,
    subject: null,
  });
  const reasonOf = (hits: Hit[]) =>
    hits
      .slice(0, 10)
      .map(({ snippet }) => snippet)
      .join(' ');

  if (holderKindOf(cue) === 'list') {
    const due = entries.filter(({ start, end }) =>
      cue.type === 'overdue' ? end <= now : start >= today.toMillis() && start < tomorrow,
    );
    const hits = due.map((each) => hitOf(each, `${each.title} is ${cue.type} (${whenOf(each)}).`));
    return hits.length > 0 ? found('YES', reasonOf(hits), hits) : found('NO', `Nothing is ${cue.type}.`);
  }

  const rivalOf = (entry: AgendaEntry) =>
    entries.find(
      (other) => !other.allDay && keyOf(other) > keyOf(entry) && other.start < entry.end && entry.start < other.end,
    );
  const isDue = (entry: AgendaEntry) => {
    const { start, allDay } = entry;
    // A short notice before an all-day event would come just before midnight, so it is skipped.
    if (cue.type === 'starts')
      return (
        (!allDay || cue.leadMs >= DAY || topic.length > 0) && start - cue.leadMs <= now && now < start + MOST_LATE_MS
      );
    if (cue.type === 'eve') {
      const isEarly = cue.startsBefore === undefined || (!allDay && minutesOf(start) < cue.startsBefore);
      return minutesOf(now) >= cue.at && start >= tomorrow && start < dayAfter && isEarly;
    }
    return cue.type === 'added' || (!allDay && rivalOf(entry) !== undefined);
  };
  const due = entries.filter(isDue);
  // An event that has only just entered the look-ahead window was not newly added.
  const isNews = (entry: AgendaEntry) =>
    !memo?.told?.includes(keyOf(entry)) && (cue.type !== 'added' || entry.start < (memo?.lastAt ?? 0));
  const hits = (memo ? due.filter(isNews) : []).map((each) => {
    const rival = cue.type === 'clash' ? rivalOf(each) : undefined;
    return hitOf(each, `${each.title}${rival ? ` overlaps ${rival.title}` : ''}: ${whenOf(each)}.`);
  });
  // An event that is about to start is reported even when the watch is new.
  const kept = { told: memo || cue.type === 'added' ? due.map(keyOf) : [], lastAt: until };
  return hits.length > 0
    ? { ...found('NO', reasonOf(hits), hits), memo: kept, once: 'FIRED' }
    : { ...found('NO', 'It is waiting for such an event.'), memo: kept };
}
