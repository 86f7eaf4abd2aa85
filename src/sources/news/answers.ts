import { type Clock, MINUTE } from '../../platform/clock.ts';
import type { Locale } from '../../platform/locale.ts';
import { ago, cut, listOf, localTime, SEPARATOR } from '../../platform/text/phrasing.ts';
import { type Connection, type Hit, nothingFound } from '../contract.ts';
import { datedAt, type Headline, NEWS_FOR_MS } from './model.ts';
import { newsObserver } from './observer.ts';
import type { RecentStories } from './recent-stories.ts';
import { readNewsRequest } from './request.ts';

interface Stories {
  /** What narrowed them down, to follow "No articles": " about that from Heise today". */
  scope: string;
  headlines: Headline[];
  isUnclear?: boolean;
}

/** Watches ask each minute, and feeds are fetched for them no more often than this. */
const WATCHED_EVERY_MS = 15 * MINUTE;

const hitOf = ({ id, title, summary, url }: Headline): Hit => ({
  title,
  snippet: summary,
  url,
  subject: { type: 'Headline', id },
});

const ended = (title: string) => (/[.?!…]$/.test(title) ? title : `${title}.`);

export function newsAnswers(
  recentStories: RecentStories,
  { locale, clock }: { locale: Locale; clock: Clock },
  shown: number,
  cacheSeconds: number,
): Connection<Stories> {
  let watched: { elapsed: number; stories: Hit[] } | undefined;
  return {
    cacheSeconds,
    probe: (signal) => recentStories.reader.probe(signal).then((shortfall) => shortfall ?? {}),
    vocabulary: () => recentStories.feeds,
    observer: newsObserver(recentStories),
    forget: () => recentStories.forget(),

    async stories(signal) {
      if (watched && clock.elapsed() - watched.elapsed < WATCHED_EVERY_MS) return watched.stories;
      const { headlines } = (await recentStories.latest(signal)).value;
      const recent = headlines.filter((each) => each.undated || clock.now() - datedAt(each) < NEWS_FOR_MS);
      watched = { elapsed: clock.elapsed(), stories: recent.map(hitOf) };
      return watched.stories;
    },

    async ask({ text, now, signal }) {
      const { value: edition, fetchedAt } = await recentStories.latest(signal);
      const { topics, unwanted, feeds, span, onlyUnread, isUnclear } = readNewsRequest(
        text,
        recentStories.feeds.map(({ phrase }) => phrase),
        now,
        locale.zone,
      );
      if (isUnclear) return { value: { scope: '', headlines: [], isUnclear } };
      const inScope = edition.headlines.filter(
        ({ feed, publishedAt, undated, read }) =>
          !(onlyUnread && read) &&
          (feeds.length === 0 || feeds.includes(feed)) &&
          (!span || (!undated && publishedAt >= span.from && (publishedAt < span.to || span.to > now))),
      );
      const left = new Set(unwanted.length > 0 ? await recentStories.matching(inScope, unwanted) : []);
      const found = topics.length > 0 ? await recentStories.matching(inScope, topics) : inScope;
      const headlines = found.filter((headline) => !left.has(headline)).slice(0, shown);
      const scope = [
        topics.length > 0 && 'about that',
        onlyUnread ? 'left unread' : topics.length === 0 && 'found',
        feeds.length > 0 ? `from ${listOf(feeds)}` : 'in your feeds',
        span?.label,
      ];
      return {
        value: {
          scope: scope.filter(Boolean).join(' '),
          headlines: headlines.map((each) => ({ ...each, summary: cut(each.summary, 300, '…') })),
        },
        fetchedAt,
        // Reading a story changes the answer.
        validUntil: onlyUnread ? now : span && localTime(now, locale.zone).endOf('hour').toMillis(),
        shortfall: edition.shortfall,
      };
    },

    tell({ scope, headlines, isUnclear }, now) {
      if (isUnclear) return nothingFound('That was not understood. Ask for the headlines, or for news about a topic.');
      if (headlines.length === 0) return nothingFound(`No recent articles ${scope}.`);
      return {
        text: headlines
          .map(({ title, feed, publishedAt, undated, summary }) =>
            `**${title}** (${feed}, ${undated ? 'undated' : ago(publishedAt, now)})\n${summary}`.trim(),
          )
          .join(SEPARATOR),
        speech: headlines
          .slice(0, 2)
          .map(({ feed, title }) => `From ${feed}: ${ended(title)}`)
          .join(' '),
        results: headlines.map(hitOf),
      };
    },
  };
}
