import { listOf } from '../../platform/text/phrasing.ts';
import type { Telling } from '../contract.ts';
import { type Entry, withEvidence } from './listing.ts';

export interface Playback<T> {
  item: T;
  user: string;
  device: string | null;
  paused: boolean;
}

export function tellPlaying<T>(
  label: string,
  verb: string,
  playing: Playback<T>[],
  entryOf: (item: T) => Entry,
): Telling {
  const clauses = playing.map(
    ({ item, user, device, paused }) =>
      `${user} ${paused ? 'has paused' : `is ${verb}`} ${entryOf(item).name}${device ? ` on ${device}` : ''}`,
  );
  const entries = playing.map(({ item }) => entryOf(item));
  return withEvidence(
    playing.length > 0 ? `On ${label}, ${listOf(clauses)}.` : `Nothing is playing on ${label}.`,
    entries,
  );
}
