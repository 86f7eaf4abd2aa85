import { times } from '../history/wording.ts';
import { duration, moment, plural } from '../platform/text/phrasing.ts';
import { IMPORTANCES } from '../sources/observation.ts';
import { type Change, type Importance, type Kind, newestFirst } from './model.ts';

const MOST_TURNS = 3;
const IMPORTANCE_ORDER = Object.keys(IMPORTANCES);

/** Counts how often one thing changed into one state. */
export interface Tally {
  last: Change;
  count: number;
  /** The highest importance among those changes. */
  importance: Importance;
  durationMs: number;
}

export const rankOf = (importance: Importance) => IMPORTANCE_ORDER.indexOf(importance);
const thingId = ({ source, key }: { source: string; key: string }) => `${source}\n${key}`;
export const total = (tallies: Tally[]) => tallies.reduce((sum, { count }) => sum + count, 0);

/** Folds any number of changes into a few counts for each thing. */
export class Tallies {
  private readonly byTurn = new Map<string, Tally>();

  add(change: Change, count = 1): void {
    const turn = `${thingId(change)}\n${change.kind}\n${change.after}`;
    const tally = this.byTurn.get(turn) ?? { last: change, count: 0, importance: change.importance, durationMs: 0 };
    this.byTurn.set(turn, tally);
    if (change.at > tally.last.at) tally.last = change;
    tally.count += count;
    tally.durationMs += change.durationMs ?? 0;
    if (rankOf(change.importance) < rankOf(tally.importance)) tally.importance = change.importance;
  }

  /** Newest first. */
  list(): Tally[] {
    return [...this.byTurn.values()].sort((one, other) => newestFirst(one.last, other.last));
  }
}

/** All that happened to one thing. */
export interface ThingChanges {
  tallies: [Tally, ...Tally[]];
  last: Change;
  rank: number;
}

/** Groups tallies by thing, the most important first, then the newest. */
export function storiesOf(tallies: Tally[]): ThingChanges[] {
  const stories = new Map<string, ThingChanges>();
  for (const tally of tallies) {
    const story = stories.get(thingId(tally.last));
    if (story) {
      story.tallies.push(tally);
      story.rank = Math.min(story.rank, rankOf(tally.importance));
    } else stories.set(thingId(tally.last), { tallies: [tally], last: tally.last, rank: rankOf(tally.importance) });
  }
  return [...stories.values()].sort((one, other) => one.rank - other.rank);
}

export type Moments = (at: number) => string;
export const momentsFor =
  (now: number, zone: string): Moments =>
  (at) =>
    moment(at, now, zone);

/** Appends a note in brackets, merging it into any brackets that end the summary. */
export const noted = (summary: string, note: string) =>
  summary.endsWith(')') ? `${summary.slice(0, -1)}; ${note})` : `${summary} (${note})`;

/** An outage and its end are one event. */
function endedOutages({ tallies, last }: ThingChanges, when: Moments): string | undefined {
  const ofKind = (kind: Kind) => tallies.filter((tally) => tally.last.kind === kind);
  const [outages, recoveries] = [ofKind('OUTAGE'), ofKind('RECOVERY')];
  if (last.kind !== 'RECOVERY' || last.durationMs === null) return undefined;
  if (outages.length + recoveries.length < tallies.length) return undefined;
  const count = Math.max(total(outages), total(recoveries));
  const period = `${when(last.at - last.durationMs)} to ${when(last.at)}`;
  if (count === 1) return `${last.name} was down for ${duration(last.durationMs)} (${period})`;
  const downMs = recoveries.reduce((sum, { durationMs }) => sum + durationMs, 0);
  return `${last.name} was down ${times(count)}, ${duration(downMs)} in all (last ${period})`;
}

/** One line, which ends on the latest state. */
export function lineOf(story: ThingChanges, when: Moments): string {
  const { name } = story.last;
  // When there is too much to list, the oldest of the least important changes are dropped.
  const kept = new Set(
    story.tallies
      .slice(1)
      .sort((one, other) => rankOf(one.importance) - rankOf(other.importance))
      .slice(0, MOST_TURNS - 1),
  );
  const shown = story.tallies.filter((tally, index) => index === 0 || kept.has(tally)).reverse();
  const turns = shown.map(({ last, count }, index) => {
    const said = index > 0 && last.summary.startsWith(`${name} `) ? last.summary.slice(name.length + 1) : last.summary;
    const at = count === 1 ? when(last.at) : `${times(count)}, last ${when(last.at)}`;
    return noted(said, at);
  });
  const more = total(story.tallies) - total(shown);
  const line = turns.join(', then ') + (more > 0 ? `; ${plural(more, 'other change')} before that` : '');
  return endedOutages(story, when) ?? line;
}
