import { setting } from '../../platform/config/setting.ts';
import { defineSource } from '../define-source.ts';
import { type EngineAddress, parseAddresses } from './addresses.ts';
import { containerAnswers } from './answers.ts';
import { Engines } from './engines.ts';
import { examples } from './examples.ts';
import { dockerSubgraph } from './subgraph.ts';

export const docker = defineSource({
  name: 'docker',
  label: 'Docker',
  about: 'how your containers are doing',
  heading: 'YOUR CONTAINERS',
  setup: 'Set DOCKER_URLS.',
  private: true,
  examples,
  changes: { place: 2, areOfNow: true, comeInBursts: true },
  things: ['Container'],
  entities: ['Container'],
  settings: {
    DOCKER_URLS: setting.custom<EngineAddress[], EngineAddress[]>(
      "Docker or Podman engines, each under its machine's name: nas=http://socket-proxy:2375,pi=unix:///run/podman/podman.sock",
      [],
      parseAddresses,
    ),
  },
  connect(context) {
    if (context.settings.DOCKER_URLS.length === 0) return undefined;
    const engines = new Engines(context.settings.DOCKER_URLS, context);
    context.onStop(() => engines.close());
    return engines;
  },
  answer: containerAnswers,
  subgraph: dockerSubgraph,
});
