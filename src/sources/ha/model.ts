import { amount } from '../../language/units.ts';

export interface Floor {
  id: string;
  name: string;
  aliases: string[];
  level: number | null;
}

export interface Room {
  id: string;
  name: string;
  aliases: string[];
  floorId: string | null;
  /** The sensors that the owner chose to stand for the room. */
  temperatureEntityId: string | null;
  humidityEntityId: string | null;
}

export interface HomeEntity {
  /** Home Assistant's entity id, such as lock.front_door. */
  id: string;
  name: string;
  aliases: string[];
  /** The names of its own labels, its device's and its room's. */
  labels: string[];
  domain: string;
  deviceClass: string | null;
  /** As Home Assistant has it. `unavailable` and `unknown` can replace any state. */
  state: string;
  /** The state as a number, if it is one. */
  value: number | null;
  unit: string | null;
  /** Only the attributes on the allow-list in wire.ts. */
  attributes: Record<string, string | number | boolean>;
  changedAt: number;
  updatedAt: number;
  roomId: string | null;
  deviceId: string | null;
  deviceName: string | null;
  /** Hidden by the owner, or about the device's own settings or health. Batteries usually are the latter. */
  background: boolean;
  /** It is about the device's own settings or health. */
  diagnostic: boolean;
}

export const hasReading = ({ state }: Pick<HomeEntity, 'state'>) => state !== 'unavailable' && state !== 'unknown';

export const isText = ({ domain }: Pick<HomeEntity, 'domain'>) => domain === 'text' || domain === 'input_text';

/** Whether the entity's state is hidden from us, so that its history must not be fetched either. */
export const isWithheld = (entity: HomeEntity) => isText(entity) && (entity.state === 'hidden' || !hasReading(entity));

const OPENING: [string, string] = ['open', 'closed'];
const DETECTION: [string, string] = ['detected', 'clear'];

/** What a binary sensor's on and off mean, by its class. */
const BINARY_WORDS: Record<string, [on: string, off: string]> = {
  door: OPENING,
  garage_door: OPENING,
  window: OPENING,
  opening: OPENING,
  lock: ['unlocked', 'locked'],
  battery: ['low', 'normal'],
  battery_charging: ['charging', 'not charging'],
  moisture: ['wet', 'dry'],
  motion: DETECTION,
  occupancy: DETECTION,
  smoke: DETECTION,
  gas: DETECTION,
  carbon_monoxide: DETECTION,
  sound: DETECTION,
  vibration: DETECTION,
  tamper: DETECTION,
  safety: ['unsafe', 'safe'],
  problem: ['problem', 'OK'],
  connectivity: ['connected', 'disconnected'],
  presence: ['home', 'away'],
  plug: ['plugged in', 'unplugged'],
  running: ['running', 'not running'],
  moving: ['moving', 'still'],
  cold: ['cold', 'normal'],
  heat: ['hot', 'normal'],
  update: ['update available', 'up to date'],
};

const STATE_WORDS = new Map([
  ['not_home', 'away'],
  ['run', 'running'],
  ['stop', 'stopped'],
  ['pause', 'paused'],
  ['error', 'reporting an error'],
  ['above_horizon', 'above the horizon'],
  ['below_horizon', 'below the horizon'],
  ['partlycloudy', 'partly cloudy'],
  ['clear-night', 'clear'],
  ['lightning-rainy', 'thundery with rain'],
  ['snowy-rainy', 'sleety'],
  ['windy-variant', 'windy and cloudy'],
]);

const WEATHER_WORDS = new Map(
  Object.entries({
    lightning: 'thundery',
    fog: 'foggy',
    hail: 'reporting hail',
    exceptional: 'reporting exceptional weather',
  }),
);

/** The state as a person would say it: "closed" and not "off", "21.5 °C" and not "21.4999". */
export function stateInWords(entity: HomeEntity): string {
  const { domain, deviceClass, state, value, unit } = entity;
  if (value !== null) return amount(value, unit);
  const words = BINARY_WORDS[domain === 'binary_sensor' ? (deviceClass ?? '') : domain === 'update' ? domain : ''];
  if (words && (state === 'on' || state === 'off')) return words[state === 'on' ? 0 : 1];
  if (isText(entity)) return state;
  return (domain === 'weather' && WEATHER_WORDS.get(state)) || (STATE_WORDS.get(state) ?? state.replaceAll('_', ' '));
}
