import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { deduplicated } from '../../platform/graph/loaders.ts';
import { pageSize } from '../../platform/graph/paging.ts';
import type { ScoredResult } from './ranking.ts';
import type { WebSearch } from './search.ts';

export function webSubgraph({ builder }: SubgraphKit, web: () => WebSearch): void {
  const loadReply = deduplicated(async (query: string) => web().find(query));

  const WebResult = builder.objectRef<ScoredResult>('WebResult').implement({
    description: 'A page found on the web.',
    fields: (t) => ({
      title: t.exposeString('title', { description: 'Its title.' }),
      snippet: t.exposeString('snippet', { description: 'An excerpt, without markup.' }),
      url: t.exposeString('url', { description: 'Its address.' }),
      score: t.exposeFloat('score', { description: 'How well it fits the query. Scores compare within one search.' }),
      publishedAt: t.expose('publishedAt', { type: 'DateTime', nullable: true, description: 'Its date, if known.' }),
    }),
  });

  builder.queryField('webResults', (t) =>
    t.field({
      type: [WebResult],
      nullable: true,
      description: 'Searches the web: best first, without repeats or landing pages.',
      args: {
        query: t.arg.string({ required: true, description: 'What to search for.' }),
        first: t.arg.int({ defaultValue: 10, description: 'How many to return, up to WEB_NEWS_TOP_N.' }),
      },
      resolve: async (_, { query, first }, context) =>
        (await loadReply(query, context)).results.slice(0, pageSize(first)),
    }),
  );
}
