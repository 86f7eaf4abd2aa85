import type { Bucket, HistoryRequest, Period, Point, Series } from '../../history/series.ts';
import { DAY, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Labels, Line, PrometheusClient } from './client.ts';
import { diskId } from './disks.ts';
import { keyOf } from './hosts.ts';
import type { Part } from './model.ts';
import { FIGURES, type Figure, onInstances, tagged } from './queries.ts';
import { factsOf, figuresOf } from './status.ts';
import { BRIEFLY } from './wording.ts';

/** Prometheus keeps 15 days unless told otherwise, and does not say how far back it reaches. */
const ALL_KEPT_MS = 35 * DAY;
const FINEST_MS = 15 * SECOND;
/** Prometheus refuses over 11,000 steps. */
const MOST_STEPS = 10_000;
const MOST_POINTS = 60_000;
const BUCKETS = 400;
const BYTES: Record<string, number> = { GB: 1e9, TB: 1e12 };
const UNITS = { cpu: '%', memory: '%', load: null, temperature: '°C', space: '%', free: 'GB', size: 'GB' };

const stepFor = ({ from, to }: Period, steps: number, least: number) =>
  Math.max(1, Math.ceil((to - from) / steps / least)) * least;
const seconds = (ms: number) => `${ms / SECOND}s`;
const instancesOf = (parts: Part[]) =>
  onInstances([...new Set(parts.flatMap((part) => ('instance' in part ? part.instance : [])))]);

const isOf = (part: Part, labels: Labels) =>
  part.type === 'AlertRule'
    ? labels.alertname === part.name
    : part.id === (labels.volume ? diskId(keyOf(labels), labels.volume) : keyOf(labels)) ||
      part.id === `target:${keyOf(labels)}`;

/** The stretches between steps that have no value. */
const gapsIn = (times: number[], stepMs: number, to: number): Period[] =>
  times.flatMap((at, index) => {
    const next = times[index + 1] ?? to;
    return next - at > stepMs * 1.5 ? { from: at + stepMs, to: next } : [];
  });

/** History from Prometheus: the figures of hosts and disks, which targets were up, and which alerts fired. */
export class MachinePast {
  constructor(private readonly client: PrometheusClient) {}

  async series(all: Part[], { ids, measure, isExact, ...asked }: HistoryRequest, signal: AbortSignal) {
    const parts = all.filter(({ id }) => ids.includes(id));
    const period = { from: asked.from || asked.to - ALL_KEPT_MS, to: asked.to };
    const measured = parts.filter((part) => measure && measure in FIGURES && measure in figuresOf(part).measures);
    const found = await (measure
      ? this.figures(measured, measure as Figure, period, isExact ?? false, signal)
      : this.states(parts, period, signal));
    return found.flatMap((series): Series[] => {
      const first = series.buckets?.[0]?.from ?? series.points[0]?.at;
      return first === undefined ? [] : [{ ...series, ...asked, recordFrom: first > asked.from ? first : undefined }];
    });
  }

  private async figures(parts: Part[], figure: Figure, period: Period, isExact: boolean, signal: AbortSignal) {
    if (parts.length === 0) return [];
    const { from, to } = period;
    const expression = tagged('figure', { [figure]: FIGURES[figure](instancesOf(parts)) });
    const finest = stepFor(period, Math.min(MOST_STEPS, MOST_POINTS / parts.length), FINEST_MS);
    const isSummed = !isExact && finest > MINUTE;
    const stepMs = isSummed ? stepFor(period, BUCKETS, MINUTE) : finest;
    const over = (name: string) => `${name}_over_time((${expression})[${seconds(stepMs)}:${seconds(MINUTE)}])`;
    const query = isSummed ? tagged('summary', { min: over('min'), max: over('max'), mean: over('avg') }) : expression;
    const lines = await this.client.range(query, isSummed ? from + stepMs : from, to, stepMs, signal);
    return parts.map((part): Series => {
      const unit = figuresOf(part).measures[figure]?.unit ?? UNITS[figure];
      const own = (summary?: string) =>
        (lines.find(({ labels }) => isOf(part, labels) && labels.summary === summary)?.points ?? []).map(
          ({ at, value }) => ({ at, value: value / (BYTES[unit ?? ''] ?? 1) }),
        );
      const common = { id: part.id, measure: figure, unit, from, to };
      if (!isSummed) {
        const points = own();
        const times = points.map(({ at }) => at);
        return { ...common, points, gaps: gapsIn(times, stepMs, to) };
      }
      const [lows, highs] = [own('min'), own('max')];
      const buckets = own('mean').map(
        ({ at, value }, index): Bucket => ({
          ...{ from: at - stepMs, to: at, mean: value },
          ...{ min: lows[index]?.value, max: highs[index]?.value },
        }),
      );
      return { ...common, points: [], buckets, gaps: [] };
    });
  }

  /**
   * Only the times in trouble are fetched at a fine step, since they are few. A coarse query shows when anything was
   * recorded.
   */
  private async states(parts: Part[], period: Period, signal: AbortSignal): Promise<Series[]> {
    const scraped = parts.filter(({ type }) => type === 'Host' || type === 'ScrapeTarget');
    const rules = parts.filter(({ type }) => type === 'AlertRule');
    if (scraped.length + rules.length === 0) return [];
    const up = `up{${instancesOf(rules.length > 0 ? [] : scraped)}}`;
    const fineMs = stepFor(period, 5 * MOST_STEPS, FINEST_MS);
    const coarseMs = stepFor(period, Math.min(2000, MOST_POINTS / parts.length), fineMs);
    const troubles = tagged('record', {
      // A scrape that failed between two steps must not be missed.
      down: `min by (job, instance) (min_over_time(${up}[${seconds(fineMs)}]) or ${up}) == 0`,
      firing: 'count by (alertname) (ALERTS{alertstate="firing"})',
    });
    const seen = tagged('record', {
      seen: rules.length > 0 ? `${scraped.length > 0 ? `${up} or ` : ''}count(up)` : up,
    });
    const stretches: Period[] = [];
    for (let to = period.to; to > period.from; to -= MOST_STEPS * fineMs)
      stretches.unshift({ from: Math.max(period.from, to - MOST_STEPS * fineMs), to });
    const [coverage, ...lines] = await Promise.all([
      this.client.range(seen, period.from, period.to, coarseMs, signal),
      ...stretches.map(({ from, to }) => this.client.range(troubles, from, to, fineMs, signal)),
    ]);
    const timesIn = (some: Line[]) =>
      [...new Set(some.flatMap(({ points }) => points.map(({ at }) => at)))].sort((one, other) => one - other);
    return [...scraped, ...rules].map((part) => {
      const isRule = part.type === 'AlertRule';
      const recorded = timesIn(coverage.filter(({ labels }) => (isRule ? !labels.job : isOf(part, labels))));
      const bad = timesIn(lines.flat().filter(({ labels }) => isOf(part, labels)));
      const point = (at: number, isBad: boolean): Point => {
        const state = isRule ? (isBad ? 'FIRING' : 'QUIET') : isBad ? 'DOWN' : 'UP';
        return { at, state: BRIEFLY[state], facts: factsOf(part.type, state) };
      };
      const turns = bad.flatMap((at, index) => [
        ...(at - fineMs === bad[index - 1] ? [] : [point(at, true)]),
        ...(at + fineMs === bad[index + 1] || at + fineMs > period.to ? [] : [point(at + fineMs, false)]),
      ]);
      const [first = Infinity] = recorded;
      const points = first < (bad[0] ?? Infinity) ? [point(first, false), ...turns] : turns;
      return { id: part.id, unit: null, ...period, points, gaps: gapsIn(recorded, coarseMs, period.to) };
    });
  }
}
