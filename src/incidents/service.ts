import type { Clock } from '../platform/clock.ts';
import type { Incidents } from './incidents.ts';

export interface IncidentsService {
  incidents: Incidents;
  clock: Clock;
}
