import { llm } from '../platform/llm/index.ts';
import { defineModule } from '../platform/module.ts';
import { remote } from '../remote/index.ts';
import { scheduler } from '../scheduler/index.ts';
import { search } from '../search/index.ts';
import { watches } from '../watches/index.ts';
import { type Probed, Prober, type SourceHealth } from './prober.ts';
import type { HealthService } from './service.ts';
import { watchStorage } from './storage.ts';
import { healthSubgraph } from './subgraph.ts';

export const health = defineModule({
  name: 'health',
  start(context): HealthService {
    const { clock, locale, use } = context;
    const { sources, cache, asker } = use(search);
    const { chat, decisions } = use(llm);
    const remotes = use(remote);
    const jobs = use(scheduler);
    const model: Probed = {
      name: 'llm',
      label: 'The LLM server',
      setup: 'It is optional; set LLM_URL to use one.',
      connection: chat && {
        probe: (signal) => chat.probe(signal).then(() => ({ model: chat.options.model, api_type: chat.options.api })),
      },
    };
    const storageHealth = watchStorage(context, jobs);
    const { channels, channelHealth } = use(watches);
    const alertsHealth = (): SourceHealth => {
      const problem = channelHealth.problem();
      const status = problem ? 'ERROR' : 'OK';
      return { name: 'alerts', label: 'The alert channels', status, problem, facts: {}, checkedAt: clock.now() };
    };
    const prober = new Prober(clock);
    asker.failures.add((name) => prober.doubt(name));
    return {
      sources: (thorough, readsAll) =>
        Promise.all([
          ...[...sources.list(), ...remotes.others(), model].map((source) => prober.check(source, thorough)),
          storageHealth(readsAll),
          ...(channels.length > 0 ? [alertsHealth()] : []),
        ]),
      source(name) {
        const source = sources.get(name);
        return source && prober.check(source);
      },
      now: () => clock.now(),
      get zone() {
        return locale.zone;
      },
      jobs: () => jobs.health(),
      routingCache: () => ({ entries: decisions.list().length, maxSize: decisions.maxSize }),
      cache: () => ({ entries: cache.list().length, maxSize: cache.maxSize }),
    };
  },
  subgraph: healthSubgraph,
});
