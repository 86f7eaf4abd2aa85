import type { HomeEntity } from './model.ts';
import { APPLIANCE, hasBattery, inDomain, inRole, isUnsortedContact } from './roles.ts';

/** A sort of thing that people ask about. */
export interface Kind {
  /** In the plural. */
  noun: string;
  /** What it is called, in the singular, with commas between. */
  words: string;
  has(entity: HomeEntity): boolean;
  /** It is a quantity, so in "the lock's battery" it is what is asked for. */
  measure?: boolean;
  /** The state that is meant when none is said: "is there a leak". */
  implies?: string;
}

const sensing =
  (...classes: string[]) =>
  ({ domain, deviceClass }: HomeEntity) =>
    domain === 'sensor' && classes.includes(deviceClass ?? '');
const measure = (noun: string, words: string, has: Kind['has']): Kind => ({ noun, words, has, measure: true });

const isAir = sensing(
  'carbon_dioxide',
  'carbon_monoxide',
  'pm1',
  'pm25',
  'pm10',
  'aqi',
  'ozone',
  'nitrogen_dioxide',
  'volatile_organic_compounds',
  'volatile_organic_compounds_parts',
);

/** Sensors that people make themselves often have a unit and no class. */
const measuring = (deviceClass: string, units: RegExp) => (entity: HomeEntity) =>
  sensing(deviceClass)(entity) || (entity.domain === 'sensor' && !entity.deviceClass && units.test(entity.unit ?? ''));

/** Each hazard is a kind of its own, since a quiet smoke alarm says nothing about gas. */
const hazard = (noun: string, words: string, hazardClass: string): Kind => ({
  noun,
  words,
  has: ({ domain, deviceClass }) => domain === 'binary_sensor' && deviceClass === hazardClass,
  implies: 'detected',
});

export const KINDS = {
  lock: { noun: 'locks', words: 'lock, deadbolt, door lock', has: inRole('lock') },
  door: { noun: 'doors', words: 'door, door sensor', has: inRole('door') },
  window: {
    noun: 'windows',
    words: 'window, window sensor',
    has: inRole('window'),
  },
  cover: { noun: 'covers', words: 'cover, blind, shade, curtain, shutter, awning', has: inRole('cover') },
  opening: { noun: 'doors and windows', words: 'opening, contact sensor', has: inRole('door', 'window') },
  contact: { noun: 'contact sensors', words: '', has: isUnsortedContact },
  security: { noun: 'locks, doors and windows', words: 'security', has: inRole('lock', 'door', 'window') },
  light: {
    noun: 'lights',
    words: 'light, lamp, lighting, bulb, brightness, bright',
    has: ({ domain, name }) => domain === 'light' || (domain === 'switch' && /\b(lights?|lamps?)$/i.test(name)),
  },
  switch: { noun: 'switches', words: 'switch, plug, outlet, socket', has: inDomain('switch') },
  fan: { noun: 'fans', words: 'fan', has: inDomain('fan') },
  climate: {
    noun: 'thermostats',
    words: 'thermostat, climate, heating, heat, hvac, ac, air conditioning, air conditioner, aircon, furnace, radiator',
    has: inDomain('climate'),
  },
  media: {
    noun: 'media players',
    words: 'media player, media, player, speaker, music, song, volume',
    has: inDomain('media_player'),
  },
  vacuum: { noun: 'vacuums', words: 'vacuum, vacuum cleaner, hoover, roomba', has: inDomain('vacuum') },
  camera: { noun: 'cameras', words: 'camera', has: inDomain('camera') },
  valve: { noun: 'valves', words: 'valve', has: inDomain('valve') },
  update: {
    noun: 'updates',
    words: 'firmware, firmware update, software update',
    has: inDomain('update'),
    implies: 'on',
  },
  alarm: { noun: 'alarms', words: 'alarm, alarm system, security system, burglar alarm', has: inRole('alarm') },
  leak: {
    noun: 'leak sensors',
    words: 'leak, water leak, flood, flooding, leak sensor, leak detector, water sensor',
    has: inRole('leak'),
    implies: 'wet',
  },
  smoke: hazard('smoke alarms', 'smoke, fire, smoke alarm, smoke detector, fire alarm', 'smoke'),
  monoxide: hazard(
    'carbon monoxide alarms',
    'carbon monoxide, carbon monoxide alarm, carbon monoxide detector, co alarm, co detector',
    'carbon_monoxide',
  ),
  gas: hazard('gas alarms', 'gas leak, gas alarm, gas detector', 'gas'),
  anyAlarm: { noun: 'alarms', words: '', has: inRole('alarm', 'smoke', 'leak') },
  motion: {
    noun: 'motion sensors',
    words: 'motion, movement, occupancy, presence, activity, motion sensor, motion detector',
    has: inRole('motion'),
    implies: 'detected',
  },
  person: {
    noun: 'people',
    words: 'person, people, who, anyone, anybody, someone, somebody, everyone, everybody, family',
    has: inDomain('person', 'device_tracker'),
  },
  appliance: {
    noun: 'appliances',
    words: 'appliance',
    has: ({ domain, name, deviceClass, unit }) =>
      deviceClass === 'running' ||
      domain === 'vacuum' ||
      (APPLIANCE.test(name) && !unit && /^(switch|sensor)$/.test(domain)),
  },
  powered: {
    noun: 'devices',
    words: '',
    has: (entity) =>
      entity.deviceClass === 'running' ||
      inDomain('light', 'switch', 'fan', 'media_player', 'humidifier', 'vacuum')(entity),
  },
  temperature: measure(
    'temperature readings',
    'temperature, temp, thermometer, degree, warm, hot, cold, cool, chilly, freezing',
    (entity) => measuring('temperature', /^°[CF]$/)(entity) || inDomain('climate', 'water_heater', 'weather')(entity),
  ),
  humidity: measure(
    'humidity readings',
    'humidity, humid, damp',
    (entity) => sensing('humidity')(entity) || inDomain('climate', 'humidifier', 'weather')(entity),
  ),
  co2: measure('CO2 readings', 'co2, carbon dioxide', sensing('carbon_dioxide')),
  air: measure(
    'air readings',
    'air, air quality, pollution, stuffy',
    (entity) => isAir(entity) || entity.domain === 'air_quality',
  ),
  illuminance: measure('light levels', 'illuminance, light level, lux', sensing('illuminance')),
  pressure: measure('pressure readings', 'pressure', sensing('pressure', 'atmospheric_pressure')),
  power: measure('power readings', 'power, watt, wattage, electricity', measuring('power', /^k?W$/)),
  energy: measure('energy meters', 'energy, kwh, kilowatt hour', measuring('energy', /^k?Wh$/)),
  battery: measure('batteries', 'battery, charge', hasBattery),
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

export const kindOf = (name: KindName): Kind => KINDS[name];

/** The quantity that a unit gives away: "the office is over 25 degrees". */
export const KINDS_BY_UNIT: Record<string, KindName> = {
  '°': 'temperature',
  '°C': 'temperature',
  '°F': 'temperature',
  W: 'power',
  kW: 'power',
  Wh: 'energy',
  kWh: 'energy',
  ppm: 'co2',
  lx: 'illuminance',
};

/** Words for a kind that also pick out some of it, if any are called so. */
export const NARROWING = new Set('lamp blind shade curtain shutter awning speaker plug outlet radiator ac'.split(' '));
