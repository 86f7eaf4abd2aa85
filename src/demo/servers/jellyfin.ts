import { type Asked, type Served, StandIn } from '../stand-in.ts';
import { distinct, holds, iso, windowOf } from './tables.ts';

export interface SampleVideo {
  name: string;
  originalName?: string;
  year: number;
  genres: string[];
  people: string[];
  overview: string;
  addedAt: number;
  minutes?: number;
  isSeries?: boolean;
  episode?: { series: string; season: number; number: number; last?: number };
  watched?: boolean;
}

const idOf = (name: string) => Buffer.from(name).toString('hex');
const page = (Items: unknown[], TotalRecordCount = Items.length): Served => ({
  body: { Items, TotalRecordCount, StartIndex: 0 },
});
const cleaned = (name: string | null) => name?.replace(/[^\p{L}\p{N}]+/gu, ' ').trim() ?? '';
const typeOf = ({ episode, isSeries }: SampleVideo) => (episode ? 'Episode' : isSeries ? 'Series' : 'Movie');

const toItem = (video: SampleVideo, fields = '') => ({
  Id: idOf(video.name + video.year),
  ServerId: 'sample',
  Name: video.name,
  Type: typeOf(video),
  ProductionYear: video.year,
  RunTimeTicks: video.minutes && video.minutes * 600_000_000,
  SeriesName: video.episode?.series,
  ParentIndexNumber: video.episode?.season,
  IndexNumber: video.episode?.number,
  IndexNumberEnd: video.episode?.last,
  ...(fields.includes('OriginalTitle') && { OriginalTitle: video.originalName }),
  ...(fields.includes('Overview') && { Overview: video.overview }),
  ...(fields.includes('Genres') && { Genres: video.genres }),
  ...(fields.includes('DateCreated') && { DateCreated: iso(video.addedAt).replace('Z', '0000Z') }),
  ...(fields.includes('People') && { People: video.people.map((Name) => ({ Name, Type: 'Actor' })) }),
});

/** Jellyfin 12, which takes its key only in the Authorization header. */
export class JellyfinStandIn extends StandIn {
  readonly key = 'sample-jellyfin-key';
  playing = [{ name: 'Arrival', user: 'Robin', device: 'Living Room TV', paused: false }];

  constructor(public videos: SampleVideo[]) {
    super((asked) => this.route(asked));
  }

  private route({ path, query, headers }: Asked): Served {
    if (path === '/System/Info/Public') return { body: { ServerName: 'Sample', Version: '12.0.0', Id: 'sample' } };
    if (headers.authorization !== `MediaBrowser Token="${this.key}"`) return { status: 401 };
    const names = (all: string[]) => distinct(all).map((Name) => ({ Id: idOf(Name), Name }));
    const term = query.get('searchTerm') ?? '';
    const everyone = names(this.videos.flatMap(({ people }) => people));
    if (path === '/Genres') return page(names(this.videos.flatMap(({ genres }) => genres)));
    // SQLite capitalises only ASCII, so an accented letter here matches nothing at all.
    const capitals = (name: string) => name.replace(/[a-z]/g, (letter) => letter.toUpperCase());
    if (path === '/Persons') return page(everyone.filter(({ Name }) => capitals(Name).includes(term.toUpperCase())));
    if (path === '/Search/Hints') return { body: { SearchHints: everyone.filter(({ Name }) => holds(Name, term)) } };
    if (path === '/Items') return query.get('recursive') === 'true' ? this.items(query) : page([]);
    if (path !== '/Sessions') return { status: 404 };
    const sessions = this.playing.map(({ name, user, device, paused }) => {
      const video = this.videos.find((each) => each.name === name);
      return {
        UserName: user,
        DeviceName: device,
        NowPlayingItem: video && toItem(video),
        PlayState: { IsPaused: paused },
      };
    });
    return { body: [{ UserName: 'Alex', DeviceName: 'Idle phone', PlayState: {} }, ...sessions] };
  }

  private items(query: URLSearchParams): Served {
    const oneOf = (name: string, values: unknown[], separator = ',') =>
      query
        .get(name)
        ?.split(separator)
        .some((wanted) => values.map(String).includes(wanted)) ?? true;
    const term = query.get('searchTerm');
    const titled = this.videos.filter(
      (video) =>
        oneOf('includeItemTypes', [typeOf(video)]) &&
        (holds(cleaned(video.name), cleaned(term)) || holds(video.originalName ?? '', term)),
    );
    // A search is cut short before it is filtered.
    const found = titled.slice(0, term ? 3 * Number(query.get('limit')) : undefined).filter(
      (video) =>
        video.name
          .toLowerCase()
          .replace(/^(?:the|an?) /, '')
          .startsWith(query.get('nameStartsWith') ?? '') &&
        oneOf('ids', [toItem(video).Id]) &&
        oneOf('genres', video.genres, '|') &&
        oneOf('personIds', video.people.map(idOf)) &&
        oneOf('years', [video.year]) &&
        oneOf('isPlayed', [!!video.watched]) &&
        oneOf('parentId', [idOf(`${video.episode?.series}${video.year}`)]) &&
        oneOf('parentIndexNumber', [video.episode?.season]),
    );
    if (query.get('sortBy') === 'DateCreated') found.sort((a, b) => b.addedAt - a.addedAt);
    if (query.get('sortBy') === 'SortName') found.sort((a, b) => a.name.localeCompare(b.name));
    const shown = windowOf(found, query.get('startIndex'), query.get('limit') ?? found.length);
    return page(
      shown.map((video) => toItem(video, query.get('fields') ?? '')),
      found.length,
    );
  }
}
