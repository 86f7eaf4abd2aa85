import { NUMBER } from '../../platform/text/numbers.ts';
import { keywords, stem } from '../../platform/text/words.ts';
import { holdsWords } from '../shared/titles.ts';

export const SHOPPING =
  /\b(?:(?:shopping|grocery) list|(?:on|to) (?:the|my|our) list|(?:need|have) to (?:buy|get)|to buy|should (?:we|i) buy)\b/i;
export const EXPIRY =
  /\b(?:expir\w*|(?:go(?:es|ing)?|gone|went) (?:off|bad|out of date)|out of date|use[- ]by|best[- ]before|sell[- ]by|(?:use|used|using|eat|eaten|eating) (?:up|soon|first)|(?:over)?due|past (?:its|their|the) date|still (?:good|ok|okay|fresh)|(?:good|ok|okay|safe) to (?:eat|drink|use))\b/i;
export const STILL_GOOD = /\bstill (?:good|ok|okay|fresh)\b/i;
export const ALREADY_PAST =
  /\b(?:expired|gone (?:off|bad)|went (?:off|bad)|(?<!go |goes |going )out of date|overdue|past (?:its|their|the))\b/i;
export const OUT = /\b(?:(?:r[au]n|runs|running|all) out(?: of)?|out of(?: stock)?|used up|all gone)\b/i;
export const LOW =
  /\b(?:(?:running |runs |getting )?(?:low|short)(?: on| of|(?= stock| in | and | or |,| *$))|(?:running|nearly|almost) out(?: of)?|restock\w*|missing|below (?:the )?minimum)\b/i;
export const COMMAND =
  /^(?:add|put|remove|delete|take|tick|cross|clear|mark|order|buy|consume|remind|remember|don't forget)\b/i;
export const AMOUNT = new RegExp(
  `\\b(?:(?:at least|at most|exactly|(?:more|less|fewer) than) )?(?:${NUMBER}|(?:half )?a dozen|a couple of) (?=[a-z])`,
  'i',
);

const ASKING = new Set(
  `many left still got stock stocked pantry cupboard cupboards larder fridge freezer kitchen house home grocy food foods groceries grocery
  product products item items thing things stuff remaining enough currently right now soon need needs list check next already
  nearly almost yet buy shop shops supermarket store everything amount inventory keep supplies nothing going go goes gets read`.split(
    /\s+/,
  ),
);
const PACKAGING =
  /\b(?:bags?|bottles?|box(?:es)?|cans?|cartons?|jars?|packs?|packets?|rolls?|tins?|tubs?|loa(?:f|ves)|lit(?:re|er)s?|pints?) of\b/gi;
/** Words that make a variety of a product and not another product: "whole milk" is milk, and "coconut milk" is not. */
const VARIETY = new Set(
  'whole semi skimmed skim fresh organic free range large medium small plain salted unsalted white brown sliced ground frozen dried tinned canned full low fat extra virgin mature mild'
    .split(' ')
    .map(stem),
);

/** The products that a question names, as "milk" and "brown rice" in "do we have milk and brown rice". */
export const productsAsked = (text: string, separator = /,|\b(?:and|or)\b/i): string[] =>
  [SHOPPING, EXPIRY, LOW, OUT, PACKAGING, ...(EXPIRY.test(text) ? [/\bdates?\b/] : [])]
    .reduce((rest, pattern) => rest.replace(new RegExp(pattern, 'gi'), ' '), text)
    .split(separator)
    .map((part) =>
      keywords(part)
        .filter((word) => !ASKING.has(word))
        .join(' '),
    )
    .filter(Boolean)
    .slice(0, 8);

const essence = (name: string) =>
  keywords(name.replace(/\(.*?\)/g, ' '))
    .filter((word) => !ASKING.has(word) && !/^\d|^(?:k?g|m?l|oz|lb)$/.test(word))
    .map(stem);

export function isProduct(asked: string, name: string): boolean {
  if (!holdsWords(name, asked)) return false;
  const wanted = essence(asked);
  return wanted.length > 0 && essence(name).every((word) => wanted.includes(word) || VARIETY.has(word));
}

export interface Match<T> {
  asked: string;
  /** The product itself, in all its varieties. */
  same: T[];
  /** Other products with those words in their names. */
  similar: T[];
}

export function matchOf<T extends { title: string }>(asked: string, items: T[]): Match<T> {
  const holders = (words: string) => items.filter(({ title }) => holdsWords(title, words));
  // "Milk" may or may not be the "whole milk" that is asked for.
  const plain = asked.replace(/\S+/g, (word) => (VARIETY.has(stem(word)) ? '' : word));
  const exact = holders(asked);
  const holding = exact.length > 0 || plain === asked ? exact : holders(plain);
  const same = holding.filter(({ title }) => isProduct(asked, title));
  return { asked, same, similar: holding.filter((item) => !same.includes(item)) };
}

/** "Salt and vinegar crisps" is one product if Grocy has it, and otherwise two. */
export function matchesOf<T extends { title: string }>(text: string, items: T[]): Match<T>[] {
  const whole = productsAsked(text, /$^/).map((asked) => matchOf(asked, items));
  return whole.some(({ same }) => same.length > 0) ? whole : productsAsked(text).map((asked) => matchOf(asked, items));
}

/** A parent product's amount already holds that of its kinds. */
export const countedOnce = <T extends { id: string; parentId: string | null }>(items: T[]) =>
  items.filter(({ parentId }) => !items.some(({ id }) => id === parentId));
