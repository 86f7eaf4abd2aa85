/** Loopback means a different machine to each backend, so it cannot link things. */
const LOOPBACK = /^(?:localhost|127\.0\.[01]\.1|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$/;

/**
 * The host in a URL or in "nas:9100", in the form for `Thing.addresses` and `Thing.hosts`. Empty if none can link
 * things.
 */
export function hostsIn(address: string | null | undefined): string[] {
  const bare = (address ?? '').trim().replace(/^[a-z][\w+.-]*:\/\//i, '');
  const isBareIpv6 = /^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(bare);
  const url = `http://${isBareIpv6 ? `[${bare}]` : bare}`;
  if (bare.startsWith('/') || !URL.canParse(url)) return [];
  const host = new URL(url).hostname.replace(/\.$/, '');
  return LOOPBACK.test(host) ? [] : [host];
}

/** "nas.lan" is "nas". A public name keeps its domain, since two may begin alike. */
export const shortHost = (host: string) =>
  host.toLowerCase().replace(/\.(?:lan|local|localdomain|home|home\.arpa|internal|fritz\.box)$/, '');

/** The port that a URL names, where it is not the usual one of its scheme. */
export const portIn = (address: string | null | undefined) =>
  (address && URL.canParse(address) && Number(new URL(address).port)) || undefined;
