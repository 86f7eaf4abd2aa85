import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { connectionOf, pageArguments } from '../../platform/graph/paging.ts';
import { backendPage, byIds, itemType } from '../shared/collection-graph.ts';
import type { Calibre } from './client.ts';

export function calibreSubgraph(kit: SubgraphKit, calibre: () => Calibre): void {
  const { builder } = kit;
  const loadEbook = byIds((ids) => calibre().byIds(ids));
  const EbookRef = itemType(kit, 'Ebook', 'A book in Calibre.', loadEbook);
  builder.objectFields(EbookRef, (t) => ({
    authors: t.exposeStringList('authors', { description: 'Who wrote it.' }),
    series: t.exposeString('series', { nullable: true, description: 'The series that it belongs to.' }),
    seriesIndex: t.exposeFloat('seriesIndex', { nullable: true, description: 'Its place in that series.' }),
    tags: t.exposeStringList('tags', { description: 'Its tags.' }),
    year: t.exposeInt('year', { nullable: true, description: 'The year that it was published.' }),
    stars: t.exposeFloat('stars', { nullable: true, description: "The household's rating, out of 5." }),
    summary: t.exposeString('summary', { description: 'The opening of its description, without markup.' }),
    formats: t.exposeStringList('formats', { description: 'The formats of its files, such as EPUB.' }),
  }));
  const EbookConnection = connectionOf(kit, EbookRef);

  builder.queryField('ebooks', (t) =>
    t.field({
      type: EbookConnection,
      nullable: true,
      description: 'Books in Calibre, by title, or in reading order when a series is given.',
      args: {
        title: t.arg.string({ description: 'Only those with these words in the title.' }),
        author: t.arg.string({ description: "Only those with these words in an author's name." }),
        series: t.arg.string({ description: "Only those with these words in the series' name." }),
        tag: t.arg.string({ description: 'Only those with these words in a tag.' }),
        newestFirst: t.arg.boolean({ description: 'Order by when they were added.' }),
        ...pageArguments(kit, 20),
      },
      resolve: (_, { title, author, series, tag, newestFirst, ...page }) => {
        const filter = { title: title ?? '', author: author ?? '', series: series ?? '', tag: tag ?? '' };
        const order = newestFirst ? 'timestamp' : series ? 'series' : 'title';
        return backendPage(page, (window) => calibre().books({ ...filter, order }, window));
      },
    }),
  );
}
