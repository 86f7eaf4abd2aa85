import { Parser } from 'htmlparser2';
import { pacer } from '../../platform/pacing.ts';
import { MOST_HTML_CHARS } from './model.ts';

export const MOST_ENTRIES = 5000;
/** The parser slows with each open tag, and no real feed nests like this. */
const MOST_DEPTH = 200;
const ROOT = /^(?:(\w+:)?feed|rss|(?:\w+:)?rdf)$/;

/** The text of an element's children, by their names in lower case. The first of each name counts. */
export type Fields = Map<string, string>;

export interface XmlFeed {
  channel: Fields;
  entries: Fields[];
}

/** Follows the parser through RSS or Atom. */
class FeedReader {
  feed?: XmlFeed;
  private readonly open: Array<Fields | undefined> = [];
  private field?: { of: Fields; name: string; text: string; depth: number };
  private prefix = '';
  isDone = false;

  onopentag(written: string, { href, rel = 'alternate' }: Record<string, string>): void {
    if (!this.feed) this.openRoot(written);
    const tag = written.startsWith(this.prefix) ? written.slice(this.prefix.length) : written;
    const parent = this.open.at(-1);
    this.open.push(this.field ? undefined : this.fieldsOf(tag));
    if (this.open.length > MOST_DEPTH) this.isDone = true;
    // Atom's XHTML, and HTML that a careless feed did not escape.
    if (this.field) this.ontext(`<${tag}>`);
    else if (parent && !this.open.at(-1) && !parent.has(tag) && rel === 'alternate')
      this.field = { of: parent, name: tag, text: href ?? '', depth: this.open.length };
  }

  ontext(piece: string): void {
    if (this.field && this.field.text.length < MOST_HTML_CHARS) this.field.text += piece;
  }

  onclosetag(tag: string): void {
    if (this.field?.depth === this.open.length) {
      const { of, name, text } = this.field;
      if (text.trim()) of.set(name, text.trim());
      this.field = undefined;
    } else this.ontext(`</${tag}>`);
    this.open.pop();
  }

  private openRoot(tag: string): void {
    const root = this.isDone ? null : ROOT.exec(tag);
    this.isDone = !root;
    this.prefix = root?.[1] ?? '';
    if (root) this.feed = { channel: new Map(), entries: [] };
  }

  private fieldsOf(tag: string): Fields | undefined {
    if (tag === 'channel' || tag === 'feed') return this.feed?.channel;
    if (tag !== 'item' && tag !== 'entry') return undefined;
    const entry: Fields = new Map();
    if (this.feed?.entries.push(entry) === MOST_ENTRIES) this.isDone = true;
    return entry;
  }
}

/** Reads in slices, since parsing megabytes at once would hold up every other request. Nothing if it is no feed. */
export async function readXmlFeed(pieces: Iterable<string>): Promise<XmlFeed | undefined> {
  const reader = new FeedReader();
  const parser = new Parser(reader, { xmlMode: true, lowerCaseTags: true });
  const pause = pacer();
  for (const piece of pieces) {
    if (reader.isDone) break;
    parser.write(piece);
    await pause();
  }
  parser.end();
  return reader.feed;
}
