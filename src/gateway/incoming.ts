import { IncomingMessage } from 'node:http';
import { percentDecoded } from '../platform/text/parsing.ts';

/** A request, with what is known of it before routing. */
export class Incoming extends IncomingMessage {
  /** The key of a /k/KEY prefix. */
  declare pathKey?: string;
  /** Set on a WebSocket handshake: the bytes that followed it. */
  declare handshakeRest?: Buffer;
  declare private upgradeAsked?: boolean;

  // Node hands every upgrade to the WebSocket listener. An offer of HTTP/2, which Java and curl make, must stay a request.
  get upgrade(): boolean {
    return Boolean(this.upgradeAsked) && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(asked: boolean) {
    this.upgradeAsked = asked;
  }
}

/** Takes a proxy's sub-path and a /k/KEY prefix off the address, so that no route, error or log line sees the key. */
export function withoutPrefixes(request: Incoming, subPath: string): string {
  let url = request.url ?? '/';
  if (subPath && url.startsWith(`${subPath}/`)) url = url.slice(subPath.length);
  if (!url.startsWith('/k/')) return url;
  const [, key = '', rest = ''] = /^\/k\/([^/?]*)\/?(.*)$/s.exec(url) ?? [];
  request.pathKey = percentDecoded(key);
  return `/${rest}`;
}
