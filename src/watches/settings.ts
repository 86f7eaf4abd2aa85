import { type Hours, takeHours } from '../language/watches/hours.ts';
import { parseUrl, type Setting, setting, splitList } from '../platform/config/setting.ts';

export interface Webhook {
  name: string;
  url: string;
}

/** Unlike a backend's address, these may need their query, and their last slash. */
function parseAddress(text: string): string {
  const base = parseUrl(text);
  return /^https?:\/\//i.test(text) ? new URL(text).href : base + (/\?[^#]*/.exec(text)?.[0] ?? '');
}

function parseTopicUrl(text: string): string {
  const address = parseAddress(text);
  if (/\/[\w-]{1,64}\/?$/.test(new URL(address).pathname)) return address;
  throw new Error("a topic's address, such as https://ntfy.example.org/home");
}

function parseWebhooks(text: string): Webhook[] {
  const hooks = splitList(text).map((item, index) => {
    const [, name, address = ''] = /^(?:([\w-]{1,40}) *= *)?(.*)$/s.exec(item) ?? [];
    return { name: name ?? (index === 0 ? 'webhook' : `webhook${index + 1}`), url: parseAddress(address) };
  });
  if (new Set(['ntfy', ...hooks.map(({ name }) => name)]).size > hooks.length) return hooks;
  throw new Error('addresses with a different name each, none of them ntfy');
}

function parseQuietHours(text: string): Hours {
  const { rest, hours } = takeHours(`from ${text}`);
  if (hours && !rest && typeof hours.from === 'number' && typeof hours.to === 'number') return hours;
  throw new Error('two times of day, such as 22:00-07:00');
}

const secret = <T>(about: string, fallback: T, parse: (text: string) => T): Setting<T> => ({
  about,
  fallback,
  parse,
  secret: true,
});

export const watchSettings = {
  NTFY_URL: secret<string | undefined>('The ntfy topic that alerts go to, as its address.', undefined, parseTopicUrl),
  NTFY_TOKEN: setting.secret('An access token for that topic. A user and password can go in NTFY_URL instead.'),
  WEBHOOK_URLS: secret<Webhook[]>(
    'Addresses that alerts are posted to as JSON, with commas between. Write NAME=ADDRESS to name one.',
    [],
    parseWebhooks,
  ),
  QUIET_HOURS: setting.custom<Hours, undefined>(
    'When only urgent alerts are sent, such as 22:00-07:00. The others follow when it ends.',
    undefined,
    parseQuietHours,
  ),
  WATCH_GATHER_SECONDS: setting.number('How long alerts about services are gathered into one notification.', 60, {
    max: 3600,
  }),
  WATCH_UNKNOWN_GRACE_SECONDS: setting.number('How long a watch may be beyond judging before that is an alert.', 120, {
    max: 86_400,
  }),
};
