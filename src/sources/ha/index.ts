import { setting } from '../../platform/config/setting.ts';
import { liveStateSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { examples } from './examples.ts';
import { plansSubgraph } from './plans/subgraph.ts';
import { houseSubgraph } from './subgraph.ts';

export const ha = defineSource({
  name: 'ha',
  label: 'Home Assistant',
  about: 'the house: locks, lights, sensors',
  heading: 'YOUR HOME ASSISTANT ENTITY STATES',
  setup: 'Set HA_URL and HA_TOKEN.',
  private: true,
  examples,
  changes: { place: 6, areOfNow: true, missedWhenOff: true, minutesWhenOff: 5 },
  things: ['HomeEntity'],
  entities: ['HomeEntity', 'Room'],
  settings: {
    HA_URL: setting.url('The address of Home Assistant.'),
    HA_PUBLIC_URL: setting.url('The address that links to entities use, if people reach Home Assistant by another.'),
    HA_TOKEN: setting.secret('A long-lived access token. Its user need not be an administrator.'),
    BATTERY_LOW_THRESHOLD_PCT: setting.number('A battery under this percentage is low.', 20, { max: 100 }),
    CACHE_TTL_HA_SECONDS: liveStateSetting,
  },
  options({ settings }) {
    const { HA_URL: url, HA_PUBLIC_URL: publicUrl, HA_TOKEN: token } = settings;
    return url && token ? { url, publicUrl, token, lowBatteryPercent: settings.BATTERY_LOW_THRESHOLD_PCT } : undefined;
  },
  load: () => import('./connect.ts'),
  locator: ({ HA_URL, HA_TOKEN }, client) =>
    HA_URL && HA_TOKEN ? async (signal) => client()?.location(signal) : undefined,
  subgraph(kit, client, recorder) {
    houseSubgraph(kit, client, recorder);
    plansSubgraph(kit, client);
  },
});
