import { ago, cut, SEPARATOR } from '../../platform/text/phrasing.ts';
import { keyStems } from '../../platform/text/words.ts';
import { type Connection, nothingFound } from '../contract.ts';
import type { Headline } from './model.ts';
import type { Newsroom } from './newsroom.ts';
import { newsObserver } from './observer.ts';

const ASKS_FOR_NEWS = keyStems('news headlines latest recent stories articles feeds rss today catch up happening top');

interface Stories {
  onTopic: boolean;
  headlines: Headline[];
}

export function newsAnswers(newsroom: Newsroom, shown: number, cacheSeconds: number): Connection<Stories> {
  return {
    cacheSeconds,
    probe: (signal) => newsroom.reader.probe(signal).then(() => ({})),
    vocabulary: () => newsroom.feeds,
    observer: newsObserver(newsroom),
    forget: () => newsroom.forget(),

    async ask({ text, signal }) {
      const { value: all, fetchedAt } = await newsroom.latest(signal);
      const topic = new Set([...keyStems(text)].filter((word) => !ASKS_FOR_NEWS.has(word)));
      const onTopic = topic.size > 0;
      const headlines = (onTopic ? newsroom.matching(all, topic) : all).slice(0, shown);
      return {
        value: { onTopic, headlines: headlines.map((each) => ({ ...each, summary: cut(each.summary, 300, '…') })) },
        fetchedAt,
      };
    },

    tell({ onTopic, headlines }, now) {
      const [top] = headlines;
      if (!top)
        return nothingFound(
          onTopic ? 'No recent articles about that in your feeds.' : 'No recent articles found in your feeds.',
        );
      return {
        text: headlines
          .map(({ title, feed, publishedAt, summary }) =>
            `**${title}** (${feed}, ${ago(publishedAt, now)})\n${summary}`.trim(),
          )
          .join(SEPARATOR),
        speech: `From ${top.feed}: ${top.title}.`,
        results: headlines.map(({ id, title, summary, url }) => ({
          title,
          snippet: summary,
          url,
          subject: { type: 'Headline', id },
        })),
      };
    },
  };
}
