import { once } from 'node:events';
import { connect } from 'node:net';
import { fetchHead } from './reply-head.ts';

const MOST_REDIRECTS = 20;

export interface CheckResult {
  up: boolean;
  message: string;
  certificateEndsAt?: number;
}

/** Errors are described by their code alone, because their text can quote the address. */
const REASONS: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'connection dropped',
  ENOTFOUND: 'unknown host name',
  EAI_AGAIN: 'host name could not be looked up',
  EHOSTUNREACH: 'no route to host',
  ENETUNREACH: 'no route to network',
  ETIMEDOUT: 'timed out',
  ABORT_ERR: 'timed out',
  EPROTO: 'it does not speak HTTPS',
  NOT_HTTP: 'the reply is not HTTP',
  CERT_HAS_EXPIRED: 'certificate expired',
};

function reasonFor(error: unknown): string {
  const code = String((error as NodeJS.ErrnoException).code);
  if (code.startsWith('ERR_SSL_')) return 'it does not speak HTTPS';
  return (
    REASONS[code] ?? (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code) ? 'certificate not trusted' : 'connection failed')
  );
}

async function checkTcp({ hostname, port }: URL, signal: AbortSignal): Promise<CheckResult> {
  const socket = connect({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port) });
  try {
    await once(socket, 'connect', { signal });
    return { up: true, message: 'connected' };
  } finally {
    socket.destroy();
  }
}

/** Follows redirects as a browser would, cookies included, but never to a host that the operator did not name. */
async function checkHttp(start: URL, signal: AbortSignal): Promise<CheckResult> {
  const jar = new Map<string | undefined, string>();
  let url = start;
  let certificateEndsAt: number | undefined;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const { status, location, cookies, ...head } = await fetchHead(url, [...jar.values()], signal);
    certificateEndsAt ??= head.certificateEndsAt;
    const next = status >= 300 && status < 400 && location ? URL.parse(location, url.href) : null;
    if (next?.hostname !== start.hostname || !/^https?:$/.test(next.protocol)) {
      // A service that asks for a login is running.
      const up = status < 400 || status === 401 || status === 403;
      return { up, message: `HTTP ${status}${hops > 0 ? ' after a redirect' : ''}`, certificateEndsAt };
    }
    for (const cookie of cookies) jar.set(cookie.split('=')[0], cookie);
    if (next.origin === start.origin) Object.assign(next, { username: start.username, password: start.password });
    if (next.protocol === 'http:' && url.protocol === 'https:') jar.clear();
    url = next;
  }
  return { up: false, message: 'it redirects in a loop', certificateEndsAt };
}

/** Checks one address once. It never throws. */
export function checkAddress(address: string, signal: AbortSignal): Promise<CheckResult> {
  const url = new URL(address);
  const attempt = url.protocol === 'tcp:' ? checkTcp(url, signal) : checkHttp(url, signal);
  return attempt.catch((error) => ({ up: false, message: reasonFor(error) }));
}
