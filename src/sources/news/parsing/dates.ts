import { de, en, es, fr, it, nl, pt, ru } from 'chrono-node';
import { DateTime, IANAZone } from 'luxon';

const LANGUAGES = [en, de, fr, es, it, pt, nl, ru];
/** The library would move CET to summer time, for which feeds write CEST. */
const OPTIONS = { timezones: { CET: 60, UT: 0, Z: 0 } };

/** A reference date so old that relative dates such as "2 hours ago" are rejected. */
const REFERENCE = { instant: new Date('1900-01-01'), timezone: 0 };

function readSpeltDate(written: string): number | undefined {
  for (const language of LANGUAGES) {
    // German puts a full stop after the day, which its feeds leave out.
    const text = language === de ? written.replace(/^\d\d?(?= )/, '$&.') : written;
    const [found] = language.strict.parse(text, REFERENCE, OPTIONS);
    if (!found || !(['year', 'month', 'day'] as const).every((part) => found.start.isCertain(part))) continue;
    const at = DateTime.fromJSDate(found.date(), { zone: 'utc' });
    const rest = text
      .replace(found.text, '')
      .replace(/\(.*\)|\b(?:UT|Z|Uhr)$/, '')
      .trim();
    if (rest.includes('/') && IANAZone.isValidZone(rest)) return at.setZone(rest, { keepLocalTime: true }).toMillis();
    // A time or a zone that was not understood would make it wrong.
    if (!/\d|[A-Z]{2}/.test(rest)) return (found.start.isCertain('hour') ? at : at.startOf('day')).toMillis();
  }
  return undefined;
}

/** A feed's date: ISO 8601, seconds since 1970, or RFC 822 as it is really written. One with no zone is in UTC. */
export function readDate(written: string): number | undefined {
  const text = written.trim().slice(0, 100);
  if (/^\d{10}$/.test(text)) return Number(text) * 1000;
  // 01/02/2027 could be in January or February, so it is not read.
  if (/\b\d\d?[/.-]\d\d?[/.-]\d\d/.test(text)) return undefined;
  const iso = DateTime.fromISO(text.replace(' ', 'T').replace(' ', ''), { zone: 'utc' });
  // A weekday says nothing more, and the Spanish "mar" would be read as March.
  const spelt = text.replace(/^\p{L}+\.?, ?/u, '').replace(/(?<=\p{L})\./u, '');
  const at = iso.isValid && /^\d{4}-?\d\d-?\d\d/.test(text) ? iso.toMillis() : readSpeltDate(spelt);
  return at && at > 0 ? at : undefined;
}
