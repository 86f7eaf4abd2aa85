import { once } from 'node:events';
import { connect } from 'node:net';
import { TLSSocket } from 'node:tls';
import type { HttpClient } from '../../platform/http.ts';

export interface Outcome {
  up: boolean;
  message: string;
  certificateEndsAt?: number;
}

/** Errors are told by their code alone: their text can quote the address. */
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
  CERT_HAS_EXPIRED: 'certificate expired',
};

function reasonFor(error: unknown): string {
  const code = String((error as NodeJS.ErrnoException).code);
  if (code.startsWith('HPE_')) return 'the reply is not HTTP';
  return (
    REASONS[code] ?? (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code) ? 'certificate not trusted' : 'connection failed')
  );
}

async function knockTcp({ hostname, port }: URL, signal: AbortSignal): Promise<Outcome> {
  const socket = connect({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port) });
  try {
    await once(socket, 'connect', { signal });
    return { up: true, message: 'connected' };
  } finally {
    socket.destroy();
  }
}

async function knockHttp(url: URL, http: HttpClient, signal: AbortSignal): Promise<Outcome> {
  const reply = await http.open(url, { signal, headers: { connection: 'close' } });
  const { statusCode: status = 0, socket } = reply;
  const certificateEndsAt =
    (socket instanceof TLSSocket && Date.parse(socket.getPeerCertificate()?.valid_to)) || undefined;
  reply.destroy();
  // A service that asks for a login is running.
  return { up: status < 400 || status === 401 || status === 403, message: `HTTP ${status}`, certificateEndsAt };
}

/** Checks one address once. It never throws. */
export function knock(address: string, http: HttpClient, signal: AbortSignal): Promise<Outcome> {
  const url = new URL(address);
  const attempt = url.protocol === 'tcp:' ? knockTcp(url, signal) : knockHttp(url, http, signal);
  return attempt.catch((error) => ({ up: false, message: reasonFor(error) }));
}
