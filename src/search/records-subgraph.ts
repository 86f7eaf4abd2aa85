import type { SubgraphKit } from '../platform/graph/kit.ts';
import { pageSize } from '../platform/graph/paging.ts';
import type { Decision } from '../platform/llm/decisions.ts';
import type { CacheEntry } from './cache.ts';
import type { LoggedQuery } from './query-log.ts';
import type { SearchService } from './service.ts';
import { statsSubgraph } from './stats-subgraph.ts';

/** The query log and the cache, for operators. */
export function recordsSubgraph(kit: SubgraphKit, service: () => SearchService): void {
  const { builder, mutations } = kit;
  statsSubgraph(
    kit,
    () => service().queryLog,
    () => service().clock.now(),
  );

  const LoggedQueryRef = builder.objectRef<LoggedQuery>('LoggedQuery').implement({
    description: 'A question that was asked.',
    fields: (t) => ({
      at: t.expose('at', { type: 'DateTime', description: 'When.' }),
      query: t.exposeString('query', { description: 'Its first 500 characters.' }),
      face: t.exposeString('face', { description: 'The way it came in, such as graphql, rest or mcp.' }),
      sourceRequested: t.exposeString('sourceRequested', { description: 'The source that the caller asked for.' }),
      sourceUsed: t.exposeString('sourceUsed', { description: 'The source that answered.' }),
      cached: t.exposeBoolean('cached', { description: 'Whether the cache answered.' }),
      success: t.exposeBoolean('success', { description: 'Whether any source answered.' }),
      empty: t.exposeBoolean('empty', { description: 'Whether a source worked, and none found anything.' }),
      fellBack: t.exposeBoolean('fellBack', { description: 'Whether a fallback answered.' }),
      latencyMs: t.exposeInt('latencyMs', { description: 'How long the answer took.' }),
    }),
  });

  builder.queryField('queryLog', (t) =>
    t.field({
      type: [LoggedQueryRef],
      nullable: true,
      description: 'The latest questions from every face, newest first. For operators.',
      extensions: { role: 'operator' },
      args: {
        first: t.arg.int({ defaultValue: 50, description: 'How many, up to 1000.' }),
        onlyEmpty: t.arg.boolean({ description: 'Only those that found nothing.' }),
      },
      resolve: (_, { first, onlyEmpty }) => service().queryLog.latest(pageSize(first), !!onlyEmpty),
    }),
  );

  const CachedAnswerRef = builder.objectRef<CacheEntry>('CachedAnswer').implement({
    description: 'What one source found for one question, kept for reuse.',
    fields: (t) => ({
      source: t.exposeString('source', { description: 'The source.' }),
      question: t.exposeString('question', { description: 'The question, in lower case.' }),
      fetchedAt: t.expose('fetchedAt', { type: 'DateTime', description: 'When the backend said it.' }),
      expiresAt: t.expose('expiresAt', { type: 'DateTime', description: 'When it will be dropped.' }),
    }),
  });

  builder.queryField('cachedAnswers', (t) =>
    t.field({
      type: [CachedAnswerRef],
      nullable: true,
      description: 'The cache of answers, oldest first. For operators.',
      extensions: { role: 'operator' },
      resolve: () => service().cache.list(),
    }),
  );

  const CachedDecisionRef = builder.objectRef<Decision>('CachedDecision').implement({
    description: 'Something that the LLM decided, kept for reuse.',
    fields: (t) => ({
      question: t.exposeString('key', { description: 'The kind of decision, a colon, and what it was about.' }),
      decision: t.string({
        description: 'What it decided, as JSON unless it is plain text.',
        resolve: ({ value }) => (typeof value === 'string' ? value : JSON.stringify(value)),
      }),
      decidedAt: t.expose('decidedAt', { type: 'DateTime', description: 'When.' }),
      expiresAt: t.expose('expiresAt', { type: 'DateTime', description: 'When it will be dropped.' }),
    }),
  });

  builder.queryField('cachedDecisions', (t) =>
    t.field({
      type: [CachedDecisionRef],
      nullable: true,
      description: 'The routing cache, oldest first. It is empty without an LLM. For operators.',
      extensions: { role: 'operator' },
      resolve: () => service().decisions.list(),
    }),
  );

  const ClearedRef = builder.objectRef<{ removed: number }>('ClearPayload').implement({
    description: 'The outcome of clearing something.',
    fields: (t) => ({ removed: t.exposeInt('removed', { description: 'How many entries there were.' }) }),
  });

  mutations.mutationFields((t) => ({
    cacheClear: t.field({
      type: ClearedRef,
      description: "Drops every cached answer, and whatever the sources keep of their backends' replies.",
      resolve: async () => ({ removed: await service().records.clearCache() }),
    }),
    routingCacheClear: t.field({
      type: ClearedRef,
      description: "Drops the LLM's cached decisions.",
      resolve: () => ({ removed: service().decisions.clear() }),
    }),
    queryLogClear: t.field({
      type: ClearedRef,
      description: 'Empties the query log, and with it the statistics and the caches, which hold the same questions.',
      resolve: async () => ({ removed: await service().records.clearLog() }),
    }),
  }));
}
