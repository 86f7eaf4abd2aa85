import * as z from 'zod';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { Backend, type BackendOptions } from '../../platform/network/backend.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import { ReplyCache } from '../../platform/network/reply-cache.ts';
import { lenientList, orNull } from '../../platform/network/schemas.ts';
import { Problem } from '../../platform/problem.ts';
import {
  countedSlice,
  firstOf,
  type Item,
  instant,
  listOrEmpty,
  textOrEmpty,
  uniqueById,
  type Window,
} from '../shared/collection-model.ts';
import type { Playback } from '../shared/playing.ts';
import { holdsWords, sameTitle, searchRoots } from '../shared/titles.ts';

const WIRE_TYPES = { FILM: 'Movie', SERIES: 'Series', EPISODE: 'Episode' } as const;
const TICKS_PER_MINUTE = 600_000_000;
/** Version 12 keeps this many times `limit` of a title's matches, and only then filters, counts and pages. */
const KEPT_PER_LIMIT = 3;
const NARROWED_LIMIT = 1000;

export type VideoType = keyof typeof WIRE_TYPES;

export interface Video extends Item {
  videoType: VideoType | 'OTHER';
  year: number | null;
  summary: string;
  genres: string[];
  minutes: number | null;
  rating: number | null;
  series: string | null;
  season: number | null;
  episode: number | null;
  /** The last of the episodes, if one file holds several. */
  lastEpisode: number | null;
}

export interface VideoFilter {
  types?: VideoType[];
  title?: string;
  /** The start of the name that it is sorted by, which has no leading article. */
  startsWith?: string;
  genre?: string;
  personIds?: string[];
  years?: number[];
  seriesId?: string;
  season?: number;
  unwatched?: boolean;
  newestFirst?: boolean;
}

const namedSchema = z.object({ Id: z.string(), Name: z.string() });
const itemSchema = namedSchema.extend({
  ServerId: orNull(z.string()),
  Type: z.string().nullish(),
  OriginalTitle: textOrEmpty,
  ProductionYear: orNull(z.number()),
  Overview: textOrEmpty,
  Genres: listOrEmpty(z.array(z.string())),
  CommunityRating: orNull(z.number()),
  RunTimeTicks: orNull(z.number()),
  SeriesName: orNull(z.string()),
  ParentIndexNumber: orNull(z.number()),
  IndexNumber: orNull(z.number()),
  IndexNumberEnd: orNull(z.number()),
  DateCreated: instant,
});
const castSchema = namedSchema.extend({ People: listOrEmpty(z.array(z.object({ Name: textOrEmpty }))) });
const pageOf = <T>(item: z.ZodType<T>) => z.object({ Items: lenientList(item), TotalRecordCount: z.number() });
const [itemsSchema, namesSchema, castsSchema] = [pageOf(itemSchema), pageOf(namedSchema), pageOf(castSchema)];
const hintsSchema = z.object({ SearchHints: lenientList(namedSchema) });
const sessionsSchema = z.array(
  z.object({
    UserName: orNull(z.string()),
    DeviceName: orNull(z.string()),
    NowPlayingItem: itemSchema.nullish(),
    PlayState: z.object({ IsPaused: z.boolean().nullish() }).nullish(),
  }),
);

export class Jellyfin {
  private readonly backend: Backend;
  private readonly genreNames: ReplyCache<string[]>;

  constructor(
    http: HttpClient,
    clock: Clock,
    address: BackendOptions,
    key: string,
    private readonly userId?: string,
  ) {
    this.genreNames = new ReplyCache(clock, 10 * MINUTE);
    this.backend = new Backend(http, {
      ...address,
      credentials: 'JELLYFIN_API_KEY',
      // The X-Emby-Token header and the api_key parameter are off from version 12.
      headers: { authorization: `MediaBrowser Token="${key}"` },
      explain({ status, headers }) {
        if (status === 503 && headers['retry-after'])
          return new Problem('BACKEND_ERROR', 'Jellyfin is still starting.', 'Try again in a minute.');
        if (status !== 404 || !userId) return undefined;
        return new Problem('MISCONFIGURED', 'Jellyfin answered HTTP 404.', 'Check JELLYFIN_URL and JELLYFIN_USER_ID.');
      },
    });
  }

  async probe(signal: AbortSignal) {
    // The public route needs no key, so only the listing tests it.
    const { total = 0 } = await this.videos({}, firstOf(1), signal);
    const { Version } = await this.backend.json('/System/Info/Public', z.object({ Version: textOrEmpty }), { signal });
    return { version: Version, titles: total };
  }

  async videos(filter: VideoFilter, window: Window, signal?: AbortSignal) {
    const { types = ['FILM', 'SERIES'], newestFirst, seriesId, unwatched } = filter;
    if (unwatched && !this.userId)
      throw new Problem('MISCONFIGURED', 'Jellyfin knows what was watched only for a user.', 'Set JELLYFIN_USER_ID.');
    const end = window.offset + window.size;
    const isNarrowed = filter.genre || filter.personIds || filter.years || unwatched;
    const asked = filter.title ? firstOf(Math.max(end, isNarrowed ? NARROWED_LIMIT : 0)) : window;
    const { Items, TotalRecordCount } = await this.items(itemsSchema, signal, {
      includeItemTypes: types.map((type) => WIRE_TYPES[type]).join(','),
      searchTerm: filter.title,
      nameStartsWith: filter.startsWith,
      genres: filter.genre,
      personIds: filter.personIds?.join(','),
      years: filter.years?.join(','),
      parentId: seriesId,
      parentIndexNumber: filter.season,
      isPlayed: unwatched ? false : undefined,
      // Jellyfin can list episodes that have aired but that it has no file for.
      excludeLocationTypes: 'Virtual',
      sortBy: newestFirst ? 'DateCreated' : seriesId ? 'ParentIndexNumber,IndexNumber' : 'SortName',
      sortOrder: newestFirst ? 'Descending' : 'Ascending',
      startIndex: asked.offset,
      limit: asked.size,
    });
    const items = Items.slice(window.offset - asked.offset, end - asked.offset).map((item) => this.toVideo(item));
    const isCapped = filter.title && TotalRecordCount === KEPT_PER_LIMIT * asked.size;
    return isCapped ? { items, more: true } : countedSlice(items, TotalRecordCount, window);
  }

  async byIds(ids: string[]): Promise<Video[]> {
    const { Items } = await this.items(itemsSchema, undefined, { ids: ids.join(','), limit: ids.length });
    return Items.map((item) => this.toVideo(item));
  }

  /** Apart from the rest, because people make Jellyfin's listings much slower. */
  async casts(ids: string[]) {
    const { Items } = await this.items(castsSchema, undefined, {
      ids: ids.join(','),
      limit: ids.length,
      fields: 'People',
    });
    return Items.map(({ Id, People }) => ({ id: Id, names: People.map(({ Name }) => Name) }));
  }

  async genres(signal?: AbortSignal): Promise<string[]> {
    const load = async (shared: AbortSignal) => {
      const query = { includeItemTypes: 'Movie,Series', userId: this.userId, limit: 1000 };
      return (await this.backend.json('/Genres', namesSchema, { query, signal: shared })).Items.map(({ Name }) => Name);
    };
    return (await this.genreNames.get('', signal, load)).value;
  }

  /** The person of that very name, or else those whose names hold it. */
  async people(name: string, signal?: AbortSignal) {
    const ask = async (searchTerm: string) => {
      const query = { searchTerm, limit: 100 };
      // The list of people matches a name's very letters. Search hints ignore accents.
      const [{ Items }, { SearchHints }] = await Promise.all([
        this.backend.json('/Persons', namesSchema, { query, signal }),
        this.backend.json('/Search/Hints', hintsSchema, { query: { ...query, includeItemTypes: 'Person' }, signal }),
      ]);
      return [...Items, ...SearchHints].map(({ Id, Name }) => ({ id: Id, name: Name }));
    };
    const all = uniqueById((await Promise.all([...new Set([name, searchRoots(name).at(-1) ?? name])].map(ask))).flat());
    const same = all.filter((person) => sameTitle(name, person.name));
    return same.length > 0 ? same : all.filter((person) => holdsWords(person.name, name));
  }

  async playing(signal?: AbortSignal): Promise<Playback<Video>[]> {
    const sessions = await this.backend.json('/Sessions', sessionsSchema, {
      query: { activeWithinSeconds: 600 },
      signal,
    });
    return sessions.flatMap(({ NowPlayingItem: item, UserName, DeviceName, PlayState }) =>
      item
        ? [{ item: this.toVideo(item), user: UserName ?? 'someone', device: DeviceName, paused: !!PlayState?.IsPaused }]
        : [],
    );
  }

  forget(): void {
    this.genreNames.clear();
  }

  private items<T>(
    schema: z.ZodType<T>,
    signal: AbortSignal | undefined,
    query: Record<string, string | number | boolean | undefined>,
  ) {
    const usual = {
      recursive: true,
      userId: this.userId,
      fields: 'Overview,Genres,DateCreated,OriginalTitle',
      enableImages: false,
    };
    // Grouping would hide a film behind the collection that it belongs to.
    return this.backend.json('/Items', schema, { query: { ...usual, collapseBoxSetItems: false, ...query }, signal });
  }

  private toVideo(item: z.infer<typeof itemSchema>): Video {
    const link = new URLSearchParams({ id: item.Id, ...(item.ServerId && { serverId: item.ServerId }) });
    const videoType = (Object.keys(WIRE_TYPES) as VideoType[]).find((type) => WIRE_TYPES[type] === item.Type);
    const isEpisode = videoType === 'EPISODE';
    return {
      id: item.Id,
      title: item.Name,
      // "X-Men" and "M*A*S*H" are often typed as one word.
      otherTitles: [item.OriginalTitle, item.Name.replace(/(?<=\p{L})[-·*.](?=\p{L})/gu, '')].filter(
        (title) => title && title !== item.Name,
      ),
      url: `${this.backend.publicUrl}/web/#/details?${link}`,
      addedAt: item.DateCreated,
      videoType: videoType ?? 'OTHER',
      year: item.ProductionYear,
      summary: item.Overview,
      genres: item.Genres,
      minutes: item.RunTimeTicks ? Math.round(item.RunTimeTicks / TICKS_PER_MINUTE) : null,
      rating: item.CommunityRating,
      series: item.SeriesName,
      season: isEpisode ? item.ParentIndexNumber : null,
      episode: isEpisode ? item.IndexNumber : null,
      lastEpisode: isEpisode ? item.IndexNumberEnd : null,
    };
  }
}
