import type { SubgraphKit } from '../platform/graph/kit.ts';
import { pageSize } from '../platform/graph/paging.ts';
import { plural } from '../platform/text/phrasing.ts';
import { NOT_A_CAUSE, PATTERN_STATUSES, type Pattern } from './model.ts';
import type { PatternService } from './service.ts';
import type { MiningRun } from './store.ts';

const inWords = ({ labelA, labelB, lagMinutes, count, expectedCount }: Pattern) =>
  `After ${labelA}, ${labelB} within ${plural(lagMinutes, 'minute')}: ${plural(count, 'time')}, where chance would give about ${Math.round(expectedCount)}.`;

export function patternsSubgraph(kit: SubgraphKit, service: () => PatternService): void {
  const { builder } = kit;
  const Status = kit.enum('PatternStatus', 'How far a pattern has been borne out.', PATTERN_STATUSES);
  const time = (description: string) => ({ type: 'DateTime' as const, description });

  const PatternRef = builder.objectRef<Pattern>('Pattern').implement({
    description: "One event that follows another more often than the home's daily rhythm explains.",
    fields: (t) => ({
      id: t.id({ description: 'Its number.', resolve: ({ id }) => String(id) }),
      summary: t.string({ description: 'The pattern in plain words.', resolve: inWords }),
      note: t.string({ description: 'What it does not show.', resolve: () => NOT_A_CAUSE }),
      status: t.expose('status', { type: Status, description: 'How far it has been borne out.' }),
      eventA: t.exposeString('eventA', { description: 'The type of the event that comes first.' }),
      eventB: t.exposeString('eventB', { description: 'The type of the event that follows.' }),
      labelA: t.exposeString('labelA', { description: 'The first event in words.' }),
      labelB: t.exposeString('labelB', { description: 'The following event in words.' }),
      lagMinutes: t.exposeInt('lagMinutes', { description: 'The time within which it follows.' }),
      count: t.exposeInt('count', {
        description: 'How often it followed while it was being found. No event counts twice.',
      }),
      occasions: t.exposeInt('occasions', {
        nullable: true,
        description: 'How often the first event happened then, a burst counting once.',
      }),
      expectedCount: t.exposeFloat('expectedCount', { description: 'How often it would have followed by chance.' }),
      delays: t.exposeIntList('delays', {
        description: 'How many delays fell in each tenth of `lagMinutes`. Empty if imported.',
      }),
      pValue: t.exposeFloat('pValue', { description: 'The probability of so many by chance.' }),
      threshold: t.exposeFloat('threshold', { description: 'The significance level, divided by `comparisons`.' }),
      comparisons: t.exposeInt('comparisons', { description: 'How many tests the run that found it made.' }),
      discoveryFrom: t.expose('discoveryFrom', time('The start of the data that it was found in.')),
      discoveryTo: t.expose('discoveryTo', time('The end of that data.')),
      validationFrom: t.expose('validationFrom', {
        nullable: true,
        ...time('The start of the later data that it was tested on.'),
      }),
      validationTo: t.expose('validationTo', { nullable: true, ...time('The end of the later data.') }),
      validationCount: t.exposeInt('validationCount', {
        nullable: true,
        description: 'How often it followed in the later data.',
      }),
      foundAt: t.expose('foundAt', time('When it was found.')),
      checkedAt: t.expose('checkedAt', time('When it was last tested.')),
    }),
  });

  const RunRef = builder.objectRef<MiningRun>('PatternRun').implement({
    description: 'One search for patterns.',
    fields: (t) => ({
      at: t.expose('at', time('When it ended.')),
      eventsConsidered: t.exposeInt('eventsConsidered', { description: 'How many events it read.' }),
      comparisonsRun: t.exposeInt('comparisonsRun', { description: 'How many tests it made.' }),
      candidatesFound: t.exposeInt('candidatesFound', { description: 'How many new candidates it found.' }),
    }),
  });

  const MiningRef = builder.objectRef<PatternService>('PatternMining').implement({
    description: 'The state of the search for patterns.',
    fields: (t) => ({
      enabled: t.exposeBoolean('enabled', { description: 'Whether it is turned on.' }),
      lastRun: t.field({
        type: RunRef,
        nullable: true,
        description: 'Its last run.',
        resolve: ({ store }) => store.lastRun(),
      }),
      count: t.int({
        description: 'How many patterns have a status.',
        args: { status: t.arg({ type: Status, required: true, description: 'The status.' }) },
        resolve: ({ store }, { status }) => store.count(status),
      }),
    }),
  });

  builder.queryFields((t) => ({
    patterns: t.field({
      type: [PatternRef],
      description: 'The patterns on record, newest first. Empty while the search for them is turned off.',
      args: {
        status: t.arg({ type: Status, description: 'Only those with this status.' }),
        first: t.arg.int({ defaultValue: 100, description: 'How many, up to 1000.' }),
      },
      resolve: (_, { status, first }) => (service().enabled ? service().store.list(status, pageSize(first)) : []),
    }),
    patternMining: t.field({
      type: MiningRef,
      description: 'The state of the search for patterns.',
      resolve: () => service(),
    }),
  }));

  kit.mutations.mutationField('patternsMine', (t) =>
    t.field({
      type: RunRef,
      nullable: true,
      description: 'Looks for patterns now, and waits. Null while that is turned off.',
      resolve: () => (service().enabled ? service().mine() : null),
    }),
  );
}
