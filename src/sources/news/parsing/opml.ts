import { type Opml, parseOpml } from 'feedsmith';
import { wellFormed } from './xml.ts';

export interface Listing {
  feeds: Array<{ address: string; name: string }>;
  /** The lines that give a feed's address, in markup too broken to yield it. */
  lostLines: number[];
}

const feedsIn = (outlines: Array<Opml.Outline<string>> = []): Listing['feeds'] =>
  outlines.flatMap(({ xmlUrl, title, text = '', outlines: inner }) => [
    ...(xmlUrl ? [{ address: xmlUrl, name: title || text }] : []),
    ...feedsIn(inner),
  ]);

function parsed(xml: string): Listing['feeds'] {
  try {
    return feedsIn(parseOpml(xml).body?.outlines);
  } catch {
    return [];
  }
}

/** The feeds of an OPML file. Published lists are often not well-formed, so every address is accounted for. */
export function readOpml(xml: string): Listing {
  const feeds = parsed(xml);
  const live = xml.replace(/<!--.*?-->/gs, (comment) => comment.replace(/[^\r\n]/g, ''));
  const lostLines: number[] = [];
  const addresses = new Set(feeds.map(({ address }) => address));
  // A stray quote or bracket can hide the outlines after it, so each is also read by itself.
  for (const { 0: outline, index } of live.matchAll(/<outline\b(?:(?!<outline\b).)*/gis)) {
    if (!/xmlurl\s*=(?!\s*(""|''))/i.test(outline)) continue;
    const alone = `<opml><body>${outline.replace(/<\/(?:outline|body|opml)>.*/is, '')}</body></opml>`;
    const [feed] = [...parsed(alone), ...parsed(wellFormed(alone).xml)];
    if (!feed) lostLines.push(live.slice(0, index).split(/\r\n?|\n/).length);
    else if (!addresses.has(feed.address)) feeds.push(feed);
  }
  return { feeds, lostLines };
}
