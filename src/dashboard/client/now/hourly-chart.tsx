import type { DashboardWeatherQuery } from '../../../generated/operations.ts';

type Hour = NonNullable<DashboardWeatherQuery['weather']>['hourly'][number];

const [WIDTH, HEIGHT, MARGIN] = [300, 124, 12];
const [LINE_TOP, LINE_BOTTOM, FLOOR, RAIN_HEIGHT] = [22, 66, 104, 32];
const LABEL_EVERY = 4;

export const CHANCE_WORTH_SHOWING = 20;

export const degrees = (quantity: { value: number } | null) => (quantity ? `${Math.round(quantity.value) || 0}°` : '–');

/** Temperature as a line, over the chance of rain as bars. */
export function HourlyChart({ hours, timeZone }: { hours: Hour[]; timeZone: string }) {
  const step = (WIDTH - 2 * MARGIN) / (hours.length - 1);
  const placed = hours.map((hour, index) => ({
    ...hour,
    x: MARGIN + index * step,
    labelled: index % LABEL_EVERY === 1,
  }));
  const known = placed.flatMap(({ temperature, ...hour }) => (temperature ? [{ ...hour, temperature }] : []));
  if (known.length < 2) return null;

  const values = known.map(({ temperature }) => temperature.value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const yOf = (value: number) => LINE_BOTTOM - ((value - low) / Math.max(high - low, 4)) * (LINE_BOTTOM - LINE_TOP);
  const line = known.map(({ x, temperature }) => `${x},${yOf(temperature.value)}`).join(' ');
  const wettest = Math.max(...hours.map(({ precipitationChance }) => precipitationChance ?? 0));
  const hourOf = (at: string) =>
    new Date(at).toLocaleTimeString([], { hour: 'numeric', timeZone }).replace(/^\d+$/, '$&:00');
  const summary = `Next ${hours.length} hours: ${degrees({ value: low })} to ${degrees({ value: high })}, and up to ${wettest}% chance of rain`;

  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={summary}>
      <polygon class="area" points={`${known[0]?.x},${FLOOR} ${line} ${known.at(-1)?.x},${FLOOR}`} />
      {placed.map(({ at, x, precipitationChance, labelled }) => {
        const height =
          precipitationChance && precipitationChance >= CHANCE_WORTH_SHOWING
            ? (precipitationChance / 100) * RAIN_HEIGHT
            : 0;
        return (
          <g key={at}>
            <rect class="rain" x={x - step * 0.35} y={FLOOR - height} width={step * 0.7} height={height} rx="1.5">
              <title>{`${hourOf(at)}: ${precipitationChance}% chance of rain`}</title>
            </rect>
            {labelled && (
              <text x={x} y={HEIGHT - 4}>
                {hourOf(at)}
              </text>
            )}
          </g>
        );
      })}
      <polyline class="line" points={line} />
      {known
        .filter(({ labelled }) => labelled)
        .map(({ at, x, temperature }) => (
          <g key={at}>
            <circle class="point" cx={x} cy={yOf(temperature.value)} r="2.5" />
            <text class="value" x={x} y={yOf(temperature.value) - 9}>
              {degrees(temperature)}
            </text>
          </g>
        ))}
    </svg>
  );
}
