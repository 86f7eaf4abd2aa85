import { setting } from '../../platform/config/setting.ts';
import { defineSource } from '../define-source.ts';
import { type EngineAddress, parseAddresses } from './addresses.ts';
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
  options: ({ settings: { DOCKER_URLS: addresses } }) => (addresses.length > 0 ? addresses : undefined),
  load: () => import('./connect.ts'),
  subgraph: dockerSubgraph,
});
