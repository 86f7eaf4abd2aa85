import { health } from './health/index.ts';
import type { Module } from './platform/module.ts';
import { search } from './search/index.ts';
import { forecast } from './sources/forecast/index.ts';
import { ha } from './sources/ha/index.ts';
import { kiwix } from './sources/kiwix/index.ts';
import { news } from './sources/news/index.ts';
import { uptime } from './sources/uptime/index.ts';
import { web } from './sources/web/index.ts';

/** Every source and feature. Sources are listed to callers in this order. */
export const registry: Module[] = [kiwix, forecast, news, web, uptime, ha, search, health];
