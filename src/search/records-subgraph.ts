import type { SubgraphKit } from '../platform/graph/kit.ts';
import { pageSize } from '../platform/graph/paging.ts';
import type { SearchService } from './index.ts';
import type { LoggedQuery } from './query-log.ts';

/** What searching leaves behind, for operators. */
export function recordsSubgraph({ builder }: SubgraphKit, service: () => SearchService): void {
  const LoggedQueryRef = builder.objectRef<LoggedQuery>('LoggedQuery').implement({
    description: 'A question that was asked.',
    fields: (t) => ({
      at: t.expose('at', { type: 'DateTime', description: 'When.' }),
      query: t.exposeString('query', { description: 'Its first 500 characters.' }),
      face: t.exposeString('face', { description: 'The way it came in, such as graphql, rest or mcp.' }),
      sourceRequested: t.exposeString('sourceRequested', { description: 'The source that the caller asked for.' }),
      sourceUsed: t.exposeString('sourceUsed', { description: 'The source that answered.' }),
      cached: t.exposeBoolean('cached', { description: 'Whether the cache answered.' }),
      success: t.exposeBoolean('success', { description: 'Whether any source answered.' }),
      fellBack: t.exposeBoolean('fellBack', { description: 'Whether a fallback answered.' }),
      latencyMs: t.exposeInt('latencyMs', { description: 'How long the answer took.' }),
    }),
  });

  builder.queryField('queryLog', (t) =>
    t.field({
      type: [LoggedQueryRef],
      nullable: true,
      description: 'The latest questions from every face, newest first. For operators.',
      extensions: { role: 'operator' },
      args: { first: t.arg.int({ defaultValue: 50, description: 'How many, up to 1000.' }) },
      resolve: (_, { first }) => service().queryLog.latest(pageSize(first)),
    }),
  );
}
