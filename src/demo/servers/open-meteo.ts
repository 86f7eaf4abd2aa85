import { type Clock, DAY, HOUR, MINUTE } from '../../platform/clock.ts';
import { localTime } from '../../platform/text/phrasing.ts';
import { fold } from '../../platform/text/words.ts';
import { type Asked, type Served, StandIn } from '../stand-in.ts';

/** One day's weather in metric units. Its hours are worked out from it. */
export interface SampleDay {
  code: number | null;
  high: number;
  low: number;
  chance: number;
  wind: number;
  /** The hours, from and to, in which its rain or snow falls. */
  wet?: [number, number];
}

export interface SamplePlace {
  name: string;
  latitude: number;
  longitude: number;
  timezone: string;
  country: string;
  country_code: string;
  admin1?: string;
  population?: number;
  /** Degrees warmer than home. */
  warmer?: number;
}

const RAIN_PER_HOUR = 0.8;
const tenth = (value: number) => Math.round(value * 10) / 10;

function hourOf({ code, high, low, chance, wind, wet }: SampleDay, hour: number) {
  const isWet = wet !== undefined && hour >= wet[0] && hour < wet[1];
  const temperature = low + ((high - low) * (1 - Math.cos(((hour - 3) / 12) * Math.PI))) / 2;
  return {
    weather_code: wet && !isWet ? 3 : code,
    temperature_2m: tenth(temperature),
    apparent_temperature: tenth(temperature - wind / 10),
    relative_humidity_2m: isWet ? 92 : 64,
    wind_speed_10m: hour === 14 ? wind : tenth(wind * 0.7),
    wind_gusts_10m: tenth(wind * 1.5),
    wind_direction_10m: 290,
    precipitation: isWet ? RAIN_PER_HOUR : 0,
    precipitation_probability: wet && !isWet ? Math.min(chance, 10) : chance,
    is_day: hour >= 7 && hour < 18 ? 1 : 0,
  };
}

const dayOf = ({ code, high, low, chance, wind, wet }: SampleDay, date: string) => ({
  weather_code: code,
  temperature_2m_max: high,
  temperature_2m_min: low,
  precipitation_sum: wet ? tenth((wet[1] - wet[0]) * RAIN_PER_HOUR) : 0,
  precipitation_probability_max: chance,
  wind_speed_10m_max: wind,
  wind_direction_10m_dominant: 290,
  uv_index_max: wet ? 1 : 3,
  sunrise: `${date}T07:12`,
  sunset: `${date}T17:48`,
});

type Row = Record<string, unknown>;
const columnsOf = (rows: Row[], asked: string | null) =>
  asked
    ? Object.fromEntries(['time', ...asked.split(',')].map((name) => [name, rows.map((row) => row[name] ?? null)]))
    : undefined;

/** Open-Meteo's forecast and geocoding services, in metric units. `days` starts today. */
export class OpenMeteoStandIn extends StandIn {
  /** The zone of any coordinates, if it knows one. */
  zone?: string = 'Europe/London';
  /** A self-hosted server has none. */
  hasGeocoder = true;
  /** Yesterday first. Unless a test sets them, they mirror the days ahead. */
  pastDays: SampleDay[];

  constructor(
    private readonly clock: Clock,
    public days: SampleDay[],
    public places: SamplePlace[],
  ) {
    super((asked) => this.route(asked));
    this.pastDays = [...days, ...days];
  }

  private route({ path, query }: Asked): Served {
    if (query.get('timezone') === 'auto' && !this.zone)
      return { status: 400, body: { error: true, reason: 'Invalid timezone' } };
    if (path === '/v1/forecast') return { body: this.forecast(query) };
    if (path !== '/v1/search' || !this.hasGeocoder) return { status: 404, body: { error: true, reason: 'Not Found' } };
    const found = this.places.filter(({ name }) => fold(name) === fold(query.get('name') ?? ''));
    return {
      body:
        found.length > 0 ? { results: found.map(({ warmer, ...place }) => ({ feature_code: 'PPL', ...place })) } : {},
    };
  }

  private forecast(query: URLSearchParams) {
    const timezone = (query.get('timezone') === 'auto' ? this.zone : query.get('timezone')) ?? 'GMT';
    const { offset } = localTime(this.clock.now(), timezone);
    // Like the real service, one offset is used throughout, even past a clock change.
    const now = this.clock.now() + offset * MINUTE;
    const past = this.pastDays.slice(0, Number(query.get('past_days'))).toReversed();
    const midnight = now - (now % DAY) - past.length * DAY;
    const stamp = (at: number, length = 16) => new Date(at).toISOString().slice(0, length);
    const warmer = this.places.find(({ latitude }) => latitude === Number(query.get('latitude')))?.warmer ?? 0;
    const days = [...past, ...this.days.slice(0, Number(query.get('forecast_days') ?? 7))].map((day) => ({
      ...day,
      high: day.high + warmer,
      low: day.low + warmer,
    }));
    const hours = days.flatMap((day, index) =>
      Array.from({ length: 24 }, (_, hour) => ({
        time: stamp(midnight + index * DAY + hour * HOUR),
        ...hourOf(day, hour),
      })),
    );
    // Like the real service, a row's rain, gusts and wet code are those of the hour that ends at its time.
    const rows = hours.map((hour, index) => {
      const { precipitation, precipitation_probability, wind_gusts_10m, weather_code } = hours[index - 1] ?? hour;
      const isEitherWet = precipitation > 0 || hour.precipitation > 0;
      return {
        ...hour,
        precipitation,
        precipitation_probability,
        wind_gusts_10m,
        ...(isEitherWet && { weather_code }),
      };
    });
    const dates = days.map((day, index) => ({
      time: stamp(midnight + index * DAY, 10),
      ...dayOf(day, stamp(midnight + index * DAY, 10)),
    }));
    const current = { ...hours[Math.floor((now - midnight) / HOUR)], precipitation_probability: undefined };
    return {
      utc_offset_seconds: offset * 60,
      timezone,
      current: query.has('current')
        ? { ...current, time: stamp(now - (now % (15 * MINUTE))), interval: 900 }
        : undefined,
      hourly: columnsOf(rows, query.get('hourly')),
      daily: columnsOf(dates, query.get('daily')),
    };
  }
}
