import type { Platform } from '../../platform/module.ts';
import { plural } from '../../platform/text/phrasing.ts';
import { observeAdditions } from '../shared/additions.ts';
import { asksWhatIsPlaying } from '../shared/collection-question.ts';
import type { Answers } from '../shared/define-collection.ts';
import { type Entry, type Listing, phrased, tellListing } from '../shared/listing.ts';
import { type Playback, tellPlaying } from '../shared/playing.ts';
import type { Navidrome, Track } from './client.ts';
import { findMusic, type Music } from './search.ts';

const label = 'Navidrome';

function entryOf(music: Music): Entry {
  const { id, title, url } = music;
  if ('albumCount' in music)
    return {
      name: title,
      details: ['artist', plural(music.albumCount, 'album')],
      url,
      subject: { type: 'Artist', id },
    };
  const isAlbum = 'trackCount' in music;
  return {
    name: phrased(title, music.artist && `by ${music.artist}`),
    details: [
      isAlbum ? `album of ${plural(music.trackCount, 'track')}` : phrased('track', music.album && `on ${music.album}`),
      music.year?.toString(),
      music.genre,
    ],
    url,
    subject: { type: isAlbum ? 'Album' : 'Track', id },
  };
}

/** An album and its title track would read the same, and an artist need not be named for each of their works. */
function tellMusic(listing: Listing<Music>) {
  const saysKind = listing.fit === 'named' || listing.fit === 'near';
  return tellListing(label, listing, (music) => {
    const entry = entryOf(music);
    if (saysKind) return { ...entry, name: `the ${entry.subject?.type.toLowerCase()} ${entry.name}` };
    return 'artist' in music && listing.wanted === `by ${music.artist}` ? { ...entry, name: music.title } : entry;
  });
}

export function navidromeAnswers(
  navidrome: Navidrome,
  { clock }: Platform,
): Answers<Listing<Music> | Playback<Track>[]> {
  return {
    find: async (text, when, signal) =>
      asksWhatIsPlaying(text)
        ? { value: await navidrome.playing(signal), validUntil: when.now }
        : { value: await findMusic(navidrome, text, when, signal) },
    tell: (value) => (Array.isArray(value) ? tellPlaying(label, 'listening to', value, entryOf) : tellMusic(value)),
    observer: observeAdditions<Music>({
      label,
      heading: 'Music',
      clock,
      entryOf,
      newest: (window, signal) => navidrome.albums({ newestFirst: true }, window, signal),
    }),
  };
}
