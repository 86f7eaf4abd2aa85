import { type Concern, SEVERITIES } from '../../concern.ts';
import { lostAmong, standsForBattery } from '../entities/devices.ts';
import type { Home } from '../entities/home.ts';
import {
  APPLIANCE,
  batteryName,
  chargeOf,
  isAbstract,
  isGuard,
  isInSight,
  isLow,
  roleOf,
  verbFor,
} from '../entities/roles.ts';
import { type HomeEntity, hasReading, stateInWords } from '../model.ts';
import { nameOf, repeated } from '../things/house-index.ts';
import type { Fault } from './fault.ts';
import { CONCERN_KINDS } from './fault.ts';
import { machineFault } from './machines.ts';

export interface HomeConcern extends Omit<Concern, 'url'> {
  entity: HomeEntity;
  kind: keyof typeof CONCERN_KINDS;
  since: number;
}

export const FAULT_CLASSES = new Set<string | null>(['problem', 'safety', 'tamper']);
/** Appliances whose doors are normally left open between loads, unlike a fridge's. */
const LEFT_OPEN = /wash(?:er|ing)|dryer|oven|microwave/i;

function faultOf(entity: HomeEntity): Fault | undefined {
  const { state, domain, deviceClass, name } = entity;
  if (state === 'unknown' && isGuard(entity)) return ['UNREACHABLE', 'WARNING', 'without a reading'];
  if (!hasReading(entity) || entity.value !== null) return undefined;
  const words = stateInWords(entity);
  switch (roleOf(entity)) {
    case 'smoke':
      return state === 'on' ? ['SMOKE', 'CRITICAL', `detecting ${deviceClass?.replace('_', ' ')}`] : undefined;
    case 'leak':
      return state === 'on' ? ['WET', 'CRITICAL', words] : undefined;
    case 'alarm':
      return state === 'triggered' || state === 'pending' ? ['ALARM', 'CRITICAL', words] : undefined;
    case 'lock':
      if (state === 'jammed') return ['JAMMED', 'CRITICAL', words];
      return words === 'locked' ? undefined : ['UNLOCKED', 'WARNING', words];
    case 'door':
    case 'window':
      return words === 'closed' || (APPLIANCE.test(name) && LEFT_OPEN.test(name))
        ? undefined
        : ['OPEN', 'WARNING', words];
    default: {
      const faulty = domain === 'binary_sensor' ? state === 'on' && FAULT_CLASSES.has(deviceClass) : state === 'error';
      return faulty ? ['PROBLEM', 'WARNING', 'reporting a problem'] : undefined;
    }
  }
}

function concern(entity: HomeEntity, [kind, severity, state]: Fault, name = entity.name): HomeConcern {
  const failure = kind === 'UNREACHABLE' ? 'lost' : kind === 'JAMMED' || kind === 'PROBLEM' ? 'fault' : undefined;
  const subject = { type: 'HomeEntity', id: entity.id };
  const summary = `${name} ${verbFor(entity, name)} ${state}`;
  const powerCut = kind === 'ON_BATTERY' || undefined;
  return { entity, kind, severity, name, state, summary, subject, failure, powerCut, since: entity.changedAt };
}

function batteryFault(home: Home, entity: HomeEntity): Fault | undefined {
  if (!isLow(entity, home.lowBatteryPercent) || !standsForBattery(home, entity)) return undefined;
  const charge = chargeOf(entity);
  return ['LOW_BATTERY', 'NOTICE', `low${charge === null ? '' : ` (${Math.round(charge)}%)`}`];
}

/** What is wrong with one entity, its battery aside. */
export function concernOf(entity: HomeEntity): HomeConcern | undefined {
  const fault = faultOf(entity);
  return fault && concern(entity, fault);
}

const rank = ({ severity, kind }: HomeConcern) =>
  100 * Object.keys(SEVERITIES).indexOf(severity) + Object.keys(CONCERN_KINDS).indexOf(kind);

/** Entities known to have no concern. They are immutable, so each needs checking only once. */
const sound = new WeakSet<HomeEntity>();

/** What needs attention among these entities, most urgent first. Hiding a smoke alarm does not silence it. */
export function concernsOf(home: Home, entities: HomeEntity[] = [...home.entities.values()]): HomeConcern[] {
  const concerns = lostAmong(home, entities).map(({ lead, name }) =>
    concern(
      lead,
      ['UNREACHABLE', isGuard(lead) ? 'WARNING' : 'NOTICE', 'unreachable'],
      name === lead.name ? nameOf(home, lead) : name,
    ),
  );
  const now = home.clock.now();
  for (const entity of entities) {
    if (sound.has(entity) || isAbstract(entity) || entity.attributes.members) continue;
    const [own, battery] = [faultOf(entity) ?? machineFault(entity, now), batteryFault(home, entity)];
    if (!own && !isLow(entity, home.lowBatteryPercent) && entity.deviceClass !== 'timestamp') sound.add(entity);
    // Integrations file a device's own faults and disks under diagnostics.
    const counts = own && (isInSight(entity) || own[1] === 'CRITICAL' || (entity.diagnostic && !isGuard(entity)));
    const isToldTwice = own?.[0] === 'UNLOCKED' && home.all(repeated(home, entity) ?? []).some(concernOf);
    if (counts && !isToldTwice) concerns.push(concern(entity, own, nameOf(home, entity)));
    if (battery) concerns.push(concern(entity, battery, batteryName({ ...entity, name: nameOf(home, entity) })));
  }
  return concerns.sort((one, other) => rank(one) - rank(other));
}
