import { findSpan } from '../../platform/time/spans.ts';
import { dateAfter, dateOf } from '../shared/collection-model.ts';
import { tidied, type When } from '../shared/collection-question.ts';
import { takeName } from '../shared/titles.ts';
import type { Grocy, PantryItem, ShoppingItem } from './client.ts';
import {
  ALREADY_PAST,
  AMOUNT,
  COMMAND,
  EXPIRY,
  LOW,
  type Match,
  matchesOf,
  OUT,
  SHOPPING,
  STILL_GOOD,
} from './reading.ts';

/** What "soon" means, as in Grocy itself. */
export const SOON_DAYS = 5;

/** What a yes would mean, if the question can be answered with one. */
export type Proposition = 'have' | 'out' | 'low' | 'past' | 'good';

export type Findings = { today: string; place: string } & (
  | { about: 'products'; matches: Match<PantryItem>[]; aboutDates: boolean; proposition?: Proposition }
  | { about: 'stock' | 'shortage'; items: PantryItem[] }
  | { about: 'dates'; past: PantryItem[]; due: PantryItem[]; period: string | null }
  | { about: 'command' }
  | { about: 'shopping'; items: ShoppingItem[]; matches: Match<ShoppingItem>[] }
);

export const isLow = ({ amount, minimum }: PantryItem) => amount < minimum;
export const dueBy = (items: PantryItem[], date: string) =>
  items.filter(({ dueOn }) => dueOn && dueOn <= date).sort((a, b) => String(a.dueOn).localeCompare(String(b.dueOn)));

function propositionOf(text: string): Proposition | undefined {
  if (!/^(?:do|did|does|have|has|is|are|am|any|got)\b/i.test(text)) return undefined;
  if (EXPIRY.test(text)) return ALREADY_PAST.test(text) ? 'past' : STILL_GOOD.test(text) ? 'good' : undefined;
  if (/\b(?:need|enough|no|not)\b|n't\b/i.test(text) || AMOUNT.test(text)) return undefined;
  return LOW.test(text) ? 'low' : OUT.test(text) ? 'out' : 'have';
}

/** The stock that a text is about: all of it, or that in the place it names. */
export async function stockFor(grocy: Grocy, text: string, signal: AbortSignal) {
  const [pantry, locations] = await Promise.all([grocy.pantry(signal), grocy.locations(signal)]);
  const [said = '', where = ''] = /\bin (?:the|my|our) (.+)$/i.exec(text) ?? [];
  const { found, rest } = takeName(where, locations, ({ name }) => name);
  if (!found) return { pantry, items: pantry, place: '', rest: text };
  const items = await grocy.storedIn(found.id, pantry, signal);
  return { pantry, items, place: `in the ${found.name.toLowerCase()}`, rest: `${text.slice(0, -said.length)} ${rest}` };
}

export async function find(grocy: Grocy, question: string, when: When, signal: AbortSignal): Promise<Findings> {
  const text = tidied(question);
  const today = dateOf(when.now, when.zone);
  if (COMMAND.test(text)) return { about: 'command', today, place: '' };
  const span = findSpan(text, { ...when, lean: 'future' });
  const { pantry, items, place, rest } = await stockFor(grocy, span?.rest ?? text, signal);
  if (SHOPPING.test(text)) {
    const listed = await grocy.shopping(pantry, signal);
    const matches = /^(?:what|which|show|read|list|how many)/i.test(text)
      ? []
      : matchesOf(rest.replace(/\b(?:put|add(?:ed)?|shopping)\b(?! list)/gi, ''), listed);
    return { about: 'shopping', today, place, items: listed, matches };
  }
  // A number is part of a name, as in "7 Up", only if Grocy has such a product.
  const numbered = matchesOf(rest, items);
  const matches = numbered.some(({ same }) => same.length > 0) ? numbered : matchesOf(rest.replace(AMOUNT, ''), items);
  // Grocy knows only how things stand, so a yes or no about another day would be a guess.
  const isAboutNow = !span || (span.from <= when.now && span.to > when.now);
  if (matches.length > 0)
    return {
      about: 'products',
      today,
      place,
      matches,
      aboutDates: EXPIRY.test(text),
      proposition: isAboutNow ? propositionOf(text) : undefined,
    };
  if (EXPIRY.test(text)) {
    const past = dueBy(items, dateAfter(today, -1));
    if (ALREADY_PAST.test(text)) return { about: 'dates', today, place, past, due: [], period: null };
    const last = span ? dateOf(span.to - 1, when.zone) : dateAfter(today, SOON_DAYS);
    const first = span ? dateOf(span.from, when.zone) : today;
    const due = dueBy(items, last).filter((item) => !past.includes(item) && String(item.dueOn) >= first);
    return { about: 'dates', today, place, past, due, period: span?.label ?? `in the next ${SOON_DAYS} days` };
  }
  if (LOW.test(text) || OUT.test(text) || /\bneed\b/i.test(text))
    return { about: 'shortage', today, place, items: pantry.filter(isLow) };
  return { about: 'stock', today, place, items: items.filter(({ amount }) => amount > 0) };
}
