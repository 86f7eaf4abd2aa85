import { type Clock, DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Locale, Locate } from '../../platform/locale.ts';
import { Backend } from '../../platform/network/backend.ts';
import type { HttpClient, HttpReply } from '../../platform/network/http.ts';
import { type CachedReply, ReplyCache } from '../../platform/network/reply-cache.ts';
import { Problem, toProblem } from '../../platform/problem.ts';
import { cut, localTime } from '../../platform/text/phrasing.ts';
import { fold, words } from '../../platform/text/words.ts';
import type { Forecast, Place } from './model.ts';
import { findPlace } from './places.ts';
import { forecastSchema, readForecast, VARIABLES } from './reply.ts';
import type { ForecastSettings } from './settings.ts';

/** Today and a whole week ahead. */
const FORECAST_DAYS = 8;
/** As many as the service gives. */
export const PAST_DAYS = 92;
const PUBLIC_GEOCODER = 'https://geocoding-api.open-meteo.com';

const noGeocoder = () =>
  new Problem(
    'MISCONFIGURED',
    'Your own Open-Meteo server cannot look up places by name.',
    `Set OPEN_METEO_GEOCODING_URL to a geocoder of your own, or to ${PUBLIC_GEOCODER}. The home needs none if it has coordinates.`,
  );

function explain({ status, body }: HttpReply): Problem | undefined {
  const reason = /"reason"\s*:\s*"([^"]+)"/.exec(body.toString())?.[1];
  if (!reason || (status !== 400 && status !== 429)) return undefined;
  // The reason can quote the coordinates that it was given.
  const message = `Open-Meteo refused the request: ${cut(reason.replace(/ ?Given: .*|-?\d+\.\d+/g, ''), 200, '…')}`;
  if (status === 429) return new Problem('RATE_LIMITED', message, 'Wait, or host it yourself and set OPEN_METEO_URL.');
  return new Problem('MISCONFIGURED', message, 'Check FORECAST_LATITUDE, FORECAST_LONGITUDE and FORECAST_TIMEZONE.');
}

/** The owner did not give us this location to send out, so it is rounded to about 10 km to hide the street. */
async function roughly(locate: Locate, signal: AbortSignal) {
  const home = await locate(signal);
  if (home) return { latitude: Number(home.latitude.toFixed(1)), longitude: Number(home.longitude.toFixed(1)) };
  const fix = "Set it in Home Assistant's settings, or set FORECAST_LOCATION_NAME.";
  throw new Problem('NOT_CONFIGURED', "The home's location is not set.", fix);
}

export class OpenMeteoClient {
  private readonly forecaster: Backend;
  private readonly geocoder: Backend;
  private readonly forecasts: ReplyCache<Forecast>;
  private readonly pasts: ReplyCache<Forecast>;
  private readonly places: ReplyCache<Place>;

  constructor(
    http: HttpClient,
    private readonly clock: Clock,
    readonly locale: Locale,
    private readonly settings: ForecastSettings,
    private readonly locate?: Locate,
  ) {
    const { OPEN_METEO_URL: own, OPEN_METEO_GEOCODING_URL: ownGeocoder } = settings;
    const names = { label: 'Open-Meteo', urlSetting: 'OPEN_METEO_URL', explain };
    this.forecaster = new Backend(http, { ...names, url: own ?? 'https://api.open-meteo.com' });
    // Whoever hosts their own may want nothing to go out, so the public geocoder is never a fallback.
    this.geocoder = new Backend(http, {
      ...names,
      ...(ownGeocoder && { urlSetting: 'OPEN_METEO_GEOCODING_URL' }),
      url: ownGeocoder ?? own ?? PUBLIC_GEOCODER,
      explain: (reply) => (reply.status === 404 && own && !ownGeocoder ? noGeocoder() : explain(reply)),
    });
    this.forecasts = new ReplyCache(clock, Math.min(10 * MINUTE, settings.CACHE_TTL_FORECAST_SECONDS * SECOND), 16);
    this.pasts = new ReplyCache(clock, Math.min(10 * MINUTE, settings.CACHE_TTL_FORECAST_SECONDS * SECOND), 2);
    this.places = new ReplyCache(clock, 7 * DAY, 100);
  }

  /** The forecast from now on, for a named place or for home. An unknown place never falls back to home. */
  async forecast(
    asked?: string | null,
    signal?: AbortSignal,
    how: 'get' | 'refresh' = 'get',
  ): Promise<CachedReply<Forecast>> {
    const { value, fetchedAt } = await this.forecasts[how](this.keyOf(asked), signal, (shared) =>
      this.load(asked, { forecast_days: FORECAST_DAYS }, shared),
    );
    const now = this.clock.now();
    const today = localTime(now, value.zone).toISODate() ?? '';
    const hours = value.hours.filter(({ at }) => at > now - HOUR);
    return { value: { ...value, hours, days: value.days.filter(({ date }) => date >= today) }, fetchedAt };
  }

  /** The past days, and today. The service counts this as many calls, so it is fetched only for a question that needs it. */
  async past(asked: string | undefined, signal: AbortSignal): Promise<Forecast> {
    const days = { past_days: PAST_DAYS, forecast_days: 1 };
    return (await this.pasts.get(this.keyOf(asked), signal, (shared) => this.load(asked, days, shared))).value;
  }

  /** The home's own town, with or without its region, needs no looking up. */
  isHome(placeName: string): boolean {
    const home = this.settings.FORECAST_LOCATION_NAME ?? '';
    return [home, home.replace(/,.*/, '')].some((name) => words(name).join() === words(placeName).join());
  }

  /** Asks for only one variable, since the service's rate limit counts variables. */
  async probe(signal: AbortSignal): Promise<void> {
    await this.request(await this.home(signal), { daily: 'weather_code', forecast_days: 1 }, signal);
  }

  forget(): void {
    this.forecasts.clear();
    this.pasts.clear();
  }

  private keyOf(asked?: string | null): string {
    return asked && !this.isHome(asked) ? fold(asked) : '';
  }

  private async load(
    asked: string | null | undefined,
    days: Record<string, number>,
    signal: AbortSignal,
  ): Promise<Forecast> {
    const placeName = this.keyOf(asked) && asked;
    const place = await (placeName ? this.placeNamed(placeName, signal) : this.home(signal));
    const reply = await this.request(place, { ...VARIABLES, ...days }, signal);
    return {
      place: place.name,
      zone: reply.timezone ?? place.zone,
      ...readForecast(reply, placeName ? `@${placeName}` : ''),
    };
  }

  private request({ latitude, longitude, zone }: Place, wanted: Record<string, string | number>, signal: AbortSignal) {
    const askIn = (timezone: string) =>
      this.forecaster.json('/v1/forecast', forecastSchema, {
        query: { latitude, longitude, timezone, ...wanted },
        signal,
      });
    // UTC usually means a container with no zone set, so use the place's own zone.
    if (this.settings.FORECAST_TIMEZONE || !/^(?:Etc\/)?UTC$/.test(zone)) return askIn(zone);
    return askIn('auto').catch((error) => {
      // The service knows no zone for some coordinates.
      if (toProblem(error).code === 'MISCONFIGURED') return askIn(zone);
      throw error;
    });
  }

  private async home(signal: AbortSignal): Promise<Place> {
    const { FORECAST_LATITUDE: latitude, FORECAST_LONGITUDE: longitude, FORECAST_TIMEZONE: zone } = this.settings;
    const name = this.settings.FORECAST_LOCATION_NAME ?? '';
    if (latitude !== undefined && longitude !== undefined)
      return { name, latitude, longitude, zone: zone ?? this.locale.zone };
    if (this.locate) return { name, ...(await roughly(this.locate, signal)), zone: zone ?? this.locale.zone };
    const place = await this.placeNamed(name, signal).catch((error) => {
      if (toProblem(error).code !== 'BAD_INPUT') throw error;
      const fix = 'Correct FORECAST_LOCATION_NAME, or set FORECAST_LATITUDE and FORECAST_LONGITUDE.';
      throw new Problem('MISCONFIGURED', `The home's town, "${name}", was not found.`, fix);
    });
    return { ...place, zone: zone ?? place.zone };
  }

  private async placeNamed(name: string, signal: AbortSignal): Promise<Place> {
    const { value } = await this.places.get(fold(name), signal, async (shared) => {
      const place = await findPlace(this.geocoder, name, shared);
      if (place) return place;
      throw new Problem(
        'BAD_INPUT',
        `No place called "${name}" was found.`,
        'Check the spelling, or name a nearby town.',
      );
    });
    return value;
  }
}
