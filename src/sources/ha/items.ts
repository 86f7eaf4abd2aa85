import { ago, duration } from '../../platform/text/phrasing.ts';
import { concernOf } from './attention.ts';
import { groupIds, type Home } from './home.ts';
import type { KindName } from './kinds.ts';
import { amount, type HomeEntity, hasReading, stateInWords } from './model.ts';
import { climateReading, onScale, type Reading, readingInWords, type Scale, temperatureUnitOf } from './readings.ts';
import { batteryName, chargeOf, isBattery, isLow, roleOf, verbFor } from './roles.ts';

/** One entity as an answer shows it. */
export interface Item {
  id: string;
  name: string;
  /** The heading that it is listed under. */
  group: string;
  /** "on (80%)". */
  state: string;
  /** "Kitchen Light is on (80%)". */
  sentence: string;
  troubled: boolean;
  known: boolean;
}

/** Which of an entity's figures is asked for. */
export interface Aspect {
  kind?: KindName;
  target?: boolean;
  scale?: Scale;
}

const percent = (value: unknown, full = 100) => (typeof value === 'number' ? Math.round((100 * value) / full) : null);

export function readingOf(home: Home, entity: HomeEntity, { kind, target }: Aspect): Reading | undefined {
  const { domain, attributes, state } = entity;
  const reading = (value: unknown, unit: string | null) =>
    typeof value === 'number' ? { entity, value, unit } : undefined;
  if (!hasReading(entity)) return undefined;
  if (kind === 'battery') return reading(chargeOf(entity), '%');
  if (kind === 'humidity') return climateReading(home, entity, kind);
  if (domain === 'climate' && target) return reading(attributes.temperature, temperatureUnitOf(home, entity));
  if (kind === 'temperature' || domain === 'climate') return climateReading(home, entity, 'temperature');
  if (domain === 'light') return reading(state === 'off' ? 0 : percent(attributes.brightness, 255), '%');
  if (domain === 'fan') return reading(state === 'off' ? 0 : attributes.percentage, '%');
  if (domain === 'cover') return reading(attributes.current_position, '%');
  return reading(entity.value, entity.unit);
}

function climateInWords(home: Home, entity: HomeEntity): string {
  const { temperature, target_temp_low: low, target_temp_high: high, hvac_action: action } = entity.attributes;
  const degrees = (value: unknown) => amount(Number(value), temperatureUnitOf(home, entity));
  const now = climateReading(home, entity, 'temperature');
  const goal =
    typeof temperature === 'number'
      ? degrees(temperature)
      : typeof low === 'number' && `${degrees(low)} to ${degrees(high)}`;
  const mode = entity.state === 'off' ? 'off' : action && action !== 'off' ? action : `in ${stateInWords(entity)} mode`;
  return [mode, goal && entity.state !== 'off' && `set to ${goal}`, now && `reading ${readingInWords(now)}`]
    .filter(Boolean)
    .join(', ');
}

function motionInWords(home: Home, entity: HomeEntity, now: number): string {
  const { domain, state, changedAt } = entity;
  if (state === 'on') return 'detecting motion';
  if (domain === 'event') return `quiet, last motion ${ago(Date.parse(state), now)}`;
  return home.changedByItself(entity)
    ? `clear, last motion ${ago(changedAt, now)}`
    : `clear, no motion seen for ${duration(now - changedAt)}`;
}

function stateOf(home: Home, entity: HomeEntity, aspect: Aspect, now: number): string {
  const { domain, state, attributes, deviceClass } = entity;
  if (!hasReading(entity)) return state === 'unavailable' ? 'unreachable' : 'no reading';
  const words = stateInWords(entity);
  const reading = readingOf(home, entity, aspect);
  const figure = reading && readingInWords(onScale(reading, aspect.scale));
  const role = roleOf(entity);
  if (aspect.kind === 'battery' || isBattery(entity))
    return figure ? `${figure}${isLow(entity, home.lowBatteryPercent) ? ' (low)' : ''}` : words;
  if (figure && !aspect.target && (aspect.kind === 'temperature' || aspect.kind === 'humidity'))
    return domain === 'sensor' ? figure : `reading ${figure}${aspect.kind === 'humidity' ? ' humidity' : ''}`;
  if (role === 'motion') return motionInWords(home, entity, now);
  const time = deviceClass === 'timestamp' ? Date.parse(state) : Number.NaN;
  if (Number.isFinite(time)) return time > now ? `in ${duration(time - now)}` : ago(time, now);
  if (role === 'smoke' && state === 'on') return `detecting ${deviceClass?.replace('_', ' ')}`;
  if (domain === 'climate' || domain === 'water_heater') return climateInWords(home, entity);
  if (domain === 'weather')
    return [words, climateReading(home, entity, 'temperature')]
      .map((part) => (typeof part === 'object' ? readingInWords(part) : part))
      .filter(Boolean)
      .join(', ');
  if (domain === 'person' || domain === 'device_tracker')
    return state === 'home' || state === 'not_home' ? words : `at ${words}`;
  if (domain === 'media_player' && attributes.media_title && (state === 'playing' || state === 'paused'))
    return `${state === 'paused' ? 'paused on' : words} "${attributes.media_title}"${attributes.media_artist ? ` by ${attributes.media_artist}` : ''}`;
  const isPartly = reading && reading.value > 0 && reading.value < 100 && /^(?:light|cover|fan)$/.test(domain);
  return isPartly ? `${words} (${figure})` : words;
}

const GROUPS: Record<string, string> = {
  lock: 'Locks',
  door: 'Door Sensors',
  window: 'Windows',
  cover: 'Covers',
  motion: 'Motion',
  leak: 'Safety',
  smoke: 'Safety',
  alarm: 'Safety',
  light: 'Lights',
  switch: 'Switches',
  fan: 'Fans',
  climate: 'Climate',
  media_player: 'Media',
  person: 'People',
  device_tracker: 'People',
  sensor: 'Sensors',
  binary_sensor: 'Sensors',
};

function groupOf(entity: HomeEntity, { kind }: Aspect): string {
  if (kind === 'battery' || isBattery(entity)) return 'Batteries';
  if (entity.deviceClass?.startsWith('garage')) return 'Garage Doors';
  return GROUPS[roleOf(entity) ?? entity.domain] ?? 'Devices';
}

/** The ids of things that share a domain and a name. */
function twinsByName(home: Home): Map<string, string[]> {
  const groups = groupIds(home.entities.values(), ({ domain, name }) => [domain + name]);
  return new Map([...groups].filter(([, ids]) => ids.length > 1));
}

/** A name that several things have is told apart by its room, else its device, else its id. */
export function nameOf(home: Home, entity: HomeEntity, { kind }: Aspect = {}): string {
  const name = kind === 'battery' ? batteryName(entity) : entity.name;
  const twins = home.all(home.derived(twinsByName).get(entity.domain + entity.name) ?? []);
  if (twins.length === 0) return name;
  const ownOnly = (field: 'roomId' | 'deviceName') =>
    twins.some((twin) => twin.id !== entity.id && twin[field] === entity[field]) ? null : entity[field];
  const mark = home.room(ownOnly('roomId'))?.name ?? ownOnly('deviceName') ?? entity.id;
  return name.includes(mark) ? name : `${name} (${mark})`;
}

export function itemOf(home: Home, entity: HomeEntity, aspect: Aspect, now: number): Item {
  const [name, state] = [nameOf(home, entity, aspect), stateOf(home, entity, aspect, now)];
  const severity = concernOf(entity)?.severity;
  return {
    id: entity.id,
    name,
    group: groupOf(entity, aspect),
    state,
    sentence: `${name} ${entity.state === 'unknown' ? 'has' : verbFor(entity, name)} ${state}`,
    troubled: entity.state === 'unavailable' || severity === 'CRITICAL' || isLow(entity, home.lowBatteryPercent),
    known: hasReading(entity),
  };
}
