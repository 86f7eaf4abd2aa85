import { Parser } from 'htmlparser2';
import { pacer } from '../../platform/pacing.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { formulaText, isFormula } from './formulas.ts';
import { Infobox } from './infobox.ts';
import { type Page, type Paragraph, pageText, type Sense } from './model.ts';

const MOST_PAGE_BYTES = 3_000_000;
const CHUNK_CHARS = 8192;
/** The parser slows with each open tag, and no real page nests like this. */
const MOST_DEPTH = 500;

/** Caps on one paragraph, and on a title, heading or label. */
const MOST_RUN_CHARS = 50_000;
const MOST_NAME_CHARS = 300;

const SKIPPED_TAGS = new Set('script style nav footer noscript figure form button svg s del strike'.split(' '));
const SKIPPED_MARKS = new Set(
  `toc reference mw-ref references reflist refbegin navbox hatnote dablink mw-editsection thumb noprint metadata sidebar
  comments kiwixtoolbar kiwix shortdescription sortkey`.split(/\s+/),
);
const BLOCK_TAGS = new Set('p div li dd dt pre blockquote tr table section article summary body'.split(' '));
/** Books from before the footer was fenced with comments. */
const OLD_LICENCE_FOOTER = 'This article is issued from';
const HEADING = /^h[1-6]$/;
const APPENDIX = /^(?:references|external links|see also|further reading|notes|sources|footnotes)$/i;
const LISTS_SENSES =
  /(?:(?:may|can|might) (?:also )?(?:refer to|mean|stand for)|(?:commonly|usually|often) refers to|peut désigner|steht für|puede referirse a)[^.]{0,30}:?$/;
const SENSES_MARK = /disambig|homonymie|begriffskl/i;

type Attributes = Record<string, string>;
interface Post {
  /** Accepted answers outrank the rest, and the question is no answer at all. */
  rank: number;
  isAnswer: boolean;
  paragraphs: Paragraph[];
}

/** Ten to the sixth must not read as 106, and square metres are m². */
function raised(text: string, after: string): string {
  if (/^[23]$/.test(text) && /[\p{L})]/u.test(after)) return text === '2' ? '²' : '³';
  return /\d/.test(after) && /^[\d−-]/.test(text) ? `^${text}` : text;
}

/** Follows the parser through one page. Each region is known by the depth at which it opened, or 0 outside it. */
class PageReader {
  depth = 0;
  private readonly page: Page = { title: '', paragraphs: [], facts: [], senses: [] };
  private readonly from = { skipped: 0, formula: 0, tex: 0, infobox: 0, post: 0, postBody: 0, pre: 0, item: 0 };
  private readonly posts: Post[] = [];
  private readonly links: Sense[] = [];
  private readonly infobox = new Infobox();
  private rowMarks: string[] = [];
  private tex = '';
  private text = '';
  private heading = '';
  private label = '';
  private link = '';
  private lastCharacter = '';
  private isRaised = false;
  private unindexed = false;
  private markedAmbiguous = false;

  onopentag(tag: string, attributes: Attributes): void {
    const { from } = this;
    const { class: classes = '', id = '', style = '', href = '' } = attributes;
    const marks = [id, ...classes.split(' ', 50)];
    this.depth++;
    if (tag !== 'a' && SENSES_MARK.test(`${id} ${attributes.property ?? ''}`)) this.markedAmbiguous = true;
    if (!from.skipped && isFormula(tag, marks, attributes.type)) from.formula = from.skipped = this.depth;
    if (from.formula) this.tex ||= attributes.alttext ?? attributes.alt ?? '';
    if (from.formula && !this.tex && (tag === 'annotation' || tag === 'script')) from.tex = this.depth;
    if (from.skipped) return;
    if (from.infobox && /^t[rhd]$/.test(tag))
      this.rowMarks = [...(tag === 'tr' ? [] : this.rowMarks.slice(0, 200)), ...marks, tag === 'th' ? 'heading' : ''];
    if (
      SKIPPED_TAGS.has(tag) ||
      marks.some((mark) => SKIPPED_MARKS.has(mark)) ||
      /display:\s*none|line-through/.test(style)
    ) {
      from.skipped = this.depth;
    } else if (!from.infobox) {
      if (BLOCK_TAGS.has(tag) || HEADING.test(tag)) this.endParagraph();
      if (marks.some((mark) => /^infobox(?:_v\d)?$/.test(mark))) from.infobox = this.depth;
      if (tag === 'pre') from.pre ||= this.depth;
      if (tag === 'li') from.item ||= this.depth;
      if (tag === 'a' && from.item && !/^(?:#|\/\/|\w+:\/\/)/.test(href)) this.link ||= href;
      this.openPost(marks, attributes);
    }
    this.isRaised = tag === 'sup';
  }

  onclosetag(tag: string): void {
    const { from } = this;
    this.isRaised = false;
    if (!from.skipped && from.infobox) this.closeInInfobox(tag);
    else if (!from.skipped) this.closeInText(tag);
    if (this.depth === from.formula) {
      this.text += formulaText(this.tex);
      this.tex = '';
    }
    if (this.depth === from.infobox) this.text = '';
    for (const region of Object.keys(from) as Array<keyof typeof from>)
      if (from[region] === this.depth) from[region] = 0;
    this.depth--;
  }

  ontext(piece: string): void {
    if (this.from.tex) this.tex += piece;
    if (this.from.skipped || this.unindexed || this.text.length > MOST_RUN_CHARS) return;
    this.text += this.isRaised ? raised(piece, this.lastCharacter) : piece;
    this.isRaised = false;
    this.lastCharacter = piece.slice(-1);
  }

  /** Wikipedia's scraper fences its licence footer with these comments. */
  oncomment(comment: string): void {
    if (comment.endsWith('htdig_noindex')) this.unindexed = !comment.startsWith('/');
  }

  finish(): Page {
    this.endParagraph();
    const { page, posts } = this;
    page.facts = this.infobox.titled(page.title);
    const question = posts.find(({ isAnswer, paragraphs }) => !isAnswer && paragraphs.length > 0);
    const [best] = posts.filter((post) => post.isAnswer && post.paragraphs.length > 0).sort((a, b) => b.rank - a.rank);
    if (question || best)
      return { ...page, paragraphs: best?.paragraphs ?? [], question: pageText(question ?? { paragraphs: [] }) };
    const opening = page.paragraphs.slice(0, 2);
    const isAmbiguous = this.markedAmbiguous || opening.some(({ text }) => LISTS_SENSES.test(text.slice(-80)));
    return isAmbiguous ? { ...page, senses: this.links } : page;
  }

  private openPost(marks: string[], attributes: Attributes): void {
    const isAnswer = marks.includes('answer');
    if (!this.from.post && (isAnswer || marks.includes('question'))) {
      const rank = (marks.includes('accepted-answer') ? 1e9 : 0) + (Number(attributes['data-score']) || 0);
      this.posts.push({ rank, isAnswer, paragraphs: [] });
      this.from.post = this.depth;
    }
    if (this.from.post && (marks.includes('js-post-body') || marks.includes('post-text')))
      this.from.postBody = this.depth;
  }

  private take(most = MOST_RUN_CHARS): string {
    const text = this.text.trimStart().slice(0, most);
    const taken = this.from.pre ? text.trim() : collapseSpace(text);
    this.text = '';
    return taken;
  }

  private endParagraph(): void {
    const { heading, link } = this;
    const text = this.take();
    this.link = '';
    if (!text || text.startsWith(OLD_LICENCE_FOOTER) || APPENDIX.test(heading)) return;
    this.page.paragraphs.push({ heading, text });
    if (this.from.postBody) this.posts.at(-1)?.paragraphs.push({ heading: '', text });
    if (link) this.links.push({ text, link });
  }

  private closeInInfobox(tag: string): void {
    if (tag === 'th' || (tag === 'td' && !this.label))
      this.label = this.take(MOST_NAME_CHARS).replaceAll('\0', '').trim();
    else if (tag === 'li' || tag === 'br' || tag === 'td') this.text += '\0';
    else if (tag === 'tr') {
      const parts = this.take().split('\0');
      const value = parts
        .map((part) => part.trim().replace(/,$/, ''))
        .filter(Boolean)
        .join(', ');
      this.infobox.add(this.label, value, this.rowMarks);
      this.label = '';
    }
  }

  private closeInText(tag: string): void {
    if (tag === 'title' || (tag === 'h1' && !this.from.post))
      this.page.title = this.take(MOST_NAME_CHARS) || this.page.title;
    else if (HEADING.test(tag) && !this.from.post) this.heading = this.take(MOST_NAME_CHARS);
    else if (BLOCK_TAGS.has(tag) || HEADING.test(tag)) this.endParagraph();
    else if (tag === 'br' || tag === 'td' || tag === 'th') this.text += ' ';
  }
}

/** An article's own words: no scripts, navigation, footnote marks or licence footer. */
export async function readPage(bytes: Buffer): Promise<Page> {
  const html = bytes.toString('utf8', 0, MOST_PAGE_BYTES);
  const reader = new PageReader();
  const parser = new Parser(reader);
  const pause = pacer();
  for (let at = 0; at < html.length && reader.depth < MOST_DEPTH; at += CHUNK_CHARS) {
    parser.write(html.slice(at, at + CHUNK_CHARS));
    await pause();
  }
  parser.end();
  return reader.finish();
}
