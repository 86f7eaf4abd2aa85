import type { DashboardSeriesFragment } from '../../../generated/operations.ts';
import { clockTime, DAY, epoch, HOUR, type Instant, MINUTE } from '../format.ts';

export type Series = DashboardSeriesFragment;
export type Point = Series['points'][number];
export type Span = { from: Instant; to: Instant };

export const lengthOf = ({ from, to }: Span) => epoch(to) - epoch(from);

/** How far along a series a time is, in percent. */
export const across = (series: Span, at: Instant) => (100 * (epoch(at) - epoch(series.from))) / lengthOf(series);

export const placed = (series: Span, { from, to }: Span) => ({
  left: `${across(series, from)}%`,
  width: `${across(series, to) - across(series, from)}%`,
});

export function figure(value: number, unit: string | null): string {
  const digits = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2;
  const number = value.toLocaleString([], { maximumFractionDigits: digits });
  return unit ? `${number}${unit === '%' ? '' : ' '}${unit}` : number;
}

/** To the minute, since an outage of 1 h 55 min is not one of 1 h. */
export function length(ms: number): string {
  if (ms < MINUTE) return `${Math.round(ms / 1000)} s`;
  const minutes = Math.round(ms / MINUTE);
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  const parts = [days && `${days} d`, hours && `${hours} h`, !days && minutes % 60 && `${minutes % 60} min`];
  return parts.filter(Boolean).join(' ');
}

const date = (at: Instant) => new Date(at).toLocaleDateString([], { day: 'numeric', month: 'short' });

export function spanInWords({ from, to }: Span): string {
  const year = lengthOf({ from, to }) > 300 * DAY ? (at: Instant) => ` ${new Date(at).getFullYear()}` : () => '';
  const [start, end] = [from, to].map((at) => `${date(at)}${year(at)}, ${clockTime(at)}`);
  if (start === end) return start as string;
  return `${start} to ${date(from) === date(to) && !year(to) ? clockTime(to) : end}`;
}

/** Round values that take in a range, from the lowest up. */
export function valueTicks(low: number, high: number): number[] {
  const rough = (high - low || Math.abs(high) / 10 || 1) / 3;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: Math.max(2, last - first + 1) }, (_, index) => (first + index) * step);
}

/** "12:00 PM" takes over a fifth of a phone's chart. */
const MOST_TICKS = 4.2;
const MARGIN_PERCENT = 6;

/** Round local times within a span, few enough for a phone. */
export function timeTicks(span: Span): Array<{ at: number; label: string }> {
  const rough = lengthOf(span) / MOST_TICKS;
  const minutes = [5, 15, 30, 60, 120, 180, 360, 720].find((each) => each * MINUTE >= rough);
  const months = rough > 14 * DAY ? Math.ceil(rough / (30 * DAY)) : 0;
  const time = new Date(span.from);
  time.setHours(0, 0, 0, 0);
  if (months) time.setDate(1);
  const ticks = [];
  while (time.getTime() < epoch(span.to)) {
    const at = time.getTime();
    const label = months
      ? time.toLocaleDateString([], { month: 'short', year: time.getMonth() < months ? 'numeric' : undefined })
      : time.getHours() + time.getMinutes() === 0
        ? date(at)
        : clockTime(at);
    // A label at either end would stand outside the card.
    if (Math.abs(across(span, at) - 50) <= 50 - MARGIN_PERCENT) ticks.push({ at, label });
    if (months) time.setMonth(time.getMonth() + months);
    else if (!minutes) time.setDate(time.getDate() + Math.ceil(rough / DAY));
    else time.setMinutes(time.getMinutes() + minutes);
    // The hour that repeats when the clocks go back.
    if (time.getTime() <= at) time.setTime(at + HOUR);
  }
  return ticks;
}
