import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { connectionOf, pageArguments } from '../../platform/graph/paging.ts';
import { backendPage, byIds, itemType, playbackType } from '../shared/collection-graph.ts';
import type { Jellyfin, Video } from './client.ts';

export function jellyfinSubgraph(kit: SubgraphKit, jellyfin: () => Jellyfin): void {
  const { builder } = kit;
  const loadVideo = byIds((ids) => jellyfin().byIds(ids));
  const loadCast = byIds((ids) => jellyfin().casts(ids));

  const VideoType = kit.enum('VideoType', 'What sort of video it is.', {
    FILM: 'A film.',
    SERIES: 'A series as a whole.',
    EPISODE: 'One episode of a series.',
    OTHER: 'Anything else that Jellyfin is playing. It cannot be listed.',
  });
  const VideoRef = itemType(kit, 'Video', 'A film, a series or an episode in Jellyfin.', loadVideo);
  builder.objectFields(VideoRef, (t) => ({
    videoType: t.expose('videoType', { type: VideoType, description: 'What sort of video it is.' }),
    year: t.exposeInt('year', { nullable: true, description: 'The year that it came out.' }),
    summary: t.exposeString('summary', { description: 'What it is about. It may be empty.' }),
    genres: t.exposeStringList('genres', { description: 'Its genres.' }),
    minutes: t.exposeInt('minutes', { nullable: true, description: 'How long it runs.' }),
    communityRating: t.exposeFloat('rating', { nullable: true, description: "The public's rating, out of 10." }),
    series: t.exposeString('series', { nullable: true, description: "An episode's series." }),
    season: t.exposeInt('season', { nullable: true, description: "An episode's season." }),
    episode: t.exposeInt('episode', { nullable: true, description: "An episode's number in its season." }),
    cast: t.stringList({
      nullable: true,
      description: 'The names of its actors and makers.',
      resolve: async ({ id }, _, context) => (await loadCast(id, context))?.names,
    }),
  }));
  const PlaybackRef = playbackType<Video>(kit, 'VideoPlayback', 'Something that Jellyfin is playing.');
  builder.objectField(PlaybackRef, 'video', (t) =>
    t.expose('item', { type: VideoRef, description: 'What is played.' }),
  );
  const VideoConnection = connectionOf(kit, VideoRef);

  builder.queryFields((t) => ({
    videos: t.field({
      type: VideoConnection,
      nullable: true,
      description: 'Films and series in Jellyfin, by title.',
      args: {
        title: t.arg.string({ description: 'Only those whose title holds this.' }),
        type: t.arg({ type: VideoType, description: 'Only this sort. Episodes are listed only when asked for.' }),
        genre: t.arg.string({ description: 'Only those of this genre.' }),
        person: t.arg.string({ description: 'Only those with this actor or maker.' }),
        year: t.arg.int({ description: 'Only those that came out in this year.' }),
        newestFirst: t.arg.boolean({ description: 'Order by when they were added.' }),
        ...pageArguments(kit, 20),
      },
      resolve: (_, { title, type, genre, person, year, newestFirst, ...page }) =>
        backendPage(page, async (window) => {
          const personIds = person ? (await jellyfin().people(person)).map(({ id }) => id) : undefined;
          if (personIds?.length === 0 || type === 'OTHER') return { items: [], more: false };
          const facets = { types: type ? [type] : undefined, years: year ? [year] : undefined, personIds };
          const filter = {
            title: title || undefined,
            genre: genre || undefined,
            newestFirst: !!newestFirst,
            ...facets,
          };
          return jellyfin().videos(filter, window);
        }),
    }),
    videosPlaying: t.field({
      type: [PlaybackRef],
      nullable: true,
      description: 'What Jellyfin is playing now.',
      resolve: () => jellyfin().playing(),
    }),
  }));
}
