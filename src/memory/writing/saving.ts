import { Problem, refusal } from '../../platform/problem.ts';
import { isOpen, type Memory, RULES } from '../model.ts';
import { raiseContradictions } from '../review/contradictions.ts';
import { identityOf } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import { canSee, type Viewer } from '../store/viewer.ts';
import { draft, type MemoryInput } from './drafting.ts';
import { sameByIdentity, sameByText, timelineOf, withheldText } from './repeats.ts';
import { refuseIfTaken, supersede } from './states.ts';

const LARGEST_BATCH = 10_000;
/** In a larger batch, the rest are compared by the nightly tidy. */
const MOST_COMPARED = 200;
const MOST_LINKS = 50;

export interface Saved {
  memory: Memory;
  created: boolean;
  superseded: Memory[];
}

const sameValue = (a: Memory, b: Memory) => a.text === b.text || (a.object !== null && a.object === b.object);

/**
 * Fits a new value between its neighbours in time, whatever order they arrived in. Returns the values that it ended.
 */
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

export function add(store: Store, memory: Memory): Memory {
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
  const known = RULES[drafted.kind].sameByText
    ? sameByText(store, drafted, input)
    : sameByIdentity(store, drafted, input);
  if (known && !canSee(viewer, known)) throw withheldText();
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
export async function save(store: Store, viewer: Viewer, inputs: MemoryInput[]): Promise<Saved[]> {
  if (inputs.length > LARGEST_BATCH)
    throw refusal(`The batch has ${inputs.length} memories.`, `Keep it to ${LARGEST_BATCH}.`);
  const now = store.clock.now();
  const saved: Saved[] = [];
  const saving = inputs.map((input, index) => () => {
    try {
      saved.push(saveOne(store, viewer, input, now));
    } catch (error) {
      if (!(error instanceof Problem) || inputs.length === 1) throw error;
      throw refusal(
        `Memory ${index + 1} of ${inputs.length}: ${error.message}`,
        `${error.fix} None of the batch was saved.`,
      );
    }
  });
  // Last, since a search in the midst of a batch would make the index flush, and a later input may supersede this one.
  const comparing = inputs.slice(0, MOST_COMPARED).map((_, index) => () => {
    const { memory, created } = saved[index] as Saved;
    if (!created || !RULES[memory.kind].statement) return;
    const latest = raiseContradictions(store, store.byId(memory.id) ?? memory);
    if (latest.state === 'CONTESTED') (saved[index] as Saved).memory = latest;
  });
  await store.inSlices([...saving, ...comparing], (step) => step());
  return saved;
}
