import type { Measure } from '../language/words/measures.ts';
import { type Clock, DAY, HOUR } from '../platform/clock.ts';
import { COSTS } from '../platform/graph/budget.ts';
import type { GraphContext } from '../platform/graph/context.ts';
import type { Ref, SubgraphKit } from '../platform/graph/kit.ts';
import { batched } from '../platform/graph/loaders.ts';
import { pacer } from '../platform/pacing.ts';
import { Problem } from '../platform/problem.ts';
import type { Status } from '../things/status.ts';
import { MOST_POINTS, type Outline, outlineOf, type Stretch } from './outline.ts';
import type { HistorySupplier, Period, Series } from './series.ts';

const DEFAULT_POINTS = 200;
const LONGEST_MS = 10 * 366 * DAY;
const TIMEOUT_MS = 30_000;

/** What a source's subgraph needs in order to serve its things' history. */
export interface Recorder {
  clock: Clock;
  history?: HistorySupplier;
}

/** The `Series` type, which several subgraphs share. */
export const seriesType = (kit: SubgraphKit) =>
  kit.once('Series', () => {
    const { builder } = kit;
    const figure = (description: string) => ({ nullable: true as const, description });
    const GapRef = builder.objectRef<Period>('SeriesGap').implement({
      description: 'A time of which nothing is known.',
      extensions: { shareable: true },
      fields: (t) => ({
        from: t.expose('from', { type: 'DateTime', description: 'When it began.' }),
        to: t.expose('to', { type: 'DateTime', description: 'When it ended.' }),
      }),
    });
    const PointRef = builder.objectRef<Stretch>('SeriesPoint').implement({
      description: 'How a thing stood for a stretch of time.',
      extensions: { shareable: true },
      fields: (t) => ({
        from: t.expose('from', { type: 'DateTime', description: 'When it began, or the series did.' }),
        to: t.expose('to', { type: 'DateTime', description: 'When it ended. An event ends as it begins.' }),
        value: t.exposeFloat('value', figure('Its figure, weighted by time. Of an amount, how much was added.')),
        min: t.exposeFloat('min', figure('Its lowest figure.')),
        max: t.exposeFloat('max', figure('Its highest figure.')),
        state: t.exposeString('state', figure('Its state in words. Of several in one step, the rarest in the series.')),
        share: t.exposeFloat('share', figure('How much of the stretch it was in that state, from 0 to 1.')),
        note: t.exposeString('note', figure('Why, if the backend says.')),
      }),
    });
    return builder.objectRef<Outline>('Series').implement({
      description: "One thing's states, or one of its figures, over a period.",
      extensions: { shareable: true },
      fields: (t) => ({
        from: t.expose('from', { type: 'DateTime', description: 'When the period begins.' }),
        to: t.expose('to', { type: 'DateTime', description: 'When it ends, which is no later than now.' }),
        measure: t.exposeString('measure', figure('Which figure it is, such as temperature. Null for states.')),
        unit: t.exposeString('unit', figure('The unit of its figures.')),
        isAmount: t.exposeBoolean('isAmount', { description: 'Whether its figures add up, as energy and rain do.' }),
        stepSeconds: t.float({
          ...figure('How long each point is, if they are summed up. Null if they are as recorded.'),
          resolve: ({ stepMs }) => stepMs && stepMs / 1000,
        }),
        points: t.expose('stretches', { type: [PointRef], description: 'Oldest first, and at most 1,000.' }),
        gaps: t.expose('gaps', {
          type: [GapRef],
          description: 'When nothing was recorded, or no longer is. Oldest first.',
        }),
        min: t.exposeFloat('min', figure('The lowest figure of the period.')),
        max: t.exposeFloat('max', figure('The highest.')),
        mean: t.exposeFloat('mean', figure('The average, weighted by time and leaving out the gaps.')),
        total: t.exposeFloat('total', figure('Of an amount, how much was added in all.')),
      }),
    });
  });

interface Asked {
  hours?: number | null;
  from?: number | null;
  to?: number | null;
}

function periodOf({ hours, from, to }: Asked, now: number): Period {
  const bad = (message: string, fix: string) => new Problem('BAD_INPUT', message, fix);
  if (typeof hours === 'number' && typeof from === 'number')
    throw bad('Both hours and from say when the period begins.', 'Give one of them.');
  const end = Math.min(to ?? now, now);
  const start = from ?? end - Math.round((hours ?? 24) * HOUR);
  if (start >= end)
    throw bad('That period is empty, or has not begun.', 'Give hours above 0, or a from that is before to and now.');
  if (end - start > LONGEST_MS || start <= 0) throw bad('That period is too long.', 'Ask for ten years at most.');
  return { from: start, to: end };
}

type Figures = Pick<Status, 'measures' | 'main' | 'isFigure'>;

/** Gives an entity type its `history` and `measures`. Things asked for over the same period share one call. */
export function addHistory<Shape extends { id: string }>(
  kit: SubgraphKit,
  ref: Ref<Shape>,
  recorder: () => Recorder,
  figuresOf: (thing: Shape, context: GraphContext) => Promise<Figures> | Figures,
): void {
  const load = batched<Asked & { id: string; measure?: Measure; most: number }, Outline | null>(async (keys) => {
    const { clock, history } = recorder();
    const [now, pace] = [clock.now(), pacer()];
    const callOf = ({ hours, from, to, measure }: (typeof keys)[number]) => [hours, from, to, measure].join();
    const calls = new Map<string, Promise<Series[] | undefined>>();
    const fetch = async (key: (typeof keys)[number]) => {
      const ids = [...new Set(keys.filter((other) => callOf(other) === callOf(key)).map(({ id }) => id))];
      return history?.({ ...periodOf(key, now), ids, measure: key.measure }, AbortSignal.timeout(TIMEOUT_MS));
    };
    for (const key of keys) if (!calls.has(callOf(key))) calls.set(callOf(key), fetch(key));
    await Promise.allSettled(calls.values());
    const outlines: Array<Outline | Error | null> = [];
    for (const key of keys) {
      const outlined = calls.get(callOf(key))?.then((all) => {
        const series = all?.find(({ id }) => id === key.id);
        return series ? outlineOf(series, key.most) : null;
      });
      outlines.push(await outlined?.catch((error) => error));
      await pace();
    }
    return outlines;
  }, COSTS.history);

  kit.builder.objectFields(ref, (t) => ({
    measures: t.stringList({
      description: 'The figures that it has, such as temperature, for the `measure` of its history.',
      resolve: async (thing, _, context) => Object.keys((await figuresOf(thing, context)).measures),
    }),
    history: t.field({
      type: seriesType(kit),
      nullable: true,
      description: 'Its past. Null if none is kept.',
      args: {
        hours: t.arg.float({ description: 'How many hours back from `to`. 24, unless `from` is given.' }),
        from: t.arg({ type: 'DateTime', description: 'When the period begins.' }),
        to: t.arg({ type: 'DateTime', description: 'When it ends. Left out, now.' }),
        measure: t.arg.string({
          description: "One of its `measures`. Left out, a sensor's reading, and the state of anything else.",
        }),
        points: t.arg.int({ defaultValue: DEFAULT_POINTS, description: 'The most points to give, up to 1,000.' }),
      },
      async resolve(thing, { measure: named, points, ...asked }, context) {
        const most = points ?? DEFAULT_POINTS;
        if (most < 1 || most > MOST_POINTS)
          throw new Problem('BAD_INPUT', `A series cannot have ${most} points.`, 'Ask for 1 to 1,000.');
        const { measures, main, isFigure } = await figuresOf(thing, context);
        // In a list of mixed things, those without the measure get null.
        if (named && !Object.hasOwn(measures, named)) return null;
        const measure = (named as Measure | null) || (isFigure ? main : undefined);
        return load({ ...asked, id: thing.id, measure, most }, context);
      },
    }),
  }));
}
