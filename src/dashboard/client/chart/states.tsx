import { capitalised, groupBy, percent } from '../format.ts';
import { length, lengthOf, type Point, placed, type Series } from './scales.ts';

const AT_REST = /^(?:off|closed|locked|clear|dry|idle|away|disarmed|(?:on )?standby|docked|normal|ok|safe|not \w+)$/i;
const LOOKS: Record<string, string> = {
  up: 'low good',
  running: 'low good',
  unhealthy: 'warn',
  down: 'bad',
  crashed: 'bad',
  'crash-looping': 'bad',
  'out of memory': 'bad',
  unreachable: 'bad',
  paused: 'low idle',
  reported: 'good',
  'in maintenance': 'info',
};
const OTHER_LOOKS = ['first', 'second', 'third', 'fourth'];

const byState = ({ points }: Series) => groupBy(points, ({ state }) => state ?? '');

/** Resting states are drawn low and others tall, so that colour is not needed to tell them apart. */
function looksOf(series: Series): (state: string | null) => string {
  const others = byState(series).flatMap(([state]) =>
    Object.hasOwn(LOOKS, state) || AT_REST.test(state) ? [] : state,
  );
  return (state) =>
    others.includes(state ?? '')
      ? (OTHER_LOOKS[others.indexOf(state ?? '') % OTHER_LOOKS.length] as string)
      : (LOOKS[state ?? ''] ?? 'low rest');
}

/** Downsampled points keep only their rarest state, so their lengths do not add up to the true total. */
function extentOf(points: Point[], { stepSeconds }: Series): string {
  const ms = points.reduce((sum, point) => sum + lengthOf(point), 0);
  if (stepSeconds) return '';
  return ms > 0 ? length(ms) : points.length === 1 ? 'once' : `${points.length} times`;
}

export const statesInWords = (series: Series) =>
  byState(series)
    .map(([state, points]) => `${capitalised(state)} ${extentOf(points, series)}`.trim())
    .join(', ');

export const stateOf = ({ state, share, note }: Point) =>
  `${capitalised(state ?? '')}${share && share < 1 ? ` for ${percent(share)} of it` : ''}${note ? `: ${note}` : ''}`;

export function States({ series }: { series: Series }) {
  const lookOf = looksOf(series);
  return (
    <>
      {series.points.map((point, index) => (
        <i key={index} class={`spell ${lookOf(point.state)}`} style={placed(series, point)} />
      ))}
    </>
  );
}

export function StateKeys({ series }: { series: Series }) {
  const lookOf = looksOf(series);
  return (
    <>
      {byState(series)
        .slice(0, 8)
        .map(([state, points]) => (
          <li key={state}>
            <i class={`spell ${lookOf(state)}`} />
            {capitalised(state)} {extentOf(points, series)}
          </li>
        ))}
    </>
  );
}
