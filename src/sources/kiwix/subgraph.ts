import type { GraphContext } from '../../platform/graph/context.ts';
import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { deduplicated, loadedOnce } from '../../platform/graph/loaders.ts';
import { pageSize } from '../../platform/graph/paging.ts';
import { Problem } from '../../platform/problem.ts';
import type { KiwixClient } from './client.ts';
import type { Article, Book, Fact, LoadedArticle } from './model.ts';
import { pageText } from './model.ts';

export function kiwixSubgraph(kit: SubgraphKit, client: () => KiwixClient): void {
  const { builder } = kit;
  const loadBooks = loadedOnce(() => client().books());
  const loadBook = async (id: string, context: GraphContext) =>
    (await loadBooks(context)).find((book) => book.id === id);
  const loadArticle = deduplicated(async (id: string, context) => {
    const [bookId = '', ...path] = id.split('/');
    return (await loadBook(bookId, context)) && client().article(bookId, path.join('/'));
  });
  const pageOf = async (article: Article | LoadedArticle, context: GraphContext) =>
    'paragraphs' in article ? article : loadArticle(article.id, context);
  const loadMatches = deduplicated(
    ({ book, query, first, byTitle }: { book: string; query: string; first: number; byTitle: boolean }) =>
      byTitle ? client().titles(book, query, first) : client().search(book, query, first),
  );

  const BookRef = builder.objectRef<Book>('Book').implement({
    description: 'One ZIM file of the offline library.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'Its dated name, which changes when the file is updated.' }),
      title: t.exposeString('title', { description: 'Its title.' }),
      summary: t.exposeString('summary', { description: 'What it holds.' }),
      languages: t.exposeStringList('languages', { description: 'Its languages, as ISO 639-3 codes.' }),
      articleCount: t.exposeInt('articleCount', { description: 'How many pages it has.' }),
      url: t.exposeString('url', { description: 'Its front page.' }),
    }),
  });
  kit.entity(BookRef, loadBook);

  const FactRef = builder.objectRef<Fact>('ArticleFact').implement({
    description: "A row of an article's infobox.",
    fields: (t) => ({
      group: t.exposeString('group', { nullable: true, description: 'The heading or the row that it stands under.' }),
      label: t.exposeString('label', { description: 'What the row is about.' }),
      value: t.exposeString('value', { description: 'What it says.' }),
    }),
  });

  const ArticleRef = builder.objectRef<Article>('Article').implement({
    description: 'A page of a book in the offline library.',
    fields: (t) => ({
      id: t.exposeID('id', { description: "The book's id, a slash, and the page's path." }),
      title: t.exposeString('title', { description: 'Its title.' }),
      excerpt: t.exposeString('excerpt', {
        description: 'The words that matched, or its opening. Empty after a title look-up.',
      }),
      url: t.exposeString('url', { description: 'Where a person can read it.' }),
      book: t.field({
        type: BookRef,
        nullable: true,
        description: 'The book that it is in.',
        resolve: (article, _, context) => loadBook(article.bookId, context),
      }),
      text: t.string({
        nullable: true,
        description: 'Its words without markup, a paragraph a line.',
        resolve: async (article, _, context) => {
          const page = await pageOf(article, context);
          return page && pageText(page);
        },
      }),
      facts: t.field({
        type: [FactRef],
        nullable: true,
        description: 'The rows of its infobox.',
        resolve: async (article, _, context) => (await pageOf(article, context))?.facts,
      }),
    }),
  });
  kit.entity(ArticleRef, loadArticle);

  builder.queryFields((t) => ({
    books: t.field({
      type: [BookRef],
      nullable: true,
      description: 'Every book of the offline library.',
      resolve: (_, __, context) => loadBooks(context),
    }),
    article: t.field({
      type: ArticleRef,
      nullable: true,
      description: 'One page of the library.',
      args: { id: t.arg.id({ required: true, description: "The article's id." }) },
      resolve: (_, { id }, context) => loadArticle(id, context),
    }),
    articles: t.field({
      type: [ArticleRef],
      nullable: true,
      description: 'Pages that hold every given word, taking from each book in turn.',
      args: {
        query: t.arg.string({ required: true, description: 'The words.' }),
        book: t.arg.id({ description: 'Search this book alone.' }),
        byTitle: t.arg.boolean({ defaultValue: false, description: 'Match titles, an exact one first, and not text.' }),
        first: t.arg.int({ defaultValue: 10, description: 'How many to return.' }),
      },
      resolve: async (_, { query, book, byTitle, ...page }, context) => {
        const first = pageSize(page.first);
        const books = (await loadBooks(context)).filter(({ id }) => !book || id === book);
        if (book && books.length === 0)
          throw new Problem('BAD_INPUT', `There is no book ${book}.`, 'Take an id from `books`.');
        const lists = await Promise.all(
          books.map(({ id }) => loadMatches({ book: id, query, first, byTitle: !!byTitle }, context)),
        );
        const ranked = lists.flatMap((list) => list.map((article, rank) => ({ article, rank })));
        return ranked
          .sort((a, b) => a.rank - b.rank)
          .slice(0, first)
          .map(({ article }) => article);
      },
    }),
  }));

  kit.mutations.mutationField('booksRefresh', (t) =>
    t.field({
      type: [BookRef],
      nullable: true,
      description: "Reads the library's catalog again, and returns it.",
      resolve: () => client().refresh(),
    }),
  );
}
