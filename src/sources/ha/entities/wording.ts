import { DateTime } from 'luxon';
import { ago, clockTime, localTime, moment, plural } from '../../../platform/text/phrasing.ts';
import { type HomeEntity, isText, stateInWords } from '../model.ts';
import type { Home } from './home.ts';
import { roleOf } from './roles.ts';

const USED_DOMAINS = /^(?:(?:input_)?button|event|scene|notify|tts|stt|conversation|ai_task|wake_word|tag)$/;

/** Whether the entity's state is the time of its last use. It is `unknown` before the first. */
export const tellsLastUse = (entity: HomeEntity) => USED_DOMAINS.test(entity.domain) && !roleOf(entity);

function lastUseInWords({ state, domain, attributes }: HomeEntity, now: number): string {
  const at = Date.parse(state);
  // The built-in agent is called "Home Assistant", and its last use says nothing about Home Assistant itself.
  if (domain === 'conversation') return 'ready';
  if (domain !== 'event') return at ? `ready, and was last used ${ago(at, now)}` : 'ready, with no use on record';
  const type = attributes.event_type ? ` (${String(attributes.event_type).replaceAll('_', ' ')})` : '';
  return at ? `quiet, and had its last event${type} ${ago(at, now)}` : 'quiet, with no event on record';
}

function calendarInWords(home: Home, { state, attributes }: HomeEntity, now: number): string {
  const { message, all_day: isAllDay } = attributes;
  if (!message) return state === 'on' ? 'busy' : 'free now';
  const { zone } = home.locale;
  // These times have no offset, and are in Home Assistant's zone.
  const time = DateTime.fromSQL(String(attributes[state === 'on' ? 'end_time' : 'start_time']), {
    zone: home.zone ?? zone,
  });
  const when = !time.isValid
    ? ''
    : isAllDay
      ? time.toFormat('cccc d MMMM', { locale: 'en-US' })
      : moment(time.toMillis(), now, zone);
  if (state === 'on') return `busy with "${message}"${isAllDay ? ' all day' : when && ` until ${when}`}`;
  return `free now, and has "${message}" next${when && ` (${when})`}`;
}

function updateInWords({ state, attributes }: HomeEntity): string {
  const { installed_version: installed, latest_version: latest, skipped_version: skipped } = attributes;
  if (attributes.in_progress) return `updating${latest ? ` to ${latest}` : ''}`;
  if (state === 'on') return `ready to update${installed ? ` from ${installed}` : ''}${latest ? ` to ${latest}` : ''}`;
  return skipped ? `on ${installed}, with ${skipped} skipped` : `up to date${installed ? ` (${installed})` : ''}`;
}

/** A date, a time of day, or both. */
function dateInWords(home: Home, state: string): string | undefined {
  const [, date, time] = /^(\d{4}-\d\d-\d\d)?[T ]?(\d\d:\d\d:\d\d\S*)?$/.exec(state) ?? [];
  const { zone } = home.locale;
  const at = DateTime.fromISO([date, time].filter(Boolean).join('T'), { zone }).toMillis();
  if (Number.isNaN(at)) return undefined;
  return [date && localTime(at, zone).toFormat('d MMMM y'), time && clockTime(at, zone)].filter(Boolean).join(' at ');
}

/** What follows "is", where the bare state would say little: a count, a time stamp, or an "on" that means something else. */
export function spelledOut(home: Home, entity: HomeEntity, now: number): string | undefined {
  const { domain, deviceClass, state, value, attributes } = entity;
  if (tellsLastUse(entity)) return lastUseInWords(entity, now);
  if (isText(entity)) {
    if (attributes.unexposed) return 'hidden, since Home Assistant does not expose it to Assist';
    return state === 'hidden' ? state : `set to "${state}"`;
  }
  switch (domain) {
    case 'calendar':
      return calendarInWords(home, entity, now);
    case 'update':
      return updateInWords(entity);
    case 'todo':
      return value ? `${plural(value, 'item')} long` : 'empty';
    case 'zone':
      return `a zone with ${value ? plural(value, 'person', 'people') : 'nobody known to be'} in it`;
    case 'geo_location':
      return `${stateInWords(entity)} away`;
    case 'air_quality':
      return `${stateInWords(entity)} of PM2.5`;
    case 'image_processing':
      return `seeing ${state}`;
    case 'select':
    case 'input_select':
      return `set to ${stateInWords(entity)}`;
    default:
      return /^(?:date|time|datetime|input_datetime)$/.test(domain) || deviceClass === 'date'
        ? dateInWords(home, state)
        : undefined;
  }
}
