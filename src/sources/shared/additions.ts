import { type Clock, DAY } from '../../platform/clock.ts';
import type { Observer } from '../observation.ts';
import { firstOf, type Item, type Slice, type Window } from './collection-model.ts';
import type { Entry } from './listing.ts';

const WATCHED = 100;
/**
 * Only items this recent count as additions, because deleting a new item lets an old one into the list of the newest.
 */
const NEW_FOR_MS = 14 * DAY;

interface Additions<T> {
  label: string;
  heading: string;
  clock: Clock;
  newest(window: Window, signal: AbortSignal): Promise<Slice<T>>;
  entryOf(item: T): Entry;
}

/** Reports what is added to a collection. Only names are kept, never details. */
export function observeAdditions<T extends Item>({ label, heading, clock, newest, entryOf }: Additions<T>): Observer {
  return {
    heading,
    everyMinutes: 30,
    mostPerSnapshot: 10,
    async snapshot(signal) {
      const { items } = await newest(firstOf(WATCHED), signal);
      const now = clock.now();
      return items.map((item) => {
        const { name, subject } = entryOf(item);
        const at = Math.min(item.addedAt ?? now, now);
        return { key: item.id, subject, name, state: 'held', at, facts: { isNew: now - at < NEW_FOR_MS } };
      });
    },
    compare(before, { name, facts }) {
      if (before || !facts?.isNew) return {};
      const summary = `${name} was added to ${label}`;
      return { change: { kind: 'ADDED', importance: 'ROUTINE', summary, before: null, after: 'added' } };
    },
  };
}
