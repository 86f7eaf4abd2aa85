import { readFileSync } from 'node:fs';
import { readEnvironment } from '../../platform/config/load.ts';
import { Problem, refusal } from '../../platform/problem.ts';
import { decodeText } from '../../platform/text/decoding.ts';
import { checkAddress, parseAddress } from '../addresses.ts';
import type { FetchPolicy } from '../indexing/fetching.ts';
import type { Callable } from '../model.ts';
import { checkedName, METHODS } from '../model.ts';
import type { Store } from '../store.ts';

/** Where a secret is kept and how it is sent. The secret itself is never stored. */
export interface Credential {
  /** `bearer`, `basic`, `header:NAME` or `query:NAME`. */
  as: string;
  env?: string;
  file?: string;
}

/** The operator's permission to call one source's operations at one address. */
export interface Profile {
  name: string;
  source: string;
  baseUrl: string;
  methods: string[];
  /** Signatures or operation ids. Empty allows every operation of the allowed methods. */
  operations: string[];
  credential?: Credential;
  /** Its credential is also sent when the description is fetched from the same origin. */
  forIndexing: boolean;
}

export interface Authority {
  headers: Record<string, string>;
  query: Record<string, string>;
  secrets: string[];
}

function checkedProfile(given: Profile): Profile {
  const url = parseAddress(given.baseUrl);
  checkAddress(url);
  if (url.search) throw refusal('A base URL cannot have a query.', 'Send a key with --auth query:NAME.');
  const methods = given.methods.map((method) => method.toUpperCase());
  const unknown = methods.find((method) => !METHODS.includes(method));
  if (unknown) throw refusal(`${unknown} is not an HTTP method.`, `Choose from ${METHODS.join(', ')}.`);
  const { as = '', env, file } = given.credential ?? {};
  if (given.credential && !(/^(bearer|basic|(header|query):[\w.-]+)$/.test(as) && Boolean(env) !== Boolean(file)))
    throw refusal(
      'The credential is incomplete.',
      'Give --auth bearer, basic, header:NAME or query:NAME, and either --secret-env or --secret-file.',
    );
  if (env && !/^[A-Za-z_]\w*$/.test(env))
    throw refusal("--secret-env takes a variable's name, not its value.", 'Write it without $.');
  const baseUrl = url.origin + url.pathname.replace(/\/+$/, '');
  return { ...given, name: checkedName(given.name), source: checkedName(given.source), baseUrl, methods };
}

function secretOf({ env = '', file }: Credential): string | undefined {
  try {
    return (file ? decodeText(readFileSync(file)) : readEnvironment()[env.toUpperCase()])?.trim();
  } catch {
    return undefined;
  }
}

/** Read at each call, so that a changed secret file needs no restart. */
export function authorityOf({ name, credential }: Profile): Authority {
  if (!credential) return { headers: {}, query: {}, secrets: [] };
  const secret = secretOf(credential);
  if (!secret || /[^ -~]/.test(secret))
    throw new Problem(
      'MISCONFIGURED',
      `The secret of the profile ${name} is missing, or is not one line of ASCII.`,
      'The operator can see where it is kept with `hearthgraph catalog profile list`.',
    );
  const [way, field = ''] = credential.as.split(':');
  const encoded = Buffer.from(secret).toString('base64');
  const password = way === 'basic' ? [secret.slice(secret.indexOf(':') + 1)] : [];
  // A header such as `Scheme Token="…"` may come back as the token alone.
  const quoted = [...secret.matchAll(/"([^"]{8,})"|^\w+ (\S{8,})$/g)].map(([, inner, token]) => inner ?? token ?? '');
  const secrets = [secret, encoded, ...password, ...quoted].filter(Boolean);
  if (way === 'query') return { headers: {}, query: { [field]: secret }, secrets };
  const headers =
    way === 'header'
      ? { [field.toLowerCase()]: secret }
      : { authorization: way === 'basic' ? `Basic ${encoded}` : `Bearer ${secret}` };
  return { headers, query: {}, secrets };
}

const allows = ({ methods, operations }: Profile, { method = '', signature, name }: Callable) =>
  methods.includes(method) && (operations.length === 0 || operations.includes(signature) || operations.includes(name));

/** Only the command line writes profiles, so that nothing on the network can choose where a secret is sent. */
export class Profiles {
  constructor(private readonly store: Store) {}

  get all(): Profile[] {
    return this.store
      .sql<string>('select profile from profiles order by name')
      .pluck()
      .all()
      .map((text) => JSON.parse(text));
  }

  async save(given: Profile, replace = false): Promise<Profile> {
    const profile = checkedProfile(given);
    const before = this.all.find(({ name }) => name === profile.name);
    if (before && !replace && JSON.stringify(before) !== JSON.stringify(profile))
      throw refusal(`There is already a profile named ${profile.name}.`, 'Choose another name, or add --replace.');
    await this.store.write(() =>
      this.store.sql('insert or replace into profiles values (?, ?)').run(profile.name, JSON.stringify(profile)),
    );
    return profile;
  }

  async remove(name: string): Promise<void> {
    const { changes } = await this.store.write(() =>
      this.store.sql('delete from profiles where name = ?').run(checkedName(name)),
    );
    if (changes === 0) throw refusal(`There is no profile named ${name}.`, 'See `hearthgraph catalog profile list`.');
  }

  /** The profile to call through: the one named, or the only one that allows the operation. */
  choose(callable: Callable, name?: string | null): Profile {
    const offered = this.all.filter(
      (each) => each.source === callable.source && (!name || each.name === name.toLowerCase()),
    );
    const [profile, another] = offered.filter((each) => allows(each, callable));
    const fix = 'The operator sets profiles with `hearthgraph catalog profile add`.';
    if (offered.length === 0)
      throw refusal(`${callable.source} has no ${name ? 'such ' : ''}profile, so it cannot be called.`, fix);
    if (!profile) throw refusal(`No profile${name ? ' of that name' : ''} allows ${callable.signature}.`, fix);
    if (another)
      throw refusal('Several profiles allow this call.', `Name one of ${offered.map((each) => each.name).join(', ')}.`);
    return profile;
  }

  lentTo(source: string): FetchPolicy['lent'] {
    const profile = this.all.find((each) => each.source === source && each.forIndexing);
    if (!profile?.credential || !secretOf(profile.credential)) return undefined;
    return { origin: new URL(profile.baseUrl).origin, headers: authorityOf(profile).headers };
  }
}
