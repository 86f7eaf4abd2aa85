import { DAY } from '../../../platform/clock.ts';
import { plural } from '../../../platform/text/phrasing.ts';
import { CERTIFICATE_NOTICE_DAYS } from '../../concern.ts';
import type { HomeEntity } from '../model.ts';
import type { Fault } from './fault.ts';

const [NEARLY_FULL, FULL] = [90, 98];

const DISK =
  /\b(?:disks?|storage|filesystem|volume[ _]?\d*|pool|ssd|hdd|nvme|drive|array|partition|zfs|rootfs|space)\b/i;
const NOT_SPACE =
  /\b(?:temp\w*|health|life|wear|load|busy|i\/?o|batter\w+|humidity|water|pump|speed|media|speaker|fragment\w*|spare|cpu|memory|ram)\b/i;
const UPS = /\b(?:ups|apc|cyberpower|eaton|nut)\b/i;

function diskFault({ name, unit, value, domain }: HomeEntity): Fault | undefined {
  if (domain !== 'sensor' || unit !== '%' || value === null || !DISK.test(name) || NOT_SPACE.test(name))
    return undefined;
  // A "pool" or a "volume" may be water or sound, so the name must also mention storage or usage.
  if (!/disk|filesystem|storage|\bus(?:e|ed|age)\b|\bfree\b|capacity/i.test(name)) return undefined;
  const used = Math.round(/\b(?:free|available|remaining)\b/i.test(name) ? 100 - value : value);
  return used >= NEARLY_FULL ? ['DISK_FULL', used >= FULL ? 'CRITICAL' : 'WARNING', `${used}% full`] : undefined;
}

/** NUT says "On Battery" or "OB", and apcupsd "ONBATT" or that it is not online. Undefined for other entities. */
export function isOnBattery({ name, deviceName, state, domain, deviceClass }: HomeEntity): boolean | undefined {
  const isUps = () => UPS.test(`${name} ${deviceName}`);
  if (domain === 'sensor') {
    const isSaid = /^(?:.*\bon[ _]?batt(?:ery)?\b.*|(?:\w+ )*OB(?: \w+)*)$/i.test(state);
    if (isSaid) return isUps() || /status/i.test(name) || undefined;
    return /\bstatus(?: data)?$/i.test(name) && isUps() ? false : undefined;
  }
  if (domain !== 'binary_sensor' || !isUps()) return undefined;
  if (/on batt/i.test(name)) return state === 'on';
  const isOfMains =
    deviceClass === 'power' || deviceClass === 'plug' || /online status|on ?line$|mains|ac power/i.test(name);
  return isOfMains ? state === 'off' : undefined;
}

const supplyFault = (entity: HomeEntity): Fault | undefined =>
  isOnBattery(entity) ? ['ON_BATTERY', 'CRITICAL', 'on battery'] : undefined;

function certificateFault({ name, state, value, unit, deviceClass }: HomeEntity, now: number): Fault | undefined {
  if ((deviceClass !== 'timestamp' && unit !== 'd' && unit !== 'days') || !/\b(?:cert\w*|ssl|tls)\b/i.test(name))
    return undefined;
  const days = Math.floor(value ?? (Date.parse(state) - now) / DAY);
  if (!(days <= CERTIFICATE_NOTICE_DAYS)) return undefined;
  return days < 0 ? ['CERTIFICATE', 'CRITICAL', 'past'] : ['CERTIFICATE', 'WARNING', `in ${plural(days, 'day')}`];
}

/** Faults of the machines that Home Assistant reports on. */
export const machineFault = (entity: HomeEntity, now: number): Fault | undefined =>
  diskFault(entity) ?? supplyFault(entity) ?? certificateFault(entity, now);
