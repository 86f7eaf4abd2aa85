import { LRUCache } from 'lru-cache';
import type { SubgraphKit, SubjectRef } from '../platform/graph/kit.ts';

export interface RemoteItem {
  /** SOURCE/ID. */
  id: string;
  name?: string;
  link?: string | null;
}

/** The last seen data of remote sources' things. The contract has no look-up by id, so this is all that is known. */
export class RemoteItems {
  private readonly seen = new LRUCache<string, RemoteItem>({ max: 2000 });

  note(source: string, id: string, name: string, link?: string | null): SubjectRef {
    const key = `${source}/${id}`;
    this.seen.set(key, { id: key, name, link: link ?? this.seen.get(key)?.link });
    return { type: 'RemoteItem', id: key };
  }

  get(id: string): RemoteItem {
    return this.seen.get(id) ?? { id };
  }
}

export function itemsSubgraph(kit: SubgraphKit, items: () => RemoteItems): void {
  const ItemRef = kit.builder.objectRef<RemoteItem>('RemoteItem').implement({
    description: 'A thing that a remote source knows.',
    fields: (t) => ({
      id: t.exposeID('id', { description: "The source's name, a slash, and its own id for the thing." }),
      source: t.string({ description: "The source's name.", resolve: ({ id }) => id.split('/')[0] ?? '' }),
      name: t.string({
        description: 'What the source last called it, or else its id.',
        resolve: ({ id, name }) => name ?? id,
      }),
      link: t.exposeString('link', { nullable: true, description: 'Where a person can open it.' }),
    }),
  });
  kit.entity(ItemRef, (id) => items().get(id));
}
