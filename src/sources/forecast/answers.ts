import { HOUR, MINUTE } from '../../platform/clock.ts';
import { capitalised, localTime } from '../../platform/text/phrasing.ts';
import { type Connection, nothingFound } from '../contract.ts';
import type { OpenMeteoClient } from './client.ts';
import { type Forecast, type ForecastDay, skyOf } from './model.ts';
import type { ForecastSettings } from './settings.ts';
import { type Measure, quantity, toMetric } from './units.ts';

type Outlook = Pick<Forecast, 'place' | 'zone' | 'days'>;

export function weatherAnswers(client: OpenMeteoClient, settings: ForecastSettings): Connection<Outlook> {
  const shown = (measure: Measure, metric: number) => {
    const { value, unit } = quantity(measure, metric, client.locale.units);
    return `${Math.round(value)}${measure === 'temperature' ? '' : ' '}${unit}`;
  };
  const describe = ({ code, high, low, precipitationChance: chance, windSpeed }: ForecastDay) =>
    [
      skyOf(code),
      high !== null && `high ${shown('temperature', high)}`,
      low !== null && `low ${shown('temperature', low)}`,
      chance !== null && chance > settings.FORECAST_PRECIP_THRESHOLD_PCT && `${chance}% chance of precipitation`,
      windSpeed !== null &&
        windSpeed > toMetric(settings.FORECAST_WIND_THRESHOLD_MPH, 'mp/h') &&
        `wind up to ${shown('speed', windSpeed)}`,
    ]
      .filter(Boolean)
      .join(', ') || 'no data';

  return {
    cacheSeconds: settings.CACHE_TTL_FORECAST_SECONDS,
    probe: (signal) => client.probe(signal).then(() => ({})),
    probeHoldsMs: MINUTE,
    forget: () => client.forget(),

    async ask({ text, now, signal }) {
      const placeName = / in (?!the |celsius|fahrenheit)(.+?)(?: today| tomorrow)?[?.]?$/i.exec(text)?.[1];
      const { value, fetchedAt } = await client.forecast(placeName, signal);
      const validUntil = localTime(now, value.zone).endOf('day').toMillis();
      return { value: { place: value.place, zone: value.zone, days: value.days.slice(0, 3) }, fetchedAt, validUntil };
    },

    tell({ place, zone, days }, now) {
      const nameOf = (index: number) =>
        ['today', 'tomorrow'][index] ?? localTime(now + index * 24 * HOUR, zone).toFormat('cccc');
      const results = days.map((day, index) => ({
        title: capitalised(nameOf(index)) + (index === 0 && place ? ` in ${place}` : ''),
        snippet: describe(day),
        url: null,
        subject: { type: 'ForecastDay', id: day.id },
      }));
      const lines = results.map(({ title, snippet }) => `${title}: ${snippet}.`);
      return lines[0]
        ? { text: lines.join('\n'), speech: lines[0], results }
        : nothingFound('The forecast has no days.');
    },
  };
}
