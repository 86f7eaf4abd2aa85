import { ROLES } from '../caller.ts';
import { generalSettings } from './general.ts';
import type { Config } from './load.ts';
import { parseUrl, type Setting, setting, splitList, type Values } from './setting.ts';

export interface KeyEntry {
  key: string;
  namespace?: string;
}

function tied(entry: string): KeyEntry {
  const colon = entry.indexOf(':');
  if (colon < 0) return { key: entry };
  const key = entry.slice(0, colon).trim();
  const namespace = entry
    .slice(colon + 1)
    .trim()
    .replace(/^\/+|\/+$/g, '');
  if (!key || !namespace) throw new Error('a list of KEY or KEY:namespace');
  return { key, namespace };
}

function keyList(about: string, read: (entry: string) => KeyEntry): Setting<KeyEntry[]> {
  const parse = (text: string) => {
    const entries = splitList(text).map(read);
    // Whoever set this meant to restrict access, so an unusable value must not leave the server open.
    if (entries.length === 0) throw new Error('a list of keys with commas between, or blank');
    if (entries.some(({ key }) => /[^ -~]/.test(key))) throw new Error('plain ASCII, which is all that headers carry');
    return entries;
  };
  return { about, fallback: [], parse, secret: true };
}

function parseOrigin(text: string): string {
  if (/^[\w-]+-extension:\/\/[\w-]+$/.test(text)) return text;
  if (!/^https?:\/\/[^*]+$/i.test(text)) throw new Error('a list of origins, such as https://chat.example.org');
  return new URL(parseUrl(text)).origin;
}

function parseHost(text: string): string {
  if (text === '*') return text;
  const [, wildcard = '', name = ''] = /^(\*?\.)?(.*)$/s.exec(text) ?? [];
  try {
    return (wildcard && '.') + new URL(parseUrl(name)).hostname;
  } catch {
    throw new Error('a list of host names, such as hearth.example.org or *.example.org');
  }
}

export const accessSettings = {
  // Mnemolis allows a colon in these, so they are never tied to a namespace.
  API_KEYS: keyList(
    "Operators' keys, with commas between. With no key set, a server that other machines can reach makes its own.",
    (key) => ({
      key,
    }),
  ),
  AGENT_API_KEYS: keyList(
    'Keys that also save memories, set watches and make catalog calls. KEY:home/kids ties one to a memory namespace.',
    tied,
  ),
  READ_API_KEYS: keyList('Keys that only ask and subscribe. KEY:home/kids ties one to a memory namespace.', tied),
  ANONYMOUS_ROLE: setting.choice('reader, agent or operator: what anyone who reaches the port may do without a key.', [
    ...ROLES,
  ]),
  PUBLIC_URL: setting.url('The address that people use behind a reverse proxy, with its sub-path if it has one.'),
  ALLOWED_HOSTS: setting.custom<string[], string[]>(
    'The host names of reverse proxies, besides addresses and local names. *.example.org and * work.',
    [],
    (text) => splitList(text).map(parseHost),
  ),
  ALLOWED_ORIGINS: setting.custom<string[], string[]>(
    'Web pages that may call from a browser, such as https://chat.example.org.',
    [],
    (text) => splitList(text).map(parseOrigin),
  ),
};

export type AccessSettings = Values<typeof accessSettings>;

const allKeys = (settings: AccessSettings) =>
  [settings.API_KEYS, settings.AGENT_API_KEYS, settings.READ_API_KEYS].flat();

export const keysAreSet = (settings: AccessSettings) => allKeys(settings).length > 0;

export const isLoopback = (host: string) => /^(127(\.\d+){3}|(.+\.)?localhost\.?|::1|\[::1\])$/i.test(host);

/** Whether the settings let other machines reach the server, directly or through a proxy. */
export function isExposed(config: Config): boolean {
  const { PUBLIC_URL, ALLOWED_HOSTS } = config.of(accessSettings);
  return !isLoopback(config.of(generalSettings).HOST) || PUBLIC_URL !== undefined || ALLOWED_HOSTS.length > 0;
}

/** Whether even a request from this machine is refused without a key. */
export function keysRequired(config: Config): boolean {
  const settings = config.of(accessSettings);
  return !settings.ANONYMOUS_ROLE && (keysAreSet(settings) || isExposed(config));
}

export function checkAccess(settings: AccessSettings): string[] {
  const grants = (['API_KEYS', 'AGENT_API_KEYS', 'READ_API_KEYS'] as const).flatMap((name) =>
    settings[name].map(({ key, namespace }) => JSON.stringify([key, name, namespace])),
  );
  return new Set(grants).size > new Set(allKeys(settings).map(({ key }) => key)).size
    ? ['API_KEYS, AGENT_API_KEYS and READ_API_KEYS give one key two roles or namespaces. List each key once.']
    : [];
}
