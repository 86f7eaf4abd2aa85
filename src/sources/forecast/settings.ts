import { setting, type Values } from '../../platform/config/setting.ts';
import { cacheSetting } from '../cache-setting.ts';

export const forecastSettings = {
  FORECAST_LATITUDE: setting.number("The home's latitude.", undefined, { min: -90, max: 90 }),
  FORECAST_LONGITUDE: setting.number("The home's longitude.", undefined, { min: -180, max: 180 }),
  FORECAST_LOCATION_NAME: setting.text("The home's town. Without coordinates, it is looked up."),
  FORECAST_USE_HA_LOCATION: setting.flag(
    'Whether a home that is not named here is taken from Home Assistant. It is rounded to 0.1° before it is sent.',
    true,
  ),
  FORECAST_TIMEZONE: setting.zone("The forecast's time zone, if it is not the local one."),
  FORECAST_PRECIP_THRESHOLD_PCT: setting.number('The chance above which rain is mentioned.', 20, { max: 100 }),
  FORECAST_WIND_THRESHOLD_MPH: setting.number('The speed above which wind is mentioned.', 15),
  FORECAST_TEMP_CHANGE_THRESHOLD: setting.number(
    "The shift in a day's high or low, in the home's degrees, that is reported as a change.",
    5,
  ),
  OPEN_METEO_URL: setting.url('An Open-Meteo server of your own.'),
  OPEN_METEO_GEOCODING_URL: setting.url('Where places are looked up by name, if not at OPEN_METEO_URL.'),
  CACHE_TTL_FORECAST_SECONDS: cacheSetting(1800),
};

export type ForecastSettings = Values<typeof forecastSettings>;
