import { Parser } from 'htmlparser2';

const SILENT_TAGS = new Set(['script', 'style', 'figure', 'template']);
const INLINE_TAGS = new Set('a abbr b cite code em i mark q s small span strong sub sup u wbr'.split(' '));
/** The parser slows with each open tag, and no real text nests like this. */
const MOST_DEPTH = 500;

export const collapseSpace = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The words of an HTML fragment, on one line. Parsing stops soon after `enough` characters. */
export function htmlToText(html: string, enough = Number.POSITIVE_INFINITY): string {
  let text = '';
  let silenced = 0;
  let open = 0;
  const crossTag = (name: string, depth: number) => {
    open += depth;
    if (open > MOST_DEPTH) parser.pause();
    if (SILENT_TAGS.has(name)) silenced += depth;
    if (!INLINE_TAGS.has(name)) text += ' ';
  };
  const parser = new Parser({
    onopentagname: (name) => crossTag(name, 1),
    onclosetag: (name) => crossTag(name, -1),
    ontext(piece) {
      if (silenced === 0) text += piece;
      if (text.length > enough) parser.pause();
    },
  });
  parser.end(html);
  return collapseSpace(text);
}

export const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The address if it is one that is safe to offer as a link. */
export const webLink = (address: string | null | undefined): string | null =>
  address && /^https?:\/\//i.test(address) && URL.canParse(address) ? address : null;
