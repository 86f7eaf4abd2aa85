import type { Locate } from '../../platform/locale.ts';
import type { ModuleContext } from '../../platform/module.ts';
import { weatherAnswers } from './answers.ts';
import { OpenMeteoClient } from './client.ts';
import type { ForecastSettings } from './settings.ts';

type Context = ModuleContext<ForecastSettings>;

export function connect({ locate }: { locate?: Locate }, { settings, http, clock, locale, log }: Context) {
  if (locate)
    log.info(
      "The weather is for Home Assistant's location, which goes to Open-Meteo rounded to 0.1°. " +
        'To stop that, set FORECAST_USE_HA_LOCATION=false.',
    );
  return new OpenMeteoClient(http, clock, locale, settings, locate);
}

export const answer = (client: OpenMeteoClient, context: Context) => weatherAnswers(client, context, context.settings);
