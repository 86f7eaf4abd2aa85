import { adversarial } from './adversarial/index.ts';
import { attention } from './attention/index.ts';
import { catalog } from './catalog/index.ts';
import { changes } from './changes/index.ts';
import { clients } from './clients/index.ts';
import { health } from './health/index.ts';
import { incidents } from './incidents/index.ts';
import { links } from './links/index.ts';
import { memory } from './memory/index.ts';
import { offers } from './offers/index.ts';
import { patterns } from './patterns/index.ts';
import { llm } from './platform/llm/index.ts';
import type { Module } from './platform/module.ts';
import { remote } from './remote/index.ts';
import { scheduler } from './scheduler/index.ts';
import { search } from './search/index.ts';
import { calibre } from './sources/calibre/index.ts';
import { docker } from './sources/docker/index.ts';
import { forecast } from './sources/forecast/index.ts';
import { grocy } from './sources/grocy/index.ts';
import { ha } from './sources/ha/index.ts';
import { immich } from './sources/immich/index.ts';
import { jellyfin } from './sources/jellyfin/index.ts';
import { kiwix } from './sources/kiwix/index.ts';
import { mealie } from './sources/mealie/index.ts';
import { navidrome } from './sources/navidrome/index.ts';
import { news } from './sources/news/index.ts';
import { paperless } from './sources/paperless/index.ts';
import { prometheus } from './sources/prometheus/index.ts';
import { uptime } from './sources/uptime/index.ts';
import { web } from './sources/web/index.ts';
import { upkeep } from './upkeep/index.ts';
import { watches } from './watches/index.ts';

/** Every source and feature. Sources are listed to callers in this order. */
export const registry: Module[] = [
  kiwix,
  forecast,
  news,
  web,
  uptime,
  ha,
  changes,
  memory,
  catalog,
  jellyfin,
  paperless,
  mealie,
  grocy,
  calibre,
  navidrome,
  immich,
  docker,
  prometheus,
  remote,
  llm,
  attention,
  incidents,
  links,
  search,
  scheduler,
  watches,
  offers,
  patterns,
  adversarial,
  upkeep,
  clients,
  health,
];
