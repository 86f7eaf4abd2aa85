import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import type { AccessSettings } from '../platform/config/access.ts';
import { withoutCredentials } from '../platform/network/backend.ts';

/** Nobody can register a name under these, so no web page can point one at this server. */
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|localdomain|lan|home|home\.arpa|internal)$/;
const HOST_AND_PORT = /^(?:\[([^\]]+)\]|([^:]*?))\.?(?::\d*)?$/;

const firstOf = (header: string | string[] | undefined) =>
  String(header ?? '')
    .split(',')[0]
    ?.trim() ?? '';

/** Keeps web pages out: those of another site, and those that point their own name at this server. */
export class Origins {
  private readonly hosts: string[];
  private readonly publicOrigin?: string;
  /** Nearly every request names the same host as the one before. */
  private lastAccepted?: string;

  constructor(private readonly settings: AccessSettings) {
    const publicUrl = settings.PUBLIC_URL ? new URL(settings.PUBLIC_URL) : undefined;
    this.hosts = [...settings.ALLOWED_HOSTS, ...(publicUrl ? [publicUrl.hostname] : [])];
    this.publicOrigin = publicUrl?.origin;
  }

  answersTo(host = 'localhost'): boolean {
    if (host !== this.lastAccepted && this.accepts(host)) this.lastAccepted = host;
    return host === this.lastAccepted;
  }

  private accepts(host: string): boolean {
    const [, address, name = address ?? ''] = HOST_AND_PORT.exec(host.toLowerCase()) ?? [];
    if (isIP(name) || (!address && LOCAL_NAME.test(name))) return true;
    return this.hosts.some((each) => each === '*' || each === name || (each.startsWith('.') && name.endsWith(each)));
  }

  isListed(origin: string): boolean {
    return this.settings.ALLOWED_ORIGINS.includes(origin);
  }

  /** An image or a link on another site makes a GET with no `Origin`. Browsers still say where it came from. */
  isSentByOtherSite(headers: IncomingHttpHeaders): boolean {
    const { origin, referer, 'sec-fetch-site': site } = headers;
    const from = origin ?? (referer && URL.canParse(referer) ? new URL(referer).origin : undefined);
    if (from) return !this.isListed(from) && !this.isOwn(from, headers);
    return site === 'cross-site' || site === 'same-site';
  }

  /** It relies only on headers that another site's page cannot set. */
  isOwn(origin: string, headers: IncomingHttpHeaders): boolean {
    if (origin === this.publicOrigin || headers['sec-fetch-site'] === 'same-origin') return true;
    const host = origin.toLowerCase().replace(/^https?:\/\//, '');
    return [headers.host, headers['x-forwarded-host']].some(
      (header) =>
        header &&
        host ===
          firstOf(header)
            .toLowerCase()
            .replace(/:(80|443)$/, ''),
    );
  }
}

/** The address at which people reach this server, as far as can be told. */
export function baseUrlOf(headers: IncomingHttpHeaders, publicUrl?: string): string {
  if (publicUrl) return withoutCredentials(publicUrl);
  const host = firstOf(headers['x-forwarded-host'] ?? headers.host);
  const scheme = firstOf(headers['x-forwarded-proto']) === 'https' ? 'https' : 'http';
  return `${scheme}://${host}${firstOf(headers['x-forwarded-prefix']).replace(/\/$/, '')}`;
}
