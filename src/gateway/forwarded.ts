import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { isLoopback } from '../platform/config/access.ts';

const PROXY_HEADER = /^(x-forwarded-|x-original-|tailscale-)|^(forwarded|via)$|-(real|client|connecting)-ip$/;

/** Whether a request to a loopback port shows any sign of having been passed on from elsewhere. */
export function wasForwarded({ headers, httpVersion, socket }: IncomingMessage): boolean {
  // A bare `proxy_pass` in nginx adds no header, but has long spoken HTTP/1.0.
  if (httpVersion === '1.0') return true;
  for (const name in headers) if (PROXY_HEADER.test(name)) return true;
  const [, host = '', port] = /^(.*?)(?::(\d+))?$/s.exec(headers.host ?? 'localhost') ?? [];
  if (isLoopback(host)) return false;
  // A host name may be this machine's own, from its hosts file. A local proxy shows by its different port.
  return host.startsWith('[') || isIP(host) > 0 || Number(port) !== socket.localPort;
}
