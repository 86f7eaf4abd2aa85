import { keywords } from '../../platform/text/words.ts';
import { firstOf, uniqueById } from '../shared/collection-model.ts';
import { type CollectionQuestion, readCollectionQuestion, type When } from '../shared/collection-question.ts';
import {
  described,
  EXAMINED,
  isCalled,
  type Listing,
  named,
  near,
  nothingNamed,
  ofSort,
  SHOWN,
} from '../shared/listing.ts';
import { searchTitles } from '../shared/search-retries.ts';
import { holdsWords, sameTitle, searchRoots, searchWords, takeGenre } from '../shared/titles.ts';
import type { Album, Artist, Navidrome, Track } from './client.ts';

export type Music = Artist | Album | Track;

const KINDS = {
  TRACK: 'songs?|tracks?|tunes?',
  ALBUM: 'albums?|records?|cds?|discography',
  ARTIST: 'artists?|bands?|singers?',
  ANY: 'music',
};
const NOUNS = {
  TRACK: ['track', 'tracks'],
  ALBUM: ['album', 'albums'],
  ARTIST: ['artist', 'artists'],
  ANY: ['artist, album or track', 'artists, albums or tracks'],
} as const;
/** Subsonic has no totals, so counting means listing. Beyond this the answer is "at least". */
const MOST_COUNTED = 10_000;

const PLAY = /^(?:play|put on) (?:me )?some /i;
/** "The Beatles album with Something" names a track, and no artist. */
const HOLDING = /(?<=\b(?:the|that) .{1,60} album )with /;
const ON_ALBUM = /^(?:on|from) (?:the album |(?:my|our) copy of )?/i;

type Asked = CollectionQuestion<keyof typeof KINDS>;

const newestFirst = (albums: Album[]) => albums.toSorted((a, b) => (b.addedAt ?? 0) - (a.addedAt ?? 0));

async function everything(navidrome: Navidrome, asked: Asked, signal: AbortSignal): Promise<Listing<Music>> {
  const window = firstOf(asked.added ? EXAMINED : asked.intent === 'newest' ? SHOWN : MOST_COUNTED);
  if (asked.kind === 'ARTIST' && asked.intent !== 'newest' && !asked.added)
    return described(asked, NOUNS.ARTIST, '', await navidrome.searchArtists('', window, signal));
  const albums = await navidrome.albums({ newestFirst: true }, window, signal);
  const listing = described(asked, NOUNS.ALBUM, '', albums);
  if (asked.kind !== 'TRACK' || asked.intent !== 'count' || asked.added) return listing;
  return { ...listing, noun: NOUNS.TRACK, total: albums.items.reduce((sum, album) => sum + album.trackCount, 0) };
}

export const findMusic = (navidrome: Navidrome, text: string, when: When, signal: AbortSignal) =>
  searchTitles(readCollectionQuestion(text.replace(PLAY, '').replace(HOLDING, 'that has '), KINDS, when), (asked) =>
    search(navidrome, asked, signal),
  );

/** Navidrome needs every word as it is written, so they are also sent without numbers and endings: "Maroon Five". */
async function candidates(navidrome: Navidrome, text: string, signal: AbortSignal) {
  const [exact, relaxed] = [searchWords(text).join(' '), searchRoots(text).join(' ')];
  const queries = relaxed === exact || relaxed.length < 2 ? [exact] : [exact, relaxed];
  const counts = { artistCount: 20, albumCount: EXAMINED, songCount: EXAMINED };
  const found = await Promise.all(queries.map((query) => navidrome.search(query, counts, signal)));
  const moreTracks = found.some(({ tracks }) => tracks.length === EXAMINED);
  return {
    artists: uniqueById(found.flatMap(({ artists }) => artists)),
    albums: uniqueById(found.flatMap(({ albums }) => albums)),
    tracks: uniqueById(found.flatMap(({ tracks }) => tracks)),
    moreTracks,
    more: moreTracks || found.some(({ albums }) => albums.length === EXAMINED),
  };
}

async function search(navidrome: Navidrome, asked: Asked, signal: AbortSignal): Promise<Listing<Music>> {
  const { name, topic, credit, kind = 'ANY' } = asked;
  const noun = NOUNS[kind];
  if (!name) return everything(navidrome, asked, signal);
  // An empty query would list the whole library.
  const sought = credit ? `${topic} ${credit}` : name.replace(ON_ALBUM, '');
  if (searchWords(sought).length === 0) return nothingNamed(asked, noun);
  const [{ artists, albums, tracks, moreTracks, more }, genres] = await Promise.all([
    candidates(navidrome, sought, signal),
    navidrome.genres(signal),
  ]);

  const byArtist = async (artist: Artist | undefined) => {
    if (!artist) return undefined;
    const wanted = `by ${artist.title}`;
    const own = kind === 'TRACK' ? [] : ((await navidrome.artist(artist.id, signal))?.albums ?? []);
    if (own.length > 0 || kind === 'ALBUM')
      return described(asked, NOUNS.ALBUM, wanted, {
        items: asked.intent === 'find' ? own : newestFirst(own),
        more: false,
      });
    const items = tracks.filter((track) => holdsWords(track.artist, artist.title));
    return described(asked, NOUNS.TRACK, wanted, { items, more: moreTracks });
  };
  const onAlbum = async () => {
    const album = albums.find((each) => isCalled(each, name.replace(ON_ALBUM, '')));
    const items = album && kind === 'TRACK' && asked.several && (await navidrome.album(album.id, signal))?.tracks;
    return items ? described(asked, NOUNS.TRACK, `on ${album.title}`, { items, more: false }) : undefined;
  };
  const inGenre = async () => {
    const { found: genre, rest } = takeGenre(name, genres);
    if (!genre || keywords(rest).length > 0) return undefined;
    const slice = await navidrome.albums({ genre }, firstOf(MOST_COUNTED), signal);
    return described(asked, ofSort(genre.toLowerCase(), NOUNS.ALBUM), '', {
      ...slice,
      items: newestFirst(slice.items),
    });
  };

  const who = credit && !topic ? credit : name;
  const recordings: Array<Album | Track> = [...(kind === 'TRACK' ? [] : albums), ...(kind === 'ALBUM' ? [] : tracks)];
  const titled = kind === 'ARTIST' ? [] : recordings;
  const credited = titled.filter(({ artist }) => !credit || holdsWords(artist, credit));
  const sameArtist = artists.find(({ title }) => sameTitle(who, title));
  const wantsOneRecording = !asked.several && (kind === 'ALBUM' || kind === 'TRACK');
  return (
    (wantsOneRecording ? named(asked, noun, titled) : undefined) ??
    (await byArtist(sameArtist)) ??
    named(asked, noun, titled) ??
    named(asked, noun, credited, [topic]) ??
    (await onAlbum()) ??
    (await inGenre()) ??
    (asked.several ? await byArtist(artists.find(({ title }) => holdsWords(title, who))) : undefined) ??
    near<Music>(asked, noun, { items: credit ? credited : [...artists, ...titled], more }, topic) ??
    // "Nina Simone Sinnerman": the artist and the title, with no "by".
    named(
      asked,
      noun,
      titled,
      titled
        .filter((each) =>
          [`${each.artist} ${each.title}`, `${each.artist}s ${each.title}`].some((both) => sameTitle(name, both)),
        )
        .map(({ title }) => title),
    ) ?? {
      ...nothingNamed<Music>(asked, noun, more),
      ...(credit && !topic && { noun: kind === 'ANY' ? (['music', 'music'] as const) : noun }),
    }
  );
}
