import type { HomeEntity } from '../model.ts';
import { groupIds, type Home } from './home.ts';
import { chargeOf, hasBattery, isAbstract, isBattery, isGuard, roleOf } from './roles.ts';

/** The key that groups a device's entities. An entity with no device is a group by itself. */
export const deviceKey = ({ deviceId, id }: HomeEntity) => deviceId ?? id;

const objectId = ({ id }: HomeEntity) => id.slice(id.indexOf('.') + 1);

const idsByDevice = (home: Home) =>
  groupIds(home.entities.values(), (entity) =>
    isAbstract(entity) || entity.attributes.members ? [] : [deviceKey(entity)],
  );

export const deviceKeys = (home: Home) => [...home.derived(idsByDevice).keys()];

export const partsOf = (home: Home, key: string): HomeEntity[] => home.all(home.derived(idsByDevice).get(key) ?? []);

export interface DeviceHealth {
  name: string;
  /** The entity that stands for the device. */
  lead: HomeEntity;
  lost: boolean;
  since: number;
}

/** A device is lost when a part that guards the house is unavailable, or else when all its visible parts are. */
function healthOf(parts: HomeEntity[]): DeviceHealth | undefined {
  const visible = parts.filter(({ background }) => !background);
  const guards = visible.filter(isGuard);
  const deciding = [guards, visible, parts].find((some) => some.length > 0) ?? [];
  const silent = deciding.filter(({ state }) => state === 'unavailable');
  const lead = silent[0] ?? deciding[0];
  if (!lead) return undefined;
  return {
    name: deciding.length > 1 ? (lead.deviceName ?? lead.name) : lead.name,
    lead,
    lost: guards.length > 0 ? silent.length > 0 : silent.length === deciding.length,
    since: Math.max(...deciding.map(({ changedAt }) => changedAt)),
  };
}

export const healthOfEach = (home: Home, keys: string[]) => keys.flatMap((key) => healthOf(partsOf(home, key)) ?? []);

/** The lost devices that these entities belong to. */
export function lostAmong(home: Home, entities: HomeEntity[]): DeviceHealth[] {
  const silent = entities.filter((entity) => entity.state === 'unavailable' && !isAbstract(entity));
  return healthOfEach(home, [...new Set(silent.map(deviceKey))]).filter(({ lost }) => lost);
}

/** A camera reports one movement twice: as an event, and on a sensor. The sensor is the one that counts. */
export function repeatsMotionSensor(home: Home, entity: HomeEntity): boolean {
  if (entity.domain !== 'event') return false;
  const near = [...partsOf(home, deviceKey(entity)), ...home.all([`binary_sensor.${objectId(entity)}`])];
  return near.some((other) => other.domain === 'binary_sensor' && roleOf(other) === 'motion');
}

/** Picks one battery reading for each device. A percentage sensor beats a low flag, which beats an attribute. */
export function standsForBattery(home: Home, entity: HomeEntity): boolean {
  if (!hasBattery(entity)) return false;
  if (isBattery(entity) && entity.domain === 'sensor') return true;
  const parts = partsOf(home, deviceKey(entity));
  if (isBattery(entity)) return !parts.some((part) => isBattery(part) && part.domain === 'sensor');
  return !parts.some(isBattery) && parts.find((part) => chargeOf(part) !== null)?.id === entity.id;
}
