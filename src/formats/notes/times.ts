import { DateTime } from 'luxon';

/** Below this an epoch time is in seconds: as milliseconds it would be before 1974. */
const SECONDS_BELOW = 1e11;
const IN_WORDS = ['d MMMM y', 'MMMM d y', 'd MMM y', 'MMM d y'].flatMap((day) =>
  ['', ' H:mm', ' H:mm:ss', ' h:mm a', ' h:mm:ss a'].map((time) => day + time),
);

function* readingsOf(text: string, zone: string | undefined): Generator<DateTime> {
  if (/^\d{9,13}(\.\d+)?$/.test(text)) {
    yield DateTime.fromMillis(Number(text) * (Number(text) < SECONDS_BELOW ? 1000 : 1));
  } else if (/^\d{4}[-/]/.test(text)) {
    yield DateTime.fromISO(text.replace(/^(\d{4})\/(\d\d)\//, '$1-$2-'), { zone });
    yield DateTime.fromSQL(text.replace(/\//g, '-'), { zone });
  } else if (/[a-z]{3}/i.test(text)) {
    yield DateTime.fromRFC2822(text);
    const bare = text.replace(/^[a-z]+day,? |(?<=\d)(?:st|nd|rd|th)\b|,| at\b/gi, '');
    for (const format of /\d{4}/.test(bare) ? IN_WORDS : [])
      yield DateTime.fromFormat(bare, format, { zone, locale: 'en-US' });
  }
}

/** Converts an unambiguous time to ISO 8601. One with no zone is local. */
export function readTime(text: string, zone: string | undefined): string | undefined {
  for (const reading of readingsOf(text.trim(), zone))
    if (reading.isValid) return new Date(reading.toMillis()).toISOString();
  return undefined;
}
