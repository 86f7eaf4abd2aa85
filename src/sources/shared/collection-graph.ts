import type { GraphContext } from '../../platform/graph/context.ts';
import type { Ref, SubgraphKit } from '../../platform/graph/kit.ts';
import { batched } from '../../platform/graph/loaders.ts';
import { type Page, type PageArguments, pageSize } from '../../platform/graph/paging.ts';
import { Problem } from '../../platform/problem.ts';
import { dateAfter, type Item, type Slice, type Window } from './collection-model.ts';
import type { Playback } from './playing.ts';

/** Ids go in the address, whose length servers limit. */
const IDS_PER_CALL = 100;

/** An entity with the fields of every `Item`. Add its own with `builder.objectFields`. */
export function itemType<Shape extends Item>(
  kit: SubgraphKit,
  name: string,
  description: string,
  load: (id: string, context: GraphContext) => Promise<Shape | undefined>,
): Ref<Shape> {
  const ref = kit.builder.objectRef<Item>(name).implement({
    description,
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Its id in the service that holds it.' }),
      title: t.exposeString('title', { description: 'What it is called.' }),
      url: t.exposeString('url', { description: 'Its page in the service that holds it.' }),
      addedAt: t.expose('addedAt', { type: 'DateTime', nullable: true, description: 'When it was added, if known.' }),
    }),
  });
  kit.entity(ref, load);
  return ref as unknown as Ref<Shape>;
}

/** A loader for a backend that gives many things by id in one call, in any order. */
export const byIds = <T extends { id: string }>(loadMany: (ids: string[]) => Promise<T[]>) =>
  batched<string, T | undefined>(async (ids) => {
    const found = new Map<string, T>();
    for (let start = 0; start < ids.length; start += IDS_PER_CALL) {
      for (const item of await loadMany(ids.slice(start, start + IDS_PER_CALL))) found.set(item.id, item);
    }
    return ids.map((id) => found.get(id));
  });

/** Pages through a list using the backend's own paging. The cursor is an offset. */
export async function backendPage<T>(
  { first, after }: PageArguments,
  load: (window: Window) => Promise<Slice<T>>,
): Promise<Page<T>> {
  if (after && !/^\d{1,9}$/.test(after))
    throw new Problem('BAD_INPUT', 'That is not a cursor of this list.', 'Pass the `endCursor` of the page before.');
  const [offset, size] = [Number(after ?? 0), pageSize(first)];
  // Several backends read a size of 0 as "everything".
  const { items, more } = await load({ offset, size: Math.max(size, 1) });
  if (size === 0) return { nodes: [], pageInfo: { hasNextPage: items.length > 0, endCursor: null } };
  const endCursor = more || items.length > 0 ? String(offset + (more ? size : items.length)) : null;
  return { nodes: items, pageInfo: { hasNextPage: more, endCursor } };
}

/** Checks an argument that is a calendar date. */
export function dateArgument(name: string, text: string | null | undefined): string | undefined {
  if (!text) return undefined;
  if (/^\d{4}-\d\d-\d\d$/.test(text) && dateAfter(text, 0) === text) return text;
  throw new Problem('BAD_INPUT', `\`${name}\` is not a date.`, 'Write it as 2026-01-31.');
}

export const isUuid = (id: string) => /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(id);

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
