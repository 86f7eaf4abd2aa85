import { defineSource } from '../define-source.ts';
import { weatherAnswers } from './answers.ts';
import { OpenMeteoClient } from './client.ts';
import { examples } from './examples.ts';
import { forecastSettings } from './settings.ts';
import { forecastSubgraph } from './subgraph.ts';

export const forecast = defineSource({
  name: 'forecast',
  label: 'Forecast',
  about: 'weather',
  heading: 'WEATHER FORECAST FOR YOUR CONFIGURED HOME LOCATION',
  setup: 'Set FORECAST_LATITUDE and FORECAST_LONGITUDE, or FORECAST_LOCATION_NAME.',
  private: false,
  examples,
  changes: { place: 4, areOfNow: true, minutesWhenOff: 30, onlyKind: 'WEATHER' },
  entities: ['ForecastDay'],
  settings: forecastSettings,
  check: ({ FORECAST_LATITUDE, FORECAST_LONGITUDE }) =>
    (FORECAST_LATITUDE === undefined) === (FORECAST_LONGITUDE === undefined)
      ? []
      : ['FORECAST_LATITUDE and FORECAST_LONGITUDE must be set together.'],
  connect({ settings, http, clock, locale, log, config, modules, use }) {
    const hasHome = settings.FORECAST_LATITUDE !== undefined || settings.FORECAST_LOCATION_NAME !== undefined;
    if (hasHome) return new OpenMeteoClient(http, clock, locale, settings);
    if (!settings.FORECAST_USE_HA_LOCATION) return undefined;
    const locate = modules.map((each) => each.locator?.(config.of(each.settings ?? {}), () => use(each))).find(Boolean);
    if (!locate) return undefined;
    log.info(
      "The weather is for Home Assistant's location, which goes to Open-Meteo rounded to 0.1°. " +
        'To stop that, set FORECAST_USE_HA_LOCATION=false.',
    );
    return new OpenMeteoClient(http, clock, locale, settings, locate);
  },
  locator: ({ FORECAST_LATITUDE: latitude, FORECAST_LONGITUDE: longitude }) =>
    latitude === undefined || longitude === undefined ? undefined : async () => ({ latitude, longitude }),
  answer: (client, context) => weatherAnswers(client, context, context.settings),
  subgraph: forecastSubgraph,
});
