import type { HomeEntity } from '../model.ts';

/** What an entity guards or reports, where its changes matter to the household. */
export type Role = 'lock' | 'door' | 'window' | 'cover' | 'leak' | 'smoke' | 'alarm' | 'motion';

const ROLES_BY_CLASS: Record<string, Role> = {
  lock: 'lock',
  door: 'door',
  garage: 'door',
  garage_door: 'door',
  gate: 'door',
  window: 'window',
  moisture: 'leak',
  smoke: 'smoke',
  gas: 'smoke',
  carbon_monoxide: 'smoke',
  motion: 'motion',
  occupancy: 'motion',
};

const WINDOW = /(?<![a-z])(?:windows?|skylights?)(?![a-z])/i;
const DOOR = /(?<![a-z])(?:doors?|gates?)(?![a-z])/i;

/** Contact sensors and covers often have no class, or only "opening"; then the name tells what they are on. */
function roleByName(name: string): Role | undefined {
  const isWindow = WINDOW.test(name);
  // A name with both words, such as "Door and Window Sensor", is just the product's name.
  return isWindow === DOOR.test(name) ? undefined : isWindow ? 'window' : 'door';
}

/** Some integrations call every contact sensor a door. */
const isContact = (deviceClass: string | null) => deviceClass === 'opening' || deviceClass === 'door';

export function roleOf({ domain, deviceClass, name }: HomeEntity): Role | undefined {
  const byClass = ROLES_BY_CLASS[deviceClass ?? ''];
  switch (domain) {
    case 'lock':
      return /child.?lock/i.test(name) ? undefined : 'lock';
    case 'alarm_control_panel':
      return 'alarm';
    case 'event':
      return byClass === 'motion' ? byClass : undefined;
    case 'binary_sensor':
      // A rain sensor has the same class as a leak sensor.
      if (byClass === 'leak' && /\brain|\bsoil\b/i.test(name)) return undefined;
      return isContact(deviceClass) ? (roleByName(name) ?? 'door') : byClass;
    case 'cover':
      return (
        byClass ?? (deviceClass || /blind|shade|curtain|shutter/i.test(name) ? undefined : roleByName(name)) ?? 'cover'
      );
    default:
      return undefined;
  }
}

/** A contact sensor that does not say what it is on. It counts as a door, but may be on a window. */
export const isUnsortedContact = ({ domain, deviceClass, name }: HomeEntity) =>
  domain === 'binary_sensor' &&
  (deviceClass === 'opening' || (deviceClass === 'door' && WINDOW.test(name))) &&
  !roleByName(name);

export const APPLIANCE = /wash(er|ing)|dryer|oven|cooker|fridge|refrigerator|freezer|kettle|coffee|microwave/i;

const PHONE = /phone|mobile|pixel|galaxy|android|watch/i;
const NOBODY = /\b(?:car|van|vehicle|bike|mower|vacuum|cat|dog|printer|tv)\b/i;

/** A tracker that tells where someone is. A router tracks whatever is plugged in, so only its phones count. */
export const isCarried = ({ domain, name, attributes }: HomeEntity) =>
  domain === 'device_tracker' && !NOBODY.test(name) && (attributes.source_type !== 'router' || PHONE.test(name));

/** Whether the entity protects the house, so that its being unavailable matters. */
export function isGuard(entity: HomeEntity): boolean {
  const role = roleOf(entity);
  return role !== undefined && role !== 'cover' && role !== 'motion';
}

/** A lock that the owner hid from dashboards still guards a door. */
export const isInSight = (entity: HomeEntity) => !entity.background || (!entity.diagnostic && isGuard(entity));

/** Actions and bookkeeping, which stand for no thing in the house. */
const ABSTRACT_DOMAINS = new Set(
  'automation script scene button input_button update zone tts stt conversation notify ai_task wake_word tag'.split(
    ' ',
  ),
);

export const isAbstract = ({ domain }: HomeEntity) => ABSTRACT_DOMAINS.has(domain);

const BATTERY_LEVEL = /\bbattery(?: (?:level|state|status))?$/i;
const LEVEL_WORD = /^(?:empty|critical|(?:very.)?low|medium|middle|normal|ok|good|high|full)$/i;

/** A sensor that gives its charge as a word cannot have the battery class, so its name tells. */
export const isBattery = ({ domain, deviceClass, unit, name, state, attributes }: HomeEntity) =>
  deviceClass === 'battery'
    ? (domain === 'sensor' || domain === 'binary_sensor') && !unit?.endsWith('V')
    : (deviceClass === 'enum'
        ? attributes.has_low === true
        : domain === 'sensor' && !deviceClass && LEVEL_WORD.test(state)) && BATTERY_LEVEL.test(name);

/** The charge in percent, from a battery sensor or from the attribute that some other entities carry. */
export function chargeOf(entity: HomeEntity): number | null {
  if (isBattery(entity)) return entity.value;
  const level = entity.attributes.battery_level ?? entity.attributes.battery;
  return typeof level === 'number' ? level : null;
}

export const hasBattery = (entity: HomeEntity) => isBattery(entity) || chargeOf(entity) !== null;

export const batteryName = ({ name }: HomeEntity) => (/\bbatter/i.test(name) ? name : `${name} battery`);

export function isLow(entity: HomeEntity, threshold: number): boolean {
  const charge = chargeOf(entity);
  return charge === null
    ? isBattery(entity) && /^(?:on|empty|critical|(?:very.)?low)$/i.test(entity.state)
    : charge < threshold;
}

/** "Garden Lights are", but "James is". */
export const verbFor = ({ domain }: HomeEntity, name: string) =>
  domain !== 'person' && domain !== 'device_tracker' && /[^suioa]s$/.test(name) ? 'are' : 'is';

const WHOLE_HOUSE =
  /\b(?:mains?|grid|house|home|household|whole|total|smart meter|electricity meter)\b|^(?:current |daily )?(?:power|energy|electricity)(?: consumption| usage| used?| demand)?(?: today)?$/i;
export const SUPPLY = /\b(?:solar|pv|inverter|battery|powerwall|export\w*|production)\b/i;

export const isCalledMains = (name: string) => WHOLE_HOUSE.test(name) && !SUPPLY.test(name) && !APPLIANCE.test(name);
