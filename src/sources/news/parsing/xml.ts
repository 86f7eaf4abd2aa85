import { DomHandler, isTag } from 'domhandler';
import { appendChild, findAll, getOuterHTML } from 'domutils';
import { Parser } from 'htmlparser2';

/** The parser slows with each open tag, and no real feed nests like this. */
const MOST_DEPTH = 200;
const NAME = /^[a-z_][\w:.-]*$/i;
const NAMESPACES: Record<string, string> = {
  feed: 'http://www.w3.org/2005/Atom',
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
};

class ShallowHandler extends DomHandler {
  readonly reader = new Parser(this, { xmlMode: true, lowerCaseTags: true });

  override onopentag(name: string, attributes: Record<string, string>): void {
    const named = Object.entries(attributes).filter(([key]) => NAME.test(key));
    super.onopentag(NAME.test(name) ? name : 'span', Object.fromEntries(named));
    if (this.tagStack.length > MOST_DEPTH) this.reader.pause();
  }
}

/**
 * XML with its open tags closed and its stray brackets escaped, and the name of its root. Published feeds are often
 * careless or cut short, and the feed library would drop the stories after one unclosed tag without a word.
 */
export function wellFormed(text: string): { root: string; xml: string } {
  const handler = new ShallowHandler(null, { xmlMode: true });
  handler.reader.end(text);
  const top = handler.root.children.find(isTag);
  if (!top) return { root: '', xml: '' };
  const [root = '', prefix] = top.name.split(':').reverse();
  if (prefix) top.attribs[`xmlns:${prefix}`] ??= NAMESPACES[root] ?? '';
  // A story that is never closed holds those after it.
  for (const story of findAll(({ name }) => name === 'item' || name === 'entry', top.children)) {
    const { parent } = story;
    if (parent && isTag(parent) && parent.name === story.name && parent.parent) appendChild(parent.parent, story);
  }
  return { root, xml: getOuterHTML(top, { xmlMode: true, encodeEntities: 'utf8' }) };
}
