import type * as z from 'zod';
import { joined } from '../../history/periods.ts';
import type { Period } from '../../history/series.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import { type Beat, type Definition, historySchemas, type Tally } from './kuma-wire.ts';
import type { Monitor } from './model.ts';
import type { MonitorPast } from './past.ts';

/** How many changes 1.23 sends at login. 2.x is asked for pages of the same size. */
const TURNS_A_PAGE = 500;
const MOST_PAGES = 20;
/** 2.x drops a check that changed nothing after a day, unless it is among this many of the latest. */
const ALWAYS_KEPT = 100;
const HOURLY_FOR_HOURS = 720;
const DAILY_FOR_DAYS = 365;
const MISSED_CHECKS_ALLOWED = 2;
/** A check may take most of its interval to fail, and Uptime Kuma a while to start. */
const SLACK_MS = 2 * MINUTE;

/** One monitor on a logged-in socket. */
export interface KumaArchive {
  monitor: Monitor;
  definition: Definition;
  /** The changes that 1.23 has pushed, oldest first. 2.x pushes none, and is asked. */
  pushedTurns?: Beat[];
  /** The rows that a call answers with. */
  call<Row>(schema: z.ZodType<Row[]>, event: string, ...args: number[]): Promise<Row[]>;
}

/** Status changes back to the one in force at `from`. `isCut` means that older ones exist and were not read. */
async function turnsSince({ monitor, pushedTurns, call }: KumaArchive, from: number) {
  if (pushedTurns) return { turns: pushedTurns, isCut: pushedTurns.length >= TURNS_A_PAGE };
  const turns: Beat[] = [];
  for (let page = 0; ; page++) {
    const place = [Number(monitor.id), page * TURNS_A_PAGE, TURNS_A_PAGE];
    const rows = await call(historySchemas.beats, 'monitorImportantHeartbeatListPaged', ...place);
    turns.push(...rows);
    const isCut = rows.length === TURNS_A_PAGE;
    if (!isCut || page + 1 === MOST_PAGES || (rows.at(-1)?.at ?? 0) <= from) return { turns: turns.reverse(), isCut };
  }
}

/** About `most` of the latest checks, and the time from which they are complete. */
async function checksSince(archive: KumaArchive, from: number, now: number, most: number) {
  const { monitor, definition, pushedTurns, call } = archive;
  const [first, last] = [monitor.checks[0], monitor.checks.at(-1)];
  if (!first || !last || first.at <= from) return { checks: monitor.checks, exactFrom: first?.at ?? from };
  // A push monitor may get reports far more often than its interval requires.
  const everyMs = Math.min(definition.interval * SECOND, (last.at - first.at) / (monitor.checks.length - 1) || DAY);
  const start = Math.max(from - everyMs, Math.min(now, last.at) - most * everyMs, now - 10 * DAILY_FOR_DAYS * DAY);
  const hours = Math.ceil((now - start) / HOUR);
  const rows = await call(historySchemas.beats, 'getMonitorBeats', Number(monitor.id), hours);
  const thinnedUntil = !pushedTurns && Math.min(now - DAY, rows.at(-ALWAYS_KEPT)?.at ?? 0);
  const exactFrom = Math.max(now - hours * HOUR, thinnedUntil || 0);
  const checks = rows.filter(({ at }) => at >= exactFrom);
  return checks.length < monitor.checks.length
    ? { checks: monitor.checks, exactFrom: first.at }
    : { checks, exactFrom };
}

/** How many checks 2.x made and what they found: by the hour for a month, and by the day before that. */
async function talliesSince({ monitor, call }: KumaArchive, from: number, now: number): Promise<Array<Tally & Period>> {
  const read = async (hours: number, stepMs: number) =>
    (await call(historySchemas.tallies, 'getMonitorChartData', Number(monitor.id), hours))
      .filter(({ up, down, maintenance }) => up + down + maintenance > 0)
      .map((tally) => ({ ...tally, from: tally.at, to: tally.at + stepMs }))
      .sort((one, other) => one.from - other.from);
  const hours = Math.ceil((now - from) / HOUR) + 1;
  const days = Math.min(DAILY_FOR_DAYS, Math.ceil(hours / 24) + 1);
  // The requested length decides the step, and a day or less would give minutes.
  const [hourly, daily] = await Promise.all([
    read(Math.min(HOURLY_FOR_HOURS, Math.max(25, hours)), HOUR),
    hours > HOURLY_FOR_HOURS ? read(24 * days, DAY) : [],
  ]);
  const hourlyFrom = (Math.floor(now / HOUR) + 1 - HOURLY_FOR_HOURS) * HOUR;
  const older = daily
    .filter((day) => day.from < hourlyFrom)
    .map((day) => ({ ...day, to: Math.min(day.to, hourlyFrom) }));
  return [...older, ...hourly];
}

/**
 * Infers status changes from the counts: old ones may have been purged, and a successful retry is not marked as one.
 */
function unmarkedTurns(turns: Beat[], tallies: Array<Tally & Period>): MonitorPast['turns'] {
  let next = 0;
  return tallies.flatMap(({ from, to, up, down, maintenance }) => {
    while ((turns[next]?.at ?? Infinity) < to) next++;
    const before = turns[next - 1];
    if (before && (before.at >= from || before.status === 'UP' || before.status === 'DOWN')) return [];
    const status = maintenance > 0 ? 'MAINTENANCE' : up > 0 ? 'UP' : down > 0 && !before ? 'DOWN' : undefined;
    return status ? { at: from, status, message: '' } : [];
  });
}

/** Periods of checking, joined across the silence that is usual between two checks. */
const bridged = (periods: Period[], usualMs: number) =>
  joined(periods.map(({ from, to }) => ({ from, to: to + usualMs }))).map(({ from, to }) => ({
    from,
    to: to - usualMs,
  }));

/** A monitor's past since `from`, reading about `mostChecks` single checks. */
export async function pastOf(
  archive: KumaArchive,
  from: number,
  now: number,
  mostChecks: number,
): Promise<MonitorPast> {
  const { monitor, definition, pushedTurns } = archive;
  const [{ turns, isCut }, { checks, exactFrom }, tallies] = await Promise.all([
    turnsSince(archive, from),
    checksSince(archive, from, now, mostChecks),
    !pushedTurns && (monitor.checks[0]?.at ?? 0) > from ? talliesSince(archive, from, now) : [],
  ]);
  const intervalMs = Math.max(definition.interval, definition.retryInterval) * SECOND;
  const older = tallies
    .filter((tally) => tally.from < exactFrom)
    .map((tally) => ({ ...tally, to: Math.min(tally.to, exactFrom) }));
  // 1.23 keeps no counts, so before the checks that were read, only its status changes are known.
  const assumed = pushedTurns && turns[0] && turns[0].at < exactFrom ? [{ from: turns[0].at, to: exactFrom }] : [];
  const isChecked = monitor.status !== 'NO_DATA' && monitor.status !== 'PAUSED';
  const lastAt = Math.min(now, checks.at(-1)?.at ?? now);
  const pause = monitor.status === 'PAUSED' && checks.length > 0 ? [Math.min(now, lastAt + intervalMs)] : [];
  const instants = [...turns, ...checks].map(({ at }) => ({ from: at, to: at + 1 }));
  const sinceLast = isChecked || pause.length > 0 ? [{ from: lastAt, to: Infinity }] : [];
  const unmarked = unmarkedTurns(turns, older).filter(({ at }) => !isCut || at > (turns[0]?.at ?? 0));
  return {
    id: monitor.id,
    turns: [...turns, ...unmarked, ...checks, ...pause.map((at) => ({ at, status: 'PAUSED' as const, message: '' }))]
      // Its clock may run ahead of ours.
      .map(({ at, status, message }) => ({ at: Math.min(at, now), status, message }))
      .sort((one, other) => one.at - other.at),
    covered: bridged([...older, ...assumed, ...instants, ...sinceLast], MISSED_CHECKS_ALLOWED * intervalMs + SLACK_MS),
    checks,
    reportsFrom: monitor.kind === 'push' ? exactFrom : undefined,
    responses: tallies.flatMap(({ from, to, up, avgPing, minPing, maxPing }) =>
      up > 0 && avgPing !== null ? { from, to, mean: avgPing, min: minPing ?? avgPing, max: maxPing ?? avgPing } : [],
    ),
  };
}
