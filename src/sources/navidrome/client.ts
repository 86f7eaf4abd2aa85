import { createHash, randomBytes } from 'node:crypto';
import * as z from 'zod';
import { Backend, type BackendOptions, validated } from '../../platform/network/backend.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import { lenientList, orNull } from '../../platform/network/schemas.ts';
import { Problem } from '../../platform/problem.ts';
import { type Item, instant, listOrEmpty, type Slice, textOrEmpty, type Window } from '../shared/collection-model.ts';
import type { Playback } from '../shared/playing.ts';

const MOST_PER_CALL = 500;
const NOT_FOUND = 70;
const EDITION =
  / (?:[([]|- )[^()[\]]*\b(?:remaster(?:ed)?|edition|deluxe|reissue|expanded|mono|stereo)\b[^()[\]]*[)\]]?$/i;

export interface Artist extends Item {
  albumCount: number;
}

interface Recording extends Item {
  artist: string;
  year: number | null;
  genre: string | null;
  seconds: number | null;
}

export interface Album extends Recording {
  trackCount: number;
}

export interface Track extends Recording {
  album: string;
  albumId: string | null;
}

const recording = z.object({
  id: z.string(),
  artist: textOrEmpty,
  year: orNull(z.number()),
  genre: orNull(z.string()),
  duration: orNull(z.number()),
  created: instant,
});
const artistSchema = z.object({ id: z.string(), name: z.string(), albumCount: z.number().default(0) });
const albumSchema = recording.extend({ name: z.string(), version: textOrEmpty, songCount: z.number().default(0) });
const songSchema = recording.extend({ title: z.string(), album: textOrEmpty, albumId: orNull(z.string()) });
// An empty list is left out of a reply altogether.
const many = <T>(item: z.ZodType<T>) => listOrEmpty(lenientList(item));
const foundSchema = z.object({ artist: many(artistSchema), album: many(albumSchema), song: many(songSchema) });
const genresSchema = z.object({ genre: many(z.object({ value: z.string() })) });
const playingSchema = z.object({
  entry: many(songSchema.extend({ username: textOrEmpty, playerName: orNull(z.string()), state: textOrEmpty })),
});
const [fullArtistSchema, fullAlbumSchema] = [
  artistSchema.extend({ album: many(albumSchema) }),
  albumSchema.extend({ song: many(songSchema) }),
];
const envelopeSchema = z.object({
  'subsonic-response': z.looseObject({
    status: z.string(),
    serverVersion: textOrEmpty,
    error: z.object({ code: z.number() }).optional(),
  }),
});

type Parameters = Record<string, string | number>;

/** Subsonic tells no totals, so one more than wanted is asked for. */
async function windowed<T>(
  { offset, size }: Window,
  load: (offset: number, count: number) => Promise<T[]>,
): Promise<Slice<T>> {
  const items: T[] = [];
  for (let full = true; full && items.length <= size; ) {
    const count = Math.min(MOST_PER_CALL, size + 1 - items.length);
    const batch = await load(offset + items.length, count);
    items.push(...batch);
    full = batch.length === count;
  }
  return { items: items.slice(0, size), more: items.length > size };
}

export class Navidrome {
  private readonly backend: Backend;

  constructor(
    http: HttpClient,
    address: BackendOptions,
    private readonly username: string,
    private readonly password: string,
  ) {
    this.backend = new Backend(http, { ...address, credentials: 'NAVIDROME_USERNAME and NAVIDROME_PASSWORD' });
  }

  async probe(signal: AbortSignal) {
    return { version: (await this.call('ping', {}, signal)).serverVersion };
  }

  /** An empty query lists everything. */
  async search(query: string, counts: Parameters, signal?: AbortSignal) {
    if ([...query].length === 1)
      throw new Problem('BAD_INPUT', 'Navidrome cannot search for a single character.', "Add the artist's name.");
    const parameters = { query, artistCount: 0, albumCount: 0, songCount: 0, ...counts };
    const found = await this.read('search3', 'searchResult3', foundSchema, parameters, signal);
    return {
      artists: found?.artist.map(this.toArtist) ?? [],
      albums: found?.album.map(this.toAlbum) ?? [],
      tracks: found?.song.map(this.toTrack) ?? [],
    };
  }

  searchArtists = (query: string, window: Window, signal?: AbortSignal) =>
    windowed(
      window,
      async (artistOffset, artistCount) => (await this.search(query, { artistOffset, artistCount }, signal)).artists,
    );

  searchAlbums = (query: string, window: Window) =>
    windowed(window, async (albumOffset, albumCount) => (await this.search(query, { albumOffset, albumCount })).albums);

  searchTracks = (query: string, window: Window) =>
    windowed(window, async (songOffset, songCount) => (await this.search(query, { songOffset, songCount })).tracks);

  albums(
    { genre, newestFirst }: { genre?: string | null; newestFirst?: boolean | null },
    window: Window,
    signal?: AbortSignal,
  ) {
    const list: Parameters = genre
      ? { type: 'byGenre', genre }
      : { type: newestFirst ? 'newest' : 'alphabeticalByName' };
    return windowed(window, async (offset, size) => {
      const found = await this.read('getAlbumList2', 'albumList2', foundSchema, { ...list, offset, size }, signal);
      return found?.album.map(this.toAlbum) ?? [];
    });
  }

  async artist(id: string, signal?: AbortSignal) {
    const artist = await this.read('getArtist', 'artist', fullArtistSchema, { id }, signal);
    return artist && { ...this.toArtist(artist), albums: artist.album.map(this.toAlbum) };
  }

  async album(id: string, signal?: AbortSignal) {
    const album = await this.read('getAlbum', 'album', fullAlbumSchema, { id }, signal);
    return album && { ...this.toAlbum(album), tracks: album.song.map(this.toTrack) };
  }

  async track(id: string) {
    const song = await this.read('getSong', 'song', songSchema, { id });
    return song && this.toTrack(song);
  }

  async genres(signal: AbortSignal): Promise<string[]> {
    return (await this.read('getGenres', 'genres', genresSchema, {}, signal))?.genre.map(({ value }) => value) ?? [];
  }

  async playing(signal?: AbortSignal): Promise<Playback<Track>[]> {
    const entries = (await this.read('getNowPlaying', 'nowPlaying', playingSchema, {}, signal))?.entry ?? [];
    return entries.map((entry) => ({
      item: this.toTrack(entry),
      user: entry.username || 'someone',
      device: entry.playerName,
      paused: entry.state === 'paused',
    }));
  }

  private async read<T>(
    method: string,
    key: string,
    schema: z.ZodType<T>,
    parameters: Parameters,
    signal?: AbortSignal,
  ) {
    const content = (await this.call(method, parameters, signal))[key];
    return content === undefined ? undefined : validated(this.backend.options, schema, content);
  }

  /** A form, and not a query: the token can be replayed, and addresses end up in proxies' logs. */
  private async call(method: string, parameters: Parameters, signal?: AbortSignal) {
    const salt = randomBytes(8).toString('hex');
    const token = createHash('md5')
      .update(this.password + salt)
      .digest('hex');
    const form = new URLSearchParams({ u: this.username, t: token, s: salt, v: '1.16.1', c: 'Hearthgraph', f: 'json' });
    for (const [name, value] of Object.entries(parameters)) form.set(name, String(value));
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const call = { method: 'POST', headers, body: String(form), signal, repeatable: true };
    const reply = (await this.backend.json(`/rest/${method}`, envelopeSchema, call))['subsonic-response'];
    // Failures come as HTTP 200.
    const code = reply.error?.code ?? 0;
    if (reply.status === 'ok' || (code === NOT_FOUND && 'id' in parameters)) return reply;
    if (code >= 40 && code <= 50)
      throw new Problem('UNAUTHORIZED', 'Navidrome refused access.', `Check ${this.backend.options.credentials}.`);
    throw new Problem('BACKEND_ERROR', `Navidrome failed (Subsonic error ${code}).`, 'See its log.');
  }

  private link(kind: string, id: string | null): string {
    return `${this.backend.publicUrl}/app/${id ? `#/${kind}/${encodeURIComponent(id)}/show` : ''}`;
  }

  private readonly toArtist = ({ id, name, albumCount }: z.infer<typeof artistSchema>): Artist => ({
    id,
    title: name,
    url: this.link('artist', id),
    addedAt: null,
    albumCount,
  });

  private readonly toAlbum = (album: z.infer<typeof albumSchema>): Album => ({
    ...toRecording(album),
    title: album.name,
    otherTitles: withoutEdition(album.name, album.version),
    url: this.link('album', album.id),
    trackCount: album.songCount,
  });

  private readonly toTrack = (song: z.infer<typeof songSchema>): Track => ({
    ...toRecording(song),
    title: song.title,
    otherTitles: withoutEdition(song.title),
    url: this.link('album', song.albumId),
    album: song.album,
    albumId: song.albumId,
  });
}

/** Navidrome adds an album's version to its name, and tags often hold an edition already. */
function withoutEdition(title: string, version = ''): string[] {
  const bare = (version ? title.replace(` (${version})`, '') : title).replace(EDITION, '');
  return bare && bare !== title ? [bare] : [];
}

function toRecording({ id, artist, year, genre, duration, created }: z.infer<typeof recording>) {
  return { id, artist, year: year || null, genre, seconds: duration, addedAt: created };
}
