import { keywords, stem } from '../../platform/text/words.ts';
import { holdsWords } from '../shared/titles.ts';
import type { PantryItem } from './client.ts';

/** What "soon" means, as in Grocy itself. */
export const SOON_DAYS = 5;

/** Words that make a variety of a product and not another product: "whole milk" is milk, and "coconut milk" is not. */
const VARIETY = new Set(
  'whole semi skimmed skim fresh organic free range large medium small plain salted unsalted white brown sliced ground frozen dried tinned canned full low fat extra virgin mature mild'
    .split(' ')
    .map(stem),
);

export const isLow = ({ amount, minimum }: PantryItem) => amount < minimum;

export const byDate = (items: PantryItem[]) =>
  items.filter(({ dueOn }) => dueOn).sort((a, b) => String(a.dueOn).localeCompare(String(b.dueOn)));

export const dueBy = (items: PantryItem[], date: string) => byDate(items).filter(({ dueOn }) => String(dueOn) <= date);

/** A parent product's amount already includes its children's. */
export const countedOnce = (items: PantryItem[]) =>
  items.filter(({ parentId }) => !items.some(({ id }) => id === parentId));

const essence = (name: string) =>
  keywords(name.replace(/\(.*?\)/g, ' '))
    .filter((word) => !/^\d|^(?:k?g|m?l|oz|lb)$/.test(word))
    .map(stem);

/** Whether the name is that of the product asked for, or of a variety of it. */
export function isProduct(asked: string, name: string): boolean {
  if (!holdsWords(name, asked)) return false;
  const wanted = essence(asked);
  return essence(name).every((word) => wanted.includes(word) || VARIETY.has(word));
}

/** Whether it may be what was meant: "Peanut butter" for butter, and "Milk" for whole milk. */
export const isSimilar = (asked: string, name: string) =>
  holdsWords(
    name,
    asked.replace(/\S+/g, (word) => (VARIETY.has(stem(word)) ? '' : word)),
  );
