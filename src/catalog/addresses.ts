import dns from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { refusal } from '../platform/problem.ts';

/** Link-local, unspecified and multicast addresses, and the cloud metadata services that lie outside those ranges. */
const NEVER = new BlockList();
for (const range of ['169.254.0.0/16', '0.0.0.0/8', '224.0.0.0/3', '100.100.100.200/32'])
  NEVER.addSubnet(range.split('/')[0] ?? '', Number(range.split('/')[1]), 'ipv4');
for (const range of ['fe80::/10', '::/128', 'ff00::/8', 'fd00:ec2::254/128', '64:ff9b::a9fe:0/112'])
  NEVER.addSubnet(range.split('/')[0] ?? '', Number(range.split('/')[1]), 'ipv6');

const isForbidden = (address: string) => {
  const family = isIP(address);
  return family !== 0 && NEVER.check(address.replace(/%.*/, ''), family === 4 ? 'ipv4' : 'ipv6');
};

const forbidden = () =>
  refusal('That is a link-local or reserved address, which is never contacted.', "Use the service's own address.");

export function parseAddress(text: string): URL {
  const address = /^[a-z][a-z\d+.-]*:\/\//i.test(text.trim()) ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(address) && !/^\s*[/.]/.test(text) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw refusal('That is not an http or https address.', 'Local files are added with `hearthgraph catalog add`.');
  if (url.username || url.password)
    throw refusal('The address holds a user name or password.', 'Put credentials in a profile.');
  return url;
}

/** An entry without a port allows every port of its host. */
function isListed(url: URL, hosts: string[]): boolean {
  return hosts.some((host) => {
    const bare = host.replace(/^https?:\/\/|\/.*$/gi, '');
    const listed = URL.canParse(`any://${bare}`) ? new URL(`any://${bare}`) : undefined;
    const port = url.port || (url.protocol === 'https:' ? '443' : '80');
    return listed?.hostname.toLowerCase() === url.hostname && (listed.port === '' || listed.port === port);
  });
}

/** Refuses an address before anything is sent. A literal address is checked here, because it is never looked up. */
export function checkAddress(url: URL, hosts?: string[]): void {
  if (isForbidden(url.hostname.replace(/^\[|\]$/g, ''))) throw forbidden();
  if (hosts && !isListed(url, hosts))
    throw refusal(`The host ${url.host} is not listed.`, 'The operator can add it to CATALOG_HOSTS.');
}

type Resolver = (host: string) => Promise<dns.LookupAddress[]>;

/** Checks what a name resolves to as the connection is made, so that the name cannot change in between. */
export const guardedLookup =
  (resolve: Resolver = (host) => dns.promises.lookup(host, { all: true })): LookupFunction =>
  (host, options, done) => {
    resolve(host).then(
      (found) => {
        if (found.some(({ address }) => isForbidden(address))) done(forbidden(), '');
        else if (options.all) done(null, found);
        else done(null, found[0]?.address ?? '', found[0]?.family);
      },
      (error) => done(error, ''),
    );
  };
