import type { CitableFragment } from '../generated/operations.ts';
import { collapseSpace } from '../platform/text/html.ts';

/** The sources that quote what others wrote. Web results carry their links in their text. */
const QUOTING = new Set(['kiwix', 'news']);

/** An answer's text, then a link to each article that it quotes, for a model or a reader to cite. */
export function withLinks({ text, sections }: CitableFragment): string {
  const links = sections
    .filter(({ source }) => QUOTING.has(source))
    .flatMap(({ results }) => results)
    // A long answer is truncated, and articles that were cut from it are not cited.
    .filter(({ title, url }) => url && text.includes(title))
    .map(({ title, url }) => `- ${collapseSpace(title)}: ${url}`);
  return links.length > 0 ? `${text}\n\nLinks:\n${[...new Set(links)].join('\n')}` : text;
}
