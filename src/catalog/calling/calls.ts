import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Json } from '../../formats/openapi/json.ts';
import { type Clock, MINUTE, SECOND } from '../../platform/clock.ts';
import type { GraphContext } from '../../platform/graph/context.ts';
import { networkProblem } from '../../platform/network/backend-problems.ts';
import { HttpClient } from '../../platform/network/http.ts';
import { refusal, tooSlow } from '../../platform/problem.ts';
import { checkAddress, guardedLookup } from '../addresses.ts';
import type { Store } from '../store.ts';
import { parseInputs } from './inputs.ts';
import { type Authority, authorityOf, type Profile, type Profiles } from './profiles.ts';
import { REDACTED, redact } from './redaction.ts';
import { buildRequest, type Request } from './requests.ts';

const TOKEN_LIFE_MS = 2 * MINUTE;
const MAX_WAIT_MS = 15 * SECOND;
const MOST_BYTES = 256 * 1024;
const CALLS_KEPT = 10_000;

export interface PreparedCall {
  request: string;
  profile: string | null;
  token: string | null;
  expiresAt: number | null;
  notice: string | null;
}

export interface CallResponse {
  status: number;
  contentType: string | null;
  body: string;
  truncated: boolean;
  notice: string | null;
}

export interface CallRecord {
  at: number;
  caller: string;
  callable: string;
  profile: string;
  status: number | null;
  durationMs: number | null;
}

interface Confirmation {
  token: string;
  id?: string | null;
  inputs?: string | null;
}

interface Pending {
  id: string;
  inputs: string;
  profile: Profile;
  request: Request;
  caller: string;
  expiresAt: number;
}

const whoIs = ({ caller: { role, namespace }, face }: GraphContext) =>
  `${role}${namespace ? ` (${namespace})` : ''} by ${face}`;
const queryOf = (pairs: string[]) => (pairs.length > 0 ? `?${pairs.join('&')}` : '');

function preview({ method, path, query, headers, body }: Request, credential = ''): string {
  const [way, name = 'authorization'] = credential.split(':');
  const key = way === 'query' ? `${query.length > 0 ? '&' : '?'}${name}=${REDACTED}` : '';
  const shown = Object.entries({ ...headers, ...(way && !key && { [name]: REDACTED }) }).map((header) =>
    header.join(': '),
  );
  return redact(
    [`${method} ${path}${queryOf(query)}${key}`, ...shown, ...(body ? ['', body.shown] : [])].join('\n'),
    [],
  );
}

async function exchange({ name, baseUrl }: Profile, request: Request, authority: Authority): Promise<CallResponse> {
  const key = Object.entries(authority.query).map((pair) => String(new URLSearchParams([pair])));
  const url = new URL(baseUrl + request.path + queryOf([...request.query, ...key]));
  checkAddress(url, [new URL(baseUrl).host]);
  // A fresh client has no idle connection, so the address is checked anew and nothing is ever sent twice.
  const http = new HttpClient();
  const signal = AbortSignal.timeout(MAX_WAIT_MS);
  const length = request.body && { 'content-length': String(request.body.bytes.length) };
  const headers = { accept: 'application/json, */*', ...request.headers, ...length, ...authority.headers };
  try {
    const reply = await http.open(url, {
      method: request.method,
      headers,
      body: request.body?.bytes,
      signal,
      lookup: guardedLookup(),
    });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of reply) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MOST_BYTES) break;
    }
    const bytes = Buffer.concat(chunks).subarray(0, MOST_BYTES);
    const [status, truncated, isBinary] = [reply.statusCode ?? 0, size > MOST_BYTES, bytes.includes(0)];
    const notices = [
      status >= 300 && status < 400 && 'The redirect was not followed.',
      truncated && `The response was cut at ${MOST_BYTES / 1024} KiB.`,
      isBinary && 'The body is not text, and is left out.',
    ];
    return {
      status,
      contentType: redact(reply.headers['content-type'] ?? '', authority.secrets) || null,
      body: isBinary ? '' : redact(bytes.toString(), authority.secrets, truncated),
      truncated,
      notice: notices.filter(Boolean).join(' ') || null,
    };
  } catch (error) {
    const label = `the server of the profile ${name}`;
    const { message, fix } = signal.aborted
      ? tooSlow(`The server of the profile ${name}`)
      : networkProblem({ label, urlSetting: 'its base URL' }, error);
    throw refusal(
      message,
      `${fix} It was not retried${request.method === 'GET' ? '' : ', and may have taken effect'}.`,
    );
  } finally {
    http.close();
  }
}

/** Prepares calls, and sends those that a profile allows. */
export class Calls {
  private readonly pending = new LRUCache<string, Pending>({
    max: 200,
    maxSize: 16_000_000,
    sizeCalculation: ({ inputs }) => 2 * inputs.length + 1,
  });

  constructor(
    private readonly store: Store,
    private readonly profiles: Profiles,
    private readonly clock: Clock,
  ) {}

  prepare(id: string, inputs: string, profileName: string | null | undefined, context: GraphContext): PreparedCall {
    const callable = this.store.callable(id);
    const { http } = this.store.detail(id);
    if (!callable) throw refusal('No callable has that id.', 'Take one from a search.');
    if (!http) throw refusal('Only HTTP operations can be called.', 'See its template for how to use it.');
    const build = (credential?: string) =>
      buildRequest(callable, http, parseInputs(inputs), this.store.resolver(callable.source), credential);
    let profile: Profile;
    try {
      profile = this.profiles.choose(callable, profileName);
    } catch (error) {
      return { request: preview(build()), profile: null, token: null, expiresAt: null, notice: (error as Json).text };
    }
    const request = build(profile.credential?.as.split(':')[1]);
    const token = randomBytes(16).toString('base64url');
    const expiresAt = this.clock.now() + TOKEN_LIFE_MS;
    this.pending.set(token, { id, inputs, profile, request, caller: whoIs(context), expiresAt });
    return { request: preview(request, profile.credential?.as), profile: profile.name, token, expiresAt, notice: null };
  }

  /** A caller that repeats the id or the inputs gets them checked against what was prepared. */
  async send({ token, ...repeated }: Confirmation, context: GraphContext): Promise<CallResponse> {
    const call = this.pending.get(token);
    if (!call || call.caller !== whoIs(context) || call.expiresAt < this.clock.now())
      throw refusal('That token is unknown, used or expired.', 'Prepare the call again. Nothing was sent.');
    if (
      (repeated.id && repeated.id !== call.id) ||
      (repeated.inputs && !isDeepStrictEqual(parseInputs(repeated.inputs), parseInputs(call.inputs)))
    )
      throw refusal('That token belongs to another request.', 'Prepare this one. Nothing was sent.');
    this.pending.delete(token);
    const { id, profile, request, caller } = call;
    if (!this.profiles.all.some((each) => JSON.stringify(each) === JSON.stringify(profile)))
      throw refusal(`The profile ${profile.name} has changed or gone.`, 'Prepare the call again. Nothing was sent.');
    const authority = authorityOf(profile);
    const { store } = this;
    // Recorded first, so that no call goes unrecorded.
    const row = await store.write(() => {
      const { lastInsertRowid } = store
        .sql('insert into calls (at, caller, callable, profile) values (?, ?, ?, ?)')
        .run(this.clock.now(), caller, id, profile.name);
      store.sql('delete from calls where id <= ?').run(Number(lastInsertRowid) - CALLS_KEPT);
      return lastInsertRowid;
    });
    const started = performance.now();
    let response: CallResponse | undefined;
    try {
      response = await exchange(profile, request, authority);
      return response;
    } finally {
      const ended = [response?.status ?? null, Math.round(performance.now() - started), row];
      await store.write(() => store.sql('update calls set status = ?, duration_ms = ? where id = ?').run(ended));
    }
  }

  recent(count: number): CallRecord[] {
    const select =
      'select at, caller, callable, profile, status, duration_ms as durationMs from calls order by id desc limit ?';
    return this.store.sql<CallRecord>(select).all(count);
  }
}
