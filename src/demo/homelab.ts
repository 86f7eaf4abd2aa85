import { type Clock, systemClock } from '../platform/clock.ts';
import { sampleBooks } from './data/books.ts';
import { sampleHouse } from './data/house.ts';
import { sampleMonitors } from './data/monitors.ts';
import { sampleStories } from './data/stories.ts';
import { sampleDays, samplePlaces } from './data/weather.ts';
import { FreshRssStandIn } from './servers/freshrss.ts';
import { HomeAssistantStandIn } from './servers/home-assistant.ts';
import { KiwixStandIn } from './servers/kiwix.ts';
import { KumaStandIn } from './servers/kuma.ts';
import { OpenMeteoStandIn } from './servers/open-meteo.ts';
import { SearxngStandIn } from './servers/searxng.ts';

/** By the name of the source that each one serves. */
const sampleBackends = (clock: Clock) => ({
  kiwix: new KiwixStandIn(sampleBooks()),
  forecast: new OpenMeteoStandIn(clock, sampleDays(), samplePlaces()),
  news: new FreshRssStandIn(sampleStories(clock.now())),
  web: new SearxngStandIn(),
  uptime: new KumaStandIn(clock, sampleMonitors()),
  ha: new HomeAssistantStandIn(clock, sampleHouse()),
});

export type Backends = ReturnType<typeof sampleBackends>;

/** Starts a sample homelab on loopback, and gives each source's settings for it. */
export async function startHomelab(clock: Clock = systemClock, replaced: Partial<Backends> = {}) {
  const backends = { ...sampleBackends(clock), ...replaced };
  const { kiwix, forecast, news, web, uptime, ha } = backends;
  await Promise.all(Object.values(backends).map((backend) => backend.start()));
  const settings: Record<keyof Backends, Record<string, string>> = {
    kiwix: { KIWIX_URL: kiwix.url },
    forecast: {
      OPEN_METEO_URL: forecast.url,
      FORECAST_LATITUDE: '53.4808',
      FORECAST_LONGITUDE: '-2.2426',
      FORECAST_LOCATION_NAME: 'Sampletown',
    },
    news: { FRESHRSS_URL: news.url, FRESHRSS_USER: news.user, FRESHRSS_API_PASSWORD: news.password },
    web: { SEARXNG_URL: web.url },
    uptime: {
      UPTIME_KUMA_URL: uptime.url,
      UPTIME_KUMA_USERNAME: uptime.username,
      UPTIME_KUMA_PASSWORD: uptime.password,
    },
    ha: { HA_URL: ha.url, HA_TOKEN: ha.token },
  };
  const close = async () => void (await Promise.all(Object.values(backends).map((backend) => backend.close())));
  return { backends, settings, close };
}
