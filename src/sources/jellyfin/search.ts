import { listOf } from '../../platform/text/phrasing.ts';
import { keywords } from '../../platform/text/words.ts';
import { firstOf, type Slice, uniqueById } from '../shared/collection-model.ts';
import { type CollectionQuestion, readCollectionQuestion, type When } from '../shared/collection-question.ts';
import {
  described,
  EXAMINED,
  isCalled,
  type Listing,
  matching,
  type Noun,
  named,
  near,
  nothingNamed,
  ofSort,
  phrased,
  SHOWN,
  titleHolds,
} from '../shared/listing.ts';
import { searchTitles } from '../shared/search-retries.ts';
import { sameTitle, searchRoots, takeGenre } from '../shared/titles.ts';
import type { Jellyfin, Video, VideoFilter, VideoType } from './client.ts';
import { readEpisodeQuestion, unlessNumbered } from './episode-question.ts';

const KINDS: Record<VideoType, string> = {
  EPISODE: unlessNumbered('episodes?'),
  FILM: 'films?|movies?|dvds?',
  SERIES: `(?:tv |television )?(?:${unlessNumbered('series')}|shows?|programmes?)|box ?sets?`,
};
const NOUNS: Record<VideoType | 'ANY', Noun> = {
  FILM: ['film', 'films'],
  SERIES: ['series', 'series'],
  EPISODE: ['episode', 'episodes'],
  ANY: ['film or series', 'films or series'],
};
const UNWATCHED =
  /\b(?:unwatched|unseen|(?:that )?(?:(?:we|i) )?(?:have ?n[o']?t|have (?:we|i) not)(?: we| i)? (?:watched|seen))\b/i;
const YEAR = '((?:19|20)\\d\\d)';
const YEARS = new RegExp(
  `\\b(?:(?:released|made) )?(?:(?:between|from) ${YEAR} (?:and|to|until) |(?:from )?(before|after|since) |(?:from|in|of) )?(?:the )?(?:((?:19|20)?\\d0)'?s|${YEAR})\\b`,
  'i',
);
/** How many of a season's episodes, or of the titles under one letter, are looked through. */
const MOST_LISTED = 1000;
const FIRST_YEAR = 1888;
/** What stands between an episode's title and its series: "the Bluey episode called Hospital". */
const BETWEEN_TITLES = / episode (?:called |named |of )?/i;

type Asked = CollectionQuestion<VideoType>;

function takeYears(text: string) {
  const [said, earliest, side = '', decade, year] = YEARS.exec(text) ?? [];
  if (!said) return { rest: text };
  const rest = text
    .replace(said, ' ')
    .replace(/\( *\)/, '')
    .trim();
  const start = Number(year ?? Number(decade) + (Number(decade) > 100 ? 0 : Number(decade) < 30 ? 2000 : 1900));
  const end = year ? start : start + 9;
  // Jellyfin filters by a list of years, so an open end needs a last one.
  const ranges: Record<string, number[]> = {
    before: [FIRST_YEAR, start - 1],
    after: [end + 1, 2099],
    since: [start, 2099],
  };
  const [from = 0, to = 0] = ranges[side.toLowerCase()] ?? [Number(earliest ?? start), end].sort();
  const label = phrased('from', earliest && `${earliest} to`, side.toLowerCase(), year ?? `the ${start}s`);
  return { years: Array.from({ length: Math.max(1, to - from + 1) }, (_, index) => from + index), label, rest };
}

/** One question's search of the library. */
class Search {
  private readonly noun: Noun;
  private readonly filter: VideoFilter;

  constructor(
    private readonly jellyfin: Jellyfin,
    private readonly asked: Asked,
    private readonly signal: AbortSignal,
    unwatched: boolean,
  ) {
    this.noun = ofSort(unwatched ? 'unwatched' : undefined, NOUNS[asked.kind ?? 'ANY']);
    const newestFirst = asked.intent === 'newest' || asked.added !== undefined;
    this.filter = { types: asked.kind && [asked.kind], newestFirst, unwatched };
  }

  async run(): Promise<Listing<Video>> {
    const { asked, noun } = this;
    if (!asked.name) return this.list({}, '');
    const [titled, genres] = await Promise.all([this.titled(asked.name), this.jellyfin.genres(this.signal)]);
    const exact = named(asked, noun, titled.items) ?? (await this.episodes());
    if (exact) return exact;

    const dated = takeYears(asked.name);
    const credit = asked.credit && takeYears(asked.credit).rest.replace(/ in (?:it|them)$/i, '');
    const topic = takeYears(asked.topic).rest;
    const { found: genre, rest } = takeGenre(topic, genres);
    // "It" has no keyword, but with nothing else to go by it is a title.
    const hasTitle = keywords(rest).length > 0 || !(genre || credit || dated.years);
    const similar = hasTitle ? near(asked, noun, titled) : undefined;
    if (similar) return similar;

    const people = credit || hasTitle ? await this.jellyfin.people(credit || rest, this.signal) : [];
    const filter = { years: dated.years, personIds: people.length > 0 ? people.map(({ id }) => id) : undefined };
    if (credit && !filter.personIds) return nothingNamed(asked, noun);
    // Without a credit or a plural, a lone word that happens to be a surname is more likely a title.
    const isPerson = !credit && people.some(({ name }) => asked.several || sameTitle(rest, name));
    if (!hasTitle || isPerson) {
      const who =
        people.length > 0 &&
        `with ${listOf(
          people.map(({ name }) => name),
          3,
        ).replace(/ and (?!.* and )/, ' or ')}`;
      return this.list({ ...filter, genre }, phrased(who, dated.label), ofSort(genre?.toLowerCase(), noun));
    }
    const narrowed = await this.titled(topic, { years: dated.years, personIds: credit ? filter.personIds : undefined });
    return (
      named(asked, noun, narrowed.items, [topic]) ??
      near(asked, noun, narrowed, topic) ??
      nothingNamed(asked, noun, narrowed.more)
    );
  }

  private async list(filter: VideoFilter, wanted: string, noun = this.noun) {
    const window = firstOf(this.asked.added ? EXAMINED : SHOWN);
    return described(
      this.asked,
      noun,
      wanted,
      await this.jellyfin.videos({ ...this.filter, ...filter }, window, this.signal),
    );
  }

  /** Jellyfin matches a title's very letters, so a spoken one is also sought by its longest word, and by that word's start. */
  private async titled(title: string, filter: VideoFilter = {}): Promise<Slice<Video>> {
    const longest = searchRoots(title).sort((a, b) => b.length - a.length)[0] ?? title;
    const slices = await Promise.all(
      [...new Set([title.toLowerCase(), longest, longest.slice(0, 5)])].map((term) =>
        this.jellyfin.videos({ ...this.filter, ...filter, title: term }, firstOf(EXAMINED), this.signal),
      ),
    );
    // "Up" and "It" are inside hundreds of titles, but come first among those that start so.
    if (slices.every(({ more }) => more)) {
      const startsWith = title.replace(/^(?:the|an?) /i, '').toLowerCase();
      const opening = { ...this.filter, ...filter, startsWith, newestFirst: false };
      slices.unshift({ ...(await this.jellyfin.videos(opening, firstOf(SHOWN), this.signal)), more: true });
    }
    const items = uniqueById(slices.flatMap((slice) => slice.items));
    const more = slices.every((slice) => slice.more);
    if (searchRoots(title).length !== 1 || items.some((item) => titleHolds(item, title))) return { items, more };
    // No part of "MASH" is in "M*A*S*H" but its first letter.
    const initial = { ...this.filter, ...filter, startsWith: [...longest][0] };
    const listed = await this.jellyfin.videos(initial, firstOf(MOST_LISTED), this.signal);
    return { items: uniqueById([...items, ...listed.items.filter((item) => titleHolds(item, title))]), more };
  }

  private async seriesCalled(title: string) {
    if (!title) return undefined;
    const { items } = await this.titled(title, { types: ['SERIES'], unwatched: false });
    return items.find((each) => isCalled(each, title)) ?? items.find((each) => titleHolds(each, title));
  }

  private episodesOf(series: Video, season?: number) {
    const filter: VideoFilter = { ...this.filter, types: ['EPISODE'], seriesId: series.id, season };
    return this.jellyfin.videos(filter, firstOf(MOST_LISTED), this.signal);
  }

  /** "episodes of Bluey", "season two of Severance", "Bluey S01E02". */
  private async episodes() {
    const { asked } = this;
    const { series: title, season, episode, ofSeasons } = readEpisodeQuestion(asked.name);
    if ((season ?? episode) === undefined && !ofSeasons && asked.kind !== 'EPISODE') return undefined;
    const series = await this.seriesCalled(title);
    if (!series) return asked.kind === 'EPISODE' ? this.episodeByTitle() : undefined;
    const wanted = phrased(
      `of ${series.title}`,
      season !== undefined && `in season ${season}`,
      episode !== undefined && `with the number ${episode}`,
    );
    const noun = ofSort(this.filter.unwatched ? 'unwatched' : undefined, NOUNS.EPISODE);
    if (episode === undefined && !ofSeasons)
      return this.list({ types: ['EPISODE'], seriesId: series.id, season }, wanted, noun);
    const all = await this.episodesOf(series, season);
    // Jellyfin cannot know which season is the latest, nor which one a lone episode number is in.
    const facts = { ...asked, yesNo: asked.yesNo && season !== undefined };
    if (episode === undefined) {
      const held = [...new Set(all.items.flatMap((each) => each.season ?? []))].sort((a, b) => a - b).map(String);
      const seasons =
        !all.more && held.length > 0 && `in season${held.length > 1 ? 's' : ''} ${listOf(held, held.length)}`;
      return described(facts, noun, phrased(wanted, seasons), all);
    }
    // Jellyfin's own filter knows a double episode only by its first number.
    const holding = all.items.filter(
      ({ episode: first, lastEpisode }) => first !== null && first <= episode && episode <= (lastEpisode ?? first),
    );
    return described(facts, noun, wanted, { items: holding, more: all.more && holding.length === 0 });
  }

  private async episodeByTitle() {
    const sides = this.asked.phrase.split(BETWEEN_TITLES);
    for (const [name = '', title = ''] of sides.length === 2 ? [sides, sides.toReversed()] : []) {
      const series = await this.seriesCalled(name);
      if (!series) continue;
      const { items, more } = await this.episodesOf(series);
      // "The Christmas episode" may be called anything, so finding none is no No.
      const wanted = `of ${series.title} ${matching(title)}`;
      const holding = items.filter((item) => titleHolds(item, title));
      return described({ ...this.asked, several: true }, this.noun, wanted, { items: holding, more });
    }
    return undefined;
  }
}

export function findVideos(jellyfin: Jellyfin, text: string, when: When, signal: AbortSignal) {
  const asked = readCollectionQuestion(text.replace(UNWATCHED, ' '), KINDS, when);
  const search = (each: Asked) => new Search(jellyfin, each, signal, UNWATCHED.test(text)).run();
  return searchTitles(asked, search, takeYears(asked.name).rest);
}
