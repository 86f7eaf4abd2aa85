import type { JobHealth } from '../scheduler/job.ts';
import type { SourceHealth } from './prober.ts';

export interface CacheHealth {
  entries: number;
  maxSize: number;
}

export interface HealthService {
  /** With `readsAll`, every page of every database is read first. */
  sources(thorough: boolean, readsAll: boolean): Promise<SourceHealth[]>;
  source(name: string): Promise<SourceHealth> | undefined;
  now(): number;
  zone: string;
  jobs(): JobHealth[];
  cache(): CacheHealth;
  routingCache(): CacheHealth;
}
