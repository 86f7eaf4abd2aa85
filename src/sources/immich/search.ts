import { Problem } from '../../platform/problem.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { keywords } from '../../platform/text/words.ts';
import type { Found } from '../contract.ts';
import { firstOf, sliceOf } from '../shared/collection-model.ts';
import { readCollectionQuestion, takePeriod, type When } from '../shared/collection-question.ts';
import { described, type Listing, matching, nothingNamed, phrased, SHOWN } from '../shared/listing.ts';
import { unlessNarrowed } from '../shared/search-retries.ts';
import { takeName, takeNames } from '../shared/titles.ts';
import type { Immich, Names, Photo, PhotoAlbum, PhotoFilter } from './client.ts';
import { lacking } from './permissions.ts';
import { takeSeason } from './seasons.ts';

const KINDS = { VIDEO: '(?:home )?videos?|clips?', IMAGE: 'photo(?:graph)?s?|pictures?|pics?|snaps?|images?' };
const BOTH = ['photo or video', 'photos and videos'] as const;
const ASKING = new Set(
  `photo photos photograph photographs picture pictures pic pics snap snaps image images video videos clip clips album albums take took
  taken shot trip holiday vacation visit together favourite favourites favorite favorites starred latest newest recent recently new
  last added uploaded both see find look showing`.split(/\s+/),
);
/** Who else is in a picture. Immich can require a face, but cannot rule others out. */
const COMPANY =
  /(?<=\b(?:of|with) )(?:just|only)\b|\b(?:just|only)(?= of | with |$)|\b(?:alone|solo|on (?:his|her|their) own|by (?:him|her|them)sel(?:f|ves)|(?:with|and) (?:(?:some|any|no) ?(?:one|body) else|other people|others))\b/i;

/** Each person by their full name, and by their first if nobody shares it. */
function callable(people: Names['people']) {
  const firstNameOf = (name: string) => name.split(' ')[0] ?? name;
  const counts = new Map<string, number>();
  for (const { name } of people) counts.set(firstNameOf(name), (counts.get(firstNameOf(name)) ?? 0) + 1);
  return people.flatMap((person) =>
    [person.name, ...(counts.get(firstNameOf(person.name)) === 1 ? [firstNameOf(person.name)] : [])].map((said) => ({
      ...person,
      said,
    })),
  );
}

function takeFacets(text: string, names: Names, when: When) {
  const takeAlbum = (from: string) => takeName(from, names.albums, ({ title }) => title);
  // "Lisbon" is a place before it is an album, but "Lisbon 2025" or "the Lisbon album" is the album.
  const early = takeAlbum(text);
  const album =
    early.found && (/\balbum\b/i.test(text) || early.found.title.includes(' '))
      ? early
      : { found: undefined, rest: text };
  const { period, rest } = takeSeason(album.rest, when) ?? takePeriod(album.rest, when);
  const people = takeNames(rest, callable(names.people), ({ said }) => said);
  const place = takeName(people.rest, names.places, ({ name }) => name);
  const late = album.found ? { found: album.found, rest: place.rest } : takeAlbum(place.rest);
  const words = keywords(late.rest).filter((word) => !ASKING.has(word));
  return {
    period,
    people: people.found,
    place: place.found,
    album: late.found,
    words: words.join(' '),
    rest: late.rest,
  };
}

export async function findPhotos(
  immich: Immich,
  text: string,
  when: When,
  signal: AbortSignal,
): Promise<Found<Listing<Photo | PhotoAlbum>>> {
  const read = readCollectionQuestion(text, KINDS, when);
  // Photos are filtered by when they were taken, not by when they were added.
  const asked = { ...read, added: undefined, intent: read.intent === 'count' ? 'count' : 'find' } as const;
  // Smart search would find something for "backed up" too.
  if (read.beyond === 'all') return { value: nothingNamed(asked, ['photo', 'photos']) };
  const names = await immich.names(signal);
  const plain = takeFacets(read.phrase.replace(COMPANY, ' '), names, when);
  const company = plain.people.length > 0 ? COMPANY.exec(read.phrase)?.[0] : undefined;
  const { period, people, place, album, words, rest } = company ? plain : takeFacets(read.phrase, names, when);
  if (/\balbums\b/i.test(text) && !album && !words && people.length === 0 && !place)
    return {
      value: described(
        asked,
        ['photo album', 'photo albums'],
        '',
        sliceOf(await immich.albums(signal), firstOf(SHOWN)),
      ),
    };

  const favourite = /\b(?:favou?rites?|starred)\b/i.test(text);
  const type = /\b(?:photos|pictures) (?:and|or) videos\b/i.test(text) ? undefined : read.kind;
  const filter: PhotoFilter = {
    from: period?.from,
    to: period?.to,
    personIds: people.map(({ id }) => id),
    albumId: album?.id,
    place,
    type,
    favourite,
  };
  const [one, many] = type === 'VIDEO' ? ['video', 'videos'] : type ? ['photo', 'photos'] : BOTH;
  const noun = [phrased(favourite && 'favourite', one), phrased(favourite && 'favourite', many)] as const;
  const facets = phrased(
    people.length > 0 && `of ${listOf(people.map(({ name }) => name))}`,
    album && `in the album ${album.title}`,
    (place || period) && phrased('taken', place && `in ${place.name}`, period?.label),
  );
  const list = async (exact: PhotoFilter, wanted: string) => {
    const [slice, total, searchable] = await Promise.all([
      immich.photos(exact, firstOf(SHOWN), signal),
      immich.count(exact, signal),
      album && immich.count({ albumId: album.id }, signal),
    ]);
    // Immich leaves other people's photos in a shared album out of its counts, and some releases out of its searches.
    const isPartial = album && searchable !== undefined && searchable < album.photoCount;
    const listing = described(asked, noun, wanted, isPartial ? { ...slice, more: true } : { ...slice, total });
    return { ...listing, unread: company };
  };
  const unread = rest
    .replace(new RegExp(`\\b(?:${Object.values(KINDS).join('|')})\\b(?: (?:and|or) videos)? ?`, 'gi'), '')
    .trim();
  const refusal = unlessNarrowed(
    { ...asked, several: asked.several || people.length > 0 },
    unread,
    nothingNamed<Photo>(asked, noun),
  );
  if (refusal.fit === 'refused') return { value: refusal };
  if (!words) {
    const listing = await list(filter, facets);
    const isWholeAlbum = album && people.length === 0 && !place && !period && !favourite && type !== 'VIDEO';
    if (!isWholeAlbum || !listing.atLeast) return { value: listing };
    // Only the album's own count is whole, and it does not tell photos from videos.
    const items = listing.items.length > 0 ? listing.items : [album];
    return { value: { ...listing, noun: BOTH, items, total: album.photoCount, atLeast: false } };
  }

  // The words may be the name of a person or an album that this key cannot see.
  const shortfall = names.refused.length > 0 ? lacking(names.refused) : undefined;
  const [captioned, nearest] = await Promise.all([
    list({ ...filter, description: words }, phrased(facets, `with a description ${matching(words)}`)),
    immich.resembling(words, filter, firstOf(SHOWN / 2), signal).catch((error) => {
      if (error instanceof Problem && !signal.aborted) return error;
      throw error;
    }),
  ]);
  if (nearest instanceof Problem) return { value: captioned, shortfall: nearest };
  if (nearest.items.length === 0) return { value: captioned, shortfall };
  const others = nearest.items.filter(({ id }) => !captioned.items.some((photo) => photo.id === id));
  const items = [...captioned.items, ...others].slice(0, SHOWN);
  const wanted = phrased(`"${words}"`, facets && `among ${noun[1]} ${facets}`);
  return { value: { ...captioned, fit: 'closest', wanted, items, total: items.length }, shortfall };
}
