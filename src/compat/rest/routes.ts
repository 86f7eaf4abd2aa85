import { backupRoutes } from './backup.ts';
import { changeRoutes } from './changes.ts';
import { healthRoutes } from './health.ts';
import { insightRoutes } from './insight.ts';
import type { Route } from './route.ts';
import { searchRoutes } from './search.ts';

export const routes: Route[] = [...searchRoutes, ...healthRoutes, ...changeRoutes, ...insightRoutes, ...backupRoutes];
