import { healthRoutes } from './health.ts';
import type { Route } from './route.ts';
import { searchRoutes } from './search.ts';

export const routes: Route[] = [...searchRoutes, ...healthRoutes];
