import { webLink } from '../../platform/text/html.ts';

export const feedAddress = (written: string) =>
  webLink(written.trim().replace(/^feed:(?:\/\/|(?=http))/i, (scheme) => (scheme.endsWith('/') ? 'http://' : '')));

/** NEWS_FEEDS as addresses and paths. A comma inside an address does not end it. */
export function parseSubscriptions(text: string): string[] {
  const entries = text
    .split(/\s*\n\s*|\s*,\s+|[,;\s]+(?=[a-z]+:\/\/)|,(?=\.{0,2}\/|[^,]*\.opml)|(?<=\.opml),|,$/i)
    .map((entry) => entry.trim())
    .filter(Boolean);
  const isPath = (entry: string) =>
    !entry.includes('://') && /^(?:\.{0,2}\/|[a-z]:\\)|\.opml$|^[^/]+\.xml$/i.test(entry);
  const wrong = entries.findIndex((entry) => !isPath(entry) && !feedAddress(entry));
  if (wrong >= 0)
    throw new Error(`http or https addresses, or the path of an OPML file; entry ${wrong + 1} is neither`);
  return [...new Set(entries)];
}
