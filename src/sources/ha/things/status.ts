import { amount } from '../../../language/units.ts';
import { HOUR } from '../../../platform/clock.ts';
import { ago, duration, moment } from '../../../platform/text/phrasing.ts';
import type { Status } from '../../../things/status.ts';
import { concernOf } from '../concerns/concerns.ts';
import type { Home } from '../entities/home.ts';
import { temperatureUnitOf } from '../entities/measurements.ts';
import { isBattery, roleOf } from '../entities/roles.ts';
import { spelledOut, tellsLastUse } from '../entities/wording.ts';
import { type HomeEntity, hasReading, stateInWords } from '../model.ts';
import { factsOf } from './facts.ts';
import { figuresOf } from './figures.ts';

type Known = Pick<Status, 'measures' | 'main' | 'facts'>;

const isKnown = (entity: HomeEntity) => hasReading(entity) || (entity.state === 'unknown' && tellsLastUse(entity));

const plainly = (value: unknown) => (value && value !== 'none' ? String(value).replaceAll('_', ' ') : '');
const modeOf = ({ state }: HomeEntity) => (state === 'heat_cool' ? 'auto' : plainly(state));

function climateInWords(home: Home, entity: HomeEntity, { measures }: Known): string {
  const { target_temp_low: low, target_temp_high: high, hvac_action: action, preset_mode: preset } = entity.attributes;
  const { setpoint, temperature } = measures;
  const fan = plainly(entity.attributes.fan_mode);
  const degrees = (value: unknown) => amount(Number(value), temperatureUnitOf(home, entity));
  const goal = setpoint
    ? `to ${degrees(setpoint.value)}`
    : typeof low === 'number' && `between ${degrees(low)} and ${degrees(high)}`;
  const mode = `in ${modeOf(entity)} mode${plainly(preset) && ` (${plainly(preset)})`}${action && action !== 'off' ? ` and ${action}` : ''}`;
  return [
    entity.state === 'off' ? 'off' : mode,
    goal && `set ${goal}`,
    temperature && `reading ${degrees(temperature.value)}`,
    entity.state !== 'off' && fan && !/auto|^o(?:n|ff)/i.test(fan) && `with the fan on ${fan}`,
  ]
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

function timeInWords(home: Home, time: number, now: number): string {
  if (time <= now) return ago(time, now);
  // "In 15 hours" is too rough to plan by.
  return `in ${duration(time - now)}${time - now > 2 * HOUR ? ` (${moment(time, now, home.locale.zone)})` : ''}`;
}

function playerInWords({ state, attributes }: HomeEntity): string {
  const { media_title: title, media_artist: artist, media_series_title: series, app_name: app, source } = attributes;
  const shown =
    title && (state === 'playing' || state === 'paused')
      ? ` "${title}"${artist ? ` by ${artist}` : series ? ` from ${series}` : ''}`
      : '';
  const on = state !== 'off' && state !== 'standby' && (app ?? source);
  return `${state === 'standby' || (state === 'paused' && shown) ? state.replace('standby', 'on standby').replace('paused', 'paused on') : state}${shown}${on ? ` (${on})` : ''}${attributes.is_volume_muted ? ', muted' : ''}`;
}

function wordsOf(home: Home, entity: HomeEntity, known: Known, now: number): string {
  const { domain, state, attributes, deviceClass } = entity;
  if (!isKnown(entity)) return state === 'unavailable' ? 'unreachable' : 'no reading';
  const spelled = spelledOut(home, entity, now);
  if (spelled) return spelled;
  const [words, role] = [stateInWords(entity), roleOf(entity)];
  const main = known.main && known.measures[known.main];
  const figure = main && amount(main.value, main.unit);
  const time = deviceClass === 'timestamp' ? Date.parse(state) : Number.NaN;
  if (isBattery(entity) && figure) return `${figure}${known.facts.low ? ' (low)' : ''}`;
  if (role === 'motion') return motionInWords(home, entity, now);
  if (Number.isFinite(time)) return timeInWords(home, time, now);
  if (role === 'smoke' && state === 'on') return `detecting ${plainly(deviceClass)}`;
  if (domain === 'climate' || domain === 'water_heater') return climateInWords(home, entity, known);
  if (domain === 'media_player') return playerInWords(entity);
  if (domain === 'weather') return [words, figure].filter(Boolean).join(', ');
  if (domain === 'person' || domain === 'device_tracker')
    return state === 'home' || state === 'not_home' ? words : `${known.facts.home ? 'home' : 'away'}, at ${words}`;
  const isPartly = main && main.value > 0 && main.value < 100 && /^(?:light|cover|fan|valve)$/.test(domain);
  const notes = [isPartly && figure, state !== 'off' && plainly(attributes.preset_mode ?? attributes.mode)].filter(
    Boolean,
  );
  return domain === 'sensor' ? (figure ?? words) : notes.length > 0 ? `${words} (${notes.join(', ')})` : words;
}

function detailsOf(entity: HomeEntity, { facts }: Known): Status['details'] {
  const { domain, state, attributes } = entity;
  const all = (...values: unknown[]) => values.map(plainly).join(' ');
  const presets = [attributes.preset_mode, attributes.fan_mode, attributes.mode];
  if (domain === 'person' || domain === 'device_tracker') return { location: state === 'not_home' ? '' : state };
  if (domain === 'media_player')
    return {
      playing: all(
        attributes.media_title,
        attributes.media_artist,
        attributes.media_series_title,
        attributes.app_name,
        attributes.source,
      ),
    };
  if (domain === 'vacuum' || domain === 'lawn_mower') return { location: '', mode: all(state, attributes.fan_speed) };
  const hasMode =
    /^(?:climate|water_heater|alarm_control_panel|(?:input_)?select)$/.test(domain) ||
    (domain === 'sensor' && facts.running !== undefined) ||
    presets.some(Boolean);
  return hasMode ? { mode: all(modeOf(entity), ...presets) } : undefined;
}

/** Entities are replaced and never changed, so each one's status is worked out once. */
const statuses = new WeakMap<HomeEntity, Status>();

export function statusOf(home: Home, entity: HomeEntity, linkTo: (id: string) => string): Status {
  const kept = statuses.get(entity);
  if (kept) return kept;
  const known = { ...figuresOf(home, entity), facts: factsOf(home, entity) };
  const status: Status = {
    ...known,
    words: (now) => wordsOf(home, entity, known, now),
    brief: tellsLastUse(entity) && isKnown(entity) ? 'ready' : stateInWords(entity),
    known: isKnown(entity),
    counted: entity.domain === 'todo' ? 'open items' : undefined,
    details: detailsOf(entity, known),
    since: entity.changedAt,
    sinceIsExact: home.changedByItself(entity),
    troubled: entity.state === 'unavailable' || concernOf(entity)?.severity === 'CRITICAL' || known.facts.low === true,
    url: linkTo(entity.id),
  };
  statuses.set(entity, status);
  return status;
}
