import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { deduplicated } from '../../platform/graph/loaders.ts';
import { connectionOf, pageArguments } from '../../platform/graph/paging.ts';
import { backendPage, byIds, dateArgument, itemType } from '../shared/collection-graph.ts';
import { sameTitle, searchWords } from '../shared/titles.ts';
import type { Label, Paperless } from './client.ts';

/** Null if no label has that name, so that nothing can match. */
const labelled = (labels: Label[], wanted?: string | null) =>
  wanted ? (labels.find(({ name }) => sameTitle(wanted, name)) ?? null) : undefined;

export function paperlessSubgraph(kit: SubgraphKit, paperless: () => Paperless): void {
  const { builder } = kit;
  const loadDocument = byIds((ids) => paperless().byIds(ids));
  const loadContent = deduplicated((id: string) => paperless().content(id));
  const DocumentRef = itemType(kit, 'Document', 'A document in Paperless-ngx.', loadDocument);
  builder.objectFields(DocumentRef, (t) => ({
    date: t.exposeString('date', { description: 'The date on the document, as 2026-01-31.' }),
    correspondent: t.exposeString('correspondent', { nullable: true, description: 'Who it is from or to.' }),
    documentType: t.exposeString('documentType', { nullable: true, description: 'Its type, such as Invoice.' }),
    tags: t.exposeStringList('tags', { description: 'Its tags.' }),
    pages: t.exposeInt('pages', { nullable: true, description: 'How many pages it has.' }),
    excerpt: t.exposeString('excerpt', { description: 'The passages that matched a search, or else its opening.' }),
    content: t.string({
      nullable: true,
      description: 'All of its text.',
      resolve: ({ id }, _, context) => loadContent(id, context),
    }),
  }));
  const DocumentConnection = connectionOf(kit, DocumentRef);

  builder.queryField('documents', (t) =>
    t.field({
      type: DocumentConnection,
      nullable: true,
      description: 'Documents in Paperless-ngx, latest first, or best first when there is a query.',
      args: {
        query: t.arg.string({ description: 'Only those that hold all of these words.' }),
        correspondent: t.arg.string({ description: 'Only those from the correspondent of this name.' }),
        documentType: t.arg.string({ description: 'Only those of the type of this name.' }),
        tag: t.arg.string({ description: 'Only those with the tag of this name.' }),
        from: t.arg.string({ description: 'Only those dated this day or later, as 2026-01-31.' }),
        to: t.arg.string({ description: 'Only those dated this day or earlier.' }),
        ...pageArguments(kit, 20),
      },
      resolve: (_, args) =>
        backendPage(args, async (window) => {
          const dates = { from: dateArgument('from', args.from), to: dateArgument('to', args.to) };
          const { correspondents, types, tags } = await paperless().labels();
          const correspondent = labelled(correspondents, args.correspondent);
          const [type, tag] = [labelled(types, args.documentType), labelled(tags, args.tag)];
          const words = searchWords(args.query ?? '');
          if (correspondent === null || type === null || tag === null || (args.query && words.length === 0))
            return { items: [], more: false };
          return paperless().documents(
            { words, typed: args.query ?? '', correspondent, type, tags: tag && [tag], ...dates },
            window,
          );
        }),
    }),
  );
}
