import {
  type AtomFeed,
  type DcNs,
  type DcTermsNs,
  type MediaNs,
  ParseError,
  parseAtomFeed,
  parseJsonFeed,
  parseRdfFeed,
  parseRssFeed,
  type RssFeed,
} from 'feedsmith';
import { wellFormed } from './xml.ts';

/** Text with the type that its feed gives it, if any. */
export interface Written {
  value?: string;
  type?: string;
}

/** A story in any format, before its text is cleaned. Where there are several candidates, the first counts. */
export interface RawStory {
  id?: string;
  link?: string;
  /** The `xml:base` of the feed and of the story. */
  bases?: Array<string | undefined>;
  dates: Array<string | undefined>;
  title?: Written;
  texts: Array<Written | undefined>;
}

export interface RawFeed {
  title?: Written;
  stories: RawStory[];
}

interface Extended {
  dc?: DcNs.ItemOrFeed<string>;
  dcterms?: DcTermsNs.ItemOrFeed<string>;
  media?: MediaNs.ItemOrFeed;
  itunes?: { summary?: string };
}

const extendedDates = ({ dc, dcterms }: Extended) =>
  [dc?.dates, dcterms?.issued, dcterms?.created, dcterms?.dates, dcterms?.modified].map((dates) => dates?.[0]);

/** Channels of videos and podcasts describe an episode only here. */
const extendedTexts = ({ dc, media, itunes }: Extended) => [
  ...[media, media?.groups?.[0], media?.contents?.[0]].map((each) => each?.description),
  { value: itunes?.summary ?? dc?.descriptions?.[0] },
];

const pageOf = (links: Array<AtomFeed.Link<string>> = []) =>
  links.find(({ rel = 'alternate' }) => rel === 'alternate')?.href;

const fromRss = ({ title, items = [], xml }: Pick<RssFeed.Feed<string>, 'title' | 'items' | 'xml'>): RawFeed => ({
  title: { value: title },
  stories: items.map(({ guid, atom, ...item }) => ({
    id: guid?.value,
    link: item.link ?? pageOf(atom?.links) ?? (guid?.value?.startsWith('http') ? guid.value : undefined),
    bases: [xml?.base, item.xml?.base],
    dates: [item.pubDate, atom?.published, ...extendedDates(item), atom?.updated],
    title: { value: item.title ?? item.dc?.titles?.[0] },
    texts: [
      { value: item.description },
      { value: item.content?.encoded },
      atom?.summary,
      atom?.content,
      ...extendedTexts(item),
    ],
  })),
});

const fromAtom = ({ title, entries = [], xml }: AtomFeed.Feed<string>): RawFeed => ({
  title,
  stories: entries.map((entry) => ({
    id: entry.id,
    link: pageOf(entry.links),
    bases: [xml?.base, entry.xml?.base],
    dates: [entry.published, ...extendedDates(entry), entry.updated],
    title: entry.title,
    texts: [entry.summary, entry.content, ...extendedTexts(entry)],
  })),
});

const fromJson = ({ title, items = [] }: ReturnType<typeof parseJsonFeed<string>>): RawFeed => ({
  title: { value: title, type: 'text' },
  stories: items.map((item) => ({
    id: item.id,
    link: item.url,
    dates: [item.date_published, item.date_modified],
    title: { value: item.title, type: 'text' },
    texts: [
      { value: item.content_html, type: 'html' },
      { value: item.content_text ?? item.summary, type: 'text' },
    ],
  })),
});

const LIMITS = { maxItems: 5000 };

/** Undefined if the text is not a feed. The library's own format detection is misled by a story that quotes `<rss>`. */
export function rawFeedOf(text: string): RawFeed | undefined {
  try {
    if (/^\s*\{/.test(text)) return fromJson(parseJsonFeed(text.trim(), LIMITS));
    const { root, xml } = wellFormed(text);
    if (root === 'feed') return fromAtom(parseAtomFeed(xml, LIMITS));
    if (root === 'rdf') return fromRss(parseRdfFeed(xml, LIMITS));
    return root === 'rss' ? fromRss(parseRssFeed(xml, LIMITS)) : undefined;
  } catch (error) {
    // A parse error here means a feed of this format with no stories.
    return error instanceof ParseError ? { stories: [] } : undefined;
  }
}
