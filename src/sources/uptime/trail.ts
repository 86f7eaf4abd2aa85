import type { MissedTransition, Moment, Trail } from '../trail.ts';
import { type Monitor, type MonitorFeed, servicesOf } from './model.ts';

const checkedAt = ({ checks }: Monitor) => checks.at(-1)?.at ?? 0;

export const monitorAt = (moment: Moment | undefined, monitor: Monitor) =>
  moment?.of(monitor.id, monitor, checkedAt) ?? monitor;

/** The monitor as it stood at each change of status after a time, by its kept checks. */
function turnsAfter(monitor: Monitor, seenAt: number, newestAt: number): MissedTransition<Monitor>[] {
  const { id, checks } = monitor;
  if (monitor.status === 'PAUSED') return [];
  const turns: MissedTransition<Monitor>[] = [];
  let before: Monitor | undefined;
  let isFirst = true;
  for (const [index, { at, status, message }] of checks.entries()) {
    const hasTurned = before !== undefined && status !== before.status;
    const since = hasTurned ? at : (before?.since ?? null);
    const reason = status === 'DOWN' || status === 'PENDING' ? message || null : null;
    const after: Monitor = { ...monitor, status, since, reason, checks: checks.slice(0, index + 1) };
    // An outage that was under way when the connection was lost is included, so that its length counts.
    if (at > seenAt && (hasTurned || (isFirst && status === 'DOWN')))
      turns.push({ id, at, before: before ?? after, after, ageMs: newestAt - at });
    isFirst &&= at <= seenAt;
    before = after;
  }
  return turns;
}

export function serviceTrail(feed: MonitorFeed): Trail {
  const services = () => servicesOf(feed.known());
  return {
    follow(tell) {
      const byId = () => new Map(services().map((monitor) => [monitor.id, monitor]));
      let last = byId();
      return feed.onChange((id) => {
        if (id === undefined) {
          last = byId();
          return tell();
        }
        const [before, after] = [last.get(id), services().find((monitor) => monitor.id === id)];
        if (!after) return;
        last.set(id, after);
        if (before && before.status !== after.status) tell({ id, at: checkedAt(after), before, after });
      });
    },
    async missed(seenAt) {
      const monitors = services();
      // Ages go by the newest check, since the backend's clock may differ from ours.
      const newestAt = Math.max(...monitors.map(checkedAt));
      return monitors
        .flatMap((monitor) =>
          seenAt.has(monitor.id) ? turnsAfter(monitor, seenAt.get(monitor.id) ?? 0, newestAt) : [],
        )
        .sort((one, other) => one.at - other.at);
    },
  };
}
