import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Caller, OPERATOR, type Role } from '../platform/caller.ts';
import { MINUTE } from '../platform/clock.ts';
import type { AccessSettings, KeyEntry } from '../platform/config/access.ts';

const FREE_MISTAKES = 5;
const PENALTY_STEP_MS = 20;
const LONGEST_PENALTY_MS = 250;

/** Digests are all one length, so comparing them says nothing of a key's own. */
const digestOf = (key: string) => hash('sha256', key, 'buffer');

const textOf = (value: unknown) => (typeof value === 'string' ? value.trim() : '');
const bearerOf = (value: unknown) => /^bearer\s+(.+)/i.exec(textOf(value))?.[1] ?? '';

export const keysInHeaders = (headers: IncomingHttpHeaders) =>
  [textOf(headers['x-api-key']), bearerOf(headers.authorization)].filter(Boolean);

/** graphql-ws clients name the key as they please, and GraphiQL passes its headers on. */
export function keysInParameters(parameters: Record<string, unknown> = {}): string[] {
  const entries = [parameters, parameters.headers].flatMap((each) => Object.entries(each ?? {}));
  const named = (pattern: RegExp) => entries.find(([name]) => pattern.test(name))?.[1];
  return [textOf(named(/^(x-)?(api[-_]?)?key$|^token$/i)), bearerOf(named(/^authorization$/i))].filter(Boolean);
}

/** Tells who holds a key. */
export class Keyring {
  readonly required: boolean;
  private readonly holders: Array<{ digest: Buffer; caller: Caller }>;
  private readonly mistakes = new LRUCache<string, number>({ max: 1000, ttl: MINUTE });

  constructor(settings: AccessSettings) {
    const holding = (role: Role, entries: KeyEntry[]) =>
      entries.map(({ key, ...tie }) => ({ digest: digestOf(key), caller: { role, ...tie } }));
    this.holders = [
      ...holding('operator', settings.API_KEYS),
      ...holding('agent', settings.AGENT_API_KEYS),
      ...holding('reader', settings.READ_API_KEYS),
    ];
    this.required = this.holders.length > 0;
  }

  /** The holder of the first key that is right. A proxy in front may have added a token of its own. */
  identify(keys: string[]): Caller | undefined {
    if (!this.required) return OPERATOR;
    for (const digest of keys.map(digestOf)) {
      const [holder] = this.holders.filter((each) => timingSafeEqual(each.digest, digest));
      if (holder) return holder.caller;
    }
    return undefined;
  }

  /** Holds back the refusal of a wrong key. A right key never comes this way, so nobody can be locked out. */
  async penalise(address = ''): Promise<void> {
    const count = (this.mistakes.get(address) ?? 0) + 1;
    this.mistakes.set(address, count);
    if (count > FREE_MISTAKES) await delay(Math.min((count - FREE_MISTAKES) * PENALTY_STEP_MS, LONGEST_PENALTY_MS));
  }
}
