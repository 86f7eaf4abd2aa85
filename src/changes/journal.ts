import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, gt, inArray, isNotNull, lt, type Placeholder, sql } from 'drizzle-orm';
import { type Clock, DAY, MINUTE } from '../platform/clock.ts';
import type { Log } from '../platform/log.ts';
import type { Database } from '../platform/storage/storage.ts';
import { cut } from '../platform/text/phrasing.ts';
import type { Observation, Observer } from '../sources/observation.ts';
import { Feed } from './feed.ts';
import { addsNothing } from './known.ts';
import type { Change, PastChange } from './model.ts';
import { changeRows, knownStates } from './tables.ts';

const PRUNE_BATCH = 100;
const FORGET_UNSEEN_MS = 30 * DAY;
/** If a snapshot still contradicts a newer observation after this long, the backend's clock was set back. */
const SETTLED_MS = 10 * MINUTE;
/** A fresh push that is dated further back than this comes from a slow clock. */
const MOST_LAG_MS = MINUTE;

export interface ObservationContext {
  source: string;
  observer: Observer;
  /** False until the source's first snapshot is recorded. Before that, no thing counts as new. */
  baselined: boolean;
  snapshot: boolean;
  /** Pushed on a connection that was already up, so it has only just happened. */
  fresh?: boolean;
}

const oneLine = (text: string) => cut(text.replace(/\s+/g, ' ').trim(), 500, '…').toWellFormed();

const toRow = ({ subject, name, summary, durationMs, event, ...rest }: PastChange, recordedAt: number | null) => ({
  ...rest,
  name: oneLine(name),
  summary: oneLine(summary),
  subjectType: subject?.type ?? null,
  subjectId: subject?.id ?? null,
  durationMs: durationMs === undefined ? null : Math.round(durationMs),
  event: event ?? null,
  recordedAt,
});

const placeholders = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, sql.placeholder<string>(name)])) as Record<Name, Placeholder>;

function prepare(database: Database) {
  const { source, key, at, summary } = placeholders('source', 'key', 'at', 'summary');
  const known = placeholders('name', 'state', 'observation', 'newestAt', 'seenAt');
  const change = placeholders('name', 'subjectType', 'subjectId', 'kind', 'importance', 'before', 'after');
  return {
    known: database
      .select()
      .from(knownStates)
      .where(and(eq(knownStates.source, source), eq(knownStates.key, key)))
      .prepare(),
    remember: database
      .insert(knownStates)
      .values({ source, key, ...known })
      .onConflictDoUpdate({
        target: [knownStates.source, knownStates.key],
        set: {
          name: sql`excluded.name`,
          state: sql`excluded.state`,
          observation: sql`excluded.observation`,
          newestAt: sql`excluded.newest_at`,
          seenAt: sql`excluded.seen_at`,
        },
      })
      .prepare(),
    append: database
      .insert(changeRows)
      .values({ source, key, at, summary, ...change, ...placeholders('durationMs', 'event', 'recordedAt') })
      .prepare(),
    twin: database
      .select({ id: changeRows.id })
      .from(changeRows)
      .where(and(eq(changeRows.key, key), eq(changeRows.at, at), eq(changeRows.summary, summary)))
      .prepare(),
  };
}

/** Every change passes through here: compare with the last known state, append, publish. */
export class Journal {
  readonly feed: Feed<Change>;
  private statements?: ReturnType<typeof prepare>;
  private pruning = false;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly trustedNow: () => number,
  ) {
    this.feed = new Feed(database, 'changes', (afterId, most) =>
      database
        .select()
        .from(changeRows)
        .where(and(gt(changeRows.id, afterId), isNotNull(changeRows.recordedAt)))
        .orderBy(changeRows.id)
        .limit(most)
        .all(),
    );
  }

  private get prepared() {
    this.statements ??= prepare(this.database);
    return this.statements;
  }

  /** Comparing and appending are one transaction, so a crash can neither lose a change nor repeat it. */
  observe(observations: Observation[], sighting: ObservationContext): Change[] {
    const now = this.clock.now();
    const most = (sighting.snapshot && sighting.observer.mostPerSnapshot) || Number.POSITIVE_INFINITY;
    const recorded = this.database.transaction(
      () =>
        observations
          .flatMap((observation) => this.withMissed(observation, sighting.source))
          .flatMap((observation) => this.compare(observation, sighting, now) ?? [])
          .slice(-most)
          .map((change) => this.append(change, now)),
      { behavior: 'immediate' },
    );
    this.feed.publish(recorded);
    return recorded;
  }

  /** Adds the changes that are missing, and returns how many. Subscribers are not notified. */
  importHistory(changes: PastChange[]): number {
    return this.database.transaction(() => {
      let added = 0;
      for (const change of changes) {
        if (this.prepared.twin.get(toRow(change, null))) continue;
        this.append(change, null);
        added++;
      }
      return added;
    });
  }

  /** In small batches and one run at a time, so that it holds nothing up. It never rejects. */
  async prune(before: number): Promise<void> {
    if (this.pruning) return;
    this.pruning = true;
    const { id, at, recordedAt } = changeRows;
    const expired = this.database
      .select({ id })
      .from(changeRows)
      .where(and(lt(at, before), sql`coalesce(${recordedAt}, 0) < ${before}`))
      .limit(PRUNE_BATCH);
    const pruneBatch = () => {
      const gone = this.database.delete(changeRows).where(inArray(id, expired)).returning({ id, recordedAt }).all();
      const published = gone.filter((change) => change.recordedAt !== null).map((change) => change.id);
      if (published.length > 0) this.feed.pruned(Math.max(...published));
      return gone.length;
    };
    try {
      while (this.database.$client.open && this.database.transaction(pruneBatch) === PRUNE_BATCH) await nextTurn();
    } catch (error) {
      this.log.error({ err: error }, 'Old changes could not be pruned. Check the free space in DATA_DIR.');
    }
    this.pruning = false;
  }

  /** Call it only after a good snapshot, so that a long outage forgets nothing. */
  forgetUnseen(source: string): void {
    const unseen = lt(knownStates.seenAt, this.trustedNow() - FORGET_UNSEEN_MS);
    this.database
      .delete(knownStates)
      .where(and(eq(knownStates.source, source), unseen))
      .run();
  }

  private append(change: PastChange, recordedAt: number | null): Change {
    const row = toRow(change, recordedAt);
    return { ...row, id: Number(this.prepared.append.run(row).lastInsertRowid) };
  }

  /** Prefixes an observation with the states that were missed before it. All times are by the backend's clock. */
  private withMissed({ earlier, ...seen }: Observation, source: string): Observation[] {
    const past = earlier?.filter(({ at }) => at < seen.at) ?? [];
    const known = past.length > 0 ? this.prepared.known.get({ source, key: seen.key }) : undefined;
    if (!known) return [seen];
    const seenUntil = Math.max(known.newestAt, known.observation.reportedAt ?? 0);
    return [...past.filter(({ at }) => at > seenUntil), seen];
  }

  private compare(seen: Observation, sighting: ObservationContext, now: number): PastChange | undefined {
    const { source, observer } = sighting;
    const { key, name, subject } = seen;
    const known = this.prepared.known.get({ source, key });
    if (addsNothing(known, seen, now)) return undefined;
    const differs = known?.state !== seen.state;
    // A backend's fast clock must not date a change in the future, or make the next change look older.
    let at = Number.isFinite(seen.at) ? Math.min(Math.round(seen.at), now) : now;
    if (known && differs && at < known.newestAt && known.newestAt <= now) {
      if (!sighting.snapshot || now - known.newestAt < SETTLED_MS) return undefined;
      at = now;
    }
    let comparison: ReturnType<Observer['compare']>;
    try {
      comparison = differs ? observer.compare(known?.observation, { ...seen, at }) : { remember: known?.observation };
    } catch (error) {
      this.log.error({ err: error, source }, 'An observation could not be compared, and was skipped.');
      return undefined;
    }
    const observation = comparison.remember ?? { ...seen, at, reportedAt: seen.at };
    const newestAt = differs ? at : Math.max(at, known?.newestAt ?? at);
    this.prepared.remember.run({ source, key, name, state: observation.state, observation, newestAt, seenAt: now });
    const { change } = comparison;
    if (sighting.fresh && now - at > MOST_LAG_MS) at = now;
    return change && (known || sighting.baselined) ? { ...change, source, key, name, subject, at } : undefined;
  }
}
