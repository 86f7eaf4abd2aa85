import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { epoch } from '../format.ts';
import { Figures, figuresInWords } from './figures.tsx';
import { across, figure, length, lengthOf, type Point, placed, type Series, spanInWords, timeTicks } from './scales.ts';
import { StateKeys, States, stateOf, statesInWords } from './states.tsx';

const NO_RECORD = 'No record';

function pointInWords(point: Point, { unit }: Series): string {
  const { value, min, max } = point;
  if (value === null) return stateOf(point);
  const range = min !== null && max !== null && min < max ? ` (${figure(min, null)} to ${figure(max, null)})` : '';
  return figure(value, unit) + range;
}

/** Points and gaps in one list, oldest first. */
const rowsOf = (series: Series) =>
  [
    ...series.points.map((point) => ({ ...point, words: pointInWords(point, series) })),
    ...series.gaps.map((gap) => ({ ...gap, words: NO_RECORD })),
  ].sort((one, other) => epoch(one.from) - epoch(other.from));

function Table({ series, name }: { series: Series; name: string }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>As a table</summary>
      {open && (
        <table aria-label={name}>
          <thead>
            <tr>
              <th scope="col">When</th>
              <th scope="col">{series.measure ? 'Reading' : 'State'}</th>
            </tr>
          </thead>
          <tbody>
            {rowsOf(series).map((row, index) => (
              <tr key={index}>
                <th scope="row">{spanInWords(row)}</th>
                <td>{row.words}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}

interface ChartProps {
  series: Series;
  /** What it shows, in plain text. */
  name: string;
  /** The same, if it is to be a link. */
  title?: ComponentChildren;
}

/** A series over time. It has a description and a table for those who cannot see it. */
export function Chart({ series, name, title = name }: ChartProps) {
  const [pointed, setPointed] = useState<string>();
  const { measure, gaps, unit } = series;
  const summary = measure ? figuresInWords(series) : statesInWords(series);
  const unknownMs = gaps.reduce((sum, gap) => sum + lengthOf(gap), 0);
  const missing = unknownMs >= 1000 && `${NO_RECORD} ${length(unknownMs)}`;

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const at = epoch(series.from) + ((clientX - left) / width) * lengthOf(series);
    // Picks the shortest span within a few pixels, so that a brief outage can be pointed at.
    const reach = measure ? 0 : (4 / width) * lengthOf(series);
    const [row] = rowsOf(series)
      .filter(({ from, to }) => epoch(from) - reach <= at && at <= epoch(to) + reach)
      .sort((one, other) => lengthOf(one) - lengthOf(other));
    setPointed(row && `${row.words} · ${spanInWords(row)}`);
  }

  return (
    <figure class={`series ${measure ? 'of-figures' : 'of-states'}`}>
      <figcaption>
        <span class="title">
          {title} {unit && <span class="muted">({unit})</span>}
        </span>
        <span class="meta clip">{pointed ?? spanInWords(series)}</span>
      </figcaption>
      <div
        class="plot"
        role="img"
        aria-label={[`${name}, ${spanInWords(series)}`, summary, missing].filter(Boolean).join('. ')}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(undefined)}
      >
        {measure ? <Figures series={series} /> : <States series={series} />}
        {missing && gaps.map((gap) => <i key={gap.from} class="gap" style={placed(series, gap)} />)}
        {timeTicks(series).map(({ at, label }) => (
          <span key={at} class="tick" style={{ left: `${across(series, at)}%` }}>
            <span>{label}</span>
          </span>
        ))}
      </div>
      <ul class="keys" aria-hidden="true">
        {measure ? summary && <li>{summary}</li> : <StateKeys series={series} />}
        {missing && (
          <li>
            <i class="gap" />
            {missing}
          </li>
        )}
      </ul>
      <Table series={series} name={name} />
    </figure>
  );
}
