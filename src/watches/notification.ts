import type { Caller } from '../platform/caller.ts';
import { cut, listOf, plural } from '../platform/text/phrasing.ts';
import type { Hit } from '../sources/contract.ts';
import { type Alert, titleOf } from './model.ts';
import { idOf } from './standing.ts';

const MOST_DETAILED = 20;
const MOST_REMARKS = 5;

export interface Notification {
  /** The same on a retry. */
  id: string;
  title: string;
  message: string;
  /** Something in it still needs attention. */
  urgent: boolean;
  alerts: Alert[];
}

export type Remarks = (alert: Alert, caller: Caller) => Hit[];

const isAlarm = ({ kind }: Alert) => kind === 'FIRED' || kind === 'SPREAD';
const isOpen = ({ kind }: Alert) => kind !== 'CLEARED' && kind !== 'JUDGEABLE';

/** One watch's alerts: how it stands now, and whatever came and went while they were being gathered. */
function linesOf(alerts: Alert[], last: Alert): string[] {
  const current = isAlarm(last) ? last.evidence : [];
  const currentIds = new Set(current.map(idOf));
  const earlier = alerts.filter(isAlarm).filter((alert) => alert !== last);
  const passed = earlier.flatMap(({ evidence }) => evidence.filter((hit) => !currentIds.has(idOf(hit))));
  const names = [...new Set(passed.map(({ title }) => title))];
  const listed =
    current.length > MOST_DETAILED
      ? [listOf(current.map(({ title }) => title))]
      : current.map(
          ({ title, snippet }) => `- ${cut(snippet.startsWith(title) ? snippet : `${title}: ${snippet}`, 140, '…')}`,
        );
  const before = isAlarm(last) ? names.length > 0 && `${listOf(names)} too, but no longer.` : earlier.at(-1)?.message;
  return [last.message, ...(current.length > 1 ? listed : []), ...(before ? [`Before that: ${before}`] : [])];
}

/** Alerts that came together, as one message. Notes are those that the watch's own key may read. */
export function compose(id: string, alerts: Alert[], remarksOn: Remarks): Notification {
  const latest = [...new Map(alerts.map((alert) => [alert.watchId, alert])).values()];
  latest.sort((one, other) => Number(isOpen(other)) - Number(isOpen(one)));
  const [only] = latest.length === 1 ? latest : [];
  // One cause, such as a backend that is down, is told once for all the watches that it concerns.
  const titlesBy = new Map<string, Set<string>>();
  for (const last of latest) {
    const own = alerts.filter(({ watchId }) => watchId === last.watchId);
    const body = linesOf(own, last).join('\n');
    titlesBy.set(body, (titlesBy.get(body) ?? new Set<string>()).add(titleOf(last)));
  }
  const blocks = [...titlesBy].map(([body, titles]) => (only ? body : [...titles, body].join('\n')));
  const notes = latest
    .filter(isAlarm)
    .flatMap((alert) => remarksOn(alert, { role: 'reader', namespace: alert.namespace ?? undefined }))
    .map(({ snippet }) => `Note: ${cut(snippet, 300, '…')}`);
  const open = latest.filter(isOpen).length;
  const counts = [open > 0 && plural(open, 'alert'), open < latest.length && `${latest.length - open} cleared`];
  return {
    id,
    title: cut(only ? titleOf(only) : counts.filter(Boolean).join(', '), 200, '…'),
    message: [...blocks, ...[...new Set(notes)].slice(0, MOST_REMARKS)].join('\n\n'),
    urgent: open > 0,
    alerts,
  };
}
