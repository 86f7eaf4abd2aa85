import type { Values } from '../../platform/config/setting.ts';
import { Backend } from '../../platform/network/backend.ts';
import type { HttpClient } from '../../platform/network/http.ts';
import type { Problem } from '../../platform/problem.ts';
import { capitalised, cut } from '../../platform/text/phrasing.ts';
import { NO_WATCH } from '../model.ts';
import type { Webhook, watchSettings } from '../settings.ts';
import type { Notification } from './notification.ts';

/** From 4096 bytes, ntfy takes a message for an attachment. It also refuses a request of over 8192. */
const NTFY_BYTES = 4000;
const DISCORD_CHARS = 2000;

/** Somewhere that notifications go. `send` throws a Problem, which never holds the address. */
export interface Channel {
  name: string;
  kind: 'NTFY' | 'WEBHOOK';
  send(notification: Notification, signal?: AbortSignal): Promise<unknown>;
}

export const failureInWords = ({ text }: Problem) => capitalised(text).replace(/^Ntfy/, 'ntfy');

const sizeOf = (text: string) => Buffer.byteLength(JSON.stringify(text));

function withinBytes(text: string, most: number): string {
  let fitted = cut(text, most);
  while (sizeOf(fitted) > most) fitted = cut(text, Math.floor(fitted.length * 0.9));
  return fitted;
}

function ntfy(http: HttpClient, address: string, token: string | undefined): Channel {
  // JSON posted to the topic itself would be shown as text, so it goes to the server's root.
  const url = new URL(address);
  const [, base = '', topic] = /^(.*\/)([^/]+)\/?$/.exec(url.pathname) ?? [];
  url.pathname = base;
  const backend = new Backend(http, {
    label: 'ntfy',
    urlSetting: 'NTFY_URL',
    credentials: 'NTFY_TOKEN, and that it may write to the topic',
    url: url.href,
    headers: token ? { authorization: `Bearer ${token}` } : undefined,
  });
  return {
    name: 'ntfy',
    kind: 'NTFY',
    send({ title, message: whole, brief, urgent, alerts }, signal) {
      const message = sizeOf(whole) > NTFY_BYTES ? brief : whole;
      // A scheduled answer may hold bad news, so it gets no green tick.
      const calm = alerts.some(({ kind }) => kind === 'ANSWERED') ? [] : ['white_check_mark'];
      const look = urgent ? { priority: 4, tags: ['warning'] } : { priority: 3, tags: calm };
      return backend.send('', { json: { topic, title, message: withinBytes(message, NTFY_BYTES), ...look }, signal });
    },
  };
}

function webhook(http: HttpClient, { name, url }: Webhook): Channel {
  const backend = new Backend(http, { label: `the webhook "${name}"`, urlSetting: 'WEBHOOK_URLS', url });
  return {
    name,
    kind: 'WEBHOOK',
    send({ id, title, message, brief, urgent, alerts }, signal) {
      const whole = `${title}\n${message}`;
      const json = {
        id,
        title,
        message,
        urgent,
        alerts: alerts.map(({ watchId, kind, understood, message, evidence, at }) => ({
          watch: watchId === NO_WATCH ? null : String(watchId),
          kind,
          condition: understood,
          message,
          subjects: evidence.map(({ title, subject }) => ({ name: title, ...subject })),
          at: new Date(at).toISOString(),
        })),
        // Slack reads `text` and Discord `content`. Neither may take a device's name for a mention.
        text: whole.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
        content: cut(whole.length > DISCORD_CHARS ? `${title}\n${brief}` : whole, DISCORD_CHARS),
        allowed_mentions: { parse: [] },
      };
      return backend.send('', { json, signal });
    },
  };
}

export const channelsOf = (http: HttpClient, settings: Values<typeof watchSettings>): Channel[] => [
  ...(settings.NTFY_URL ? [ntfy(http, settings.NTFY_URL, settings.NTFY_TOKEN)] : []),
  ...settings.WEBHOOK_URLS.map((hook) => webhook(http, hook)),
];
