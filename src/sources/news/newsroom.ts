import { type Clock, HOUR } from '../../platform/clock.ts';
import { type Reading, Recent } from '../../platform/recent.ts';
import type { Term } from '../contract.ts';
import { relevance, type Stems, stemsOf } from '../relevance.ts';
import type { Headline, NewsReader } from './model.ts';

const freshness = (age: number) => (age < HOUR ? 15 : age < 6 * HOUR ? 10 : age < 24 * HOUR ? 5 : 0);

/** The recent stories, held for a short while and searched here. */
export class Newsroom {
  /** The feeds last seen. The same array until they change. */
  feeds: Term[] = [];
  private readonly window: Recent<Headline[]>;
  private readonly stems = new WeakMap<Headline, Stems>();

  constructor(
    readonly reader: NewsReader,
    private readonly clock: Clock,
    maxAgeMs: number,
    private readonly threshold: number,
  ) {
    this.window = new Recent(clock, maxAgeMs);
  }

  /** Newest first, by the date of publication and not of fetching. */
  latest(signal?: AbortSignal, how: 'get' | 'refresh' = 'get'): Promise<Reading<Headline[]>> {
    return this.window[how]('window', signal, async (shared) => {
      const headlines = await this.reader.fetchHeadlines(shared);
      const names = [...new Set(headlines.map(({ feed }) => feed))].filter(Boolean).sort();
      if (names.join() !== this.feeds.map(({ phrase }) => phrase).join())
        this.feeds = names.map((phrase) => ({ phrase, kind: 'feed' }));
      return headlines.sort((a, b) => b.publishedAt - a.publishedAt);
    });
  }

  /** Best first. Freshness reorders stories that match; it never makes one match. */
  matching(headlines: Headline[], asked: ReadonlySet<string>): Headline[] {
    const now = this.clock.now();
    return headlines
      .map((headline) => ({ headline, fit: relevance(asked, this.stemsOf(headline)) }))
      .filter(({ fit }) => fit > 0)
      .map(({ headline, fit }) => ({ headline, score: fit + freshness(now - headline.publishedAt) }))
      .filter(({ score }) => score > this.threshold)
      .sort((a, b) => b.score - a.score)
      .map(({ headline }) => headline);
  }

  forget(): void {
    this.window.clear();
  }

  private stemsOf(headline: Headline): Stems {
    const stems = this.stems.get(headline) ?? stemsOf(headline.title, `${headline.feed} ${headline.summary}`);
    this.stems.set(headline, stems);
    return stems;
  }
}
