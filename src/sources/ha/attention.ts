import { lostAmong, standsForBattery } from './devices.ts';
import type { Home } from './home.ts';
import { type HomeEntity, hasReading, stateInWords } from './model.ts';
import { batteryName, chargeOf, isAbstract, isGuard, isInSight, isLow, roleOf, verbFor } from './roles.ts';

/** Most urgent first. */
export const CONCERN_KINDS = {
  SMOKE: 'Smoke, gas or carbon monoxide is detected.',
  WET: 'A leak sensor is wet.',
  ALARM: 'An alarm is triggered, or about to be.',
  JAMMED: 'A lock is jammed.',
  UNLOCKED: 'A lock is not locked.',
  OPEN: 'A door, gate or window is open.',
  PROBLEM: 'A device reports a fault.',
  UNREACHABLE: 'A device is not responding, or one that guards the house has no reading.',
  LOW_BATTERY: 'A battery is low.',
} as const;

export const SEVERITIES = {
  CRITICAL: 'Act now.',
  WARNING: 'The house is less secure than it could be.',
  NOTICE: 'It can wait.',
} as const;

export interface Concern {
  entity: HomeEntity;
  kind: keyof typeof CONCERN_KINDS;
  severity: keyof typeof SEVERITIES;
  /** One line with no full stop: "Back Door Lock is unlocked". */
  summary: string;
  since: number;
}

type Finding = [Concern['kind'], Concern['severity'], summary: string];

function findingOf(entity: HomeEntity): Finding | undefined {
  const { name, state, domain, deviceClass } = entity;
  if (state === 'unknown' && isGuard(entity)) return ['UNREACHABLE', 'WARNING', `${name} has no reading`];
  if (!hasReading(entity) || entity.value !== null) return undefined;
  const words = stateInWords(entity);
  const plainly = `${name} ${verbFor(entity, name)} ${words}`;
  switch (roleOf(entity)) {
    case 'smoke':
      return state === 'on' ? ['SMOKE', 'CRITICAL', `${name} detects ${deviceClass?.replace('_', ' ')}`] : undefined;
    case 'leak':
      return state === 'on' ? ['WET', 'CRITICAL', plainly] : undefined;
    case 'alarm':
      return state === 'triggered' || state === 'pending' ? ['ALARM', 'CRITICAL', plainly] : undefined;
    case 'lock':
      if (state === 'jammed') return ['JAMMED', 'CRITICAL', plainly];
      return words === 'locked' ? undefined : ['UNLOCKED', 'WARNING', plainly];
    case 'door':
    case 'window':
      return words === 'closed' ? undefined : ['OPEN', 'WARNING', plainly];
    default: {
      const faulty = domain === 'binary_sensor' ? state === 'on' && FAULT_CLASSES.has(deviceClass) : state === 'error';
      return faulty ? ['PROBLEM', 'WARNING', `${name} reports a problem`] : undefined;
    }
  }
}

const FAULT_CLASSES = new Set<string | null>(['problem', 'safety', 'tamper']);

const concern = (entity: HomeEntity, [kind, severity, summary]: Finding): Concern => ({
  entity,
  kind,
  severity,
  summary,
  since: entity.changedAt,
});

function batteryConcern(home: Home, entity: HomeEntity): Concern | undefined {
  if (!isLow(entity, home.lowBatteryPercent) || !standsForBattery(home, entity)) return undefined;
  const charge = chargeOf(entity);
  const summary = `${batteryName(entity)} is low${charge === null ? '' : ` (${Math.round(charge)}%)`}`;
  return concern(entity, ['LOW_BATTERY', 'NOTICE', summary]);
}

/** One for each device, however many entities it has. */
export const lostDevices = (home: Home, entities: HomeEntity[]): Concern[] =>
  lostAmong(home, entities).map(({ lead, name }) =>
    concern(lead, ['UNREACHABLE', isGuard(lead) ? 'WARNING' : 'NOTICE', `${name} ${verbFor(lead, name)} unreachable`]),
  );

/** What is wrong with one entity, its battery aside. */
export function concernOf(entity: HomeEntity): Concern | undefined {
  const finding = findingOf(entity);
  return finding && concern(entity, finding);
}

export const isFault = (concern?: Concern) => concern?.kind === 'JAMMED' || concern?.kind === 'PROBLEM';

const rank = ({ severity, kind }: Concern) =>
  100 * Object.keys(SEVERITIES).indexOf(severity) + Object.keys(CONCERN_KINDS).indexOf(kind);

/** What needs attention among these entities, most urgent first. Hiding a smoke alarm does not silence it. */
export function concernsOf(home: Home, entities: HomeEntity[] = [...home.entities.values()]): Concern[] {
  const concerns = lostDevices(home, entities);
  for (const entity of entities) {
    if (isAbstract(entity) || entity.attributes.members) continue;
    const [own, battery] = [concernOf(entity), batteryConcern(home, entity)];
    if (own && (isInSight(entity) || own.severity === 'CRITICAL')) concerns.push(own);
    if (battery) concerns.push(battery);
  }
  return concerns.sort((one, other) => rank(one) - rank(other));
}
