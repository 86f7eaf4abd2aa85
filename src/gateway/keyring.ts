import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Caller, OPERATOR, type Role } from '../platform/caller.ts';
import { MINUTE } from '../platform/clock.ts';
import { accessSettings, isExposed, type KeyEntry, keysAreSet, keysRequired } from '../platform/config/access.ts';
import type { Platform } from '../platform/module.ts';
import { wasForwarded } from './forwarded.ts';
import { makeOwnKey, readOwnKey } from './own-key.ts';

const FREE_MISTAKES = 5;
const PENALTY_STEP_MS = 20;
const LONGEST_PENALTY_MS = 250;

/** Digests all have one length, so comparing them does not leak a key's length. */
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

/** Identifies callers by their keys, and decides who may go without one. */
export class Keyring {
  /** The keys are the owner's, from the settings. Otherwise the only one is the server's own. */
  readonly configured: boolean;
  /** The server's own key, if this run made it. */
  newKey?: string;
  private readonly holders: Array<{ digest: Buffer; caller: Caller }>;
  private readonly anonymous?: Caller;
  /** By default, only requests from this machine need no key. */
  private readonly localOnly: boolean;
  private readonly mistakes = new LRUCache<string, number>({ max: 1000, ttl: MINUTE });

  constructor(private readonly platform: Platform) {
    const settings = platform.config.of(accessSettings);
    const holding = (role: Role, entries: KeyEntry[]) =>
      entries.map(({ key, ...tie }) => ({ digest: digestOf(key), caller: { role, ...tie } }));
    this.holders = [
      ...holding('operator', settings.API_KEYS),
      ...holding('agent', settings.AGENT_API_KEYS),
      ...holding('reader', settings.READ_API_KEYS),
    ];
    this.configured = keysAreSet(settings);
    this.localOnly = !settings.ANONYMOUS_ROLE && !isExposed(platform.config);
    if (!keysRequired(platform.config))
      this.anonymous = { role: settings.ANONYMOUS_ROLE ?? 'operator', anonymous: true };
  }

  /** Call it before the port opens. A server for this machine alone makes no key until it sees a proxy. */
  open(): void {
    if (!this.configured && (!this.localOnly || readOwnKey(this.platform.storage.folder))) this.holdOwnKey();
  }

  private holdOwnKey(): void {
    if (this.holders.length > 0) return;
    const { storage, log } = this.platform;
    const stored = readOwnKey(storage.folder);
    if (!stored) this.newKey = makeOwnKey(storage.folder, log);
    this.holders.push({ digest: digestOf(stored ?? this.newKey ?? ''), caller: OPERATOR });
  }

  /** The holder of the first key that is right. A proxy in front may have added a token of its own. */
  holderOf(keys: string[]): Caller | undefined {
    for (const digest of keys.map(digestOf)) {
      const [holder] = this.holders.filter((each) => timingSafeEqual(each.digest, digest));
      if (holder) return holder.caller;
    }
    return undefined;
  }

  /** Many clients insist on sending some key, so a wrong one is ignored unless the owner has set keys. */
  refuses(wrongKeys: string[]): boolean {
    return this.configured && wrongKeys.length > 0;
  }

  /** Whether any request can get in without a key. */
  get admitsAnonymous(): boolean {
    return this.anonymous !== undefined;
  }

  /** Who a request is when it has no key, if it is let in at all. */
  anonymousCaller(request: IncomingMessage): Caller | undefined {
    if (!this.anonymous || !this.localOnly || !wasForwarded(request)) return this.anonymous;
    this.holdOwnKey();
    return undefined;
  }

  /** Delays the refusal of a wrong key. A right key is never delayed, so nobody can be locked out. */
  async penalise(address = ''): Promise<void> {
    const count = (this.mistakes.get(address) ?? 0) + 1;
    this.mistakes.set(address, count);
    if (count > FREE_MISTAKES) await delay(Math.min((count - FREE_MISTAKES) * PENALTY_STEP_MS, LONGEST_PENALTY_MS));
  }
}
