import type { Ref, SubgraphKit } from '../../platform/graph/kit.ts';
import { deduplicated } from '../../platform/graph/loaders.ts';
import { connectionOf, pageArguments } from '../../platform/graph/paging.ts';
import { Problem } from '../../platform/problem.ts';
import { backendPage, itemType, playbackType } from '../shared/collection-graph.ts';
import type { Album, Artist, Navidrome, Track } from './client.ts';

export function navidromeSubgraph(kit: SubgraphKit, navidrome: () => Navidrome): void {
  const { builder } = kit;
  const loadArtist = deduplicated((id: string) => navidrome().artist(id));
  const loadAlbum = deduplicated((id: string) => navidrome().album(id));
  const loadTrack = deduplicated((id: string) => navidrome().track(id));

  const ArtistRef = itemType<Artist>(kit, 'Artist', 'A musician or a band in Navidrome.', loadArtist);
  const AlbumRef = itemType<Album>(kit, 'Album', 'An album of music in Navidrome.', loadAlbum);
  const TrackRef = itemType<Track>(kit, 'Track', 'A piece of music in Navidrome. It links to its album.', loadTrack);
  for (const ref of [AlbumRef, TrackRef]) {
    builder.objectFields(ref as unknown as Ref<Album | Track>, (t) => ({
      artist: t.exposeString('artist', { description: 'Who it is credited to.' }),
      year: t.exposeInt('year', { nullable: true, description: 'The year that it came out.' }),
      genre: t.exposeString('genre', { nullable: true, description: 'Its main genre.' }),
      seconds: t.exposeInt('seconds', { nullable: true, description: 'How long it plays.' }),
    }));
  }
  builder.objectField(ArtistRef, 'albums', (t) =>
    t.field({
      type: [AlbumRef],
      nullable: true,
      description: 'Their albums.',
      resolve: async ({ id }, _, context) => (await loadArtist(id, context))?.albums,
    }),
  );
  builder.objectField(AlbumRef, 'tracks', (t) =>
    t.field({
      type: [TrackRef],
      nullable: true,
      description: 'Its tracks, in order.',
      resolve: async ({ id }, _, context) => (await loadAlbum(id, context))?.tracks,
    }),
  );
  builder.objectField(TrackRef, 'album', (t) =>
    t.field({
      type: AlbumRef,
      nullable: true,
      description: 'The album that it is on.',
      resolve: ({ albumId }, _, context) => (albumId ? loadAlbum(albumId, context) : null),
    }),
  );
  const PlaybackRef = playbackType<Track>(kit, 'TrackPlayback', 'Something that Navidrome is playing.');
  builder.objectField(PlaybackRef, 'track', (t) =>
    t.expose('item', { type: TrackRef, description: 'What is played.' }),
  );

  const [Artists, Albums, Tracks] = [
    connectionOf(kit, ArtistRef),
    connectionOf(kit, AlbumRef),
    connectionOf(kit, TrackRef),
  ];
  const searchArguments = {
    ...builder.args((t) => ({ query: t.string({ description: 'Only those that match all of these words.' }) })),
    ...pageArguments(kit, 20),
  };
  builder.queryFields((t) => ({
    artists: t.field({
      type: Artists,
      nullable: true,
      description: 'Artists in Navidrome.',
      args: searchArguments,
      resolve: (_, { query, ...page }) => backendPage(page, (window) => navidrome().searchArtists(query ?? '', window)),
    }),
    albums: t.field({
      type: Albums,
      nullable: true,
      description: 'Albums in Navidrome, by title. Give at most one of `query`, `genre` and `newestFirst`.',
      args: {
        ...searchArguments,
        genre: t.arg.string({ description: 'Only those of this genre.' }),
        newestFirst: t.arg.boolean({ description: 'Order by when they were added.' }),
      },
      resolve: (_, { query, genre, newestFirst, ...page }) => {
        if ([query, genre, newestFirst].filter(Boolean).length > 1)
          throw new Problem(
            'BAD_INPUT',
            'Navidrome cannot combine these.',
            'Give only one of `query`, `genre` and `newestFirst`.',
          );
        return backendPage(page, (window) =>
          query ? navidrome().searchAlbums(query, window) : navidrome().albums({ genre, newestFirst }, window),
        );
      },
    }),
    tracks: t.field({
      type: Tracks,
      nullable: true,
      description: 'Tracks in Navidrome.',
      args: searchArguments,
      resolve: (_, { query, ...page }) => backendPage(page, (window) => navidrome().searchTracks(query ?? '', window)),
    }),
    tracksPlaying: t.field({
      type: [PlaybackRef],
      nullable: true,
      description: 'What Navidrome is playing now.',
      resolve: () => navidrome().playing(),
    }),
  }));
}
