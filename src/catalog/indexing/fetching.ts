import { MAX_DOCUMENT_BYTES, tooLarge } from '../../formats/openapi/document.ts';
import type { ReadPart } from '../../formats/openapi/parts.ts';
import { networkProblem } from '../../platform/network/backend-problems.ts';
import { HttpClient } from '../../platform/network/http.ts';
import { refusal } from '../../platform/problem.ts';
import { decodeText } from '../../platform/text/decoding.ts';
import { checkAddress, guardedLookup, parseAddress } from '../addresses.ts';

const MOST_REDIRECTS = 4;
const MAX_WAIT_MS = 15_000;

export interface FetchPolicy {
  /** The hosts that may be asked. Without a list, any that is not link-local. */
  hosts?: string[];
  /** Headers from a profile, sent only to its own origin. */
  lent?: { origin: string; headers: Record<string, string> };
}

export interface Fetched {
  url: URL;
  status: number;
  text: string;
}

async function sendOnce(url: URL, { lent }: FetchPolicy, maxBytes: number) {
  // A client of its own, so that no request rides a connection whose address was never checked.
  const http = new HttpClient();
  const signal = AbortSignal.timeout(MAX_WAIT_MS);
  const headers = {
    accept: 'application/json, application/yaml, */*',
    ...(lent?.origin === url.origin && lent.headers),
  };
  try {
    return await http.send(url, { headers, signal, maxBytes, lookup: guardedLookup() });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE')
      throw tooLarge(`The reply for ${url.pathname}`);
    if (signal.aborted) throw refusal(`${url.host} did not answer in time.`, 'Check that it is running.');
    throw networkProblem({ label: url.host, urlSetting: 'the address' }, error);
  } finally {
    http.close();
  }
}

/** Gets a page. Every address on the way is checked, by `allow` too. */
export async function fetchText(
  start: URL,
  policy: FetchPolicy,
  allow?: (url: URL) => Promise<void>,
): Promise<Fetched> {
  let url = start;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    checkAddress(url, policy.hosts);
    await allow?.(url);
    const { status, headers, body } = await sendOnce(url, policy, MAX_DOCUMENT_BYTES);
    const { location = '' } = headers;
    if (status < 300 || status > 399 || !location || !URL.canParse(location, url.href))
      return { url, status, text: decodeText(body) };
    url = parseAddress(new URL(location, url).href);
  }
  throw refusal(`${start.host} redirects more than ${MOST_REDIRECTS} times.`, 'Give the final address.');
}

export async function fetchDocument(url: URL, policy: FetchPolicy): Promise<Fetched> {
  const fetched = await fetchText(url, policy);
  if (fetched.status === 200) return fetched;
  throw notServed(url, fetched.status);
}

/** The other files of a description are asked of its own origin only. */
export const partsAt =
  (root: URL, policy: FetchPolicy): ReadPart =>
  async (url) => {
    if (url.origin !== root.origin || url.username || url.password) return { unread: 'it is on another server' };
    const { status, text } = await fetchText(url, policy, async ({ origin }) => {
      if (origin !== root.origin) throw refusal(`${url.pathname} redirects to another server.`, 'Add a saved copy.');
    });
    if (status === 404) return { unread: 'the server has no such file' };
    if (status === 200) return text;
    throw notServed(url, status);
  };

function notServed(url: URL, status: number) {
  const locked = status === 401 || status === 403;
  const fix = locked ? 'Give the source a profile with --for-indexing, or add a saved copy.' : 'Check the address.';
  return refusal(`${url.host} answered HTTP ${status} for ${url.pathname}.`, fix);
}

/** The preferred version of an entry such as `example.org` or `example.org:billing`, in APIs.guru's layout. */
export async function fetchFromDirectory(directory: string, entry: string): Promise<Fetched> {
  const provider = encodeURIComponent(entry.split(':')[0] ?? '');
  const { status, text } = await fetchText(new URL(`${directory}/${provider}.json`), {});
  const listing = status === 200 && /^\s*\{/.test(text) ? JSON.parse(text) : {};
  const api = listing.apis?.[entry];
  const address = (api?.versions?.[api.preferred] ?? api)?.swaggerUrl;
  if (typeof address === 'string') return fetchDocument(parseAddress(address), { hosts: [new URL(directory).host] });
  const others = Object.keys(listing.apis ?? {})
    .slice(0, 5)
    .join(', ');
  throw refusal(
    `The directory has no entry ${entry}.`,
    others ? `It has ${others}.` : 'Check its name, and CATALOG_DIRECTORY_URL.',
  );
}
