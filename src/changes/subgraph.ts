import { HOUR } from '../platform/clock.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import { batched } from '../platform/graph/loaders.ts';
import { connectionOf, type Page, type PageArguments, pageArguments, pageSize } from '../platform/graph/paging.ts';
import { pacer } from '../platform/pacing.ts';
import { Problem } from '../platform/problem.ts';
import { CHANGE_KINDS, IMPORTANCES } from '../sources/observation.ts';
import { followActivity } from './activity.ts';
import { ALL_KINDS, type Change, type ChangeFilter, matches, subjectOf } from './model.ts';
import type { ChangesService } from './service.ts';

type Selection = PageArguments & Pick<ChangeFilter, 'sources' | 'kinds' | 'importances' | 'subject'> & Window;

interface Window {
  hours?: number | null;
  from?: number | null;
  to?: number | null;
}

function pageOfChanges(service: ChangesService, { first, after, hours, from, to, ...rest }: Selection): Page<Change> {
  const { history, feed, periodReader, clock } = service;
  periodReader.requireKnown(rest.sources);
  const size = pageSize(first);
  const olderThan = after ? history.byId(feed.idOf(after)) : undefined;
  if (after && !olderThan)
    throw new Problem(
      'BAD_INPUT',
      'That cursor has expired: its change is no longer kept.',
      'Start again without `after`.',
    );
  const starts = [from, typeof hours === 'number' ? clock.now() - hours * HOUR : null].filter((at) => at != null);
  const filter = { ...rest, from: starts.length > 0 ? Math.max(...starts) : undefined, to: to ?? undefined };
  return feed.pageOf(history.page(filter, size + 1, olderThan), size);
}

export function changesSubgraph(kit: SubgraphKit, service: () => ChangesService): void {
  const { builder, subject } = kit;
  const Kind = kit.enum('ChangeKind', 'What sort of thing changed.', CHANGE_KINDS);
  const Importance = kit.enum('ChangeImportance', 'How much a change matters.', IMPORTANCES);

  const ChangeRef = builder.objectRef<Change>('Change').implement({
    description: 'Something that changed, recorded once.',
    fields: (t) => ({
      cursor: t.string({
        description: 'Its place in the journal. Pass it as `after` to go on from here.',
        resolve: ({ id }) => service().feed.cursorOf(id),
      }),
      source: t.exposeString('source', { description: 'The source that saw it.' }),
      kind: t.expose('kind', { type: Kind, description: 'What sort of thing changed.' }),
      importance: t.expose('importance', { type: Importance, description: 'How much it matters.' }),
      name: t.exposeString('name', { description: 'What the thing was called at the time.' }),
      summary: t.exposeString('summary', { description: 'What happened, in one line.' }),
      before: t.exposeString('before', { nullable: true, description: 'The value before, in words.' }),
      after: t.exposeString('after', { nullable: true, description: 'The value after, in words.' }),
      durationSeconds: t.float({
        nullable: true,
        description: "How long the state before had lasted, where that matters: on a recovery, the outage's length.",
        resolve: ({ durationMs }) => (durationMs === null ? null : durationMs / 1000),
      }),
      at: t.expose('at', { type: 'DateTime', description: 'When it happened, as far as the source can tell.' }),
      subject: t.field({
        type: subject,
        nullable: true,
        description: 'The thing itself, as it is now.',
        resolve: subjectOf,
      }),
    }),
  });
  builder.objectField(ChangeRef, 'next', (t) =>
    t.field({
      type: ChangeRef,
      nullable: true,
      description: "The same thing's next change, such as the recovery from an outage.",
      resolve: (change) => service().history.after(change),
    }),
  );
  const Connection = connectionOf(kit, ChangeRef);

  const sources = builder.args((t) => ({ sources: t.stringList({ description: 'Only from these sources.' }) }));
  const sorts = builder.args((t) => ({
    kinds: t.field({ type: [Kind], description: 'Only of these kinds.' }),
    importances: t.field({ type: [Importance], description: 'Only of these importances.' }),
  }));
  const window = builder.args((t) => ({
    hours: t.float({ description: 'Only from this many hours back. Left out, all that is kept.' }),
    from: t.field({ type: 'DateTime', description: 'Only at or after this time.' }),
    to: t.field({ type: 'DateTime', description: 'Only before this time.' }),
  }));

  builder.queryFields((t) => ({
    changes: t.field({
      type: Connection,
      description: 'What changed, newest first.',
      args: {
        ...window,
        ...sources,
        ...sorts,
        except: t.arg({ type: [Kind], description: 'Not of these kinds.' }),
        ...pageArguments(kit, 100),
      },
      resolve(_, { except, ...selection }) {
        const kinds = except
          ? (selection.kinds ?? ALL_KINDS).filter((kind) => !except.includes(kind))
          : selection.kinds;
        return pageOfChanges(service(), { ...selection, kinds });
      },
    }),
    changeCursor: t.string({
      description: "The journal's end. Ask for it before `changes`, and `changed(after:)` then misses nothing.",
      resolve: () => service().feed.cursorOf(),
    }),
  }));

  // Each page is one indexed read. Identical requests in a batch share it, as when many changes have one subject.
  const loadPage = batched(async (selections: readonly Selection[]) => {
    const [pages, pace] = [[] as Page<Change>[], pacer()];
    for (const selection of selections) {
      pages.push(pageOfChanges(service(), selection));
      await pace();
    }
    return pages;
  });
  for (const type of kit.thingTypes) {
    builder.objectField(kit.stub(type), 'changes', (t) =>
      t.field({
        type: Connection,
        description: 'Its changes, newest first.',
        args: { ...window, ...sorts, ...pageArguments(kit, 20) },
        resolve: ({ id }, selection, context) => loadPage({ ...selection, subject: { type, id } }, context),
      }),
    );
  }

  kit.subscriptions.subscriptionField('stirred', (t) =>
    t.string({
      description:
        "The source's name when anything about it moves, also what is no change, such as a light. At most once a second.",
      args: { source: t.arg.string({ required: true, description: 'The source to follow.' }) },
      subscribe(_, { source }) {
        service().periodReader.requireKnown([source]);
        return followActivity(service().activity, source);
      },
      resolve: (source) => source,
    }),
  );

  kit.subscriptions.subscriptionField('changed', (t) =>
    t.field({
      type: ChangeRef,
      description: 'Subscribes to changes: each once, in the order recorded.',
      args: {
        ...sources,
        ...sorts,
        after: t.arg.string({ description: 'A cursor to replay from before going live. Left out, it starts now.' }),
      },
      subscribe(_, { after, ...filter }) {
        service().periodReader.requireKnown(filter.sources);
        return service().feed.follow(after, (change) => matches(change, filter));
      },
      resolve: (change) => change,
    }),
  );
}
