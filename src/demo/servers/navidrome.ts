import { createHash } from 'node:crypto';
import { type Asked, type Served, StandIn } from '../stand-in.ts';
import { distinct, holds, iso, windowOf } from './tables.ts';

export interface SampleAlbum {
  name: string;
  /** Its edition, which Navidrome adds to the name. */
  version?: string;
  artist: string;
  year: number;
  genre: string;
  addedAt: number;
  tracks: string[];
}

const idOf = (...names: string[]) => createHash('md5').update(names.join('/')).digest('hex').slice(0, 12);
const ok = (content: object): Served => ({
  body: { 'subsonic-response': { status: 'ok', version: '1.16.1', serverVersion: '0.63.2', ...content } },
});
const failed = (code: number) => ok({ status: 'failed', error: { code, message: 'It failed.' } });
const unlessEmpty = <T>(list: T[]) => (list.length > 0 ? list : undefined);

function toAlbum({ name: bare, version, tracks, addedAt, ...shared }: SampleAlbum) {
  const name = version ? `${bare} (${version})` : bare;
  const [id, created] = [idOf(shared.artist, name), iso(addedAt)];
  const song = tracks.map((title) => ({
    ...shared,
    id: idOf(id, title),
    title,
    album: name,
    albumId: id,
    duration: 240,
    created,
  }));
  return { ...shared, id, name, version, created, songCount: song.length, duration: 240 * song.length, song };
}

/** Navidrome's Subsonic API, where a failure is an HTTP 200. */
export class NavidromeStandIn extends StandIn {
  readonly username = 'sample';
  readonly password = 'sample-navidrome-password';
  playing = ['Sinnerman'];
  state = 'playing';

  constructor(public albums: SampleAlbum[]) {
    super((asked) => this.route(asked));
  }

  private route({ path, query, body }: Asked): Served {
    const form = Object.fromEntries([...query, ...new URLSearchParams(body)]);
    if (form.f !== 'json') return { body: '<subsonic-response status="ok"/>' };
    const token = createHash('md5').update(`${this.password}${form.s}`).digest('hex');
    if (form.u !== this.username || form.t !== token) return failed(40);

    const full = this.albums.map(toAlbum);
    const albums = full.map(({ song: _, ...album }) => album);
    const songs = full.flatMap(({ song }) => song);
    const artists = distinct(albums.map(({ artist }) => artist)).map((name) => {
      const album = albums.filter(({ artist }) => artist === name);
      return { id: idOf(name), name, albumCount: album.length, album };
    });
    const one = (key: string, list: Array<{ id: string }>) => {
      const found = list.find(({ id }) => id === form.id);
      return found ? ok({ [key]: found }) : failed(70);
    };
    const search = <T>(kind: string, list: T[], textOf: (item: T) => string) => {
      const words = form.query?.split(' ') ?? [];
      const found = list.filter((item) => form.query?.length !== 1 && words.every((word) => holds(textOf(item), word)));
      return unlessEmpty(windowOf(found, form[`${kind}Offset`] ?? 0, form[`${kind}Count`] ?? 20));
    };
    switch (path.replace(/^\/rest\/|\.view$/g, '')) {
      case 'ping':
        return ok({});
      case 'getArtist':
        return one('artist', artists);
      case 'getAlbum':
        return one('album', full);
      case 'getSong':
        return one('song', songs);
      case 'getGenres':
        return ok({ genres: { genre: distinct(albums.map(({ genre }) => genre)).map((value) => ({ value })) } });
      case 'getNowPlaying': {
        const entry = songs.filter(({ title }) => this.playing.includes(title));
        return ok({
          nowPlaying: {
            entry: unlessEmpty(
              entry.map((song) => ({ ...song, username: 'Alex', playerName: 'Kitchen', state: this.state })),
            ),
          },
        });
      }
      case 'getAlbumList2': {
        const listed = albums
          .filter(({ genre }) => form.type !== 'byGenre' || genre === form.genre)
          .sort((a, b) => (form.type === 'newest' ? b.created.localeCompare(a.created) : a.name.localeCompare(b.name)));
        return ok({
          albumList2: {
            album: unlessEmpty(windowOf(listed, form.offset ?? 0, Math.min(500, Number(form.size ?? 10)))),
          },
        });
      }
      case 'search3':
        return ok({
          searchResult3: {
            artist: search('artist', artists, ({ name }) => name),
            album: search('album', albums, ({ name, artist }) => `${name} ${artist}`),
            song: search('song', songs, ({ title, album, artist }) => `${title} ${album} ${artist}`),
          },
        });
      default:
        return { status: 501 };
    }
  }
}
