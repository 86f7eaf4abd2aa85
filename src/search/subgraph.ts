import { seriesType } from '../history/graph.ts';
import { outlineOf } from '../history/outline.ts';
import type { NamedSeries } from '../history/series.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import type { Hit, Source } from '../sources/contract.ts';
import { type Answer, type Plan, type Progress, SECTION_STATUSES, type Section, type Step, VERDICTS } from './model.ts';
import type { SearchService } from './service.ts';
import { type Suggestion, suggestions } from './suggestions.ts';

const CHARTED_POINTS = 300;

export function searchSubgraph(kit: SubgraphKit, service: () => SearchService): void {
  const { builder, problem, subject } = kit;
  const Status = kit.enum('SectionStatus', 'How asking a source went.', SECTION_STATUSES);
  const Verdict = kit.enum('Verdict', 'Whether a condition holds.', VERDICTS);

  const ResultRef = builder.objectRef<Hit>('Result').implement({
    description: 'One thing that a source found.',
    fields: (t) => ({
      title: t.exposeString('title', { description: 'Its name or title.' }),
      snippet: t.exposeString('snippet', { description: 'What it says, briefly.' }),
      url: t.exposeString('url', { nullable: true, description: 'Where a person can open it.' }),
      subject: t.expose('subject', {
        type: subject,
        nullable: true,
        description: 'The thing itself, with its typed fields.',
      }),
    }),
  });

  const ChartRef = builder.objectRef<NamedSeries>('Chart').implement({
    description: 'The past of one thing, on which an answer rests.',
    fields: (t) => ({
      name: t.exposeString('name', { description: "The thing's name." }),
      subject: t.expose('subject', { type: subject, nullable: true, description: 'The thing itself.' }),
      series: t.field({
        type: seriesType(kit),
        description: 'Its past in the period that was asked about, in at most 300 points.',
        // It was fetched from a moment earlier, to see a change at its very start.
        resolve: (series) => outlineOf({ ...series, from: Math.ceil(series.from / 1000) * 1000 }, CHARTED_POINTS),
      }),
    }),
  });

  const SectionRef = builder.objectRef<Section>('Section').implement({
    description: 'What one source said to one question.',
    fields: (t) => ({
      source: t.exposeString('source', { description: 'The source that answered.' }),
      question: t.exposeString('question', { description: 'What it was asked.' }),
      status: t.expose('status', { type: Status, description: 'How that went.' }),
      problem: t.field({
        type: problem,
        nullable: true,
        description: 'What went wrong, if anything did.',
        resolve: (each) => each.problem?.details,
      }),
      fetchedAt: t.expose('fetchedAt', {
        type: 'DateTime',
        nullable: true,
        description: 'When the backend said this.',
      }),
      cached: t.exposeBoolean('cached', { description: 'Whether it came from the cache.' }),
      fallbackFrom: t.exposeString('fallbackFrom', {
        nullable: true,
        description: 'The source that was asked first and found nothing.',
      }),
      text: t.exposeString('text', { description: 'Its answer in words, uncut and without a header.' }),
      results: t.expose('results', { type: [ResultRef], description: 'What it found.' }),
      charts: t.field({
        type: [ChartRef],
        description: 'What an answer about the past rests on.',
        resolve: ({ series = [] }) => series,
      }),
    }),
  });

  const StepRef = builder.objectRef<Step>('Step').implement({
    description: 'One part of a question, and where it goes.',
    fields: (t) => ({
      question: t.exposeString('question', { description: 'The part.' }),
      sources: t.exposeStringList('sources', { description: 'The sources asked first, without fallbacks.' }),
      reason: t.exposeString('reason', { description: 'Why those.' }),
    }),
  });

  const PlanRef = builder.objectRef<Plan>('Plan').implement({
    description: 'How a question is understood.',
    fields: (t) => ({
      steps: t.expose('steps', {
        type: [StepRef],
        description: "Its parts, which run together. A condition's look-up is one.",
      }),
      condition: t.exposeString('condition', {
        nullable: true,
        description: 'The condition, if the question has one; the first, if it has several.',
      }),
    }),
  });

  const AnswerRef = builder.objectRef<Answer>('Answer').implement({
    description: 'The answer to a question.',
    fields: (t) => ({
      text: t.exposeString('text', {
        description: 'The answer with its evidence, failures included, in light Markdown.',
      }),
      question: t.exposeString('question', { description: "What was answered, with a follow-up's gaps filled." }),
      asksBack: t.exposeBoolean('asksBack', { description: 'Whether it is a question back, which awaits a reply.' }),
      speech: t.exposeString('speech', { description: 'The answer alone, fit to be read aloud.' }),
      success: t.exposeBoolean('success', { description: 'False when no source answered. `text` then says why.' }),
      cached: t.exposeBoolean('cached', { description: 'Whether every section came from the cache.' }),
      sourceUsed: t.exposeString('sourceUsed', { description: 'The source that answered, or `fusion` for several.' }),
      sections: t.expose('sections', { type: [SectionRef], description: 'What each source said, in the order asked.' }),
      plan: t.expose('plan', { type: PlanRef, description: 'How the question was understood.' }),
      understood: t.exposeString('understood', {
        nullable: true,
        description:
          'The question in plain words, as it was read. Null where it was only searched for, or not wholly read.',
      }),
      unread: t.exposeStringList('unread', {
        description: 'The words that meant something and were not understood. With any, there is no Yes, No or number.',
      }),
      verdict: t.expose('verdict', {
        type: Verdict,
        nullable: true,
        description: 'Whether its condition holds, if it has one.',
      }),
    }),
  });

  const SourceRef = builder.objectRef<Source>('Source').implement({
    description: 'Somewhere that answers can come from.',
    fields: (t) => ({
      name: t.exposeString('name', { description: 'What to pass as `source`.' }),
      label: t.exposeString('label', { description: 'What people call it.' }),
      about: t.exposeString('about', { description: 'What it knows.' }),
      configured: t.boolean({
        description: 'Whether it is set up.',
        resolve: ({ connection }) => connection !== undefined,
      }),
      setup: t.exposeString('setup', { description: 'How to set it up.' }),
      missing: t.stringList({
        description: 'The settings that it still lacks, if it is off although some are set.',
        resolve: ({ missing = [] }) => missing,
      }),
      private: t.exposeBoolean('private', { description: 'Whether its questions are kept from outside services.' }),
      tellsOfNow: t.boolean({
        description: 'Whether its changes tell how the home stands, unlike new stories or albums.',
        resolve: ({ changes }) => changes?.areOfNow ?? false,
      }),
    }),
  });

  const SuggestionRef = builder.objectRef<Suggestion>('ExampleQuestion').implement({
    description: 'A question to try.',
    fields: (t) => ({
      question: t.exposeString('question', { description: 'Its words.' }),
      source: t.exposeString('source', { description: 'The source that it shows off.' }),
    }),
  });

  const ProgressRef = builder.objectRef<Progress>('SearchProgress').implement({
    description: 'One event of an answer in the making. Exactly one field is set.',
    fields: (t) => ({
      plan: t.expose('plan', { type: PlanRef, nullable: true, description: 'First, how the question was understood.' }),
      section: t.expose('section', {
        type: SectionRef,
        nullable: true,
        description: 'Then each section as it arrives.',
      }),
      answer: t.expose('answer', { type: AnswerRef, nullable: true, description: 'Last, the whole answer.' }),
    }),
  });

  const searchArguments = builder.args((t) => ({
    query: t.string({ required: true, description: 'The question, up to 8,000 characters.' }),
    source: t.string({
      defaultValue: 'auto',
      description: "A source's name, `fusion` for several, or `auto` to have them chosen.",
    }),
    fusionSources: t.stringList({ description: 'With `fusion`, the sources to ask, in order.' }),
    maxChars: t.int({ description: 'The most characters in `text`.' }),
    deadlineMs: t.int({ description: 'How long to wait for sources. FUSION_TIMEOUT_SECONDS if left out.' }),
    conversation: t.string({
      description:
        'Any id that you pick, up to 200 characters. A follow-up fills its gaps from the last question under it.',
    }),
    history: t.stringList({
      description: 'In the place of `conversation`: what the user said earlier, oldest first. The last 8 count.',
    }),
    room: t.string({ description: 'The room that the speaker is in, which "in here" then means.' }),
  }));

  kit.subscriptions.subscriptionField('searchSections', (t) =>
    t.field({
      type: ProgressRef,
      description: 'Answers as `search` does, without waiting for the slowest source. It ends after the answer.',
      args: searchArguments,
      subscribe: (_, request, context) => service().searcher.stream(request, context),
      resolve: (progress) => progress,
    }),
  );

  builder.queryFields((t) => ({
    search: t.field({
      type: AnswerRef,
      description: 'Answers a question in plain words.',
      args: searchArguments,
      resolve: (_, request, context) => service().searcher.search(request, context),
    }),
    plan: t.field({
      type: PlanRef,
      description: 'What `search` would ask. Runs no search.',
      args: { query: t.arg.string({ required: true, description: 'The question.' }) },
      resolve: (_, { query }, context) => service().searcher.plan(query, context),
    }),
    exampleQuestions: t.field({
      type: [SuggestionRef],
      description: 'Questions that this home can answer, from its configured sources and its own names.',
      args: { first: t.arg.int({ required: true, defaultValue: 8, description: 'How many, at most.' }) },
      resolve: (_, { first }) => suggestions(service().sources.list(), first),
    }),
    sources: t.field({
      type: [SourceRef],
      description: 'Every source, set up or not.',
      resolve: () => service().sources.list(),
    }),
  }));
}
