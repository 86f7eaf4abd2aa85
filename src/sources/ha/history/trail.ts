import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod';
import { type Clock, DAY, SECOND } from '../../../platform/clock.ts';
import type { MissedTransition, Moment, Trail } from '../../trail.ts';
import { FAULT_CLASSES } from '../concerns/concerns.ts';
import type { HomeAssistant } from '../connection/client.ts';
import type { Home } from '../entities/home.ts';
import { isGuard } from '../entities/roles.ts';
import { type HomeEntity, hasReading, isWithheld } from '../model.ts';

/** How far back the recorder is asked, and how many states of one entity are taken. */
const [LONGEST_GAP_MS, MOST_STATES] = [DAY, 500];

/** The recorder commits every five seconds, and shows nothing before that. */
const RECORDER_LAG_MS = 6 * SECOND;

const historySchema = z.record(z.string(), z.array(z.object({ s: z.string(), lu: z.number() })));

/** An event entity's state is the time of its last event. To a watch it is a sensor that is on for an instant. */
const asSensor = (entity: HomeEntity, state: 'on' | 'off'): HomeEntity =>
  entity.domain === 'event' && entity.state !== 'unavailable' ? { ...entity, domain: 'binary_sensor', state } : entity;

export const entityAt = (moment: Moment | undefined, entity: HomeEntity) =>
  moment
    ? asSensor(
        moment.of(entity.id, entity, ({ changedAt }) => changedAt),
        'off',
      )
    : entity;

const alarming = new WeakMap<HomeEntity, boolean>();

function canAlarm(entity: HomeEntity): boolean {
  // This runs for the whole house several times a second, and most of a house is figures.
  if (entity.value !== null) return false;
  let can = alarming.get(entity);
  if (can === undefined) {
    can = isGuard(entity) || FAULT_CLASSES.has(entity.deviceClass);
    alarming.set(entity, can);
  }
  return can;
}

/** The entities at a given moment, for concerns. Only those that can be in trouble briefly are rewound. */
export function guardsAt(moment: Moment | undefined, home: Home, entities = [...home.entities.values()]) {
  return moment ? entities.map((entity) => (canAlarm(entity) ? entityAt(moment, entity) : entity)) : entities;
}

function turnsBetween(before: HomeEntity, after: HomeEntity) {
  const { id, changedAt: at } = after;
  if (after.domain !== 'event')
    return [{ id, at, before, after, isFigure: after.state === before.state || after.value !== null }];
  // An event entity repeats its last event when it becomes available again.
  const isNew = before.state === 'unavailable' ? at - Date.parse(after.state) < SECOND : after.state !== before.state;
  if (!isNew || !hasReading(after)) return [];
  const sounding = asSensor(after, 'on');
  return [
    { id, at, before, after: sounding },
    { id, at, before: sounding, after },
  ];
}

function replayed(entity: HomeEntity, states: Array<{ s: string; lu: number }>, seenAt: number, now: number) {
  const past = states.map(({ s: state, lu }): HomeEntity => {
    const at = Math.floor(lu * SECOND);
    return { ...entity, state, value: state && Number.isFinite(Number(state)) ? Number(state) : null, changedAt: at };
  });
  // A restart of Home Assistant passes every entity through "unavailable".
  const known = past.filter((each) => hasReading(each) || (each.domain === 'event' && each.state === 'unknown'));
  return known
    .flatMap((after, index) => {
      const before = known[index - 1];
      // The recorder's times are finer than a millisecond.
      return before && after.state !== before.state && after.changedAt > seenAt + 1 ? turnsBetween(before, after) : [];
    })
    .slice(-MOST_STATES)
    .map((turn): MissedTransition => ({ ...turn, ageMs: Math.max(0, now - turn.at) }));
}

export function houseTrail(client: HomeAssistant, clock: Clock): Trail {
  return {
    follow: (tell) =>
      client.onChange((id, before) => {
        const home = client.live();
        if (home && id === undefined) return tell();
        const after = home?.entities.get(id ?? '');
        if (before && after) for (const turn of turnsBetween(before, after)) tell(turn);
      }),
    async missed(seenAt, signal) {
      const timeSeen = ({ id }: HomeEntity) => seenAt.get(id) ?? 0;
      const moved = (client.live()?.all(seenAt.keys()) ?? []).filter(
        (entity) => entity.changedAt > timeSeen(entity) && !isWithheld(entity),
      );
      if (moved.length === 0) return [];
      const from = Math.max(clock.now() - LONGEST_GAP_MS, Math.min(...moved.map(timeSeen)) + 1);
      const command = {
        type: 'history/history_during_period',
        start_time: new Date(from).toISOString(),
        entity_ids: moved.map(({ id }) => id),
        minimal_response: true,
        no_attributes: true,
      };
      let history = await client.read(command, historySchema, signal);
      const isAwaited = ({ id, changedAt }: HomeEntity) =>
        clock.now() - changedAt < RECORDER_LAG_MS && (history?.[id]?.at(-1)?.lu ?? 0) * SECOND + 1 < changedAt;
      for (let waited = 0; history && waited < RECORDER_LAG_MS && moved.some(isAwaited); waited += SECOND) {
        await delay(SECOND, undefined, { signal });
        history = await client.read(command, historySchema, signal);
      }
      return moved
        .flatMap((entity) =>
          replayed(entity, history?.[entity.id] ?? [], Math.max(from, timeSeen(entity)), clock.now()),
        )
        .sort((one, other) => one.at - other.at);
    },
  };
}
