import { setting } from '../../platform/config/setting.ts';
import { defineSource } from '../define-source.ts';
import { examples } from './examples.ts';
import { prometheusSubgraph } from './subgraph.ts';

const TYPES = ['Host', 'Disk', 'DiskArray', 'ScrapeTarget', 'AlertRule'];

export const prometheus = defineSource({
  name: 'prometheus',
  label: 'Prometheus',
  about: "your machines' disks, CPU, memory and temperature, and firing alerts",
  heading: 'YOUR MACHINES',
  setup: 'Set PROMETHEUS_URL.',
  private: true,
  examples,
  changes: { place: 3, areOfNow: true, comeInBursts: true },
  things: TYPES,
  entities: TYPES,
  settings: {
    PROMETHEUS_URL: setting.url('The address of Prometheus, which should scrape node_exporter on each machine.'),
    PROMETHEUS_USERNAME: setting.text('The user, if Prometheus asks for a password.'),
    PROMETHEUS_PASSWORD: setting.secret("That user's password."),
    PROMETHEUS_TOKEN: setting.secret('A bearer token, in the place of a user and password.'),
  },
  check: ({ PROMETHEUS_USERNAME: username, PROMETHEUS_PASSWORD: password, PROMETHEUS_TOKEN: token }) => [
    ...(!username !== !password ? ['Set both PROMETHEUS_USERNAME and PROMETHEUS_PASSWORD, or neither.'] : []),
    ...(password && token ? ['Set PROMETHEUS_PASSWORD or PROMETHEUS_TOKEN, and not both.'] : []),
  ],
  options({ settings }) {
    const { PROMETHEUS_URL: url, PROMETHEUS_USERNAME: username, PROMETHEUS_PASSWORD: password } = settings;
    return url ? { url, username, password, token: settings.PROMETHEUS_TOKEN } : undefined;
  },
  load: () => import('./connect.ts'),
  subgraph: prometheusSubgraph,
});
