import { Problem, refusal } from '../../platform/problem.ts';
import { warningFor } from '../guard/guard.ts';
import { afterUse, isOpen, type Memory, RULES } from '../model.ts';
import { readDefinition } from '../recall/definitions.ts';
import { reviewContradictions } from '../review/contradictions.ts';
import { identityOf, normalised } from '../store/derived-fields.ts';
import type { Stamp, Store } from '../store/store.ts';
import { isWithin, ownNamespace, type Viewer } from '../store/viewer.ts';
import { checkedTags, checkedText, label } from './drafting.ts';
import { contest, hide, holderOf, refuseIfTaken, supersede } from './states.ts';

export const ACTIONS = {
  EDIT: 'Replace its `text`, `title` or `tags`. It needs `version`.',
  APPEND: 'Add `text` as a new line. It needs `version`.',
  MOVE: 'Move it to `namespace`.',
  PIN: 'Keep it from fading, and put it in the brief.',
  UNPIN: 'Let it fade again.',
  CONFIRM: 'Say that it still holds, which raises its confidence.',
  CHALLENGE: 'Doubt it, perhaps because of `rival`. It becomes contested.',
  REPLACE: 'Say that it takes the place of `rival`, which is superseded.',
  FORGET: 'Put it in the trash.',
  RESTORE: 'Make a hidden memory current again.',
  REVERT: 'Bring back the text, title and tags of `toVersion`.',
} as const;

export interface Update {
  id: string;
  action: keyof typeof ACTIONS;
  version?: number | null;
  text?: string | null;
  title?: string | null;
  tags?: string[] | null;
  namespace?: string | null;
  rival?: string | null;
  toVersion?: number | null;
  reason?: string | null;
  author?: string | null;
}

interface Change {
  store: Store;
  viewer: Viewer;
  memory: Memory;
  update: Update;
  stamp: Stamp;
}

function needed<Name extends keyof Update>(update: Update, name: Name): NonNullable<Update[Name]> {
  const value = update[name];
  if (value !== null && value !== undefined) return value;
  throw refusal(
    `${update.action} needs \`${name}\`.`,
    name === 'version' ? 'Give the version that you read.' : 'Give it.',
  );
}

const wordedName = ({ title, text }: Memory) => title ?? readDefinition(text)?.name;

/** Writes a version with new text, and checks that text like a new memory's. */
export function reword(store: Store, memory: Memory, wording: Partial<Memory>, stamp: Stamp): Memory {
  const next = { ...memory, ...wording, headline: null, summary: null };
  // A term such as "the big box is the NAS" takes its name from its text, so new text may change the name.
  if (memory.kind === 'TERM' && normalised(wordedName(memory) ?? '') === normalised(memory.name ?? '')) {
    next.name = wordedName(next) ?? memory.name;
    if (isOpen(memory)) refuseIfTaken(store, { ...next, identity: identityOf(next) });
  }
  const warning = warningFor(next);
  const revised = store.revise(memory, { ...next, warning }, stamp);
  store.sql(`delete from reviews where memoryId = ? and kind = 'GUARD' and settledAt is null`).run(memory.id);
  if (warning) store.raise({ kind: 'GUARD', memoryId: memory.id, reason: warning }, 'guard');
  return reviewContradictions(store, revised);
}

function edit({ store, memory, update, stamp }: Change, wording: Partial<Memory>): Memory {
  if (RULES[memory.kind].appendOnly && update.action !== 'APPEND')
    throw refusal('A log cannot be rewritten.', 'Append to it.');
  return reword(store, memory, wording, stamp);
}

function replace({ store, viewer, memory, update, stamp }: Change): Memory {
  const old = requireOpen(store.require(viewer, needed(update, 'rival')));
  if (old.id === requireOpen(memory).id) throw refusal('A memory cannot replace itself.', 'Name another.');
  const reason = stamp.reason ?? 'Another memory replaced it.';
  supersede(store, old, memory, store.clock.now(), { ...stamp, action: 'SUPERSEDE', reason });
  return store.require(viewer, memory.id);
}

function requireOpen(memory: Memory): Memory {
  if (isOpen(memory)) return memory;
  throw refusal(`Memory ${memory.id} is ${memory.state.toLowerCase()}.`, 'Restore it first.');
}

function challenge({ store, viewer, memory, update, stamp }: Change): Memory {
  const rival = update.rival ? requireOpen(store.require(viewer, update.rival)) : undefined;
  if (rival && (rival.id === memory.id || rival.namespace !== memory.namespace)) {
    throw refusal('A rival is another memory in the same namespace.', 'Choose another, or leave `rival` out.');
  }
  const finding = {
    kind: 'CONTRADICTION',
    memoryId: memory.id,
    otherId: rival?.id ?? null,
    reason: stamp.reason ?? 'It was challenged.',
  } as const;
  store
    .sql(`delete from reviews where settledAt is null and kind in ('CONTRADICTION', 'UPDATE', 'DUPLICATE')
      and ((memoryId = @memoryId and otherId is @otherId) or (memoryId = @otherId and otherId = @memoryId))`)
    .run(finding);
  store.raise(finding, stamp.by);
  if (rival) {
    store.link(rival, 'CONTRADICTS', memory);
    // The reason may quote the challenged text, which a purge must be able to remove.
    contest(store, rival, { ...stamp, reason: 'It was named as a rival.' });
  }
  return contest(store, requireOpen(memory), stamp, { confidence: memory.confidence * 0.75 });
}

function restore({ store, memory, stamp }: Change): Memory {
  const now = store.clock.now();
  if (isOpen(memory) && (memory.expiresAt ?? Number.POSITIVE_INFINITY) > now) return memory;
  const holder = holderOf(store, memory);
  if (holder && memory.singleValued) supersede(store, holder, memory, now, { ...stamp, action: 'SUPERSEDE' });
  else refuseIfTaken(store, memory);
  const expiresAt = memory.expiresAt !== null && memory.expiresAt > now ? memory.expiresAt : null;
  return store.revise(memory, { state: 'CURRENT', validTo: null, expiresAt, withheld: 0, lastUsedAt: now }, stamp);
}

export const confirm = (store: Store, memory: Memory, stamp: Stamp) =>
  store.revise(
    memory,
    { ...afterUse(memory, store.clock.now()), confidence: memory.confidence + (1 - memory.confidence) / 4 },
    stamp,
  );

export function move(store: Store, memory: Memory, namespace: string, stamp: Stamp): Memory {
  if (memory.state === 'CONTESTED') throw refusal(`Memory ${memory.id} is contested.`, 'Settle it first.');
  const moved = { ...memory, namespace };
  if (isOpen(memory)) refuseIfTaken(store, { ...moved, identity: identityOf(moved) });
  return store.revise(memory, { namespace }, stamp);
}

const PERFORM: Record<Update['action'], (change: Change) => Memory> = {
  EDIT(change) {
    const { text, title, tags } = change.update;
    needed(change.update, 'version');
    const wording = {
      ...(typeof text === 'string' && { text: checkedText(text) }),
      ...(typeof title === 'string' && { title: label('title', title) }),
      ...(tags && { tags: checkedTags(tags) }),
    };
    if (Object.keys(wording).length === 0)
      throw refusal('There is nothing to change.', 'Give `text`, `title` or `tags`.');
    return edit(change, wording);
  },
  APPEND(change) {
    needed(change.update, 'version');
    return edit(change, {
      text: checkedText(`${change.memory.text}\n${checkedText(needed(change.update, 'text'))}`),
    });
  },
  REVERT(change) {
    const wanted = needed(change.update, 'toVersion');
    const [old] = change.store.history(change.memory, 1, wanted + 1);
    if (old?.version !== wanted || !isWithin(old.namespace, change.viewer.within)) {
      throw refusal(`There is no version ${wanted}.`, 'Choose one from its history.');
    }
    return edit(change, { text: old.text, title: old.title, tags: old.tags });
  },
  MOVE: ({ store, viewer, memory, update, stamp }) =>
    move(store, memory, ownNamespace(viewer, needed(update, 'namespace')), stamp),
  PIN: ({ store, memory, stamp }) => (memory.pinned ? memory : store.revise(memory, { pinned: 1 }, stamp)),
  UNPIN: ({ store, memory, stamp }) => (memory.pinned ? store.revise(memory, { pinned: 0 }, stamp) : memory),
  CONFIRM: ({ store, memory, stamp }) => confirm(store, requireOpen(memory), stamp),
  CHALLENGE: challenge,
  REPLACE: replace,
  FORGET: ({ store, memory, stamp }) =>
    memory.state === 'TRASHED' ? memory : hide(store, memory, { state: 'TRASHED' }, stamp),
  RESTORE: restore,
};

export function update(store: Store, viewer: Viewer, asked: Update): Promise<Memory> {
  return store.atomically(() => {
    const memory = store.require(viewer, asked.id);
    if ((asked.version ?? memory.version) !== memory.version) {
      throw refusal(
        `Memory ${memory.id} is at version ${memory.version}, not ${asked.version}.`,
        'Read it again, and make your change to that version.',
      );
    }
    const stamp = {
      action: asked.action,
      by: label('author', asked.author) ?? viewer.author,
      reason: label('reason', asked.reason),
    };
    return PERFORM[asked.action]({ store, viewer, memory, update: asked, stamp });
  });
}

export function requireOperator(viewer: Viewer): void {
  if (!viewer.operator)
    throw new Problem('FORBIDDEN', 'Only an operator can do this.', 'Use the dashboard or the command line.');
}

export function quarantine(store: Store, viewer: Viewer, id: string, reason?: string | null): Memory {
  requireOperator(viewer);
  const stamp = { action: 'QUARANTINE', by: viewer.author, reason: label('reason', reason) };
  return hide(store, store.require(viewer, id), { state: 'QUARANTINED', withheld: 1 }, stamp);
}
