import type { Locale } from '../../platform/locale.ts';
import { capitalised, localTime } from '../../platform/text/phrasing.ts';
import type { ChangeDraft, Comparison, Observation, Observer } from '../observation.ts';
import type { OpenMeteoClient } from './client.ts';
import { type ForecastDay, isSnow, LIKELY, UNLIKELY } from './model.ts';
import { quantity, shown } from './units.ts';

/** Changes further ahead than this are not notable, since distant forecasts shift all the time. */
const NOTABLE_DAYS = 3;

function wetness({ code, precipitationChance: chance, precipitation }: ForecastDay): string | null {
  const kind = isSnow(code) ? 'snow' : 'rain';
  if (chance !== null) return chance >= LIKELY ? kind : chance <= UNLIKELY ? 'dry' : 'unsettled';
  if (precipitation === null) return null;
  return precipitation >= 1 ? kind : precipitation === 0 ? 'dry' : 'unsettled';
}

function observe(day: ForecastDay, daysAhead: number, at: number): Observation[] {
  const name = localTime(Date.parse(day.date), 'UTC').toFormat('cccc d MMMM');
  const subject = { type: 'ForecastDay', id: day.id };
  return Object.entries({ high: day.high, low: day.low, wetness: wetness(day) })
    .filter(([, state]) => state !== null)
    .map(([aspect, state]) => ({
      key: `${day.date}:${aspect}`,
      subject,
      name,
      state: String(state),
      at,
      facts: { aspect, daysAhead },
    }));
}

const shift = ({ facts }: Observation, words: Pick<ChangeDraft, 'summary' | 'before' | 'after'>): Comparison => ({
  change: { kind: 'WEATHER', importance: Number(facts?.daysAhead) < NOTABLE_DAYS ? 'NOTABLE' : 'ROUTINE', ...words },
});

function compareWetness(before: Observation, after: Observation): Comparison {
  // A chance that hovers about one boundary must not be reported at each crossing.
  if (after.state === 'unsettled') return { remember: before };
  if (before.state === 'unsettled' && after.state === 'dry') return {};
  const summary =
    after.state === 'dry'
      ? `${capitalised(before.state)} is no longer expected on ${after.name}`
      : `${capitalised(after.state)} is now expected on ${after.name}`;
  return shift(after, { summary, before: before.state, after: after.state });
}

export function weatherObserver(client: OpenMeteoClient, locale: Locale, threshold: number): Observer {
  function compareTemperature(before: Observation, after: Observation): Comparison {
    const { units } = locale;
    const [from, to] = [Number(before.state), Number(after.state)];
    const moved = quantity('temperature', to, units).value - quantity('temperature', from, units).value;
    if (Number(Math.abs(moved).toFixed(1)) < threshold) return { remember: before };
    const words = { before: shown('temperature', from, units), after: shown('temperature', to, units) };
    if (words.before === words.after) return { remember: before };
    const verb = moved > 0 ? 'rose' : 'fell';
    const summary = `The ${after.facts?.aspect} for ${after.name} ${verb} from ${words.before} to ${words.after}`;
    return shift(after, { summary, ...words });
  }

  return {
    heading: 'Weather',
    everyMinutes: 30,
    async snapshot(signal) {
      const { value, fetchedAt } = await client.forecast(null, signal, 'refresh');
      return value.days.flatMap((day, daysAhead) => observe(day, daysAhead, fetchedAt));
    },
    compare(before, after) {
      if (!before) return {};
      return after.facts?.aspect === 'wetness' ? compareWetness(before, after) : compareTemperature(before, after);
    },
  };
}
