export interface Place {
  name: string;
  latitude: number;
  longitude: number;
  zone: string;
}

/** Readings are metric (°C, km/h, mm) until they are shown. Any of them can be missing. */
type MaybeNumber = number | null;

export interface Conditions {
  at: number;
  code: MaybeNumber;
  temperature: MaybeNumber;
  feelsLike: MaybeNumber;
  humidity: MaybeNumber;
  windSpeed: MaybeNumber;
  windGust: MaybeNumber;
  windDirection: MaybeNumber;
  precipitation: MaybeNumber;
  precipitationChance: MaybeNumber;
  isDay: boolean | null;
}

export interface ForecastDay {
  /** The date, and for a place other than home an @ and its name. */
  id: string;
  /** YYYY-MM-DD at the place. */
  date: string;
  code: MaybeNumber;
  high: MaybeNumber;
  low: MaybeNumber;
  precipitation: MaybeNumber;
  precipitationChance: MaybeNumber;
  windSpeed: MaybeNumber;
  windDirection: MaybeNumber;
  uvIndex: MaybeNumber;
  sunrise: MaybeNumber;
  sunset: MaybeNumber;
}

/** It holds no coordinates, so that they cannot reach a reply or the cache. */
export interface Forecast {
  place: string;
  zone: string;
  current: Conditions | null;
  hours: Conditions[];
  days: ForecastDay[];
}

const SKY_BY_CODE: Record<number, string> = {
  0: 'clear',
  1: 'mostly clear',
  2: 'partly cloudy',
  3: 'overcast',
  45: 'fog',
  48: 'freezing fog',
  51: 'light drizzle',
  53: 'drizzle',
  55: 'heavy drizzle',
  56: 'light freezing drizzle',
  57: 'freezing drizzle',
  61: 'light rain',
  63: 'rain',
  65: 'heavy rain',
  66: 'light freezing rain',
  67: 'freezing rain',
  71: 'light snow',
  73: 'snow',
  75: 'heavy snow',
  77: 'snow grains',
  80: 'light showers',
  81: 'showers',
  82: 'heavy showers',
  85: 'light snow showers',
  86: 'heavy snow showers',
  95: 'thunderstorms',
  96: 'strong thunderstorms',
  99: 'severe thunderstorms',
};

/** A WMO weather code in words. */
export const skyOf = (code: MaybeNumber): string | null => (code === null ? null : (SKY_BY_CODE[code] ?? null));

export const isWet = (code: MaybeNumber) => code !== null && code >= 51;
export const isSnow = (code: MaybeNumber) => skyOf(code)?.includes('snow') ?? false;

/** Chances in percent. Between the two, the honest answer is "maybe". */
export const LIKELY = 60;
export const UNLIKELY = 20;
