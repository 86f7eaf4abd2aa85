import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { loadedOnce } from '../../platform/graph/loaders.ts';
import { connectionOf, pageArguments, pageOf } from '../../platform/graph/paging.ts';
import { fold } from '../../platform/text/words.ts';
import type { Headline } from './model.ts';
import type { RecentStories } from './recent-stories.ts';
import { topicsIn } from './request.ts';

export function newsSubgraph(kit: SubgraphKit, recentStories: () => RecentStories): void {
  const { builder } = kit;
  const loadHeadlines = loadedOnce(async () => (await recentStories().latest()).value.headlines);

  const HeadlineRef = builder.objectRef<Headline>('Headline').implement({
    description: "A recent story from the household's feeds.",
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Stays the same while the story is among the recent ones.' }),
      title: t.exposeString('title', { description: 'Its title.' }),
      summary: t.exposeString('summary', { description: 'Its opening, without markup.' }),
      feed: t.exposeString('feed', { description: 'The name of the feed that carried it.' }),
      url: t.exposeString('url', { nullable: true, description: 'Where a person can read it.' }),
      publishedAt: t.expose('publishedAt', {
        type: 'DateTime',
        description: 'When it was published, or first seen if it is undated.',
      }),
      undated: t.boolean({
        description: 'Whether its feed gave no readable date.',
        resolve: ({ undated = false }) => undated,
      }),
    }),
  });
  kit.entity(HeadlineRef, async (id, context) => (await loadHeadlines(context)).find((headline) => headline.id === id));
  const HeadlineConnection = connectionOf(kit, HeadlineRef);

  builder.queryField('headlines', (t) =>
    t.field({
      type: HeadlineConnection,
      nullable: true,
      description: 'Recent stories, newest first, or best first when there is a query.',
      args: {
        query: t.arg.string({ description: 'Only stories with most of these words.' }),
        feed: t.arg.string({ description: 'Only stories from the feed of this name.' }),
        ...pageArguments(kit, 20),
      },
      resolve: async (_, { query, feed, ...page }, context) => {
        const headlines = (await loadHeadlines(context)).filter(
          (headline) => !feed || fold(headline.feed) === fold(feed),
        );
        return pageOf(query ? await recentStories().matching(headlines, topicsIn(query)) : headlines, page);
      },
    }),
  );
}
