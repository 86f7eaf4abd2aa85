import type { Home } from './home.ts';
import { amount, type HomeEntity, hasReading, type Room } from './model.ts';

export interface Reading {
  entity: HomeEntity;
  value: number;
  unit: string | null;
}

export type Climate = 'temperature' | 'humidity';

export type Scale = '°C' | '°F';

/** A temperature on the other scale, if that is the one asked for. */
export function onScale(reading: Reading, scale: Scale | undefined): Reading {
  const { value, unit } = reading;
  if (!scale || unit === scale || (unit !== '°C' && unit !== '°F')) return reading;
  const converted = scale === '°C' ? (value - 32) / 1.8 : value * 1.8 + 32;
  return { ...reading, value: Number(converted.toFixed(1)), unit: scale };
}

export const readingInWords = ({ value, unit }: Reading) => amount(value, unit);

/** A sensor's own value, or the one that a thermostat, humidifier or weather entity carries as an attribute. */
export function climateReading(home: Home, entity: HomeEntity, what: Climate): Reading | undefined {
  const { domain, attributes, unit } = entity;
  if (domain === 'sensor' && entity.value !== null && unit === 'K')
    return onScale({ entity, value: entity.value - 273.15, unit: '°C' }, home.temperatureUnit === '°F' ? '°F' : '°C');
  if (domain === 'sensor') return entity.value === null ? undefined : { entity, value: entity.value, unit };
  const value = attributes[domain === 'weather' ? what : `current_${what}`];
  if (typeof value !== 'number' || entity.state === 'unavailable') return undefined;
  return { entity, value, unit: what === 'humidity' ? '%' : temperatureUnitOf(home, entity) };
}

export const temperatureUnitOf = (home: Home, { attributes }: HomeEntity) =>
  String(attributes.temperature_unit ?? home.temperatureUnit ?? '°');

/** Thermometers that stand in a room but measure something else. */
const NOT_THE_AIR =
  /\b(fridge|refrigerator|freezer|oven|grill|kettle|cpu|gpu|chip|core|disk|drive|ssd|nvme|device|internal|battery|water|boiler|flow|return|tank|aquarium|pool|soil|nozzle|hotend|extruder|printer|dew ?point|target|setpoint|feels)\b/i;

export const namesOtherThanAir = (name: string) => NOT_THE_AIR.test(name);

export const measuresAir = (entity: HomeEntity) => !entity.background && !namesOtherThanAir(entity.name);

/** What stands for a room's air: the sensor that the owner chose, else its sensors, else its thermostat. */
export function climateSensors(
  home: Home,
  room: Room | undefined,
  entities: HomeEntity[],
  what: Climate,
): HomeEntity[] {
  const chosen = home.entities.get(room?.[`${what}EntityId`] ?? '');
  if (chosen) return [chosen];
  const sensors = entities.filter((each) => each.domain === 'sensor' && each.deviceClass === what && measuresAir(each));
  if (sensors.some(hasReading)) return sensors;
  const controls = entities.filter(({ domain }) => domain === 'climate' || domain === 'humidifier');
  return [...sensors, ...controls.filter((each) => climateReading(home, each, what))];
}

export function roomReading(home: Home, room: Room, what: Climate): Reading | undefined {
  const sensors = climateSensors(home, room, home.inRoom(room.id), what);
  return sensors.flatMap((entity) => climateReading(home, entity, what) ?? [])[0];
}
