import { across, figure, type Point, type Series, valueTicks } from './scales.ts';

type Known = Point & { value: number };

/** The points in runs, so that no line is drawn across a gap. */
function runsOf({ points, gaps }: Series): Known[][] {
  const runs: Known[][] = [];
  for (const point of points.filter((each): each is Known => each.value !== null)) {
    const last = runs.at(-1)?.at(-1);
    if (last && !gaps.some(({ from, to }) => from < point.from && to > last.to)) runs.at(-1)?.push(point);
    else runs.push([point]);
  }
  return runs;
}

export function figuresInWords({ isAmount, total, min, max, mean, unit }: Series): string {
  if (isAmount) return total === null ? '' : `${figure(total, unit)} in all`;
  if (min === null || max === null || mean === null) return '';
  return `Lowest ${figure(min, unit)}, highest ${figure(max, unit)}, average ${figure(mean, unit)}`;
}

/** A line with the range behind it, or bars for an amount. */
export function Figures({ series }: { series: Series }) {
  const runs = runsOf(series);
  const values = runs.flat().flatMap(({ value, min, max }) => [min ?? value, max ?? value]);
  if (values.length === 0) return null;
  if (series.isAmount) values.push(0);
  const ticks = valueTicks(Math.min(...values), Math.max(...values));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const y = (value: number) => (100 * (high - value)) / (high - low);
  const x = (at: string) => across(series, at);
  /** A reading holds until the next. An average belongs to the middle of its time. */
  const trace = (run: Known[], pick: (point: Known) => number) =>
    run.flatMap((point, index) => {
      const [from, to] = [x(point.from), x(point.to)];
      const middle = [index === 0 ? from : [], (from + to) / 2, index === run.length - 1 ? to : []].flat();
      return (point.min === point.max && !series.stepSeconds ? [from, to] : middle).map(
        (at) => `${at.toFixed(3)},${y(pick(point)).toFixed(2)}`,
      );
    });
  return (
    <>
      {ticks.map((tick) => (
        <span key={tick} class="level" style={{ top: `${y(tick)}%` }}>
          <span>
            {tick.toLocaleString([], { notation: high >= 1e5 ? 'compact' : 'standard', maximumFractionDigits: 3 })}
          </span>
        </span>
      ))}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {series.isAmount
          ? runs.flat().map(({ from, to, value }) => {
              const [left, width] = [x(from), x(to) - x(from)];
              const box = { x: left + width / 10, width: width * 0.8, y: y(Math.max(0, value)) };
              return <rect key={from} {...box} height={Math.abs(y(value) - y(0))} />;
            })
          : runs.map((run, index) => {
              const above = trace(run, ({ max, value }) => max ?? value);
              const below = trace(run, ({ min, value }) => min ?? value).reverse();
              return (
                <g key={index}>
                  <polygon points={[...above, ...below].join(' ')} />
                  <polyline points={trace(run, ({ value }) => value).join(' ')} />
                </g>
              );
            })}
      </svg>
    </>
  );
}
