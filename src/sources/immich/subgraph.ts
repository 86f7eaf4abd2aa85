import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { deduplicated, loadedOnce } from '../../platform/graph/loaders.ts';
import { connectionOf, pageArguments, pageOf } from '../../platform/graph/paging.ts';
import { backendPage, isUuid, itemType } from '../shared/collection-graph.ts';
import { sameTitle } from '../shared/titles.ts';
import type { Immich } from './client.ts';
import { lacking } from './permissions.ts';

export function immichSubgraph(kit: SubgraphKit, immich: () => Immich): void {
  const { builder } = kit;
  const loadPhoto = deduplicated(async (id: string) => (isUuid(id) ? immich().photo(id) : undefined));
  const loadAlbums = loadedOnce(() => immich().albums());

  const PhotoRef = itemType(kit, 'Photo', 'A photo or a video in Immich. Its title is its file name.', loadPhoto);
  builder.objectFields(PhotoRef, (t) => ({
    isVideo: t.exposeBoolean('isVideo', { description: 'Whether it is a video.' }),
    takenAt: t.exposeString('takenAt', {
      description: "The photographer's own clock, with no zone, as 2026-01-31T08:05:00.",
    }),
    placeName: t.exposeString('place', { nullable: true, description: 'Its city and country.' }),
    people: t.exposeStringList('people', { description: 'The named people in it.' }),
    caption: t.exposeString('description', { description: 'The description that it was given. It may be empty.' }),
    favourite: t.exposeBoolean('favourite', { description: 'Whether it is marked as a favourite.' }),
  }));
  const PhotoConnection = connectionOf(kit, PhotoRef);
  const AlbumRef = itemType(kit, 'PhotoAlbum', 'An album in Immich.', async (id, context) =>
    (await loadAlbums(context)).find((album) => album.id === id),
  );
  builder.objectFields(AlbumRef, (t) => ({
    photoCount: t.exposeInt('photoCount', { description: 'How many photos and videos it holds.' }),
    photos: t.field({
      type: PhotoConnection,
      nullable: true,
      description: 'Its photos and videos, latest first.',
      args: pageArguments(kit, 20),
      resolve: ({ id }, page) => backendPage(page, (window) => immich().photos({ albumId: id }, window)),
    }),
  }));
  const AlbumConnection = connectionOf(kit, AlbumRef);

  builder.queryFields((t) => ({
    photos: t.field({
      type: PhotoConnection,
      nullable: true,
      description: 'Photos and videos in Immich, latest first, or nearest first with `resembling`.',
      args: {
        resembling: t.arg.string({ description: 'Order by how much they look like this. Even nonsense gets results.' }),
        person: t.arg.string({ description: 'Only those of the person with this name.' }),
        place: t.arg.string({ description: 'Only those taken in the city, state or country of this name.' }),
        from: t.arg({ type: 'DateTime', description: 'Only those taken then or later.' }),
        to: t.arg({ type: 'DateTime', description: 'Only those taken before then.' }),
        ...pageArguments(kit, 20),
      },
      resolve: (_, { resembling, person, place: placeName, from, to, ...page }) =>
        backendPage(page, async (window) => {
          const names = person || placeName ? await immich().names() : undefined;
          if (person && names?.refused.includes('person.read')) throw lacking(['person.read']);
          const who = names?.people.find(({ name }) => sameTitle(person ?? '', name));
          const place = names?.places.find(({ name }) => sameTitle(placeName ?? '', name));
          if ((person && !who) || (placeName && !place)) return { items: [], more: false };
          const filter = { personIds: who && [who.id], place, from: from ?? undefined, to: to ?? undefined };
          return resembling ? immich().resembling(resembling, filter, window) : immich().photos(filter, window);
        }),
    }),
    photoAlbums: t.field({
      type: AlbumConnection,
      nullable: true,
      description: 'The albums in Immich.',
      args: pageArguments(kit, 50),
      resolve: async (_, page, context) => pageOf(await loadAlbums(context), page),
    }),
  }));
}
