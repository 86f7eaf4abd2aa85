import { DAY } from '../../platform/clock.ts';
import { refusal } from '../../platform/problem.ts';
import { shortId } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import type { runs } from '../tables.ts';
import { holderOf, uncontest } from '../writing/states.ts';

const RUNS_KEPT_MS = 30 * DAY;

export const JOBS = {
  EMBED: 'Embeds new text. It needs an embedder.',
  JUDGE: 'Compares each new fact or note with its five nearest. It needs an LLM.',
  SUMMARISE: 'Gives long text a title and a summary. It needs an LLM.',
  PROPOSE: 'Proposes facts from episodes, and better namespaces. It needs an LLM and MEMORY_PROPOSALS.',
  TIDY: 'Expires, archives, empties old trash, and lists contradictions, near duplicates and stale memories.',
} as const;
export type JobName = keyof typeof JOBS;

export const EFFECTS = {
  EMBEDDED: 'It was given vectors.',
  SUMMARISED: 'It was given a title and a summary.',
  RAISED: 'It was put up for review.',
  CONTESTED: 'It was marked as contested.',
  SUPERSEDED: 'It was superseded.',
  ARCHIVED: 'It was archived.',
  ERASED: 'It was erased from the trash. This cannot be undone.',
} as const;

export interface Effect {
  id: string;
  what: keyof typeof EFFECTS;
}

export interface Run {
  id: string;
  job: JobName;
  at: number;
  effects: Effect[];
  undoneAt: number | null;
}

export const newRun = (job: JobName, at: number): Run => ({
  id: `${job.toLowerCase()}-${shortId()}`,
  job,
  at,
  effects: [],
  undoneAt: null,
});

const readRun = (row: typeof runs.$inferSelect) => ({ ...row, effects: JSON.parse(row.effects) }) as Run;

/** Makes one step of a run's changes. A dry run takes the very same step, and rolls it back. */
export async function step<Item>(
  store: Store,
  run: Run,
  dryRun: boolean,
  items: Item[],
  change: (item: Item) => Effect[],
): Promise<void> {
  run.effects.push(...(await store.inSlices(items, change, dryRun)).flat());
}

export async function record(store: Store, { id, job, at, effects }: Run): Promise<void> {
  if (effects.length === 0) return;
  await store.atomically(() => {
    store.sql('delete from runs where at < ?').run(store.trustedNow() - RUNS_KEPT_MS);
    store.sql('insert or replace into runs values (?, ?, ?, ?, null)').run(id, job, at, JSON.stringify(effects));
  });
}

export const latestRuns = (store: Store, most: number): Run[] =>
  store.sql<typeof runs.$inferSelect>('select * from runs order by at desc, rowid desc limit ?').all(most).map(readRun);

function takeBack(store: Store, run: Run, { id, what }: Effect, by: string): void {
  const memory = store.byId(id);
  if (!memory || memory.state === 'ERASED') return;
  if (what === 'EMBEDDED') store.sql('delete from vectors where seq = ?').run(memory.seq);
  if (what === 'SUMMARISED') store.write({ ...memory, headline: null, summary: null }, memory);
  if (what === 'CONTESTED') uncontest(store, memory.id, by);
  // Do not undo a change to a memory that someone has edited since.
  if ((what !== 'ARCHIVED' && what !== 'SUPERSEDED') || memory.changedBy !== run.id || holderOf(store, memory)) return;
  const [before] = store.history(memory, 1, memory.version);
  const restored = {
    state: 'CURRENT',
    validTo: before?.validTo ?? null,
    expiresAt: what === 'ARCHIVED' ? null : memory.expiresAt,
  } as const;
  store.revise(memory, restored, { action: 'UNDO', by, reason: `The run ${run.id} was undone.` });
  store.sql(`delete from links where type = 'SUPERSEDES' and toType = 'Memory' and toId = ?`).run(memory.id);
}

export async function undo(store: Store, id: string, by: string): Promise<Run> {
  const noSuchRun = () => refusal('There is no such run, or it was undone already.', 'Choose one of the last 30 days.');
  const row = store.sql<typeof runs.$inferSelect>('select * from runs where id = ?').get(id);
  if (!row) throw noSuchRun();
  const run = { ...readRun(row), undoneAt: store.clock.now() };
  const withdraw = () => {
    if (store.sql('update runs set undoneAt = @undoneAt where id = @id and undoneAt is null').run(run).changes === 0)
      throw noSuchRun();
    store
      .sql(`delete from links where type = 'CONTRADICTS'
        and (fromId, toId) in (select memoryId, otherId from reviews where raisedBy = ? and settledAt is null)`)
      .run(id);
    store
      .sql(`update reviews set settledAt = @undoneAt, outcome = 'UNDONE' where raisedBy = @id and settledAt is null`)
      .run(run);
  };
  await store.inSlices([null, ...run.effects], (effect) => (effect ? takeBack(store, run, effect, by) : withdraw()));
  return run;
}
