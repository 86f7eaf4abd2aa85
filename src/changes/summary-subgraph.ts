import { HOUR } from '../platform/clock.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import { digest, inUsualOrder, lastHours, type PeriodReport } from './digest.ts';
import type { Period } from './model.ts';
import type { ChangesService } from './service.ts';
import type { SnapshotOutcome } from './snapshots.ts';
import { momentsFor, total } from './tally.ts';

/** The fields for a period's summary, and for snapshots. */
export function summarySubgraph(kit: SubgraphKit, service: () => ChangesService): void {
  const { builder, problem } = kit;

  const GapRef = builder.objectRef<Period & { source: string }>('ObservationGap').implement({
    description: 'A time in which a source was not observed, so that a change could have gone unseen.',
    fields: (t) => ({
      source: t.exposeString('source', { description: 'The source.' }),
      from: t.expose('from', { type: 'DateTime', description: 'When the gap began.' }),
      to: t.expose('to', { type: 'DateTime', description: 'When it ended, or the end of the period.' }),
    }),
  });

  const SummaryRef = builder.objectRef<PeriodReport>('ChangeSummary').implement({
    description: 'The changes of a period, folded.',
    fields: (t) => ({
      count: t.int({ description: 'How many changes there were.', resolve: ({ tallies }) => total(tallies) }),
      sources: t.stringList({
        description: 'The sources that had any.',
        resolve: ({ tallies }) =>
          inUsualOrder(
            tallies.map(({ last }) => last.source),
            service().sources.list(),
          ),
      }),
      text: t.string({
        description: 'What matters first, with repeats as counts and local times, in light Markdown.',
        resolve(report) {
          const { sources, clock, locale } = service();
          return digest(report, sources.list(), momentsFor(clock.now(), locale.zone)).text;
        },
      }),
      gaps: t.field({
        type: [GapRef],
        description: 'What the summary cannot vouch for.',
        resolve: ({ blind }) => blind.flatMap(({ source, gaps }) => gaps.map((gap) => ({ source, ...gap }))),
      }),
    }),
  });

  builder.queryField('changeSummary', (t) =>
    t.field({
      type: SummaryRef,
      description: 'What changed in the last hours, as a person would want it told.',
      args: {
        hours: t.arg.float({ defaultValue: 24, description: 'How far back to look.' }),
        sources: t.arg.stringList({ description: 'Only these sources.' }),
      },
      resolve(_, { hours, sources }) {
        const { periodReader, clock } = service();
        periodReader.requireKnown(sources);
        const from = Math.max(0, clock.now() - (hours ?? 24) * HOUR);
        return periodReader.report({ from, to: clock.now() + 1, sources }, lastHours(hours ?? 24));
      },
    }),
  );

  const OutcomeRef = builder.objectRef<SnapshotOutcome>('SnapshotOutcome').implement({
    description: "How one source's snapshot went.",
    fields: (t) => ({
      source: t.exposeString('source', { description: 'The source.' }),
      changes: t.exposeInt('changes', { description: 'How many changes it found that were not yet known.' }),
      problem: t.expose('problem', { type: problem, nullable: true, description: 'Why it failed, if it did.' }),
    }),
  });

  kit.mutations.mutationField('snapshotsTrigger', (t) =>
    t.field({
      type: [OutcomeRef],
      description: 'Takes a snapshot of each configured source now, and waits for them. For operators.',
      args: { sources: t.arg.stringList({ description: 'Only these sources.' }) },
      resolve(_, { sources }) {
        service().periodReader.requireKnown(sources);
        return service().snapshots.trigger(sources);
      },
    }),
  );
}
