import type { Day } from '../language/past/periods.ts';
import type { Clock } from '../platform/clock.ts';
import type { Listeners } from '../platform/listeners.ts';
import type { Locale } from '../platform/locale.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Feed } from './feed.ts';
import type { History } from './history.ts';
import type { Change, PastChange } from './model.ts';
import type { PeriodReader } from './period-reader.ts';
import type { Snapshots } from './snapshots.ts';
import type { Explainer } from './source.ts';

export interface ChangesService {
  /** Adds past changes that are not there yet, in one transaction, and returns how many. Nothing is published. */
  importHistory(changes: PastChange[]): number;
  /** Fires with a source's name on any update from it, whether or not a change was recorded. */
  activity: Listeners<[source: string, changed: boolean]>;
  /** Lets another feature answer questions to the journal about why things failed. */
  explainWith(explainer: Explainer): void;
  dayOf(now: number): Day;
  retentionMs: number;
  feed: Feed<Change>;
  history: History;
  periodReader: PeriodReader;
  snapshots: Snapshots;
  sources: SourceSet;
  clock: Clock;
  locale: Locale;
}
