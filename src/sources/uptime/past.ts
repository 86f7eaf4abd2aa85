import { without } from '../../history/periods.ts';
import type { Bucket, HistoryRequest, Period, Point, Series } from '../../history/series.ts';
import type { Check, MonitorStatus } from './model.ts';

/** What is kept of one monitor, all of it oldest first. */
export interface MonitorPast {
  id: string;
  /** Where its status changed. Checks that changed nothing may be among them. */
  turns: Array<Pick<Check, 'at' | 'status' | 'message'>>;
  /** When it was being checked. */
  covered: Period[];
  /** Its latest checks, with none left out. */
  checks: Check[];
  /** Its response times before those. */
  responses: Bucket[];
  /** For a push monitor, whose passed checks are a job's reports: the time from which `checks` has them all. */
  reportsFrom?: number;
}

const settled = (up: boolean) => ({ up, paused: false, maintenance: false });

/** A check that is being retried has no result yet, so the previous one stands. */
const STATES: Partial<Record<MonitorStatus, Pick<Point, 'state' | 'facts'>>> = {
  UP: { state: 'up', facts: settled(true) },
  DOWN: { state: 'down', facts: settled(false) },
  MAINTENANCE: { state: 'in maintenance', facts: { paused: false, maintenance: true } },
  PAUSED: { state: 'paused', facts: { paused: true, maintenance: false } },
};

function statePoints({ turns }: MonitorPast): Point[] {
  const points: Point[] = [];
  for (const { at, status, message } of turns) {
    const state = STATES[status];
    if (state && state.state !== points.at(-1)?.state)
      points.push({ at, ...state, note: (status === 'DOWN' && message) || undefined });
  }
  return points;
}

const REPORT = { state: 'reported', facts: { ...settled(true), reported: true }, isEvent: true };

/** Each report is an event, and where all are kept it is known that there was none between them. */
function withReports(points: Point[], { checks, reportsFrom }: MonitorPast): Point[] {
  if (reportsFrom === undefined) return points;
  const before = points.findLast(({ at }) => at <= reportsFrom);
  const states = [...points, ...(before && before.at < reportsFrom ? [{ ...before, at: reportsFrom }] : [])].map(
    (point) =>
      point.at >= reportsFrom || !point.facts?.up ? { ...point, facts: { ...point.facts, reported: false } } : point,
  );
  const reports = checks.filter(({ status }) => status === 'UP').map(({ at }) => ({ at, ...REPORT }));
  return [...states, ...reports].sort((one, other) => one.at - other.at);
}

/** Those in a period, after the one that was in force when it began. */
function within(points: Point[], { from, to }: Period): Point[] {
  const first = points.findLastIndex(({ at, isEvent }) => at <= from && !isEvent);
  return points.slice(Math.max(0, first)).filter(({ at, isEvent }) => at < to && (!isEvent || at >= from));
}

export function seriesOf(past: MonitorPast, { from, to, measure }: HistoryRequest): Series | undefined {
  const { id, covered, checks, responses } = past;
  if (measure && measure !== 'response') return undefined;
  const points = measure
    ? checks.map(({ at, status, responseMs }) => ({ at, value: status === 'UP' ? responseMs : null }))
    : withReports(statePoints(past), past);
  const begins = (measure && responses[0]?.from) || points[0]?.at;
  if (begins === undefined) return undefined;
  const exactFrom = checks[0]?.at ?? Infinity;
  return {
    ...{ id, from, to, measure, unit: measure ? 'ms' : null },
    points: within(points, { from, to }),
    buckets:
      measure &&
      responses.filter((bucket) => Math.min(bucket.to, exactFrom) > from && bucket.from < Math.min(to, exactFrom)),
    gaps: without({ from: Math.max(from, begins), to }, covered),
    recordFrom: begins > from ? begins : undefined,
  };
}
