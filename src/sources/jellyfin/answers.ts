import type { Platform } from '../../platform/module.ts';
import { plural } from '../../platform/text/phrasing.ts';
import { observeAdditions } from '../shared/additions.ts';
import { asksWhatIsPlaying } from '../shared/collection-question.ts';
import type { Answers } from '../shared/define-collection.ts';
import { type Entry, type Listing, tellListing } from '../shared/listing.ts';
import { type Playback, tellPlaying } from '../shared/playing.ts';
import type { Jellyfin, Video } from './client.ts';
import { findVideos } from './search.ts';

const label = 'Jellyfin';

function nameOf({ title, year, series, season, episode, lastEpisode }: Video): string {
  if (!series) return year ? `${title} (${year})` : title;
  if (season === null || episode === null) return `${series}: ${title}`;
  return `${series} S${season}E${episode}${lastEpisode ? `-${lastEpisode}` : ''}: ${title}`;
}

const entryOf = (video: Video): Entry => ({
  name: nameOf(video),
  details: [
    video.videoType === 'SERIES' ? 'series' : video.minutes !== null && plural(video.minutes, 'minute'),
    video.genres.join(', '),
    video.summary,
  ],
  url: video.url,
  subject: { type: 'Video', id: video.id },
});

export function jellyfinAnswers(jellyfin: Jellyfin, { clock }: Platform): Answers<Listing<Video> | Playback<Video>[]> {
  return {
    find: async (text, when, signal) =>
      asksWhatIsPlaying(text)
        ? { value: await jellyfin.playing(signal), validUntil: when.now }
        : { value: await findVideos(jellyfin, text, when, signal) },
    tell: (value) =>
      Array.isArray(value) ? tellPlaying(label, 'watching', value, entryOf) : tellListing(label, value, entryOf),
    observer: observeAdditions({
      label,
      heading: 'Films and series',
      clock,
      entryOf,
      newest: (window, signal) => jellyfin.videos({ newestFirst: true }, window, signal),
    }),
  };
}
