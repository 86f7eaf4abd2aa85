import { capitalised, listOf, plural } from '../../platform/text/phrasing.ts';
import type { Telling } from '../contract.ts';
import { dayInWords } from '../shared/collection-model.ts';
import { type Entry, phrased, withEvidence } from '../shared/listing.ts';
import type { Amount, PantryItem, ShoppingItem } from './client.ts';
import { dueBy, type Findings, isLow, type Proposition } from './findings.ts';
import { countedOnce, type Match } from './reading.ts';

const MOST_LISTED = 40;
const MOST_SPOKEN = 8;

type About<Kind> = Extract<Findings, { about: Kind }>;

// Short units are symbols, whose case matters: "mL".
const quantity = ({ amount, unit }: Amount) =>
  phrased(String(Number(amount.toFixed(2))), unit.length > 2 ? unit.toLowerCase() : unit);
const titles = (items: Array<{ title: string }>) =>
  listOf(
    items.map(({ title }) => title),
    MOST_SPOKEN,
  );
const isPast = ({ dueOn }: PantryItem, today: string) => dueOn !== null && dueOn < today;

export function dateVerb(expires: boolean, past: boolean): string {
  if (expires) return past ? 'expired' : 'expires';
  return `${past ? 'passed' : 'reaches'} its best-before date`;
}

const dueInWords = (item: PantryItem, today: string) =>
  item.dueOn && `${dateVerb(item.expires, isPast(item, today))} ${dayInWords(item.dueOn, today)}`;

const pantryEntry = (item: PantryItem, today: string): Entry => ({
  name: item.title,
  details: [
    item.amount > 0 ? quantity(item) : 'none left',
    isLow(item) && `the minimum is ${item.minimum}`,
    dueInWords(item, today),
  ],
  url: item.url,
  subject: { type: 'PantryItem', id: item.id },
});

const shoppingEntry = (item: ShoppingItem, lists: number): Entry => ({
  name: item.title,
  details: [(item.unit !== '' || item.amount !== 1) && quantity(item), item.note, lists > 1 && item.list],
  url: item.url,
  subject: item.productId ? { type: 'PantryItem', id: item.productId } : null,
});

function holds(proposition: Proposition, same: PantryItem[], today: string): boolean | undefined {
  const stocked = same.filter(({ amount }) => amount > 0);
  if (proposition === 'have') return stocked.length > 0;
  if (proposition === 'out') return stocked.length === 0;
  if (proposition === 'low')
    return stocked.length === 0 || (same.some(({ minimum }) => minimum > 0) ? same.some(isLow) : undefined);
  return stocked.length === 0 ? undefined : stocked.some((item) => isPast(item, today)) === (proposition === 'past');
}

/** "4 Eggs", "2 bags of Frozen peas". */
const amountInWords = (item: PantryItem) =>
  /^(?:pieces?|pcs?|each|units?|)$/i.test(item.unit)
    ? `${quantity({ ...item, unit: '' })} ${item.title}`
    : `${quantity(item)} of ${item.title}`;

const thereAre = (items: PantryItem[]) =>
  `there ${items[0]?.amount === 1 ? 'is' : 'are'} ${listOf(items.map(amountInWords), 3)}`;

function productSentence(
  { asked, same, similar }: Match<PantryItem>,
  today: string,
  place: string,
  aboutDates: boolean,
): string {
  const [stocked = [], others = []] = [same, similar].map((items) => items.filter(({ amount }) => amount > 0));
  const instead = others.length > 0 ? ` ${capitalised(thereAre(others))}.` : '';
  if (same.length === 0) return `Grocy has no product called "${asked}".${instead}`;
  const name = (same.length === 1 && same[0]?.title) || asked;
  if (stocked.length === 0)
    return `there ${/[^s]s$/.test(name) ? 'are' : 'is'} no ${name} ${place || 'left'}.${instead}`;
  const [soonest] = dueBy(stocked, aboutDates ? '9999' : today);
  const dated =
    soonest && `${soonest.amount === 1 ? 'the' : 'some of the'} ${soonest.title} ${dueInWords(soonest, today)}.`;
  const low = stocked.length === 1 && stocked.some(isLow) ? `, below the minimum of ${stocked[0]?.minimum}` : '';
  const held = `${thereAre(countedOnce(stocked))} ${place || 'in stock'}${place ? '' : low}.`;
  if (aboutDates) return `${dated ?? `the ${name} has no date in Grocy.`} ${capitalised(held)}`;
  return phrased(held, dated && capitalised(dated));
}

export function tellProducts({ matches, proposition, aboutDates, today, place }: About<'products'>): Telling {
  const [only] = matches;
  const verdict =
    proposition && matches.length === 1 && only?.same.length ? holds(proposition, only.same, today) : undefined;
  const said = matches.map((match) => productSentence(match, today, place, aboutDates));
  const answer = verdict === undefined ? said.map(capitalised).join(' ') : `${verdict ? 'Yes' : 'No'}, ${said[0]}`;
  const items = matches.flatMap(({ same, similar }) => [...same, ...similar]).slice(0, MOST_LISTED);
  return {
    ...withEvidence(
      answer,
      items.map((item) => pantryEntry(item, today)),
    ),
    empty: items.length === 0,
  };
}

export function tellShopping({ items, matches }: About<'shopping'>): Telling {
  const lists = new Set(items.map(({ list }) => list)).size;
  const found = matches.map(({ asked, same, similar }) => {
    const prefix = (word: string, sentence: string) =>
      matches.length === 1 ? `${word}, ${sentence}` : capitalised(sentence);
    if (same.length > 0) return prefix('Yes', `the shopping list has ${titles(same)}.`);
    return similar.length > 0
      ? `The shopping list has ${titles(similar)}, but nothing called just "${asked}".`
      : prefix('No', `the shopping list has no ${asked}.`);
  });
  const whole =
    items.length > 0
      ? `The shopping list has ${plural(items.length, 'item')}: ${titles(items)}.`
      : 'The shopping list is empty.';
  const shown = matches.length > 0 ? matches.flatMap(({ same, similar }) => [...same, ...similar]) : items;
  return withEvidence(
    found.join(' ') || whole,
    shown.slice(0, 100).map((item) => shoppingEntry(item, lists)),
  );
}

function datesSentence({ past, due, period, today, place }: About<'dates'>): string {
  const count = (items: PantryItem[]) =>
    phrased(plural(items.length, 'product'), place, items.length === 1 ? 'is' : 'are');
  const overdue =
    past.length > 0 && `${count(past)} past ${past.length === 1 ? 'its' : 'their'} date: ${titles(past)}.`;
  if (period === null) return overdue || `${phrased('Nothing', place)} is past its date.`;
  const dated = listOf(
    due.map(({ title, dueOn }) => phrased(title, dayInWords(dueOn ?? today, today).replace(period, ''))),
    MOST_SPOKEN,
  );
  return phrased(
    due.length > 0 ? `${count(due)} due ${period}: ${dated}.` : `${phrased('Nothing', place)} comes due ${period}.`,
    overdue,
  );
}

export function tell(findings: Findings): Telling {
  const { today, place } = findings;
  const listing = (answer: string, items: PantryItem[]) =>
    withEvidence(
      answer,
      items.slice(0, MOST_LISTED).map((item) => pantryEntry(item, today)),
    );
  if (findings.about === 'command') return listing('Nothing was changed: Hearthgraph only reads Grocy.', []);
  if (findings.about === 'products') return tellProducts(findings);
  if (findings.about === 'shopping') return tellShopping(findings);
  if (findings.about === 'dates') return listing(datesSentence(findings), [...findings.past, ...findings.due]);
  const { items, about } = findings;
  const where = about === 'shortage' ? 'below the minimum stock' : place || 'in stock';
  return listing(
    items.length > 0
      ? `Grocy has ${plural(items.length, 'product')} ${where}: ${titles(items)}.`
      : `Grocy has nothing ${where}.`,
    items,
  );
}
