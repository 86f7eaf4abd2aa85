import { DAY } from '../../platform/clock.ts';
import type { Line } from './client.ts';

export interface Trend {
  kind: 'steady' | 'filling' | 'uneven';
  /** How fast it is filling, if it is. */
  bytesPerMs?: number;
}

type Points = Line['points'];

/** A day's work that is cleared each night is a straight line for most of a day, so more than one is needed. */
const SHORTEST_MS = 1.5 * DAY;
const FEWEST_POINTS = 24;
/** The share of the variance that the line must explain. One large copy explains 75% at most. */
const GOOD_FIT = 0.9;
/** Free space that changes by less than this share counts as steady. */
const STILL = 0.005;

/** The least-squares line through free space: the rate at which it falls, and R². */
function lineThrough(points: Points): { rate: number; fit: number } {
  const mean = (of: (point: Points[number]) => number) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [time, level] = [mean(({ at }) => at), mean(({ value }) => value)];
  const together = mean(({ at, value }) => (at - time) * (value - level));
  const [ofTime, ofLevel] = [mean(({ at }) => (at - time) ** 2), mean(({ value }) => (value - level) ** 2)];
  return { rate: -together / ofTime, fit: together ** 2 / (ofTime * ofLevel) };
}

/** Where a disk's free space is heading, from a week of data. Undefined if the record is too short. */
export function trendOf(points: Points): Trend | undefined {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < FEWEST_POINTS || last.at - first.at < SHORTEST_MS) return undefined;
  const within = (ms: number) => points.filter(({ at }) => at >= last.at - ms);
  const lately = lineThrough(within(SHORTEST_MS)).rate;
  // The last two days decide when the rate has changed, or filling has only just begun.
  for (const some of [points, within(2 * DAY)]) {
    const { rate, fit } = lineThrough(some);
    const goesOn = lately > rate / 2 && lately < rate * 2;
    if (some.length >= FEWEST_POINTS && rate > 0 && fit >= GOOD_FIT && goesOn)
      return { kind: 'filling', bytesPerMs: rate };
  }
  const most = Math.max(...points.map(({ value }) => value));
  return { kind: most - last.value <= STILL * most ? 'steady' : 'uneven' };
}
