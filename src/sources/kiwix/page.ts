import { Parser } from 'htmlparser2';
import { collapseSpace } from '../../platform/text/html.ts';
import type { Page } from './model.ts';

const SKIPPED_TAGS = new Set('script style nav footer noscript figure form button svg'.split(' '));
const SKIPPED_MARKS = new Set(
  `toc reference mw-ref references reflist navbox hatnote mw-editsection thumb noprint metadata sidebar comments
  kiwixtoolbar kiwix`.split(/\s+/),
);
const BLOCK_TAGS = new Set('p div li dd dt pre blockquote tr section article summary body'.split(' '));
/** Books from before the footer was fenced with comments. */
const OLD_LICENCE_FOOTER = 'This article is issued from';
const HEADING = /^h[1-6]$/;

function isSkipped(tag: string, { class: classes = '', id = '', style = '' }: Record<string, string>): boolean {
  const marked = [id, ...classes.split(' ')].some((mark) => SKIPPED_MARKS.has(mark));
  return SKIPPED_TAGS.has(tag) || marked || /display:\s*none/.test(style);
}

/** An article's own words: no scripts, navigation, footnote marks or licence footer. */
export function readPage(html: string): Page {
  const page: Page = { title: '', paragraphs: [], facts: [] };
  let [depth, skippedFrom, infoboxFrom] = [0, 0, 0];
  let [text, heading, label] = ['', '', ''];
  let unindexed = false;
  const take = () => {
    const taken = collapseSpace(text);
    text = '';
    return taken;
  };
  const endParagraph = () => {
    const taken = take();
    if (taken && !taken.startsWith(OLD_LICENCE_FOOTER)) page.paragraphs.push({ heading, text: taken });
  };
  const closeInInfobox = (tag: string) => {
    if (tag === 'th') label = take();
    else if (tag === 'li' || tag === 'br') text += ', ';
    else if (tag === 'tr') {
      const value = take().replace(/^[, ]+|[, ]+$/g, '');
      if (label && value) page.facts.push({ label, value });
      label = '';
    }
  };
  const closeInText = (tag: string) => {
    if (tag === 'title' || tag === 'h1') page.title = take() || page.title;
    else if (HEADING.test(tag)) heading = take();
    else if (BLOCK_TAGS.has(tag)) endParagraph();
    else if (tag === 'br' || tag === 'td' || tag === 'th') text += ' ';
  };
  const parser = new Parser({
    onopentag(tag, attributes) {
      depth++;
      if (skippedFrom || infoboxFrom === 0) {
        if (!skippedFrom && (BLOCK_TAGS.has(tag) || HEADING.test(tag) || tag === 'table')) endParagraph();
        if (!skippedFrom && /\binfobox\b/.test(attributes.class ?? '')) infoboxFrom = depth;
      }
      if (!skippedFrom && isSkipped(tag, attributes)) skippedFrom = depth;
    },
    onclosetag(tag) {
      if (!skippedFrom) (infoboxFrom ? closeInInfobox : closeInText)(tag);
      if (depth === skippedFrom) skippedFrom = 0;
      if (depth === infoboxFrom) [infoboxFrom, text] = [0, ''];
      depth--;
    },
    ontext(piece) {
      if (!skippedFrom && !unindexed) text += piece;
    },
    // Wikipedia's scraper fences its licence footer with these comments.
    oncomment(comment) {
      if (comment.endsWith('htdig_noindex')) unindexed = !comment.startsWith('/');
    },
  });
  parser.end(html);
  endParagraph();
  return page;
}

export const pageText = ({ paragraphs }: Page) => paragraphs.map(({ text }) => text).join('\n');
