import { blanksOf } from '../history/aggregates.ts';
import { gapsIn, lengthOf } from '../history/periods.ts';
import type { Series } from '../history/series.ts';
import { SECOND } from '../platform/clock.ts';
import type { Source } from '../sources/contract.ts';
import type { Observation, Observer } from '../sources/observation.ts';
import { thingsOf } from '../things/connection.ts';
import type { History } from './history.ts';
import type { Change, Period } from './model.ts';
import { isReported } from './series.ts';

const MOST_THINGS = 400;
/** The backend's record and our own may date the same change this far apart. */
const SAME_TIME_MS = 2 * SECOND;

function changesIn({ points }: Series, source: string, present: Observation, observer: Observer): Change[] {
  const { key, name, subject } = present;
  const [subjectType, subjectId] = [subject?.type ?? null, subject?.id ?? null];
  const changes: Change[] = [];
  let before: Observation | undefined;
  for (const { at, state = '', note = null, isEvent } of points) {
    const seen: Observation = { ...present, at, state, facts: { ...present.facts, reason: note, since: at } };
    if (!isEvent && (!isReported(state, observer.meanings) || state === before?.state)) continue;
    const { change } = before || isEvent ? observer.compare(before ?? seen, seen) : {};
    if (change)
      changes.push({
        ...change,
        id: 0,
        source,
        key,
        name,
        subjectType,
        subjectId,
        at,
        durationMs: change.durationMs ?? null,
        event: null,
        recordedAt: null,
      });
    if (!isEvent) before = seen;
  }
  return changes;
}

/**
 * Changes from the backend's own record for the times when we were not watching, without those already in the journal.
 * They are not stored. `isWhole` is set if the record covers those times for most things.
 */
export async function backfilled(history: History, { name, connection }: Source, gaps: Period[], signal: AbortSignal) {
  const [supplier, observer] = [thingsOf(connection).past?.source.history, connection?.observer];
  if (!supplier || !observer) return undefined;
  // If the backend is unreachable, the answer reports the time as unobserved.
  const followed = (await observer.snapshot(signal).catch(() => [])).filter(({ key, subject }) => key === subject?.id);
  if (followed.length === 0 || followed.length > MOST_THINGS) return undefined;
  const span = { from: Math.max(0, (gaps[0]?.from ?? 0) - 1), to: (gaps.at(-1)?.to ?? 0) + 1 };
  const all = await supplier({ ...span, ids: followed.map(({ key }) => key) }, signal).catch((): Series[] => []);
  const isTold = ({ key, at, kind }: Change) =>
    history.page({ keys: [key], sources: [name], kinds: [kind], from: at - SAME_TIME_MS, to: at + SAME_TIME_MS }, 1)
      .length > 0;
  const changes = all
    .flatMap((series) =>
      changesIn(series, name, followed.find(({ key }) => key === series.id) as Observation, observer),
    )
    .filter((change) => gaps.some(({ from, to }) => change.at >= from && change.at <= to) && !isTold(change));
  const isCovered = (series: Series) => gaps.every((gap) => lengthOf(gapsIn({ gaps: blanksOf(series) }, gap)) <= 1);
  return { changes, isWhole: all.filter(isCovered).length > followed.length / 2 };
}
