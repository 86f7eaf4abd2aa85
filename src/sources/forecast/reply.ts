import { IANAZone } from 'luxon';
import * as z from 'zod';
import { SECOND } from '../../platform/clock.ts';
import type { Conditions, Forecast, ForecastDay } from './model.ts';
import { toMetric } from './units.ts';

const SHARED =
  'weather_code,temperature_2m,apparent_temperature,relative_humidity_2m,wind_speed_10m,wind_gusts_10m,wind_direction_10m,precipitation,is_day';

export const VARIABLES = {
  current: SHARED,
  hourly: `${SHARED},precipitation_probability`,
  daily:
    'weather_code,temperature_2m_max,temperature_2m_min,precipitation_sum,precipitation_probability_max,wind_speed_10m_max,wind_direction_10m_dominant,uv_index_max,sunrise,sunset',
};

const cell = z.union([z.number(), z.string(), z.null()]);
const labels = z.record(z.string(), z.string()).default({});
const columns = z.object({ time: z.array(z.string()) }).catchall(z.array(cell));

export const forecastSchema = z.object({
  utc_offset_seconds: z.number(),
  timezone: z.string().refine(IANAZone.isValidZone).optional().catch(undefined),
  current: z.object({ time: z.string() }).catchall(cell).optional(),
  current_units: labels,
  hourly: columns.optional(),
  hourly_units: labels,
  daily: columns,
  daily_units: labels,
});

type Reply = z.infer<typeof forecastSchema>;
type Cell = z.infer<typeof cell> | undefined;

/** One time step, read as metric numbers and instants. Null never becomes 0. */
function rowOf(cellOf: (name: string) => Cell, units: Record<string, string>, offsetSeconds: number) {
  return {
    number(name: string): number | null {
      const value = cellOf(name);
      return typeof value === 'number' ? toMetric(value, units[name]) : null;
    },
    // One offset covers the whole reply, even past a clock change, so it and not the zone gives the instant.
    instant(name: string): number | null {
      const at = Date.parse(`${cellOf(name)}Z`) - offsetSeconds * SECOND;
      return Number.isNaN(at) ? null : at;
    },
  };
}

type Row = ReturnType<typeof rowOf>;

function toConditions({ number, instant }: Row): Conditions[] {
  const at = instant('time');
  if (at === null) return [];
  const isDay = number('is_day');
  return [
    {
      at,
      code: number('weather_code'),
      temperature: number('temperature_2m'),
      feelsLike: number('apparent_temperature'),
      humidity: number('relative_humidity_2m'),
      windSpeed: number('wind_speed_10m'),
      windGust: number('wind_gusts_10m'),
      windDirection: number('wind_direction_10m'),
      precipitation: number('precipitation'),
      precipitationChance: number('precipitation_probability'),
      isDay: isDay === null ? null : isDay === 1,
    },
  ];
}

const toDay = (id: string, date: string, { number, instant }: Row): ForecastDay => ({
  id,
  date,
  code: number('weather_code'),
  high: number('temperature_2m_max'),
  low: number('temperature_2m_min'),
  precipitation: number('precipitation_sum'),
  precipitationChance: number('precipitation_probability_max'),
  windSpeed: number('wind_speed_10m_max'),
  windDirection: number('wind_direction_10m_dominant'),
  uvIndex: number('uv_index_max'),
  sunrise: instant('sunrise'),
  sunset: instant('sunset'),
});

export function readForecast(reply: Reply, idSuffix: string): Pick<Forecast, 'current' | 'hours' | 'days'> {
  const { current, hourly, daily, utc_offset_seconds: offset } = reply;
  const hourAt = (index: number) => rowOf((name) => hourly?.[name]?.[index], reply.hourly_units, offset);
  const dayAt = (index: number) => rowOf((name) => daily[name]?.[index], reply.daily_units, offset);
  return {
    current: toConditions(rowOf((name) => current?.[name], reply.current_units, offset))[0] ?? null,
    hours: hourly?.time.flatMap((_, index) => toConditions(hourAt(index))) ?? [],
    days: daily.time.map((date, index) => toDay(date + idSuffix, date, dayAt(index))),
  };
}
