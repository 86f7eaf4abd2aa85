import { collapseSpace } from '../../platform/text/html.ts';
import { cutToTokens, estimateTokens } from '../../platform/text/search-budget.ts';
import { analyse } from '../../platform/text/search-terms.ts';

const PASSAGE = /[^\n]{1,300}?(?:[.!?](?=\s)|[。！？]|$)|[^\n]{1,300}(?=\s)|[^\n]{1,300}/gmu;

/** The text on one line if it fits, and otherwise from the passage that holds most of the terms. */
export function excerptOf(text: string, terms: ReadonlySet<string>, tokens: number): string {
  if (estimateTokens(text) <= tokens) return collapseSpace(text);
  let [start, most] = [0, 0];
  for (const { 0: passage, index } of terms.size > 0 ? text.matchAll(PASSAGE) : []) {
    const held = new Set(analyse(passage).flatMap(({ term }) => (terms.has(term) ? term : []))).size;
    if (held > most) [start, most] = [index, held];
  }
  const rest = collapseSpace(text.slice(start, start + tokens * 8));
  return cutToTokens(start > 0 ? `…${rest}` : rest, tokens);
}
