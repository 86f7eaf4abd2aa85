import type { Platform } from '../../platform/module.ts';
import { listOf, plural } from '../../platform/text/phrasing.ts';
import { observeAdditions } from '../shared/additions.ts';
import { dateInWords, sliceOf } from '../shared/collection-model.ts';
import type { Answers } from '../shared/define-collection.ts';
import { type Entry, type Listing, phrased, tellListing } from '../shared/listing.ts';
import type { Immich, Photo, PhotoAlbum } from './client.ts';
import { findPhotos } from './search.ts';

const label = 'Immich';

function entryOf(item: Photo | PhotoAlbum): Entry {
  const { id, title, url } = item;
  if ('photoCount' in item)
    return { name: title, details: [plural(item.photoCount, 'item')], url, subject: { type: 'PhotoAlbum', id } };
  const city = item.place?.split(',')[0];
  return {
    name: phrased(
      item.isVideo ? 'a video' : 'a photo',
      'from',
      city && `${city} on`,
      dateInWords(item.takenAt.slice(0, 10)),
    ),
    details: [item.description, listOf(item.people), `${item.takenAt.slice(11, 16)} local time`, title],
    url,
    subject: { type: 'Photo', id },
  };
}

/** Never cached, which keeps who was where off the disk. */
export function immichAnswers(immich: Immich, { clock }: Platform): Answers<Listing<Photo | PhotoAlbum>> {
  return {
    find: (text, when, signal) => findPhotos(immich, text, when, signal),
    tell(listing) {
      const [latest] = listing.items;
      if (listing.fit !== 'described' || listing.beyond || !latest || 'photoCount' in latest)
        return tellListing(label, listing, entryOf);
      // Photos have no names worth reading out, so the first line counts them.
      const { text, speech, results } = tellListing(label, { ...listing, fit: 'counted' }, entryOf);
      const answer = `${listing.yesNo && !listing.unread ? 'Yes, ' : ''}${speech} ${listing.total === 1 ? 'It' : 'The latest'} is ${entryOf(latest).name}.`;
      return { text: text.replace(/^.*/, () => answer), speech: answer, results };
    },
    // Albums, because a phone uploads photos all day.
    observer: observeAdditions<PhotoAlbum>({
      label,
      heading: 'Photos',
      clock,
      entryOf: (album) => ({ ...entryOf(album), name: `The album ${album.title}` }),
      async newest(window, signal) {
        const { albums } = await immich.names(signal);
        return sliceOf(
          albums.toSorted((a, b) => (b.addedAt ?? 0) - (a.addedAt ?? 0)),
          window,
        );
      },
    }),
  };
}
