import type { Locate } from '../../platform/locale.ts';
import { defineSource } from '../define-source.ts';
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
  options({ settings, config, modules, use }): { locate?: Locate } | undefined {
    if (settings.FORECAST_LATITUDE !== undefined || settings.FORECAST_LOCATION_NAME !== undefined) return {};
    if (!settings.FORECAST_USE_HA_LOCATION) return undefined;
    const locate = modules.map((each) => each.locator?.(config.of(each.settings ?? {}), () => use(each))).find(Boolean);
    return locate && { locate };
  },
  load: () => import('./connect.ts'),
  locator: ({ FORECAST_LATITUDE: latitude, FORECAST_LONGITUDE: longitude }) =>
    latitude === undefined || longitude === undefined ? undefined : async () => ({ latitude, longitude }),
  subgraph: forecastSubgraph,
});
