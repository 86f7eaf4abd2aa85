import { cut } from './phrasing.ts';

/** An estimate, since tokenisers differ: four ASCII characters to a token, and a token for any other character. */
export function estimateTokens(text: string): number {
  let quarters = 0;
  for (let index = 0; index < text.length; index++) quarters += text.charCodeAt(index) < 128 ? 1 : 4;
  return Math.ceil(quarters / 4);
}

/** Cuts a text, at a sentence or a word, to fit a number of tokens. */
export function cutToTokens(text: string, tokens: number, mark = '…'): string {
  let kept = text;
  for (let size = estimateTokens(kept); size > tokens; size = estimateTokens(kept)) {
    const length = Math.floor((kept.length * tokens) / size);
    if (length <= mark.length) return '';
    kept = cut(text, length, mark);
  }
  return kept;
}

/** The leading items that fit a budget. The first is always kept, so that paging moves on. */
export function withinBudget<Item>(items: Item[], budget: number, tokensOf: (item: Item) => number): Item[] {
  let spent = 0;
  const over = items.findIndex((item, index) => {
    spent += tokensOf(item);
    return index > 0 && spent > budget;
  });
  return over < 0 ? items : items.slice(0, over);
}
