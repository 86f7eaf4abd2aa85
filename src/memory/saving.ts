import { Problem } from '../platform/problem.ts';
import { identityOf, normalised } from './derived.ts';
import { draft, type MemoryInput } from './drafting.ts';
import { isLive, isOpen, type Memory, RULES, refusal } from './model.ts';
import { refuseIfTaken, supersede } from './states.ts';
import type { Store } from './store.ts';
import { canSee, type Viewer } from './viewer.ts';

const LARGEST_BATCH = 10_000;
const MOST_LINKS = 50;

export interface Saved {
  memory: Memory;
  created: boolean;
  superseded: Memory[];
}

/** The values of a single-valued fact, oldest first. */
const timelineOf = (store: Store, { identity }: Memory) =>
  store
    .sql<Memory>(
      `select * from memories where identity = ? and state in ('CURRENT', 'CONTESTED', 'SUPERSEDED') order by validFrom, seq`,
    )
    .all(identity);

const sameValue = (a: Memory, b: Memory) =>
  a.digest === b.digest || (a.object !== null && normalised(a.object) === normalised(b.object ?? ''));

function sameByIdentity(store: Store, memory: Memory): Memory | undefined {
  if (memory.identity === null) return undefined;
  const known = store.sql<Memory>('select * from memories where identity = ? order by seq desc').get(memory.identity);
  if (!known || known.version > 1 || normalised(known.text) === normalised(memory.text)) return known;
  const place = memory.sourceRef === null ? 'That position in the thread' : 'That source reference';
  throw refusal(`${place} already holds another text, as ${known.id}.`, 'Edit that one, or use another.');
}

/** A retired copy counts only if this is plainly the same save again, so that an old value can come back. */
function sameByText(store: Store, memory: Memory, input: MemoryInput): Memory | undefined {
  const dated = (input.validFrom ?? input.occurredAt ?? null) !== null;
  const copies = store.sql<Memory>('select * from memories where digest = ? order by seq desc').all(memory.digest);
  const repeated = copies.find(
    (copy) =>
      copy.withheld ||
      (memory.sourceRef !== null && copy.sourceRef === memory.sourceRef) ||
      (dated && copy.occurredAt === memory.occurredAt && copy.state !== 'TRASHED'),
  );
  if (!memory.singleValued) return copies.find((copy) => isLive(copy, memory.recordedAt)) ?? repeated;
  const inForce = timelineOf(store, memory).findLast(({ validFrom }) => validFrom <= memory.validFrom);
  const stillHolds = inForce && (inForce.validTo ?? Number.POSITIVE_INFINITY) > memory.validFrom;
  return stillHolds && inForce.digest === memory.digest ? inForce : repeated;
}

/** Fits a new value between its neighbours in time, whatever order they arrived in. Returns what it ended. */
function placeInTimeline(store: Store, memory: Memory, by: string): Memory[] {
  const timeline = timelineOf(store, memory);
  const index = timeline.findIndex(({ id }) => id === memory.id);
  const [earlier, later] = [timeline[index - 1], timeline[index + 1]];
  const stamp = { action: 'SUPERSEDE', by, reason: 'A later value arrived.' };
  if (later) supersede(store, memory, later, later.validFrom, stamp);
  if (!earlier || (earlier.validTo ?? Number.POSITIVE_INFINITY) <= memory.validFrom) return [];
  const reason = sameValue(earlier, memory) ? 'It was restated.' : stamp.reason;
  return [supersede(store, earlier, memory, memory.validFrom, { ...stamp, reason })];
}

function linkUp(store: Store, viewer: Viewer, memory: Memory, { about, derivedFrom, comments }: MemoryInput): void {
  if ([about, derivedFrom, comments].some((list) => list && list.length > MOST_LINKS)) {
    throw refusal('There are too many links.', `Keep to ${MOST_LINKS} of a type.`);
  }
  for (const subject of about ?? [])
    store.link(memory, 'ABOUT', subject.type === 'Memory' ? store.require(viewer, subject.id) : subject);
  for (const id of derivedFrom ?? []) store.link(memory, 'DERIVED_FROM', store.require(viewer, id));
  for (const id of comments ?? []) store.link(memory, 'COMMENTS', store.require(viewer, id));
}

function add(store: Store, memory: Memory): Memory {
  if (memory.thread !== null && memory.position === null) {
    memory.position = store
      .sql<number>('select coalesce(max(position), 0) + 1 from memories where namespace = ? and thread = ?')
      .pluck()
      .get(memory.namespace, memory.thread) as number;
    memory.identity = identityOf(memory);
  }
  store.write(memory);
  if (memory.warning) store.raise({ kind: 'GUARD', memoryId: memory.id, reason: memory.warning }, 'guard');
  return memory;
}

export function saveOne(store: Store, viewer: Viewer, input: MemoryInput, now: number): Saved {
  const drafted = draft(input, viewer, now);
  const known = RULES[drafted.kind].sameByText ? sameByText(store, drafted, input) : sameByIdentity(store, drafted);
  if (known && !canSee(viewer, known))
    throw refusal('An operator has withheld this text.', 'It cannot be saved again.');
  if (known && !isOpen(known)) return { memory: known, created: false, superseded: [] };

  let memory = known ?? add(store, drafted);
  // Importing a file again is not a sign that its contents matter.
  if (known && drafted.origin !== 'IMPORT') memory = store.use(memory);
  if (drafted.pinned && !memory.pinned)
    memory = store.revise(memory, { pinned: 1 }, { action: 'PIN', by: drafted.author });
  linkUp(store, viewer, memory, input);

  const stamp = { action: 'SUPERSEDE', by: drafted.author, reason: 'A newer memory took its place.' };
  const superseded = (input.supersedes ?? [])
    .filter((id) => id !== memory.id)
    .map((id) => store.require(viewer, id))
    .filter(isOpen)
    .map(({ id }) => supersede(store, store.require(viewer, id), memory, drafted.validFrom, stamp));
  if (!known && RULES[memory.kind].named) refuseIfTaken(store, memory);
  if (!known && memory.singleValued) superseded.push(...placeInTimeline(store, memory, drafted.author));
  const mayHaveChanged = superseded.length > 0 || memory.singleValued;
  return { memory: mayHaveChanged ? store.require(viewer, memory.id) : memory, created: !known, superseded };
}

/** All or none. When it returns, they are on disk and findable. */
export function save(store: Store, viewer: Viewer, inputs: MemoryInput[]): Promise<Saved[]> {
  if (inputs.length > LARGEST_BATCH)
    throw refusal(`The batch has ${inputs.length} memories.`, `Keep it to ${LARGEST_BATCH}.`);
  const now = store.clock.now();
  return store.inSlices(inputs, (input, index) => {
    try {
      return saveOne(store, viewer, input, now);
    } catch (error) {
      if (!(error instanceof Problem) || inputs.length === 1) throw error;
      throw refusal(
        `Memory ${index + 1} of ${inputs.length}: ${error.message}`,
        `${error.fix} None of the batch was saved.`,
      );
    }
  });
}
