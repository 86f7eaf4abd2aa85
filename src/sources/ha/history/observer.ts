import { MINUTE } from '../../../platform/clock.ts';
import type { Platform } from '../../../platform/module.ts';
import type { Observation, Observer } from '../../observation.ts';
import type { HomeAssistant } from '../connection/client.ts';
import { inSlices } from '../connection/slices.ts';
import {
  type DeviceHealth,
  deviceKey,
  deviceKeys,
  healthOfEach,
  lostAmong,
  repeatsMotionSensor,
  standsForBattery,
} from '../entities/devices.ts';
import type { Home } from '../entities/home.ts';
import { batteryName, chargeOf, isGuard, isLow, roleOf } from '../entities/roles.ts';
import { type HomeEntity, hasReading, stateInWords } from '../model.ts';
import { compareHouse, type Topic } from './changes.ts';

/** A restart makes entities unavailable one by one, so wait this long before treating one as lost. */
const BURST_MS = 500;
/** How long integrations get to load after a restart before their devices count as lost. */
const START_UP_MS = 5 * MINUTE;
/** How far above the threshold a battery must rise before it can run low again. */
const RECHARGED_MARGIN = 5;
/** Transitional states. Only the state that follows is reported. */
const PASSING_STATES = new Set(['locking', 'unlocking', 'arming', 'disarming', 'pending']);

const about = ({ id, name, changedAt }: HomeEntity) => ({
  key: id,
  subject: { type: 'HomeEntity', id },
  name,
  at: changedAt,
});

/** Without a reading there is no observation, so the last real state stands until another is seen. */
function observeState(home: Home, entity: HomeEntity): Observation[] {
  const topic: Topic | undefined = roleOf(entity);
  const { domain, state, deviceClass } = entity;
  if (!topic || entity.attributes.members || repeatsMotionSensor(home, entity)) return [];
  if (domain === 'event') {
    // Its state is the time of its last event, and is unknown before the first.
    const at = Date.parse(state);
    if (Number.isFinite(at)) return [{ ...about(entity), state, at, facts: { topic, shown: 'detected' } }];
    return state === 'unknown' ? [{ ...about(entity), state: 'clear', at: 0, facts: { topic } }] : [];
  }
  if (!hasReading(entity) || PASSING_STATES.has(state) || (domain === 'lock' && state === 'opening')) return [];
  const words = domain === 'cover' && state !== 'closed' ? 'open' : stateInWords(entity);
  return [{ ...about(entity), state: words, facts: { topic, what: deviceClass?.replace('_', ' ') ?? null } }];
}

function observeBattery(home: Home, entity: HomeEntity): Observation[] {
  if (!hasReading(entity) || !standsForBattery(home, entity)) return [];
  const [charge, threshold] = [chargeOf(entity), home.lowBatteryPercent];
  const battery = { ...about(entity), key: `${entity.id}:battery`, name: batteryName(entity), at: entity.updatedAt };
  if (charge === null) {
    const state = isLow(entity, threshold) ? 'low' : 'normal';
    return [{ ...battery, state, facts: { topic: 'battery', shown: state } }];
  }
  const state = charge < threshold ? 'low' : charge < threshold + RECHARGED_MARGIN ? 'nearly low' : 'normal';
  return [{ ...battery, state, facts: { topic: 'battery', shown: `${Math.round(charge)}%` } }];
}

function inItsRoom(home: Home, seen: Observation): Observation {
  const room = home.room(home.entities.get(seen.subject?.id ?? '')?.roomId ?? null);
  return { ...seen, facts: { ...seen.facts, room: room?.name ?? null } };
}

const observeDevice = (home: Home, { lead, name, lost, since }: DeviceHealth) =>
  inItsRoom(home, {
    ...about(lead),
    key: `device:${deviceKey(lead)}`,
    name,
    state: lost ? 'unreachable' : 'reachable',
    at: since,
    facts: { topic: 'device', guard: isGuard(lead) },
  });

/** The lost devices, except those that may still be loading after a restart of Home Assistant. */
function settledLosses(home: Home, now: number): DeviceHealth[] {
  const entities = [...home.entities.values()];
  const lost = lostAmong(home, entities);
  const isRecent = (at: number) => now - at < START_UP_MS;
  const justLost = lost.filter(({ since }) => isRecent(since)).length;
  const restarting =
    (justLost > 1 && justLost > deviceKeys(home).length / 2) || entities.every(({ changedAt }) => isRecent(changedAt));
  return lost.filter(({ since, lead }) => !(isRecent(since) && (restarting || lead.attributes.restored)));
}

export function houseObserver(client: HomeAssistant, { clock, log }: Pick<Platform, 'clock' | 'log'>): Observer {
  let burst: NodeJS.Timeout | undefined;
  const observeEntity = (home: Home, entity: HomeEntity) =>
    [...observeState(home, entity), ...observeBattery(home, entity)].map((seen) => inItsRoom(home, seen));
  const observeLosses = (home: Home) =>
    burst ? [] : settledLosses(home, clock.now()).map((device) => observeDevice(home, device));
  const observeReachable = (home: Home, keys: string[]) =>
    healthOfEach(home, keys).flatMap((device) => (device.lost ? [] : observeDevice(home, device)));

  /** Each slice is read just before it is yielded, so it is never older than a push. */
  async function* observeAll(home: Home): AsyncGenerator<Observation[]> {
    for await (const ids of inSlices([...home.entities.keys()]))
      yield home.all(ids).flatMap((entity) => observeEntity(home, entity));
    for await (const keys of inSlices(deviceKeys(home))) yield observeReachable(home, keys);
    yield* inSlices(observeLosses(home));
  }

  return {
    heading: 'Home',
    everyMinutes: 5,
    async snapshot(signal) {
      const slices: Observation[][] = [];
      for await (const slice of observeAll(await client.home(signal))) slices.push(slice);
      return slices.flat();
    },
    compare: compareHouse,
    live: () => client.live() !== undefined,
    follow(push) {
      const endBurst = () => {
        burst = undefined;
        const home = client.live();
        if (home) push(observeLosses(home));
      };
      let isFollowing = true;
      const pushAll = async (home: Home) => {
        for await (const slice of observeAll(home)) {
          if (!isFollowing || client.live() !== home) return;
          if (slice.length > 0) push(slice);
        }
      };
      const stop = client.onChange((id, before) => {
        const home = client.live();
        if (home && id === undefined) pushAll(home).catch((error) => log.error(error));
        const entity = home?.entities.get(id ?? '');
        if (!home || !entity) return push([]);
        if (entity.state === 'unavailable') burst ??= setTimeout(endBurst, BURST_MS).unref();
        const mayBeBack = !before || before.state === 'unavailable';
        push([...observeReachable(home, mayBeBack ? [deviceKey(entity)] : []), ...observeEntity(home, entity)]);
      });
      return () => {
        isFollowing = false;
        clearTimeout(burst);
        burst = undefined;
        stop();
      };
    },
  };
}
