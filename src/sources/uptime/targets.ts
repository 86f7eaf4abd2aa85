import { createHash } from 'node:crypto';
import { splitList } from '../../platform/config/setting.ts';

const ID_PREFIX = 'check-';

export const isOwnCheck = (id: string) => id.startsWith(ID_PREFIX);

/** Uptime Kuma is the source's name only while all the monitors are its own. */
export const labelOf = (monitors: Array<{ id: string }>) =>
  monitors.some(({ id }) => isOwnCheck(id)) ? 'Service monitoring' : 'Uptime Kuma';

/** An address that Hearthgraph checks by itself. */
export interface Target {
  id: string;
  name: string;
  address: string;
}

const EXPECTED = 'addresses separated by commas, such as Plex=http://plex:32400/web,NAS=tcp://nas:445';

const unquoted = (text: string) => text.trim().replace(/^["'“‘]|["'”’]$/g, '');

function parseTarget(item: string, index: number): Target {
  // Errors name an entry by its position and never quote it, because it can hold a password.
  const mistake = (what: string) => new Error(`${EXPECTED} (entry ${index + 1} ${what})`);
  const [, name = '', given = ''] =
    /^(?:([^=/?]*)=)?(.*)$/s.exec(unquoted(item))?.map((part) => part && unquoted(part)) ?? [];
  const address = given.includes('://') ? given : `http://${given}`;
  if (/\s|;\w+(=|:\/\/)/.test(address) || !URL.canParse(address)) throw mistake('is not one address');
  const url = new URL(address);
  if (!['http:', 'https:', 'tcp:'].includes(url.protocol)) throw mistake('is not http, https or tcp');
  if (url.protocol === 'tcp:' && !url.port) throw mistake('has no port');
  const digest = createHash('sha256').update(url.protocol + url.host + url.pathname + url.search);
  return { id: `${ID_PREFIX}${digest.digest('hex').slice(0, 10)}`, name: name || url.host, address: url.href };
}

export function parseTargets(text: string): Target[] {
  const targets = splitList(text).map(parseTarget);
  for (const [index, { id, name }] of targets.entries()) {
    const first = targets.findIndex((other) => other.id === id || other.name.toLowerCase() === name.toLowerCase());
    if (first < index)
      throw new Error(`${EXPECTED} (entries ${first + 1} and ${index + 1} share a name or an address)`);
  }
  return targets;
}
