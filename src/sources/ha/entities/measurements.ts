import { amount, converted } from '../../../language/units.ts';
import { type HomeEntity, hasReading, type Room } from '../model.ts';
import type { Home } from './home.ts';

export interface Measurement {
  entity: HomeEntity;
  value: number;
  unit: string | null;
}

export type Climate = 'temperature' | 'humidity';

export const measurementInWords = ({ value, unit }: Measurement) => amount(value, unit);

/** A sensor's own value, or the one that a thermostat, humidifier or weather entity carries as an attribute. */
export function climateReading(home: Home, entity: HomeEntity, what: Climate): Measurement | undefined {
  const { domain, attributes, unit } = entity;
  if (domain === 'sensor' && entity.value !== null && unit === 'K') {
    const scale = home.temperatureUnit === '°F' ? '°F' : '°C';
    return { entity, value: Number(converted({ value: entity.value, unit }, scale)?.toFixed(1)), unit: scale };
  }
  if (domain === 'sensor') return entity.value === null ? undefined : { entity, value: entity.value, unit };
  const value = attributes[domain === 'weather' ? what : `current_${what}`];
  if (typeof value !== 'number' || entity.state === 'unavailable') return undefined;
  return { entity, value, unit: what === 'humidity' ? '%' : temperatureUnitOf(home, entity) };
}

export const temperatureUnitOf = (home: Home, { attributes }: HomeEntity) =>
  String(attributes.temperature_unit ?? home.temperatureUnit ?? '°');

/** Thermometers that stand in a room but measure something else. */
const NOT_THE_AIR =
  /\b(fridge|refrigerator|freezer?|icebox|chiller|kegerator|oven|grill|kettle|cpu|gpu|chip|core|disk|drive|ssd|nvme|device|internal|battery|water|boiler|geyser|cylinder|immersion|dhw|flue|exhaust(?! fan)|coil|compressor|buffer|collector|stove|hob|cooker|dryer|dishwasher|washer|espresso|jacuzzi|pond|cistern|engine|coolant|charger|wallbox|router|ups|flow|return|tank|aquarium|pool|soil|nozzle|hotend|extruder|printer|dew ?point|target|setpoint|feels|tub|spa|sauna|wine|nas|server|processor|car|probe|bbq|smoker|vivarium|terrarium|incubator|fermenter|pipe|inverter|rack|compost)\b(?! (?:room|closet|cupboard|cellar|house|shed))/i;

export const namesOtherThanAir = (name: string) => NOT_THE_AIR.test(name);

/** How wet something is, such as a plant's soil. */
export const isMoisture = ({ deviceClass, name }: HomeEntity) =>
  deviceClass === 'moisture' || (!deviceClass && /moist|damp\b|wetness|\bsoil\b/i.test(name));

export const measuresAir = (entity: HomeEntity) =>
  !entity.background && !namesOtherThanAir(entity.name) && !isMoisture(entity);

/** The sensors for a room's air: the one that the owner chose, else the room's sensors, else its thermostat. */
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

export function roomReading(home: Home, room: Room, what: Climate): Measurement | undefined {
  const sensors = climateSensors(home, room, home.inRoom(room.id), what);
  return sensors.flatMap((entity) => climateReading(home, entity, what) ?? [])[0];
}
