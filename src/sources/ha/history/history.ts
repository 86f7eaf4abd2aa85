import type { Bucket, HistoryRequest, HistorySupplier, Series } from '../../../history/series.ts';
import { converted } from '../../../language/units.ts';
import type { Measure } from '../../../language/words/measures.ts';
import { type Clock, DAY, HOUR } from '../../../platform/clock.ts';
import type { HomeAssistant } from '../connection/client.ts';
import { isTotal, totalsOf } from '../energy/balance.ts';
import { costsOf } from '../energy/costs.ts';
import type { Home } from '../entities/home.ts';
import { type HomeEntity, isWithheld } from '../model.ts';
import { figuresOf } from '../things/figures.ts';
import { isOwnFigure, recorded } from './recorder.ts';
import { bucketsOf, countsOf, type StatisticsContext } from './statistics.ts';

/** The most sensor-days of raw readings to fetch in one request. Power may be reported every second. */
const MOST_SENSOR_DAYS = { power: 1.5, other: 30 };
const LONGEST_PLAIN_SPAN_MS = 3 * DAY + HOUR;
const USUALLY_KEPT_MS = 10 * DAY;

const isMeter = ({ deviceClass, attributes, unit }: HomeEntity) =>
  attributes.state_class === undefined
    ? /^(?:energy|gas|water)$/.test(deviceClass ?? '') || (deviceClass === null && /^[kM]?Wh$/.test(unit ?? ''))
    : attributes.state_class !== 'measurement' && attributes.state_class !== 'measurement_angle';

/** Statistics account for meter resets and states do not, so states are used only for a meter without statistics. */
async function meterSeries(
  context: StatisticsContext,
  home: Home,
  meters: HomeEntity[],
  request: HistoryRequest & { measure: Measure },
): Promise<Series[]> {
  const { from, to, measure } = request;
  const counts = await countsOf(
    context,
    meters.map(({ id }) => id),
    request,
  );
  const others = await recorded(
    context,
    home,
    meters.filter(({ id }) => !counts.has(id)),
    request,
    measure,
  );
  const counted = meters.flatMap(({ id, unit }) => {
    const buckets = counts.get(id);
    const isEnergy = converted({ value: 1, unit }, 'kWh') !== undefined;
    return buckets
      ? {
          id,
          from,
          to,
          measure,
          unit: isEnergy ? 'kWh' : unit,
          points: [],
          buckets,
          gaps: [],
          recordFrom: startOf(buckets, from),
        }
      : [];
  });
  return [...counted, ...others.map((series) => ({ ...series, isMeter: true }))];
}

const startOf = ([first]: Bucket[], from: number) => (first && first.from > from + 1 ? first.from : undefined);

/**
 * A short span uses raw readings, with statistics for what was purged. A long one uses statistics, with readings for
 * its end.
 */
async function figureSeries(
  context: StatisticsContext,
  home: Home,
  sensors: HomeEntity[],
  request: HistoryRequest & { measure: Measure },
): Promise<Series[]> {
  const { from, to, measure, isExact } = request;
  const sensorDays = (sensors.length * Math.min(to - from, USUALLY_KEPT_MS)) / DAY;
  const isShort =
    (isExact || to - from <= LONGEST_PLAIN_SPAN_MS) &&
    sensorDays <= MOST_SENSOR_DAYS[measure === 'power' ? 'power' : 'other'];
  const withStatistics = (some: HomeEntity[]) =>
    some.filter((each) => isOwnFigure(home, each, measure)).map(({ id }) => id);
  let all: Series[];
  let statistics: Map<string, Bucket[]>;
  if (isShort) {
    all = await recorded(context, home, sensors, request, measure);
    const partial = sensors.filter(
      ({ id }) => (all.find((series) => series.id === id)?.points[0]?.at ?? to) > from + 1,
    );
    statistics = await bucketsOf(context, withStatistics(partial), request, 'figure');
  } else {
    statistics = await bucketsOf(context, withStatistics(sensors), request, 'figure');
    const [summed, others] = [true, false].map((wanted) =>
      sensors.filter(({ id }) => statistics.has(id) === wanted),
    ) as [HomeEntity[], HomeEntity[]];
    const end = Math.max(from, ...[...statistics.values()].map((buckets) => buckets.at(-1)?.to ?? from));
    const tail = end < to ? recorded(context, home, summed, { from: end, to }, measure) : [];
    all = (await Promise.all([tail, recorded(context, home, others, request, measure)])).flat();
    // A sensor's last reading may be older than the statistics that follow it.
    for (const { id, points } of all) if (statistics.has(id) && points[0]) points[0].at = Math.max(points[0].at, end);
  }
  return sensors.flatMap((sensor) => {
    const [series, buckets] = [all.find(({ id }) => id === sensor.id), statistics.get(sensor.id)];
    if (!buckets) return series ?? [];
    const unit = figuresOf(home, sensor).measures[measure]?.unit ?? sensor.unit;
    const inUnit = (value?: number) => (value === undefined ? value : converted({ value, unit: sensor.unit }, unit));
    const own =
      unit === sensor.unit
        ? buckets
        : buckets.map((each) => ({ ...each, mean: inUnit(each.mean), min: inUnit(each.min), max: inUnit(each.max) }));
    return {
      id: sensor.id,
      points: [],
      gaps: [],
      ...series,
      from,
      to,
      measure,
      unit,
      buckets: own,
      recordFrom: startOf(buckets, from),
    };
  });
}

/** The house's past: the recorder for states and recent readings, and long-term statistics for the rest. */
export function houseHistory(client: HomeAssistant, clock: Clock): HistorySupplier {
  return async (request, signal) => {
    const { ids, measure } = request;
    const home = await client.home(signal);
    const context = { client, signal, now: clock.now() };
    if (measure === 'cost') return costsOf(context, home, request);
    const entities = home.all(ids).filter((entity) => !isWithheld(entity));
    if (!measure) return recorded(context, home, entities, request);
    const sensors = entities.filter((entity) => figuresOf(home, entity).measures[measure] !== undefined);
    const meters = sensors.filter((entity) => isMeter(entity) && isOwnFigure(home, entity, measure));
    const batches = await Promise.all([
      totalsOf(context, home, { ...request, ids: ids.filter(isTotal) }),
      meterSeries(context, home, meters, { ...request, measure }),
      figureSeries(
        context,
        home,
        sensors.filter((each) => !meters.includes(each)),
        { ...request, measure },
      ),
    ]);
    return batches.flat();
  };
}
