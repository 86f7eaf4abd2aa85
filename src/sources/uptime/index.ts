import { SECOND } from '../../platform/clock.ts';
import { setting } from '../../platform/config/setting.ts';
import { liveStateSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { serviceAnswers } from './answers.ts';
import { examples } from './examples.ts';
import { Kuma } from './kuma.ts';
import type { MonitorFeed } from './model.ts';
import { serviceObserver } from './observer.ts';
import { uptimeSubgraph } from './subgraph.ts';
import { serviceVocabulary } from './vocabulary.ts';

export const uptime = defineSource({
  name: 'uptime',
  label: 'Uptime Kuma',
  about: 'whether your services are up',
  heading: 'YOUR HOMELAB SERVICE STATUS',
  setup: 'Set UPTIME_KUMA_URL, UPTIME_KUMA_USERNAME and UPTIME_KUMA_PASSWORD.',
  private: true,
  examples,
  entities: ['Monitor'],
  settings: {
    UPTIME_KUMA_URL: setting.url('The address of Uptime Kuma.'),
    UPTIME_KUMA_PUBLIC_URL: setting.url(
      'The address that links to monitors use, if people reach Uptime Kuma by another.',
    ),
    UPTIME_KUMA_USERNAME: setting.text("Uptime Kuma's user. Leave it out if its authentication is off."),
    UPTIME_KUMA_PASSWORD: setting.secret("That user's password."),
    UPTIME_KUMA_TIMEOUT_SECONDS: setting.number('The longest wait to connect and log in.', 10, { min: 0.1, max: 600 }),
    CACHE_TTL_UPTIME_SECONDS: liveStateSetting,
  },
  connect({ settings, clock, log, onStop }): MonitorFeed | undefined {
    if (!settings.UPTIME_KUMA_URL) return undefined;
    const options = {
      url: settings.UPTIME_KUMA_URL,
      publicUrl: settings.UPTIME_KUMA_PUBLIC_URL,
      username: settings.UPTIME_KUMA_USERNAME,
      password: settings.UPTIME_KUMA_PASSWORD,
      timeoutMs: settings.UPTIME_KUMA_TIMEOUT_SECONDS * SECOND,
    };
    const kuma = new Kuma(options, clock, log);
    onStop(() => kuma.close());
    return kuma;
  },
  answer: (feed, { clock, locale }) => ({
    ...serviceAnswers(feed, locale.zone),
    vocabulary: serviceVocabulary(feed),
    observer: serviceObserver(feed, clock),
  }),
  subgraph: uptimeSubgraph,
});
