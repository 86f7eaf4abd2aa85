import type { ComponentChildren } from 'preact';
import type { DashboardChangeFragment as Change } from '../../../generated/operations.ts';
import { clockTime, groupBy } from '../format.ts';

const MOST_NAMED = 3;

interface Props {
  /** Newest first. */
  changes: Change[];
  row(change: Change): ComponentChildren;
}

function Motion({ changes, row }: Props) {
  const names = groupBy(changes, ({ name }) => name).map(([name]) => name);
  const others = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  const times = [changes.at(-1), changes[0]].flatMap((change) => (change ? clockTime(change.at) : []));
  return (
    <li>
      <details>
        <summary>
          Motion {changes.length} times, {[...new Set(times)].join(' to ')}: {names.slice(0, MOST_NAMED).join(', ')}
          {others}
        </summary>
        <ol class="rows">{changes.map(row)}</ol>
      </details>
    </li>
  );
}

/** Motion is most of a day, so each run of it is one row that opens. */
export function WithMotionFolded({ changes, row }: Props) {
  const runs: Change[][] = [];
  for (const change of changes) {
    const run = runs.at(-1);
    if (change.kind === 'MOTION' && run?.[0]?.kind === 'MOTION') run.push(change);
    else runs.push([change]);
  }
  return (
    <>
      {runs.map((run) => (run.length > 1 ? <Motion key={run.at(-1)?.cursor} changes={run} row={row} /> : run.map(row)))}
    </>
  );
}
