import type { Observer } from '../observation.ts';
import { datedAt, NEWS_FOR_MS } from './model.ts';
import type { RecentStories } from './recent-stories.ts';

export const newsObserver = (recentStories: RecentStories): Observer => ({
  heading: 'News',
  everyMinutes: 60,
  mostPerSnapshot: 5,
  async snapshot(signal) {
    const { value, fetchedAt } = await recentStories.latest(signal, 'refresh');
    return value.headlines
      .filter((headline) => fetchedAt - datedAt(headline) < NEWS_FOR_MS)
      .map(({ id, title, feed, publishedAt }) => ({
        key: id,
        subject: { type: 'Headline', id },
        name: title,
        state: 'published',
        at: publishedAt,
        facts: { feed },
      }));
  },
  compare(before, { name, facts }) {
    if (before) return {};
    const summary = facts?.feed ? `${name} (${facts.feed})` : name;
    return { change: { kind: 'HEADLINE', importance: 'ROUTINE', summary, before: null, after: name } };
  },
});
