import { statesOf } from '../../language/reading.ts';
import { listOf } from '../../platform/text/phrasing.ts';
import { dayInWords } from '../shared/collection-model.ts';
import { phrased } from '../shared/listing.ts';
import type { Amount, PantryItem } from './client.ts';
import { isLow, isSimilar } from './products.ts';
import type { View } from './view.ts';

/** Short units are symbols, whose case matters: "mL". Pieces go without saying. */
export const quantity = ({ amount, unit }: Amount) =>
  phrased(
    String(Number(amount.toFixed(2))),
    !/^(?:pieces?|pcs?|each|units?)$/i.test(unit) && (unit.length > 2 ? unit.toLowerCase() : unit),
  );

export function dateVerb(expires: boolean, past: boolean): string {
  if (expires) return past ? 'expired' : 'expires';
  return `${past ? 'passed' : 'reaches'} its best-before date`;
}

export const asksOfList = ({ clause }: View) =>
  clause !== undefined && statesOf(clause).includes('on the shopping list');

export function briefly({ id, amount }: PantryItem, view: View): string {
  if (asksOfList(view))
    return `${view.shopping?.some(({ productId }) => productId === id) ? '' : 'not '}on the shopping list`;
  if (view.clause?.place) return `${amount > 0 ? '' : 'not '}in ${view.clause.place}`;
  return amount > 0 ? 'in stock' : 'out of stock';
}

function dateInBrief({ dueOn, expires }: PantryItem, today: string): string {
  if (!dueOn) return 'without a date in Grocy';
  const day = dayInWords(dueOn, today);
  if (dueOn < today) return `past its ${expires ? 'expiry' : 'best-before'} date of ${day.replace(/^on /, '')}`;
  return expires ? `due to expire ${day}` : `best before ${day.replace(/^on /, '')}`;
}

/** What follows "is": "in stock (2 bags)". A date is told if it has passed or is asked about. */
export function stockInWords(item: PantryItem, view: View): string {
  const { clause, today } = view;
  const brief = briefly(item, view);
  if (asksOfList(view) || item.amount <= 0) return brief;
  const states = clause ? statesOf(clause) : [];
  if (clause?.measure === 'date' || states.some((state) => /due|date/.test(state)))
    return `${dateInBrief(item, today)} (${quantity(item)}${item.dueOn && item.amount > 1 ? ', going by the earliest date' : ''})`;
  const [isShort, asksIfLow] = [isLow(item) && !clause?.place, states.includes('running low')];
  const minimum = isShort
    ? `, below the minimum of ${item.minimum}`
    : asksIfLow && item.minimum === 0
      ? ', with no minimum set'
      : '';
  const date = item.dueOn && item.dueOn < today ? `, but ${dateInBrief(item, today)}` : '';
  return `${isShort && asksIfLow ? 'running low' : brief} (${quantity(item)}${minimum})${date}`;
}

/** Grocy cannot say that there is none of what it does not track. */
export function lacking(written: string, { items }: View): string {
  if (!written) return 'Grocy has no products.';
  const similar = [...items.values()].filter(({ title, amount }) => amount > 0 && isSimilar(written, title));
  const named = similar.map((item) => `${item.title} (${quantity(item)})`);
  return phrased(`Grocy has no product called "${written}".`, named.length > 0 && `It has ${listOf(named, 3)}.`);
}
