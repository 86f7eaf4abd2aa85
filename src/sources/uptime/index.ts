import { SECOND } from '../../platform/clock.ts';
import { setting } from '../../platform/config/setting.ts';
import { liveStateSetting } from '../cache-setting.ts';
import { defineSource } from '../define-source.ts';
import { examples } from './examples.ts';
import { parseTwoFactorSecret } from './kuma-two-factor.ts';
import { uptimeSubgraph } from './subgraph.ts';
import { labelOf, parseTargets, type Target } from './targets.ts';

export const uptime = defineSource({
  name: 'uptime',
  label: 'Uptime Kuma',
  labelFor: ({ MONITOR_URLS }) => labelOf(MONITOR_URLS),
  about: 'whether your services are up',
  heading: 'YOUR HOMELAB SERVICE STATUS',
  setup: 'Set UPTIME_KUMA_URL, UPTIME_KUMA_USERNAME and UPTIME_KUMA_PASSWORD, or list addresses in MONITOR_URLS.',
  private: true,
  examples,
  changes: { place: 1, areOfNow: true, missedWhenOff: true, minutesWhenOff: 2, comeInBursts: true },
  things: ['Monitor'],
  entities: ['Monitor'],
  settings: {
    UPTIME_KUMA_URL: setting.url('The address of Uptime Kuma.'),
    UPTIME_KUMA_PUBLIC_URL: setting.url(
      'The address that links to monitors use, if people reach Uptime Kuma by another.',
    ),
    UPTIME_KUMA_USERNAME: setting.text("Uptime Kuma's user. Leave it out if its authentication is off."),
    UPTIME_KUMA_PASSWORD: setting.secret("That user's password."),
    UPTIME_KUMA_2FA_SECRET: {
      ...setting.custom<string, undefined>(
        "With two-factor authentication: that user's otpauth:// address, or the secret in it.",
        undefined,
        parseTwoFactorSecret,
      ),
      secret: true,
    },
    UPTIME_KUMA_TOKEN: setting.secret("A browser's login token, in place of the user, password and two-factor secret."),
    UPTIME_KUMA_TIMEOUT_SECONDS: setting.number('The longest wait to connect and log in.', 10, { min: 0.1, max: 600 }),
    MONITOR_URLS: setting.custom<Target[], Target[]>(
      'Addresses that Hearthgraph checks by itself, with or without Uptime Kuma. Each may have a name: Plex=http://plex:32400/web,NAS=tcp://nas:445',
      [],
      parseTargets,
    ),
    MONITOR_INTERVAL_SECONDS: setting.number('How often each of MONITOR_URLS is checked.', 60, { min: 1, max: 86_400 }),
    CACHE_TTL_UPTIME_SECONDS: liveStateSetting,
  },
  options({ settings }) {
    const { UPTIME_KUMA_URL: url, MONITOR_URLS: targets } = settings;
    if (!url && targets.length === 0) return undefined;
    const kuma = {
      publicUrl: settings.UPTIME_KUMA_PUBLIC_URL,
      username: settings.UPTIME_KUMA_USERNAME,
      password: settings.UPTIME_KUMA_PASSWORD,
      twoFactorSecret: settings.UPTIME_KUMA_2FA_SECRET,
      token: settings.UPTIME_KUMA_TOKEN,
      timeoutMs: settings.UPTIME_KUMA_TIMEOUT_SECONDS * SECOND,
    };
    return {
      kuma: url ? { url, ...kuma } : undefined,
      targets,
      intervalMs: settings.MONITOR_INTERVAL_SECONDS * SECOND,
    };
  },
  load: () => import('./connect.ts'),
  subgraph: uptimeSubgraph,
});
