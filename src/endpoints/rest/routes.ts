import { backupRoutes } from './backup.ts';
import { changeRoutes } from './changes.ts';
import { healthRoutes } from './health.ts';
import { insightRoutes } from './insight.ts';
import { inventoryRoutes } from './inventory.ts';
import { openWebUiRoutes } from './open-webui.ts';
import { recordRoutes } from './records.ts';
import type { Route } from './route.ts';
import { searchRoutes } from './search.ts';
import { summaryRoutes } from './summary.ts';

export const routes: Route[] = [
  searchRoutes,
  healthRoutes,
  changeRoutes,
  inventoryRoutes,
  recordRoutes,
  insightRoutes,
  backupRoutes,
  openWebUiRoutes,
  summaryRoutes,
].flat();
