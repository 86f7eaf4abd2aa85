import type { SubgraphKit } from '../../platform/graph/kit.ts';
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

/** A type with the fields of every `Playback`. The caller adds the field for what is played. */
export const playbackType = <T>({ builder }: SubgraphKit, name: string, description: string) =>
  builder.objectRef<Playback<T>>(name).implement({
    description,
    fields: (t) => ({
      user: t.string({ description: 'Whose account plays it.', resolve: ({ user }) => user }),
      device: t.string({ nullable: true, description: 'The player, if known.', resolve: ({ device }) => device }),
      paused: t.boolean({ description: 'Whether it is known to be paused.', resolve: ({ paused }) => paused }),
    }),
  });
