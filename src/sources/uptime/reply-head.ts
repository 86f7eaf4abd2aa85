import { connect, isIP } from 'node:net';
import { unescape as decoded } from 'node:querystring';
import { addAbortSignal } from 'node:stream';
import { connect as connectSecurely, TLSSocket } from 'node:tls';
import { version } from '../../platform/package.ts';

/** As much as Chromium takes. */
const MOST_HEAD_BYTES = 256 * 1024;
/** Replies such as 103 Early Hints come before the real one. */
const INTERIM = /^\s*(?:HTTP\/\S+ +1\d\d\b.*?\r?\n\r?\n)*/is;

export interface ReplyHead {
  status: number;
  location?: string;
  /** Each as `name=value`. */
  cookies: string[];
  certificateEndsAt?: number;
}

function requestFor({ pathname, search, host, username, password }: URL, cookies: string[]): string {
  const login = Buffer.from(decoded(`${username}:${password}`)).toString('base64');
  const lines = [
    `GET ${pathname}${search} HTTP/1.1`,
    `Host: ${host}`,
    `User-Agent: Hearthgraph/${version}`,
    'Accept: text/html,*/*;q=0.8',
    'Connection: close',
    (username || password) && `Authorization: Basic ${login}`,
    cookies.length > 0 && `Cookie: ${cookies.join('; ')}`,
  ];
  return `${lines.filter(Boolean).join('\r\n')}\r\n\r\n`;
}

/**
 * Asks for a page and reads no further than its headers. Node's client is not used because, even at its most lenient,
 * it refuses headers that cameras and printers send and that browsers accept.
 */
export async function fetchHead(url: URL, cookies: string[], signal: AbortSignal): Promise<ReplyHead> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const socket =
    url.protocol === 'https:'
      ? connectSecurely({ host, port: Number(url.port || 443), servername: isIP(host) ? undefined : host })
      : connect({ host, port: Number(url.port || 80) });
  let certificateEndsAt: number | undefined;
  if (socket instanceof TLSSocket)
    socket.once('secureConnect', () => {
      certificateEndsAt = Date.parse(socket.getPeerCertificate().valid_to) || undefined;
    });
  addAbortSignal(signal, socket).setEncoding('latin1').write(requestFor(url, cookies));
  let [received, head] = ['', ''];
  for await (const piece of socket) {
    received += piece;
    head = received.replace(INTERIM, '');
    const isOtherProtocol = !'HTTP/'.startsWith(head.slice(0, 5).toUpperCase());
    if (isOtherProtocol || /\n\r?\n/.test(head) || received.length > MOST_HEAD_BYTES) break;
  }
  [head = ''] = head.split(/\n\r?\n/, 1);
  const status = Number(/^HTTP\/\S+ +([2-9]\d\d)\b/i.exec(head)?.[1]);
  if (!status) throw Object.assign(new Error('No status line'), { code: received ? 'NOT_HTTP' : 'ECONNRESET' });
  const location = /^location:(.*)/im.exec(head)?.[1]?.trim();
  return {
    status,
    location: location && Buffer.from(location, 'latin1').toString(),
    cookies: [...head.matchAll(/^set-cookie: *([!-:<-~]+)/gim)].map(([, cookie = '']) => cookie),
    certificateEndsAt,
  };
}
