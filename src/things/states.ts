import type { Quantity } from '../language/units.ts';
import type { Measure } from '../language/words/measures.ts';
import type { Kind } from '../language/words/nouns.ts';
import type { State } from '../language/words/states.ts';
import type { Fact, Status } from './status.ts';

type Sense = Fact | `not ${Fact}`;

interface Meaning {
  /** The first that applies to a thing decides: "down" is one thing for a service and another for a blind. */
  senses: Sense[];
  /** The kinds that are meant when the question names nothing, as in "what is open". */
  kinds?: Kind[];
  /** The state is the desired one, so "the doors are locked" means all of them. */
  reassuring?: boolean;
}

const POWERED: Kind[] = ['light', 'switch', 'fan', 'player', 'humidifier', 'vacuum', 'appliance'];
const BUSY: Kind[] = ['appliance', 'vacuum', 'mower', 'fan', 'sprinkler', 'service'];
const OPENINGS: Kind[] = ['door', 'window'];
const GUARDS: Kind[] = ['lock', 'door', 'window'];

const usual = (kinds: Kind[] | undefined, ...senses: Sense[]): Meaning => ({ senses, kinds, reassuring: true });
const notable = (kinds: Kind[] | undefined, ...senses: Sense[]): Meaning => ({ senses, kinds });

export const STATES: Record<State, Meaning> = {
  on: notable(POWERED, 'on', 'running', 'flowing', 'armed', 'up', 'connected', 'drawing'),
  off: usual(POWERED, 'not on', 'not running', 'not flowing', 'not armed', 'not up', 'not connected', 'not drawing'),
  running: notable(BUSY, 'running', 'drawing', 'flowing', 'up', 'on'),
  stopped: notable(BUSY, 'not running', 'not drawing', 'not flowing', 'not up', 'not on'),
  idle: usual(BUSY, 'idle', 'not running', 'not drawing'),
  finished: notable(['appliance'], 'finished', 'not drawing', 'not flowing'),
  reported: notable(undefined, 'reported'),
  open: notable(OPENINGS, 'open', 'flowing', 'unlocked'),
  closed: usual(OPENINGS, 'not open', 'not flowing'),
  up: usual(['service'], 'up', 'raised', 'connected'),
  down: notable(['service'], 'not up', 'not raised', 'not connected'),
  out: notable(['person'], 'not home', 'extended', 'not docked', 'not up', 'not connected', 'not on'),
  locked: usual(['lock'], 'locked'),
  unlocked: notable(['lock'], 'unlocked'),
  jammed: notable(['lock'], 'jammed', 'stuck'),
  stuck: notable(['lock', 'vacuum', 'mower'], 'jammed', 'stuck'),
  secure: usual(GUARDS, 'secure'),
  insecure: notable(GUARDS, 'not secure'),
  playing: notable(['player'], 'playing'),
  paused: notable(['player', 'service'], 'paused'),
  muted: notable(['player'], 'muted'),
  unmuted: notable(['player'], 'not muted'),
  docked: usual(['vacuum', 'mower'], 'docked'),
  returning: notable(['vacuum', 'mower'], 'returning'),
  charging: notable(undefined, 'charging'),
  'plugged in': notable(undefined, 'plugged'),
  unplugged: notable(undefined, 'not plugged'),
  'on battery': notable(undefined, 'on battery'),
  recording: notable(['camera'], 'recording'),
  home: usual(['person'], 'home', 'docked', 'up'),
  away: notable(['person'], 'not home', 'not docked'),
  wet: notable(['leak'], 'wet'),
  dry: usual(['leak'], 'not wet'),
  detected: notable(['motion'], 'detected'),
  clear: usual(['motion'], 'not detected'),
  triggered: notable(['alarm'], 'triggered', 'detected'),
  armed: usual(['alarm'], 'armed'),
  'armed home': usual(['alarm'], 'armed home'),
  'armed away': usual(['alarm'], 'armed away'),
  'armed night': usual(['alarm'], 'armed night'),
  disarmed: notable(['alarm'], 'not armed'),
  heating: notable(['thermostat'], 'heating'),
  cooling: notable(['thermostat'], 'cooling'),
  'at target': usual(['thermostat'], 'at target'),
  low: notable(undefined, 'low'),
  dead: notable(['service'], 'not up', 'low', 'not reachable'),
  empty: notable(['motion'], 'empty', 'not detected'),
  available: notable(['update', 'service'], 'available', 'up', 'reachable'),
  'up to date': usual(['update'], 'not available'),
  online: usual(['service'], 'up', 'connected', 'reachable'),
  offline: notable(['service'], 'not up', 'not connected', 'not reachable'),
  working: usual(['service'], 'up', 'connected', 'working'),
  broken: notable(['service'], 'not up', 'not connected', 'not working'),
  fine: usual(['service'], 'up', 'secure', 'fine'),
  'in trouble': notable(['service'], 'not up', 'not secure', 'not fine'),
  pending: notable(['service', 'update'], 'pending', 'available'),
  'in maintenance': notable(['service'], 'maintenance'),
  expiring: notable(undefined, 'expiring'),
  expired: notable(undefined, 'expired'),
  'in stock': notable(undefined, 'stocked'),
  'out of stock': notable(undefined, 'not stocked'),
  'running low': notable(undefined, 'low'),
  due: notable(undefined, 'expiring'),
  'past its date': notable(undefined, 'expired'),
  'in date': usual(undefined, 'fine'),
  'on the shopping list': notable(undefined, 'listed'),
  // No source can tell this of a service, which may be up with nobody on it.
  'in use': notable(undefined),
  crashed: notable(undefined, 'crashed'),
  unhealthy: notable(undefined, 'unhealthy', 'not working'),
  'crash-looping': notable(undefined, 'looping'),
  'out of memory': notable(undefined, 'out of memory'),
  full: notable(undefined, 'full'),
  'filling up': notable(undefined, 'filling'),
  'running out of space': notable(undefined, 'running out'),
  degraded: notable(undefined, 'degraded'),
  firing: notable(undefined, 'firing'),
  overheating: notable(undefined, 'overheating'),
};

const SENSES = new Map(
  Object.entries(STATES).map(([state, { senses }]) => [
    state,
    senses.map((sense) => ({ fact: sense.replace('not ', '') as Fact, wanted: !sense.startsWith('not ') })),
  ]),
);

/** The index of the first of a state's senses that applies to the thing, or -1. */
export const senseIn = ({ facts }: Pick<Status, 'facts'>, state: State) =>
  SENSES.get(state)?.findIndex(({ fact }) => facts[fact] !== undefined) ?? -1;

export const factFor = (status: Status, state: State) => SENSES.get(state)?.[senseIn(status, state)]?.fact;

/** A thermostat that is cooling is on, but "the heating" is not. */
const AS_ROLE: Record<string, Partial<Record<Fact, Fact>>> = {
  heating: { on: 'heat mode', running: 'heating' },
  ac: { on: 'cool mode', running: 'cooling' },
};
export const ROLES = Object.keys(AS_ROLE);

/** Null when it is unknown, or the state does not apply. `role` is the word that the thing was called by. */
export function isIn(status: Pick<Status, 'facts'>, state: State, role = ''): boolean | null {
  const sense = SENSES.get(state)?.[senseIn(status, state)];
  if (!sense) return null;
  const meant = AS_ROLE[role]?.[sense.fact];
  const fact = status.facts[meant && status.facts[meant] !== undefined ? meant : sense.fact] ?? null;
  return fact === null ? null : fact === sense.wanted;
}

/** Measures to fall back on when a thing lacks the one that was named. */
const STAND_INS: Partial<Record<Measure, Measure[]>> = {
  brightness: ['illuminance'],
  setpoint: ['brightness', 'speed', 'volume', 'position', 'level'],
  level: ['battery'],
  co2: ['air'],
  air: ['co2'],
  speed: ['response'],
};

/** Which of the thing's measures gives this figure, and how good a fit that is. */
export function measureIn(status: Status, measure: Measure | undefined): [Measure, rank: number] | undefined {
  const wanted = measure ?? status.main;
  if (wanted && status.measures[wanted] !== undefined) return [wanted, 0];
  const others = measure && STAND_INS[measure];
  const at = others?.findIndex((each) => status.measures[each] !== undefined) ?? -1;
  return at < 0 ? undefined : [others?.[at] as Measure, at + 1];
}

export function figureOf(status: Status, measure: Measure | undefined, now: number): Quantity | null {
  if (measure === 'age')
    return status.since === undefined || !status.known ? null : { value: now - status.since, unit: 'ms' };
  const [own] = measureIn(status, measure) ?? [];
  return (own && status.measures[own]) ?? null;
}
