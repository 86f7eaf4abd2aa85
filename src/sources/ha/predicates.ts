import type { Verdict } from '../contract.ts';
import { not, verdictOf } from '../shared/conditions.ts';
import { concernOf, isFault } from './attention.ts';
import type { Home } from './home.ts';
import type { KindName } from './kinds.ts';
import { type HomeEntity, hasReading, stateInWords } from './model.ts';
import { hasBattery, inDomain, inRole, isBattery, isLow, roleOf } from './roles.ts';

/** A state that things can be asked to be in. */
export interface Predicate {
  /** Other words for it, with spaces between. */
  words?: string;
  /** What it is said of when nothing is named: "what is open". */
  kind?: KindName;
  /** It is how things should be, so "the doors are locked" means all of them. */
  safe?: boolean;
  /** Whether it can be said of this entity at all, whatever its state. */
  fits(entity: HomeEntity): boolean;
  holds(entity: HomeEntity, home: Home): Verdict;
}

type Test = Pick<Predicate, 'fits' | 'holds'>;

/** A state in neither list, such as a jammed lock's, settles nothing. */
const among = (fits: Test['fits'], yes: string, no: string): Test => {
  const [yeses, noes] = [yes, no].map((states) => new RegExp(`^(?:${states})$`, 'i'));
  return {
    fits,
    holds(entity) {
      const words = stateInWords(entity);
      return yeses?.test(words) ? 'YES' : noes?.test(words) ? 'NO' : 'UNKNOWN';
    },
  };
};
const opposite = ({ fits, holds }: Test): Test => ({ fits, holds: (entity, home) => not(holds(entity, home)) });
const isWorded = ({ domain, unit, deviceClass }: HomeEntity) =>
  domain === 'sensor' && !unit && (deviceClass === null || deviceClass === 'enum');

/** A sensor of no class that says such a state in so many words. */
const saying = (states: RegExp) => (entity: HomeEntity) => isWorded(entity) && states.test(entity.state);
const saysOpen = saying(/^(?:open|closed)$/i);
const saysLocked = saying(/^(?:un)?locked$/i);
const isLock = (entity: HomeEntity) => entity.domain === 'lock' || roleOf(entity) === 'lock' || saysLocked(entity);

const open = among(
  (entity) => inRole('door', 'window', 'cover')(entity) || entity.domain === 'valve' || saysOpen(entity),
  'open|opening|closing',
  'closed',
);

const IDLE =
  'off|not running|idle|standby|docked|paused|stopped|finished|done|complete|completed|ready|inactive|end|ended|disarmed|below horizon';
const BUSY =
  'on|running|playing|buffering|cleaning|returning|mowing|washing|rinsing|spinning|drying|active|streaming|recording|armed.*';
const isSwitchable = (entity: HomeEntity) =>
  isWorded(entity) ||
  (entity.domain === 'binary_sensor' && !isBattery(entity) && !inRole('lock', 'door', 'window')(entity)) ||
  inDomain(
    'light',
    'switch',
    'fan',
    'media_player',
    'climate',
    'humidifier',
    'water_heater',
    'vacuum',
    'lawn_mower',
    'siren',
    'remote',
    'input_boolean',
    'automation',
    'update',
    'alarm_control_panel',
  )(entity);
const busy = among(isSwitchable, BUSY, IDLE);

const on: Test = {
  fits: isSwitchable,
  holds(entity, home) {
    // A smoke alarm that is "on" may be working, or sounding.
    if (inRole('smoke', 'leak')(entity)) return 'UNKNOWN';
    if (entity.state === 'on' || entity.state === 'off') return verdictOf(entity.state === 'on');
    return inDomain('climate', 'water_heater', 'media_player')(entity)
      ? verdictOf(entity.state !== 'standby')
      : busy.holds(entity, home);
  },
};

const acting = (...actions: string[]): Test => ({
  fits: inDomain('climate'),
  holds: ({ state, attributes: { hvac_action: action } }) =>
    state === 'off' ? 'NO' : action === undefined ? 'UNKNOWN' : verdictOf(actions.includes(String(action))),
});

/** In an automatic mode, only what it is doing tells whether the heating or the cooling is on. */
const setTo = (mode: string, action: string): Test => ({
  fits: inDomain('climate'),
  holds: (entity, home) =>
    /^(?:auto|heat_cool)$/.test(entity.state) ? acting(action).holds(entity, home) : verdictOf(entity.state === mode),
});

const running: Test = {
  fits: isSwitchable,
  holds: (entity, home) =>
    (entity.domain === 'climate' ? acting('heating', 'cooling', 'drying', 'fan') : busy).holds(entity, home),
};

const detected: Test = {
  fits: (entity) => inRole('motion', 'smoke', 'leak', 'alarm')(entity) || entity.domain === 'binary_sensor',
  holds: ({ domain, state }) =>
    domain === 'event' || state === 'pending' ? 'UNKNOWN' : verdictOf(state === 'on' || state === 'triggered'),
};

const atHome: Test = { fits: inDomain('person', 'device_tracker'), holds: ({ state }) => verdictOf(state === 'home') };
const wet = among(inRole('leak'), 'wet', 'dry');
const armed = among(inRole('alarm'), 'armed.*', 'disarmed');
const armedFor = (mode: string): Predicate => ({
  ...among(inRole('alarm'), `armed ${mode}`, 'armed.*|disarmed'),
  kind: 'alarm',
  words: `armed${mode}`,
});
const unreachable: Test = {
  fits: () => true,
  holds: ({ state }) => (state === 'unknown' ? 'UNKNOWN' : verdictOf(state === 'unavailable')),
};
const working: Test = {
  fits: () => true,
  holds: (entity, home) => (isFault(concernOf(entity)) ? 'NO' : not(unreachable.holds(entity, home))),
};
const low: Test = {
  fits: hasBattery,
  holds: (entity, home) => verdictOf(isLow(entity, home.lowBatteryPercent)),
};
const fine: Test = {
  fits: (entity) => roleOf(entity) !== undefined || low.fits(entity),
  holds: (entity, home) => verdictOf(!concernOf(entity) && !isLow(entity, home.lowBatteryPercent)),
};

const PREDICATES = {
  locked: {
    ...among(isLock, 'locked', 'unlocked|unlocking|locking|jammed|open|opening'),
    kind: 'lock',
    safe: true,
    words: 'bolted',
  },
  unlocked: { ...among(isLock, 'unlocked|open|opening', 'locked'), kind: 'lock', words: 'unlocks' },
  jammed: { ...among(inRole('lock'), 'jammed', '.*'), kind: 'lock', words: 'stuck' },
  secure: { ...fine, fits: inRole('lock', 'door', 'window'), kind: 'security', safe: true, words: 'secured' },
  open: { ...open, kind: 'opening', words: 'opened opens ajar' },
  closed: { ...opposite(open), kind: 'opening', safe: true, words: 'shut closes drawn' },
  on: { ...on, kind: 'powered', words: 'lit enabled' },
  off: { ...opposite(on), kind: 'powered', safe: true, words: 'disabled' },
  running: { ...running, kind: 'appliance', words: 'active busy cleaning' },
  finished: {
    ...among(isSwitchable, IDLE.replace('|paused', ''), `${BUSY}|paused`),
    kind: 'appliance',
    words: 'done finish finishes stopped stops idle',
  },
  heating: { ...acting('heating', 'preheating'), kind: 'climate' },
  cooling: { ...acting('cooling'), kind: 'climate' },
  'set to heat': { ...setTo('heat', 'heating'), kind: 'climate', words: 'settoheat' },
  'set to cool': { ...setTo('cool', 'cooling'), kind: 'climate', words: 'settocool' },
  playing: { ...among(inDomain('media_player'), 'playing', 'off|idle|paused|standby'), kind: 'media' },
  paused: { ...among(inDomain('media_player', 'vacuum'), 'paused', '.*'), kind: 'media' },
  docked: { ...among(inDomain('vacuum', 'lawn_mower'), 'docked', '.*'), kind: 'vacuum' },
  charging: among(({ deviceClass }) => deviceClass === 'battery_charging', 'charging', 'not charging'),
  home: { ...atHome, kind: 'person', safe: true },
  away: { ...opposite(atHome), kind: 'person', words: 'out' },
  wet: { ...wet, kind: 'leak', words: 'leaking flooded' },
  dry: { ...opposite(wet), kind: 'leak', safe: true },
  detected: { ...detected, kind: 'motion', words: 'detecting detect detects occupied moving' },
  clear: { ...opposite(detected), kind: 'motion', safe: true, words: 'empty unoccupied' },
  triggered: { ...detected, kind: 'anyAlarm', words: 'sounding tripped' },
  armed: { ...armed, kind: 'alarm', safe: true },
  'armed home': armedFor('home'),
  'armed away': armedFor('away'),
  'armed night': armedFor('night'),
  disarmed: { ...opposite(armed), kind: 'alarm', words: 'unarmed' },
  low: { ...low, kind: 'battery', words: 'flat dying dead replacing replace replaced changing weak' },
  unreachable: { ...unreachable, words: 'unavailable offline unresponsive disconnected' },
  reachable: { ...opposite(unreachable), safe: true, words: 'available online responding' },
  working: { ...working, safe: true },
  fine: { ...fine, safe: true, words: 'ok okay alright good safe normal' },
  'in trouble': { ...opposite(fine), words: 'wrong problem problems issue issues attention amiss' },
} satisfies Record<string, Predicate>;

export type PredicateName = keyof typeof PREDICATES;

export const predicateOf = (name: PredicateName): Predicate => PREDICATES[name];

export const PREDICATES_BY_WORD = new Map(
  (Object.keys(PREDICATES) as PredicateName[]).flatMap((name) =>
    [name, ...(predicateOf(name).words?.split(' ') ?? [])].map((word) => [word, name] as const),
  ),
);

export const isAboutReach = (name: PredicateName | undefined) =>
  name === 'unreachable' || name === 'reachable' || name === 'working';

/** Without a reading nothing is known of a thing, except that it has none. */
export function holdsFor(name: PredicateName, entity: HomeEntity, home: Home): Verdict {
  const { fits, holds } = predicateOf(name);
  return fits(entity) && (hasReading(entity) || isAboutReach(name)) ? holds(entity, home) : 'UNKNOWN';
}
