import { Problem } from '../problem.ts';
import type { Ref, SubgraphKit } from './kit.ts';

const MAX_PAGE_SIZE = 1000;

export interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface PageArguments {
  first?: number | null;
  after?: string | null;
}

export const pageInfoType = (kit: SubgraphKit) =>
  kit.once('PageInfo', () =>
    kit.builder.objectRef<Page<unknown>['pageInfo']>('PageInfo').implement({
      description: 'Where a page ends.',
      extensions: { shareable: true },
      fields: (t) => ({
        hasNextPage: t.exposeBoolean('hasNextPage', { description: 'Whether more follows.' }),
        endCursor: t.exposeString('endCursor', {
          nullable: true,
          description: 'Pass it as `after` for the next page.',
        }),
      }),
    }),
  );

/** Declares NAMEConnection, with `nodes` and `pageInfo`. */
export function connectionOf<Node>(kit: SubgraphKit, node: Ref<Node>) {
  const PageInfo = pageInfoType(kit);
  return kit.builder.objectRef<Page<Node>>(`${node.name}Connection`).implement({
    description: `A page of ${node.name} items.`,
    fields: (t) => ({
      nodes: t.field({ type: [node], description: 'The items.', resolve: (page) => page.nodes as never }),
      pageInfo: t.expose('pageInfo', { type: PageInfo, description: 'Where this page ends.' }),
    }),
  });
}

export const pageArguments = ({ builder }: SubgraphKit, defaultSize: number) =>
  builder.args((t) => ({
    first: t.int({ defaultValue: defaultSize, description: `How many to return, up to ${MAX_PAGE_SIZE}.` }),
    after: t.string({ description: 'The `endCursor` of the page before.' }),
  }));

export function pageSize(first: number | null | undefined): number {
  const size = first ?? MAX_PAGE_SIZE;
  if (size >= 0 && size <= MAX_PAGE_SIZE) return size;
  throw new Problem(
    'BAD_INPUT',
    `\`first\` is ${size}.`,
    `Ask for 0 to ${MAX_PAGE_SIZE} items, and page with \`after\`.`,
  );
}

/** Pages through a list by its items' ids, so that an insertion shifts nothing. */
export function pageOf<Node extends { id: string }>(all: Node[], { first, after }: PageArguments): Page<Node> {
  const start = after ? all.findIndex((node) => node.id === after) + 1 : 0;
  if (after && start === 0)
    throw new Problem('BAD_INPUT', 'That cursor is no longer in the list.', 'Start again without `after`.');
  const nodes = all.slice(start, start + pageSize(first));
  return { nodes, pageInfo: { hasNextPage: start + nodes.length < all.length, endCursor: nodes.at(-1)?.id ?? null } };
}
