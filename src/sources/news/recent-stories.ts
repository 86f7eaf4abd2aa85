import { type Clock, HOUR } from '../../platform/clock.ts';
import { type CachedReply, ReplyCache } from '../../platform/network/reply-cache.ts';
import { pacer } from '../../platform/pacing.ts';
import type { Term } from '../contract.ts';
import { relevance, type Stems, stemsOf } from '../relevance.ts';
import { datedAt, type FetchedHeadlines, type Headline, type NewsReader } from './model.ts';
import { withAcronyms } from './request.ts';

const MOST_STORIES = 2000;
/** One word of two is a coincidence: "solar eclipse" is not about solar panels. */
const SHARE_NEEDED = 0.6;

const freshness = (age: number) => (age < HOUR ? 15 : age < 6 * HOUR ? 10 : age < 24 * HOUR ? 5 : 0);

function fit(topic: ReadonlySet<string>, stems: Stems): number {
  const shared = [...topic].filter((word) => stems.title.has(word) || stems.text.has(word));
  return shared.length >= SHARE_NEEDED * topic.size ? relevance(topic, stems) : 0;
}

/** The recent stories, held for a short while and searched here. */
export class RecentStories {
  /** The feeds last seen. The same array until they change. */
  feeds: Term[] = [];
  private readonly window: ReplyCache<FetchedHeadlines>;
  private readonly stems = new WeakMap<Headline, Stems>();

  constructor(
    readonly reader: NewsReader,
    private readonly clock: Clock,
    maxAgeMs: number,
    private readonly threshold: number,
  ) {
    this.window = new ReplyCache(clock, maxAgeMs);
  }

  /** Newest first, by the date of publication and not of fetching. */
  latest(signal?: AbortSignal, how: 'get' | 'refresh' = 'get'): Promise<CachedReply<FetchedHeadlines>> {
    return this.window[how]('window', signal, async (shared) => {
      const { headlines, shortfall } = await this.reader.fetchHeadlines(shared);
      const names = [...new Set(headlines.map(({ feed }) => feed))].filter(Boolean).sort();
      if (names.join() !== this.feeds.map(({ phrase }) => phrase).join())
        this.feeds = names.map((phrase) => ({ phrase, kind: 'feed' }));
      return {
        headlines: headlines.toSorted((a, b) => datedAt(b) - datedAt(a)).slice(0, MOST_STORIES),
        shortfall,
      };
    });
  }

  /** Best first. Freshness reorders stories that match; it never makes one match. */
  async matching(headlines: Headline[], topics: Array<ReadonlySet<string>>): Promise<Headline[]> {
    const now = this.clock.now();
    const pause = pacer();
    const scored = [];
    for (const headline of headlines) {
      const stems = this.stemsOf(headline);
      const score = topics.reduce((total, topic) => total + fit(topic, stems), 0);
      if (score > 0) scored.push({ headline, score: score + freshness(now - datedAt(headline)) });
      await pause();
    }
    return scored
      .filter(({ score }) => score > this.threshold)
      .sort((a, b) => b.score - a.score)
      .map(({ headline }) => headline);
  }

  forget(): void {
    this.window.clear();
  }

  private stemsOf(headline: Headline): Stems {
    const known = this.stems.get(headline);
    if (known) return known;
    const { title, feed, summary, categories = [] } = headline;
    const filedUnder = categories.join(' ').replace(/\btech(?:nology)?\b/gi, 'tech technology');
    const stems = stemsOf(withAcronyms(title), withAcronyms(`${feed} ${filedUnder} ${summary}`));
    this.stems.set(headline, stems);
    return stems;
  }
}
