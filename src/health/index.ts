import { defineModule } from '../platform/module.ts';
import { search } from '../search/index.ts';
import { Prober, type SourceHealth } from './prober.ts';
import { healthSubgraph } from './subgraph.ts';

export interface CacheHealth {
  entries: number;
  maxSize: number;
}

export interface HealthService {
  sources(thorough: boolean): Promise<SourceHealth[]>;
  cache(): CacheHealth;
}

export const health = defineModule({
  name: 'health',
  start({ clock, use }): HealthService {
    const { sources, cache, consultant } = use(search);
    const prober = new Prober(clock);
    consultant.failures.add((name) => prober.doubt(name));
    return {
      sources: (thorough) => Promise.all(sources.list().map((source) => prober.check(source, thorough))),
      cache: () => ({ entries: cache.list().length, maxSize: cache.maxSize }),
    };
  },
  subgraph: healthSubgraph,
});
