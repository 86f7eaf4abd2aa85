import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { pageInfoType } from '../../platform/graph/paging.ts';
import { refusal } from '../../platform/problem.ts';
import { LIVE, type Memory } from '../model.ts';
import { type Brief, brief } from '../recall/brief.ts';
import { type Card, type Factors, MOST_HITS, type Recall, SUPPORTS } from '../recall/recall.ts';
import type { MemoryService } from '../service.ts';
import { normalised } from '../store/derived-fields.ts';
import { VISIBLE, viewerOf, visibilityParameters } from '../store/viewer.ts';
import { shown } from './shown.ts';
import type { MemoryTypes } from './types.ts';

const MOST_IDS = 20;

export function fewIds(ids: string[]): string[] {
  if (ids.length <= MOST_IDS) return ids;
  throw refusal(`There are ${ids.length} ids.`, `Ask for ${MOST_IDS} at a time.`);
}

function recallType(kit: SubgraphKit, { MemoryRef }: MemoryTypes) {
  const { builder } = kit;
  const Support = kit.enum(
    'MemorySupport',
    'How well the hits answer a query. It is a hint, and hides nothing.',
    SUPPORTS,
  );
  const FactorsRef = builder.objectRef<Factors>('MemoryFactors').implement({
    description: "A hit's score is the sum of `words` and `meaning`, times the factors that follow them.",
    fields: (t) => ({
      words: t.exposeFloat('words', { description: 'BM25, with what it borrows from its thread and from a date.' }),
      meaning: t.exposeFloat('meaning', { description: 'What it gains by its vector, and 0 with no embedder.' }),
      speaker: t.exposeFloat('speaker', { description: 'Above 1 if the query names its speaker.' }),
      date: t.exposeFloat('date', {
        description: 'Above 1 if it is near a date in the query, or tells a time that was asked for.',
      }),
      turn: t.exposeFloat('turn', { description: 'Below 1 for a question in a conversation.' }),
      freshness: t.exposeFloat('freshness', { description: 'From 0.9 to 1, by retrievability.' }),
      trust: t.exposeFloat('trust', { description: 'From 0.8 to 1, by confidence.' }),
      similarity: t.exposeFloat('similarity', {
        nullable: true,
        description: "The cosine of its vector and the query's.",
      }),
    }),
  });
  const HitRef = builder.objectRef<Card>('MemoryHit').implement({
    description: 'One memory that a search found.',
    fields: (t) => ({
      memory: t.expose('memory', { type: MemoryRef, description: 'The memory.' }),
      excerpt: t.string({
        description: 'Its best passage, on one line, cut to the token budget.',
        resolve: ({ memory, excerpt }, _, context) => shown(memory, excerpt, context),
      }),
      score: t.exposeFloat('score', { description: 'Higher is better, within one reply. 0 in a list by date.' }),
      explain: t.expose('explain', { type: FactorsRef, nullable: true, description: 'How the score came about.' }),
    }),
  });
  const PageRef = pageInfoType(kit);
  return builder.objectRef<Recall>('MemoryRecall').implement({
    description: 'A page of hits, and how well they are supported.',
    fields: (t) => ({
      nodes: t.expose('nodes', { type: [HitRef], description: 'The hits, best first.' }),
      pageInfo: t.expose('pageInfo', { type: PageRef, description: 'Where this page ends.' }),
      support: t.expose('support', { type: Support, description: 'How well the hits answer the query.' }),
      coverage: t.exposeFloat('coverage', {
        description: "The weighted share of the query's words that the best hit holds.",
      }),
      unmatched: t.exposeStringList('unmatched', { description: 'The words that it lacks.' }),
      byMeaning: t.exposeBoolean('byMeaning', { description: 'Whether vectors were searched as well as words.' }),
      notice: t.exposeString('notice', {
        nullable: true,
        description: 'Why they were not, though an embedder is set.',
      }),
    }),
  });
}

function briefType({ builder }: SubgraphKit, { MemoryRef }: MemoryTypes) {
  const NamespaceRef = builder.objectRef<Brief['namespaces'][number]>('MemoryNamespace').implement({
    description: 'A namespace that holds something.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'Its path.' }),
      count: t.exposeInt('count', { description: 'The memories that hold in it, not counting those below it.' }),
    }),
  });
  return builder.objectRef<Brief>('MemoryBrief').implement({
    description: 'An overview of what the caller can see.',
    fields: (t) => ({
      count: t.exposeInt('count', { description: 'The memories that hold.' }),
      namespaces: t.expose('namespaces', { type: [NamespaceRef], description: 'The 200 largest namespaces.' }),
      pinned: t.expose('pinned', { type: [MemoryRef], description: 'The 200 newest pinned memories.' }),
      skills: t.expose('skills', { type: [MemoryRef], description: 'The 200 newest skills.' }),
      awaitingReview: t.exposeInt('awaitingReview', { description: 'The items in the review queue.' }),
      text: t.exposeString('text', { description: 'All of this for a model, in 500 tokens at most.' }),
    }),
  });
}

export function readingFields(kit: SubgraphKit, types: MemoryTypes, service: () => MemoryService): void {
  const { MemoryRef, Kind, State, SubjectInput } = types;
  const [RecallRef, BriefRef] = [recallType(kit, types), briefType(kit, types)];
  kit.builder.queryFields((t) => ({
    memoryRecall: t.field({
      type: RecallRef,
      description: 'Searches memory, or lists it newest first when there is no query. It changes nothing.',
      args: {
        query: t.arg.string({ description: 'Any text.' }),
        asTyped: t.arg.boolean({
          description: 'The last word may be unfinished, and matches the words that it begins.',
        }),
        namespace: t.arg.string({ description: 'Only this namespace and those below it.' }),
        first: t.arg.int({ description: 'How many hits, up to 100. The default is 10.' }),
        after: t.arg.string({ description: 'The `endCursor` of the page before.' }),
        tokenBudget: t.arg.int({
          description: 'What the hits may cost, as cards with excerpts. The default is 800 for every ten.',
        }),
        kinds: t.arg({ type: [Kind], description: 'Only these kinds. Logs are searched only when named here.' }),
        states: t.arg({ type: [State], description: 'Only these states, instead of current and contested.' }),
        tag: t.arg.string({ description: 'Only with this tag.' }),
        entity: t.arg.string({ description: 'Only facts with this subject or object.' }),
        about: t.arg({ type: SubjectInput, description: 'Only those that are linked to this entity or name it.' }),
        thread: t.arg.string({ description: 'Only turns of this thread.' }),
        pinned: t.arg.boolean({ description: 'Only pinned ones, or only others.' }),
        since: t.arg({ type: 'DateTime', description: 'Only what occurred at or after this.' }),
        until: t.arg({ type: 'DateTime', description: 'Only what occurred before this.' }),
        asOf: t.arg({ type: 'DateTime', description: 'What held at this time, superseded since or not.' }),
      },
      resolve: (_, request, context) => service().memorySearch.recall(viewerOf(context), request),
    }),
    memory: t.field({
      type: MemoryRef,
      nullable: true,
      description: 'One memory, in any state. Reading it here does not count as use.',
      args: { id: t.arg.id({ required: true, description: 'Its id.' }) },
      resolve: (_, { id }, context) => service().store.find(viewerOf(context), id),
    }),
    memoryGet: t.field({
      type: [MemoryRef],
      description: 'Several memories, in the order asked. Unknown ids are left out.',
      args: { ids: t.arg.idList({ required: true, description: 'Up to 20 ids.' }) },
      resolve: (_, { ids }, context) => fewIds(ids).flatMap((id) => service().store.find(viewerOf(context), id) ?? []),
    }),
    memoryTerm: t.field({
      type: [MemoryRef],
      description: 'Every sense of a term.',
      args: { name: t.arg.string({ required: true, description: 'The term.' }) },
      resolve(_, { name }, context) {
        const { store } = service();
        return store
          .sql<Memory>(`select * from memories m where kind = 'TERM' and name is not null and ${VISIBLE} and ${LIVE}`)
          .all(visibilityParameters(viewerOf(context), store.clock.now()))
          .filter((term) => normalised(term.name ?? '') === normalised(name))
          .slice(0, MOST_HITS);
      },
    }),
    memoryTimeline: t.field({
      type: [MemoryRef],
      description: 'The latest 100 facts about one subject, past and present, in the order that they began to hold.',
      args: {
        subject: t.arg.string({ required: true, description: 'The subject.' }),
        predicate: t.arg.string({ description: 'Only this property of it.' }),
      },
      resolve: (_, { subject, predicate = null }, context) =>
        service()
          .store.sql<Memory>(`select * from memories m where subject = @subject collate nocase
            and (@predicate is null or predicate = @predicate collate nocase) and ${VISIBLE}
            and state in ('CURRENT', 'CONTESTED', 'SUPERSEDED') order by validFrom desc, seq desc limit ${MOST_HITS}`)
          .all({ ...visibilityParameters(viewerOf(context), 0), subject: subject.trim(), predicate })
          .reverse(),
    }),
    memoryBrief: t.field({
      type: BriefRef,
      description: 'What to know at the start of a conversation.',
      resolve: (_, __, context) => brief(service().store, service().metadata, viewerOf(context)),
    }),
  }));
}
