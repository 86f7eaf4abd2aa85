import type { Caller } from '../../platform/caller.ts';
import { cut, listOf, plural } from '../../platform/text/phrasing.ts';
import type { Hit } from '../../sources/contract.ts';
import { idOf } from '../evaluation/standing.ts';
import { type Alert, titleOf } from '../model.ts';

const MOST_DETAILED = 20;
const MOST_REMARKS = 5;
const SHORT_CHARS = 500;

export interface Notification {
  /** The same on a retry. */
  id: string;
  title: string;
  message: string;
  /** Only the headlines and the names, for a channel that cannot take the whole message. */
  brief: string;
  /** Something in it still needs attention. */
  urgent: boolean;
  alerts: Alert[];
}

export type Remarks = (alert: Alert, caller: Caller) => Hit[];

/** The incident that some alerts are about. */
export interface Headline {
  title: string;
  line: string;
}

export const isAlarm = ({ kind }: Alert) => kind === 'FIRED' || kind === 'SPREAD';
const isOpen = ({ kind }: Alert) => kind !== 'CLEARED' && kind !== 'JUDGEABLE' && kind !== 'ANSWERED';

const matterOf = ({ watchId, understood }: Alert) => `${watchId} ${understood}`;
const namesIn = (alerts: Alert[]) => [...new Set(alerts.flatMap(({ evidence }) => evidence.map(({ title }) => title)))];

/** What came and went before a watch's last alert. Each time that it fired counts, also for the same thing. */
function earlierIn(alerts: Alert[], last: Alert): string[] {
  const alarms = alerts.filter((alert) => isAlarm(alert) && alert !== last);
  const currentIds = new Set(isAlarm(last) ? last.evidence.map(idOf) : []);
  const lastEnd = alerts.findLastIndex(({ kind }) => kind === 'CLEARED');
  const over = alarms.filter(
    (alert) =>
      alerts.indexOf(alert) < lastEnd || !isAlarm(last) || alert.evidence.some((hit) => !currentIds.has(idOf(hit))),
  );
  // Each alert that adds things repeats the earlier ones, so only the last of a run is reported.
  const fullest = over.filter((alert, at) => {
    const next = over[at + 1];
    const nextIds = new Set(next?.evidence.map(idOf));
    return next?.kind !== 'SPREAD' || alert.evidence.some((hit) => !nextIds.has(idOf(hit)));
  });
  const counts = new Map<string, number>();
  for (const { message } of fullest) counts.set(message, (counts.get(message) ?? 0) + 1);
  const told = [...counts].map(([message, count]) => (count > 1 ? `${message} (${count} times)` : message));
  // A sentence lists only its first few things.
  const unnamed = namesIn(over).filter((name) => ![last.message, ...told].some((each) => each.includes(name)));
  const wasBlind = alerts.some((alert) => alert.kind === 'UNJUDGEABLE' && alert !== last);
  return [
    ...told,
    ...(unnamed.length > 0 ? [`${listOf(unnamed)} too.`] : []),
    ...(wasBlind ? ['It could not be checked for a time.'] : []),
  ];
}

/** One watch's alerts: how it stands now, and whatever came and went while they were being gathered. */
function linesOf(alerts: Alert[], last: Alert): string[] {
  const current = isAlarm(last) ? last.evidence : [];
  const listed =
    current.length > MOST_DETAILED
      ? [listOf(current.map(({ title }) => title))]
      : current.map(
          ({ title, snippet }) => `- ${cut(snippet.startsWith(title) ? snippet : `${title}: ${snippet}`, 140, '…')}`,
        );
  const earlier = earlierIn(alerts, last).map((line) => `Before that: ${line}`);
  return [last.message, ...(current.length > 1 ? listed : []), ...earlier];
}

/** Damaged notes must not hold up an alert. The trouble with their storage is an alert of its own. */
function notesOn(alert: Alert, remarksOn: Remarks): Hit[] {
  try {
    return remarksOn(alert, { role: 'reader', namespace: alert.namespace ?? undefined });
  } catch {
    return [];
  }
}

export const shortened = (notification: Notification): Notification => {
  const brief = cut(notification.brief, SHORT_CHARS, '…');
  return { ...notification, message: brief, brief, alerts: [] };
};

/** Alerts that came together, as one message. Notes are those that the watch's own key may read. */
export function compose(id: string, alerts: Alert[], remarksOn: Remarks, headline?: Headline): Notification {
  const latest = [...new Map(alerts.map((alert) => [matterOf(alert), alert])).values()];
  latest.sort((one, other) => Number(isOpen(other)) - Number(isOpen(one)));
  const [only] = latest.length === 1 ? latest : [];
  // One cause, such as a backend that is down, is stated once for all the watches that it affects.
  const titlesBy = new Map<string, Set<string>>();
  const briefs = headline ? [headline.line] : [];
  for (const last of latest) {
    const own = alerts.filter((alert) => matterOf(alert) === matterOf(last));
    const names = namesIn(own.filter(isAlarm)).filter((name) => !last.understood.includes(name));
    briefs.push(names.length > 0 ? `${titleOf(last)} (${names.join(', ')})` : titleOf(last));
    const body = linesOf(own, last).join('\n');
    titlesBy.set(body, (titlesBy.get(body) ?? new Set<string>()).add(titleOf(last)));
  }
  const blocks = [...titlesBy].map(([body, titles]) => (only && !headline ? body : [...titles, body].join('\n')));
  const notes = latest
    .filter(isAlarm)
    .flatMap((alert) => notesOn(alert, remarksOn))
    .map(({ snippet }) => `Note: ${cut(snippet, 300, '…')}`);
  const open = latest.filter(isOpen).length;
  const counts = [open > 0 && plural(open, 'alert'), open < latest.length && `${latest.length - open} cleared`];
  return {
    id,
    title: cut(headline?.title ?? (only ? titleOf(only) : counts.filter(Boolean).join(', ')), 200, '…'),
    message: [...(headline ? [headline.line] : []), ...blocks, ...[...new Set(notes)].slice(0, MOST_REMARKS)].join(
      '\n\n',
    ),
    brief: only?.kind === 'ANSWERED' ? only.message : briefs.join('\n'),
    urgent: open > 0,
    alerts,
  };
}
