import type { Period, Point, Series } from '../../../history/series.ts';
import { converted } from '../../../language/units.ts';
import type { Measure } from '../../../language/words/measures.ts';
import { MINUTE, SECOND } from '../../../platform/clock.ts';
import { readState } from '../connection/wire.ts';
import type { Home } from '../entities/home.ts';
import { type HomeEntity, hasReading, stateInWords } from '../model.ts';
import { factsOf } from '../things/facts.ts';
import { figuresOf } from '../things/figures.ts';
import { rowsSchema, type StatisticsContext } from './statistics.ts';

/** The recorder commits every five seconds, and shows nothing before that. */
const RECORDER_LAG_MS = 6 * SECOND;
/** A washer draws next to nothing while it soaks, and that does not end its run. */
const LONGEST_PAUSE_MS = 10 * MINUTE;
/** Their states mean little without their attributes. */
const TOLD_BY_ATTRIBUTES = /^(?:climate|water_heater|humidifier|person)$/;

type Row = Pick<HomeEntity, 'state' | 'attributes'> & { at: number };

/** Whether a figure is the entity's state, and not one of its attributes. */
export const isOwnFigure = (home: Home, entity: HomeEntity, measure: Measure) => {
  const { isFigure, main } = figuresOf(home, entity);
  return isFigure === true && main === measure;
};

async function rowsOf(
  { client, signal, now }: StatisticsContext,
  entities: HomeEntity[],
  { from, to }: Period,
  withAttributes: boolean,
  isOfFigure: boolean,
) {
  if (entities.length === 0) return [];
  const command = {
    type: 'history/history_during_period',
    ...{ start_time: new Date(from).toISOString(), end_time: new Date(to).toISOString() },
    entity_ids: entities.map(({ id }) => id),
    // In full, a state is written again after a restart, which is the only sign of one.
    ...{ no_attributes: !withAttributes, minimal_response: isOfFigure && !withAttributes },
    significant_changes_only: !(withAttributes && isOfFigure),
  };
  const history = await client.read(command, rowsSchema, signal);
  return (history ? entities : []).map(({ id, attributes: { members, has_low } }): [string, Row[]] => {
    const rows: Row[] = [];
    let attributes: Row['attributes'] = { ...(members && { members }), ...(has_low && { has_low }) };
    for (const row of (history?.[id] ?? []) as Array<Record<string, unknown> | null>) {
      if (typeof row?.s !== 'string' || typeof row.lu !== 'number') continue;
      // Only what is on the allow-list is kept, as of the present.
      if (withAttributes && row.a) attributes = readState({ entity_id: id, attributes: row.a }, now)?.attributes ?? {};
      rows.push({ at: Math.max(from, Math.floor(row.lu * SECOND + 0.01)), state: row.s || 'unknown', attributes });
    }
    return [id, rows];
  });
}

const then = (entity: HomeEntity, { state, attributes }: Row): HomeEntity => ({
  ...entity,
  ...{ state, attributes },
  value: /^-?\d/.test(state) && Number.isFinite(Number(state)) ? Number(state) : null,
});

function figurePoints(home: Home, entity: HomeEntity, rows: Row[], measure: Measure): Point[] {
  const unit = figuresOf(home, entity).measures[measure]?.unit ?? entity.unit;
  if (!isOwnFigure(home, entity, measure))
    return rows.map((row) => ({
      at: row.at,
      value: figuresOf(home, then(entity, row)).measures[measure]?.value ?? null,
    }));
  return rows.map(({ at, state }) => {
    const value = Number(state);
    return { at, value: Number.isFinite(value) ? (converted({ value, unit: entity.unit }, unit) ?? value) : null };
  });
}

/** Its state is the time of its last event, which it repeats on coming back within reach. */
function eventPoints(rows: Row[], { from }: Period): Point[] {
  const times = new Set(rows.map(({ state }) => Date.parse(state)).filter((at) => at >= from));
  const quiet = { state: 'quiet', facts: { detected: false, triggered: false, reachable: true } };
  const lost = { state: 'unreachable', facts: { reachable: false } };
  const sounding = { state: 'triggered', facts: { detected: true, triggered: true }, isEvent: true };
  const reach = rows.filter(
    ({ state }, at) => at === 0 || (state === 'unavailable') !== (rows[at - 1]?.state === 'unavailable'),
  );
  return [
    ...reach.map(({ at, state }) => ({ at, ...(state === 'unavailable' ? lost : quiet) })),
    ...[...times].map((at) => ({ at, ...sounding })),
  ].sort((one, other) => one.at - other.at);
}

/** When an appliance was at work, going by the power that it drew. */
function runPoints(points: Point[]): Point[] {
  const turns: Point[] = [];
  for (const point of points) {
    const { drawing, reachable } = point.facts ?? {};
    const last = turns.at(-1);
    if ((drawing === null && reachable) || (last && drawing === last.facts?.drawing)) continue;
    const isPause = drawing && turns.at(-2)?.facts?.drawing && last && point.at - last.at < LONGEST_PAUSE_MS;
    if (isPause) turns.pop();
    else turns.push(reachable ? { ...point, state: drawing ? 'running' : 'idle' } : point);
  }
  return turns;
}

function statePoints(home: Home, entity: HomeEntity, rows: Row[]): Point[] {
  const meanings = new Map<string, Pick<Point, 'state' | 'facts'>>();
  const points: Point[] = [];
  for (const row of rows) {
    const key = `${row.state} ${row.attributes.hvac_action} ${row.attributes.in_home}`;
    if (!meanings.has(key)) {
      const past = then(entity, row);
      // These rest on attributes, whose changes are not asked for.
      const { muted, 'at target': _, ...facts } = factsOf(home, past);
      meanings.set(key, { state: row.state === 'unavailable' ? 'unreachable' : stateInWords(past), facts });
    }
    const meaning = meanings.get(key);
    if (meaning?.facts !== points.at(-1)?.facts) points.push({ at: row.at, ...meaning });
  }
  return points.some(({ facts }) => facts?.drawing !== undefined) ? runPoints(points) : points;
}

/** A state that is written twice running was interrupted: by a restart, or by a change that is not yet committed. */
function breaksIn(entity: HomeEntity, rows: Row[], now: number): Period[] {
  if (entity.unit !== null || TOLD_BY_ATTRIBUTES.test(entity.domain) || entity.domain === 'device_tracker') return [];
  return rows.flatMap(({ at, state }, index) => {
    const before = rows[index - 1];
    if (before?.state !== state || !hasReading(before)) return [];
    return { from: now - at < RECORDER_LAG_MS ? Math.max(before.at, at - RECORDER_LAG_MS) : at, to: at };
  });
}

/** The recorder's states, or a figure from them. An entity's own time of change vouches for the time since, recorded or not. */
export async function recorded(
  context: StatisticsContext,
  home: Home,
  entities: HomeEntity[],
  period: Period,
  measure?: Measure,
): Promise<Series[]> {
  const needsAttributes = (entity: HomeEntity) =>
    measure ? !isOwnFigure(home, entity, measure) : TOLD_BY_ATTRIBUTES.test(entity.domain);
  const batches = [false, true].map((wanted) =>
    rowsOf(
      context,
      entities.filter((each) => needsAttributes(each) === wanted),
      period,
      wanted,
      measure !== undefined,
    ),
  );
  const all = new Map((await Promise.all(batches)).flat());
  return entities.flatMap((entity) => {
    const { id, state, attributes } = entity;
    const rows = all.get(id);
    if (!rows) return [];
    const at = needsAttributes(entity) ? entity.updatedAt : entity.changedAt;
    const [last] = rows.slice(-1);
    if (at < period.to && (!last || at > last.at + 1)) rows.push({ at, state, attributes });
    // The recorder dates the first state by the start of the requested period, so use the entity's real time of change.
    else if (last && rows.length === 1 && entity.changedAt < last.at) last.at = entity.changedAt;
    const points = measure
      ? figurePoints(home, entity, rows, measure)
      : entity.domain === 'event'
        ? eventPoints(rows, period)
        : statePoints(home, entity, rows);
    const unit = measure ? (figuresOf(home, entity).measures[measure]?.unit ?? entity.unit) : null;
    const start = rows[0]?.at ?? Math.min(at, context.now);
    return {
      id,
      from: period.from,
      to: period.to,
      measure,
      unit,
      points,
      gaps: breaksIn(entity, rows, context.now),
      recordFrom: start > period.from ? start : undefined,
    };
  });
}
