import type { Route } from './route.ts';

export const insightRoutes: Route[] = [];
