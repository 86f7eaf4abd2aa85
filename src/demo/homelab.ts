import { DateTime } from 'luxon';
import { type Clock, systemClock } from '../platform/clock.ts';
import { sampleBooks } from './data/books.ts';
import { sampleContainers } from './data/containers.ts';
import { sampleHouse } from './data/house.ts';
import {
  sampleDocuments,
  sampleMeals,
  samplePhotos,
  sampleProducts,
  sampleRecipes,
  sampleShopping,
} from './data/household.ts';
import { sampleRules, sampleTargets } from './data/machines.ts';
import { sampleAlbums, sampleEbooks, sampleVideos } from './data/media.ts';
import { livedMonitors, sampleMonitors } from './data/monitors.ts';
import { houseWithPlans } from './data/plans.ts';
import { sampleStories } from './data/stories.ts';
import { sampleDays, samplePlaces } from './data/weather.ts';
import { CalibreStandIn } from './servers/calibre.ts';
import { DockerStandIn } from './servers/docker.ts';
import { FreshRssStandIn } from './servers/freshrss.ts';
import { GrocyStandIn } from './servers/grocy.ts';
import { HomeAssistantStandIn } from './servers/home-assistant.ts';
import { ImmichStandIn } from './servers/immich.ts';
import { JellyfinStandIn } from './servers/jellyfin.ts';
import { KiwixStandIn } from './servers/kiwix.ts';
import { KumaStandIn } from './servers/kuma.ts';
import { MealieStandIn } from './servers/mealie.ts';
import { NavidromeStandIn } from './servers/navidrome.ts';
import { OpenMeteoStandIn } from './servers/open-meteo.ts';
import { PaperlessStandIn } from './servers/paperless.ts';
import { PrometheusStandIn } from './servers/prometheus.ts';
import { SearxngStandIn } from './servers/searxng.ts';

/** By the name of the source that each one serves. */
const sampleBackends = (clock: Clock) => ({
  kiwix: new KiwixStandIn(sampleBooks()),
  forecast: new OpenMeteoStandIn(clock, sampleDays(), samplePlaces()),
  news: new FreshRssStandIn(sampleStories(clock.now())),
  web: new SearxngStandIn(),
  uptime: new KumaStandIn(clock, sampleMonitors()),
  ha: new HomeAssistantStandIn(clock, sampleHouse()),
  jellyfin: new JellyfinStandIn(sampleVideos(clock.now())),
  paperless: new PaperlessStandIn(sampleDocuments(clock.now())),
  mealie: new MealieStandIn(sampleRecipes(clock.now()), sampleMeals(clock.now())),
  grocy: new GrocyStandIn(sampleProducts(clock.now()), sampleShopping()),
  calibre: new CalibreStandIn(sampleEbooks(clock.now())),
  navidrome: new NavidromeStandIn(sampleAlbums(clock.now())),
  immich: new ImmichStandIn(samplePhotos(clock.now())),
  docker: new DockerStandIn(clock, 'nas', sampleContainers()),
  prometheus: new PrometheusStandIn(clock, sampleTargets(clock.now()), sampleRules()),
});

export type Backends = ReturnType<typeof sampleBackends>;

/** Starts a sample homelab on loopback, and gives each source's settings for it. */
export async function startHomelab(clock: Clock = systemClock, replaced: Partial<Backends> = {}) {
  const backends = { ...sampleBackends(clock), ...replaced };
  const { kiwix, forecast, news, web, uptime, ha, jellyfin, paperless, mealie, grocy, calibre, navidrome, immich } =
    backends;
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
    ha: { HA_URL: ha.url, HA_TOKEN: ha.token, FORECAST_USE_HA_LOCATION: 'false' },
    jellyfin: { JELLYFIN_URL: jellyfin.url, JELLYFIN_API_KEY: jellyfin.key },
    paperless: { PAPERLESS_URL: paperless.url, PAPERLESS_TOKEN: paperless.token },
    mealie: { MEALIE_URL: mealie.url, MEALIE_TOKEN: mealie.token },
    grocy: { GROCY_URL: grocy.url, GROCY_API_KEY: grocy.key },
    calibre: { CALIBRE_URL: calibre.url, CALIBRE_USERNAME: calibre.username, CALIBRE_PASSWORD: calibre.password },
    navidrome: {
      NAVIDROME_URL: navidrome.url,
      NAVIDROME_USERNAME: navidrome.username,
      NAVIDROME_PASSWORD: navidrome.password,
    },
    immich: { IMMICH_URL: immich.url, IMMICH_API_KEY: immich.key },
    docker: { DOCKER_URLS: `nas=${backends.docker.url}` },
    prometheus: { PROMETHEUS_URL: backends.prometheus.url, PROMETHEUS_TOKEN: backends.prometheus.token },
  };
  const close = async () => void (await Promise.all(Object.values(backends).map((backend) => backend.close())));
  return { backends, settings, close };
}

/**
 * The sample homelab with some weeks of history and some future plans. Times are local to `zone`, or else to this
 * machine.
 */
export function startLivedHomelab(zone?: string) {
  const house = houseWithPlans(systemClock.now(), DateTime.local({ zone }).zoneName ?? DateTime.local().zoneName);
  house.entities.push({
    id: 'event.doorbell',
    name: 'Doorbell',
    state: 'unknown',
    room: 'Hallway',
    attributes: { device_class: 'doorbell' },
  });
  return startHomelab(systemClock, {
    uptime: new KumaStandIn(systemClock, livedMonitors(systemClock.now())),
    ha: new HomeAssistantStandIn(systemClock, house),
  });
}
