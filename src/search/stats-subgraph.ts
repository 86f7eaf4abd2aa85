import { HOUR } from '../platform/clock.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import { pageSize } from '../platform/graph/paging.ts';
import { Problem } from '../platform/problem.ts';
import type { QueryLog } from './query-log.ts';
import { emptyTally, hourKey, type QueryTallies, sumOf, type Tally } from './query-tallies.ts';

const MAX_HOURS = 31 * 24;
/** Callers can name sources that do not exist, and each gets a tally. */
const MAX_SOURCES = 100;

const per = (sum: number, { count }: Tally) => (count === 0 ? 0 : sum / count);

function percentile(tallies: QueryTallies, share: number): number {
  const steps = tallies.from('latency', '').sort((a, b) => Number(a.key) - Number(b.key));
  let left = sumOf(steps).count * share;
  for (const { key, count } of steps) {
    left -= count;
    if (left <= 0) return Number(key);
  }
  return 0;
}

function lastHours(tallies: QueryTallies, now: number, hours: number): Tally[] {
  if (hours < 1 || hours > MAX_HOURS)
    throw new Problem('BAD_INPUT', `\`hours\` is ${hours}.`, `Ask for 1 to ${MAX_HOURS}.`);
  const keys = Array.from({ length: hours }, (_, index) => hourKey(now - (hours - 1 - index) * HOUR));
  const stored = new Map(tallies.from('hour', keys[0] ?? '').map((tally) => [tally.key, tally]));
  return keys.map((key) => stored.get(key) ?? emptyTally('hour', key));
}

/** Statistics over the query log. They come from running sums, so their cost does not grow with the log. */
export function statsSubgraph({ builder }: SubgraphKit, queryLog: () => QueryLog, now: () => number): void {
  /** A type with the figures that every group of questions has. */
  function groupType<Shape extends Tally>(name: string, description: string) {
    const figure = (about: string, of: (tally: Tally) => number) => ({ description: about, resolve: of });
    return builder.objectRef<Shape>(name).implement({
      description,
      fields: (t) => ({
        count: t.int(figure('How many questions.', ({ count }) => count)),
        cached: t.int(figure('How many the cache answered.', ({ cached }) => cached)),
        failed: t.int(figure('How many no source answered.', ({ count, succeeded }) => count - succeeded)),
        empty: t.int(
          figure('How many found nothing. They count as a success, since a source worked.', ({ empty }) => empty),
        ),
        fellBack: t.int(figure('How many a fallback answered.', ({ fellBack }) => fellBack)),
        cacheHitRate: t.float(figure('The share that the cache answered, 0 to 1.', (each) => per(each.cached, each))),
        successRate: t.float(figure('The share that were answered, 0 to 1.', (each) => per(each.succeeded, each))),
        fallbackRate: t.float(
          figure('The share that a fallback answered, 0 to 1.', (each) => per(each.fellBack, each)),
        ),
        meanLatencyMs: t.float(figure('The mean time to an answer.', (each) => per(each.latencyMs, each))),
      }),
    });
  }

  const BySource = groupType<Tally>('SourceQueryStats', 'The questions that one source answered.');
  builder.objectField(BySource, 'source', (t) => t.exposeString('key', { description: 'The source, or `fusion`.' }));

  const ByHour = groupType<Tally>('HourQueryStats', 'The questions of one hour.');
  builder.objectField(ByHour, 'at', (t) =>
    t.field({ type: 'DateTime', description: 'When the hour began.', resolve: ({ key }) => Number(key) * HOUR }),
  );

  const ByQuestion = groupType<Tally>('QuestionStats', 'The times that one question was asked.');
  builder.objectFields(ByQuestion, (t) => ({
    query: t.exposeString('key', { description: 'The question, in lower case.' }),
    source: t.exposeString('lastSource', { description: 'The source that last answered it.' }),
    minLatencyMs: t.exposeInt('minLatencyMs', { description: 'Its quickest answer.' }),
  }));

  const Stats = groupType<Tally & { tallies: QueryTallies }>('QueryStats', 'Figures over the whole query log.');
  builder.objectFields(Stats, (t) => ({
    distinct: t.int({
      description: 'How many different questions.',
      resolve: ({ tallies }) => tallies.get('distinct').count,
    }),
    repeated: t.int({
      description: 'How many of them came more than once.',
      resolve: ({ tallies }) => tallies.get('repeated').count,
    }),
    firstAskLatencyMs: t.float({
      description: 'The mean time to answer a question that was new.',
      resolve: ({ tallies }) => per(tallies.get('distinct').latencyMs, tallies.get('distinct')),
    }),
    medianLatencyMs: t.int({
      description: 'The median time to an answer, to two digits.',
      resolve: ({ tallies }) => percentile(tallies, 0.5),
    }),
    p95LatencyMs: t.int({
      description: 'The time within which 95% were answered, to two digits.',
      resolve: ({ tallies }) => percentile(tallies, 0.95),
    }),
    sources: t.field({
      type: [BySource],
      description: 'By the source that answered, the busiest first.',
      resolve: ({ tallies }) => tallies.largest('source', MAX_SOURCES),
    }),
    topQuestions: t.field({
      type: [ByQuestion],
      description: 'The questions asked most.',
      args: { first: t.arg.int({ defaultValue: 10, description: 'How many, up to 1000.' }) },
      resolve: ({ tallies }, { first }) => tallies.largest('question', pageSize(first)),
    }),
    volume: t.field({
      type: [ByHour],
      description: 'Hour by hour, oldest first, with the quiet hours too.',
      args: {
        hours: t.arg.int({ required: true, defaultValue: 24, description: `How many hours, up to ${MAX_HOURS}.` }),
      },
      resolve: ({ tallies }, { hours }) => lastHours(tallies, now(), hours),
    }),
  }));

  builder.queryField('queryStats', (t) =>
    t.field({
      type: Stats,
      nullable: true,
      description: 'Volume, latency, and cache and fallback rates, from the query log. For operators.',
      extensions: { role: 'operator' },
      resolve() {
        const tallies = queryLog().tallies();
        return { ...sumOf(tallies.from('source', '')), tallies };
      },
    }),
  );
}
