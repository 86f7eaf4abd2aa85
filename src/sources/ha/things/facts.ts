import { converted } from '../../../language/units.ts';
import type { Status } from '../../../things/status.ts';
import { concernOf } from '../concerns/concerns.ts';
import { isOnBattery } from '../concerns/machines.ts';
import type { Home } from '../entities/home.ts';
import { hasBattery, isBattery, isLow, isUnsortedContact, roleOf } from '../entities/roles.ts';
import { type HomeEntity, hasReading, stateInWords } from '../model.ts';

type Facts = Status['facts'];

const IDLE =
  /^(?:off|not running|idle|standby|docked|stopped|finish\w*|done|complete\w*|ready|inactive|end(?:ed)?|power off|none|clean)$/i;
const BUSY =
  /^(?:on|run\w*|cleaning|mowing|(?:main |pre ?)?wash\w*|rins\w+|spin\w*|drain\w*|dry(?:ing)?|active|in (?:use|progress)|printing|(?:pre)?heating|cooking|baking|brewing|charging|busy|working|soak\w*)$/i;
const WAITING = /^(?:paused?|delay\w*.*|scheduled|programmed)$/i;
/** An appliance is running above the first figure, and idle below the second. */
const [WORKING_WATTS, RESTING_WATTS] = [15, 5];

/** True for some states and false for others. A state in neither list, such as a jammed lock's, settles nothing. */
const among = (words: string, yes: RegExp, no = /./) => (yes.test(words) ? true : no.test(words) ? false : null);

const lockFacts = (words: string): Facts => ({
  locked: among(words, /^locked$/i),
  unlocked: among(words, /^(?:unlocked|open|opening)$/i, /^locked$/i),
  jammed: words === 'jammed',
});

function binaryFacts(entity: HomeEntity, on: boolean): Facts {
  const byClass: Record<string, Facts> = {
    battery: {},
    battery_charging: { charging: on },
    connectivity: { connected: on },
    plug: { plugged: on, on },
    presence: { home: on, detected: on },
    running: { running: on, finished: !on },
    update: { available: on },
    moisture: { wet: on, detected: on },
    problem: { detected: on, on },
  };
  const charges = /charging/i.test(entity.name) ? { charging: on } : {};
  const runs = /running|active/i.test(entity.name) ? { running: on, finished: !on } : {};
  const opens = !entity.deviceClass && /\b(?:door|window|skylight|gate)$/i.test(entity.name) ? { open: on } : {};
  const own = byClass[entity.deviceClass ?? ''];
  // A smoke alarm that is "on" may be working, or sounding.
  if (roleOf(entity) === 'smoke') return { detected: on, triggered: on };
  return own
    ? { ...own, ...(roleOf(entity) === 'leak' && { triggered: on }) }
    : { on, detected: on, ...charges, ...runs, ...opens };
}

/** The facts of a sensor whose state is a word such as "open". */
function wordedFacts(words: string, { name }: HomeEntity, known: boolean): Facts {
  if (/^(?:open|closed)$/i.test(words)) return { open: /open/i.test(words) };
  if (/^(?:un)?locked$/i.test(words)) return lockFacts(words);
  if (/^(?:dis)?connected$|^o(?:n|ff)line$/i.test(words) && !/charg/i.test(name))
    return { connected: /^(?:conn|onl)/i.test(words) };
  const charging = /charg/i.test(words + name)
    ? {
        charging: /^charging/i.test(words),
        plugged: among(words, /^(?:charging|complete|connected|plugged|full)/i, /disconnected|unplugged/i),
      }
    : {};
  const running = BUSY.test(words) ? true : IDLE.test(words) || WAITING.test(words) ? false : null;
  if (running === null && known) return charging;
  return { ...charging, running, finished: running === null ? null : IDLE.test(words), paused: /^pause/i.test(words) };
}

function climateFacts({ state, attributes }: HomeEntity): Facts {
  const { hvac_action: action, current_temperature: now, temperature: target } = attributes;
  const acting = (...actions: string[]) =>
    state === 'off' ? false : action === undefined ? null : actions.includes(String(action));
  const [heating, cooling] = [
    state === 'cool' ? false : acting('heating', 'preheating'),
    state === 'heat' ? false : acting('cooling'),
  ];
  // In an automatic mode, only what it is doing tells whether the heating or the cooling is on.
  const isAutomatic = state === 'auto' || state === 'heat_cool';
  const gap = typeof now === 'number' && typeof target === 'number' ? now - target : null;
  return {
    ...{
      on: state !== 'off',
      running: acting('heating', 'preheating', 'cooling', 'drying', 'fan', 'defrosting'),
      heating,
      cooling,
    },
    'heat mode': isAutomatic ? heating : state === 'heat',
    'cool mode': isAutomatic ? cooling : state === 'cool',
    'at target':
      gap === null
        ? null
        : state === 'cool'
          ? gap <= 0
          : isAutomatic || state === 'off'
            ? Math.abs(gap) < 0.5
            : gap >= 0,
  };
}

function ownFacts(entity: HomeEntity): Facts {
  const { domain, state, attributes, deviceClass, unit, value } = entity;
  const [role, words] = [roleOf(entity), stateInWords(entity)];
  if (domain === 'lock' || role === 'lock') return lockFacts(words);
  if (domain === 'cover' || role === 'door' || role === 'window') {
    const open = among(words, /^(?:open|opening|closing)$/, /^closed$/);
    const lifts =
      deviceClass === 'awning'
        ? { extended: open }
        : role === 'cover' || deviceClass?.startsWith('garage')
          ? { raised: open }
          : {};
    return { open, ...lifts };
  }
  switch (domain) {
    case 'binary_sensor':
      return binaryFacts(entity, state === 'on');
    case 'event':
      return role ? { detected: null } : { triggered: null };
    case 'valve':
      return {
        flowing: among(state, /^(?:open|opening|closing)$/, /^closed$/),
        open: among(state, /^(?:open|opening|closing)$/, /^closed$/),
      };
    case 'climate':
    case 'water_heater':
      return climateFacts(entity);
    case 'media_player':
      return {
        on: state !== 'off' && state !== 'standby',
        playing: among(state, /^(?:playing|buffering)$/, /^(?:off|idle|paused|standby)$/),
        running: among(state, /^(?:playing|buffering)$/, /^(?:off|idle|paused|standby)$/),
        paused: state === 'paused',
        idle: state === 'idle' || state === 'standby',
        muted: attributes.is_volume_muted === true,
      };
    case 'vacuum':
    case 'lawn_mower':
      return {
        running: state === 'returning' ? null : BUSY.test(state),
        finished: among(state, /^(?:docked|idle|returning)$/),
        ...{
          docked: state === 'docked',
          paused: state === 'paused',
          returning: state === 'returning',
          stuck: state === 'error',
        },
      };
    case 'alarm_control_panel':
      return {
        armed: among(state, /^armed/, /^disarmed$/),
        ...Object.fromEntries(
          ['home', 'away', 'night'].map((mode) => [
            `armed ${mode}`,
            state === `armed_${mode}` || among(state, /^$/, /^(?:dis)?armed/),
          ]),
        ),
        triggered: state === 'pending' ? null : state === 'triggered',
      };
    case 'person':
    case 'device_tracker':
      return { home: state === 'home' || attributes.in_home === true };
    case 'update':
      return { available: state === 'on' };
    case 'camera':
      return { recording: state === 'recording' };
    case 'timer':
      return { running: state === 'active', paused: state === 'paused', finished: state === 'idle' };
    case 'sensor':
    case 'select':
    case 'input_select': {
      const watts = converted({ value: value ?? 0, unit }, 'W');
      if (watts !== undefined) return { drawing: watts > WORKING_WATTS ? true : watts < RESTING_WATTS ? false : null };
      return !unit && (deviceClass === null || deviceClass === 'enum') && value === null
        ? wordedFacts(words, entity, hasReading(entity))
        : {};
    }
    default:
      return state === 'on' ||
        state === 'off' ||
        /^(?:light|switch|fan|humidifier|siren|remote|input_boolean)$/.test(domain)
        ? { on: state === 'on' }
        : {};
  }
}

/** An entity's facts. Without a reading they are all unknown, except that it has no reading. */
export function factsOf(home: Home, entity: HomeEntity): Facts {
  const role = roleOf(entity);
  const concern = concernOf(entity);
  const low = hasBattery(entity) ? isLow(entity, home.lowBatteryPercent) : undefined;
  const guards = role === 'lock' || role === 'door' || role === 'window' || isUnsortedContact(entity);
  const onBattery = isOnBattery(entity);
  const facts: Facts = {
    ...ownFacts(entity),
    ...(onBattery !== undefined && { 'on battery': onBattery }),
    ...(low !== undefined && { low }),
    ...(guards && { secure: !concern }),
    ...((role ||
      isBattery(entity) ||
      concern ||
      /^(?:vacuum|lawn_mower)$/.test(entity.domain) ||
      entity.deviceClass === 'problem') && { fine: !concern && !low }),
  };
  if (!hasReading(entity)) for (const fact of Object.keys(facts)) facts[fact as keyof Facts] = null;
  const reachable = entity.state === 'unknown' ? null : entity.state !== 'unavailable';
  return { ...facts, reachable, working: concern?.failure === 'fault' ? false : reachable };
}
