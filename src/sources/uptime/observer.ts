import type { Clock } from '../../platform/clock.ts';
import { duration } from '../../platform/text/phrasing.ts';
import type { ChangeDraft, Observation, Observer } from '../observation.ts';
import type { Check, Monitor, MonitorFeed, MonitorStatus } from './model.ts';

const MODES: Partial<Record<MonitorStatus, string>> = { PAUSED: 'paused', MAINTENANCE: 'in maintenance' };
const MONITORED = 'monitored';

/** Where the checks turned up or down, which shows an outage that came and went while we were away. */
function turnsIn(checks: Check[]): Array<Pick<Observation, 'state' | 'at' | 'facts'>> {
  const found = checks.filter(({ status }) => status === 'UP' || status === 'DOWN');
  return found.flatMap(({ status, at, message }, index) => {
    const facts = { reason: status === 'DOWN' ? message : null, since: index > 0 ? at : null };
    return status === found[index - 1]?.status ? [] : { state: status.toLowerCase(), at, facts };
  });
}

/**
 * Observes two things: whether the monitor is being checked, and what the checks find. Pending and no data leave the
 * last result standing.
 */
function observe({ id, name, status, since, reason, checks, isGroup }: Monitor, now: number): Observation[] {
  if (isGroup) return [];
  const thing = { subject: { type: 'Monitor', id }, name };
  const mode = { ...thing, key: `${id}:mode`, state: MODES[status] ?? MONITORED, at: now };
  if (status !== 'UP' && status !== 'DOWN') return [mode];
  const at = since ?? checks.at(-1)?.at ?? now;
  const finding = { ...thing, key: id, state: status.toLowerCase(), at, facts: { reason, since } };
  return [mode, { ...finding, earlier: turnsIn(checks).map((turn) => ({ ...finding, ...turn })) }];
}

function modeSummary(before: string, after: string): string {
  if (after === MODES.PAUSED) return 'was paused';
  if (after === MODES.MAINTENANCE) return 'went into maintenance';
  return before === MODES.PAUSED ? 'was resumed' : 'came out of maintenance';
}

function changeBetween(before: Observation, { name, state, at, facts }: Observation): ChangeDraft {
  const values = { before: before.state, after: state };
  if (state === 'down') {
    const summary = `${name} went down${facts?.reason ? ` (${facts.reason})` : ''}`;
    return { ...values, kind: 'OUTAGE', importance: 'CRITICAL', summary, event: `uptime:${name}:outage` };
  }
  if (state === 'up') {
    const began = before.facts?.since;
    // Both ends by Uptime Kuma's clock, which may run ahead of ours.
    const ended = typeof facts?.since === 'number' ? facts.since : at;
    const durationMs = typeof began === 'number' ? Math.max(0, ended - began) : undefined;
    const summary = `${name} came back up${durationMs === undefined ? '' : ` after ${duration(durationMs)}`}`;
    const event = `uptime:${name}:recovery`;
    return { ...values, kind: 'RECOVERY', importance: 'NOTABLE', summary, durationMs, event };
  }
  const summary = `${name} ${modeSummary(before.state, state)}`;
  return { ...values, kind: 'SERVICE_STATUS', importance: 'ROUTINE', summary, event: `uptime:${name}:status_change` };
}

export function serviceObserver(feed: MonitorFeed, clock: Clock): Observer {
  const observeAll = (monitors: Monitor[]) => monitors.flatMap((monitor) => observe(monitor, clock.now()));
  return {
    heading: 'Services',
    everyMinutes: 2,
    replays: true,
    snapshot: async (signal) => observeAll(await feed.monitors(signal)),
    live: () => feed.live(),
    follow: (push) =>
      feed.onChange((id) => push(observeAll(feed.known().filter((monitor) => id === undefined || monitor.id === id)))),
    compare: (before, after) => (before ? { change: changeBetween(before, after) } : {}),
  };
}
