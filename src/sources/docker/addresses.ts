import { parseUrl, splitList } from '../../platform/config/setting.ts';

/** Where one engine listens. */
export interface EngineAddress {
  name: string;
  url: string;
  socketPath?: string;
}

const EXPECTED =
  'addresses separated by commas, such as nas=http://socket-proxy:2375,pi=unix:///run/podman/podman.sock';

function parseAddress(item: string, index: number): EngineAddress {
  // Errors name an entry by its position and never quote it, because it can hold a password.
  const mistake = (what: string) => new Error(`${EXPECTED} (entry ${index + 1} ${what})`);
  const [, name, address = ''] = /^(?:([^=/]*)=)?(.*)$/s.exec(item)?.map((part) => part?.trim()) ?? [];
  const socketPath = /^(?:unix:\/\/)?(\/.+)$/.exec(address)?.[1];
  if (socketPath) return { name: name || 'local', url: 'http://docker', socketPath };
  try {
    // DOCKER_HOST writes plain HTTP as tcp://.
    const url = parseUrl(address.replace(/^tcp:/, 'http:'));
    return { name: name || new URL(url).hostname, url };
  } catch {
    throw mistake('is not unix://, http:// or https://');
  }
}

export function parseAddresses(text: string): EngineAddress[] {
  const all = splitList(text).map(parseAddress);
  for (const [index, { name }] of all.entries()) {
    const first = all.findIndex((other) => other.name.toLowerCase() === name.toLowerCase());
    if (first < index) throw new Error(`${EXPECTED} (entries ${first + 1} and ${index + 1} need different names)`);
  }
  return all;
}
