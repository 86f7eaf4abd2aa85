import { rangeOf } from '../../language/tagging/amounts.ts';
import type { Meaning } from '../../language/tagging/lexicon.ts';
import type { Names } from '../../language/tagging/names.ts';
import type { State } from '../../language/words/states.ts';
import { wordSet } from '../../language/words/table.ts';

const LIST = '(the|my|our) (shopping|grocery|) list';
const LAST = '(down to|on) (the|my|our) last';
const DATE = '(its|their|the) (best before|use by|sell by|expiry|expiration|due|) (date|dates)';

const STATE_WORDS: Partial<Record<State, string>> = {
  'in stock': 'in stock, stocked, on hand',
  'out of stock': `(all|) out of (stock|), (run|ran|runs) out (of|), all out, used up, all gone, finished (off|), (we|i) (do not|no longer) have (any|),
    (we|i) have not (got|) (any|)`,
  'running low': `(running|getting|run|runs|) (low|short) (on|of|), (running|nearly|almost) out (of|), (nearly|almost) (gone|finished), missing,
    (need|needs|) (restocking|restocked|restock|topping up), (we|i|) (need|have) to (restock|stock up on), (below|under) (the|its|their|) minimum (stock|)`,
  due: `(about to|going to|due to|close to|) (expire|expires|expiring), (about to|going to|) (go|goes|going) (off|bad|out of date), due, (use|used|using|eat|eaten) up (first|),
    (use|eat) (first|soon), (need|needs) (eating|using) (up|), (we|i|) (need|needs|have) to (be|) (use|used|eat|eaten) (up|), (best before|use by|sell by|expiry|expiration) (date|dates|), expiry`,
  'past its date': `expired, (gone|went) (off|bad|out of date), out of date, overdue, past ${DATE}, past (its|their) (best|best before|use by|sell by), spoiled, spoilt`,
  'in date': 'still (be|) (good|ok|okay|fine|fresh), in date, (keep|keeps) (until|till|for)',
  'on the shopping list': `(on|in|) ${LIST}, (shopping|grocery) list, (we|i|) (need|needs|have) to (buy|get|pick up), to buy, should (we|i) (buy|get)`,
};

/** What a product may be counted in. */
export const PACKAGING = wordSet(
  'bag bottle box can carton jar pack packet roll tin tub pot loaf loave pint kilo kg gram g pound slice block piece bunch',
);

/** Words for everything in stock, which pick out no product. */
export const ANY_PRODUCT = wordSet('food grocery product item stock supply inventory grocy ingredient');
/** Words that mean the whole pantry, unless Grocy has a location of that name. */
export const ANY_PLACE = wordSet('pantry larder kitchen');

/** Verbs that start a command, which is never carried out. */
export const REQUESTS = wordSet('add remove delete take tick cross mark order buy consume remind remember');

const TODAY = { atLeast: 0, atMost: 0, unit: 'd', label: 'today' };

const SENSES: Array<[list: string, Meaning]> = [
  ['left (over|), remaining, remain, remains', { is: 'state', state: 'in stock', weak: true }],
  ['left (the|my|our), before (i|we), safe', { is: 'unknown' }],
  [`${[...REQUESTS]}, remind (me|us) to`, { is: 'general' }],
  ['how much (of|)', { is: 'form', form: 'count' }],
  ['should', { is: 'verb', tense: 'present' }],
  ['(need|needs) (any|some|more|)', { is: 'state', state: 'running low' }],
  [
    'soon, spare, to eat, at home, home, any more, from the (shop|shops|store|supermarket), at the (shop|shops|store|supermarket)',
    { is: 'filler' },
  ],
  ['first, next, soonest', { is: 'superlative', measure: 'age', direction: 'higher' }],
  ['down to', { is: 'operator', operator: 'atMost' }],
  [LAST, { is: 'range', range: rangeOf('atMost', 1) }],
  ...[2, 3, 4, 5, 6].map((count): [string, Meaning] => [
    `${LAST} ${count}`,
    { is: 'range', range: rangeOf('atMost', count) },
  ]),
  ['for another', { is: 'for' }],
  ['a dozen', { is: 'number', value: 12 }],
  ['half a dozen', { is: 'number', value: 6 }],
  // The reader takes a bare "today" for now, and here it is a date.
  ['(by|for|) (today|tonight)', { is: 'range', range: TODAY }],
  [[...PACKAGING].map((word) => `${word}(|s|es) of`).join(), { is: 'hint' }],
  [
    'food, foods, groceries, product, products, item, items, stock, supplies, inventory, grocy, ingredients, pantry, larder',
    { is: 'name', known: true },
  ],
];

/** Teaches the reader how food is spoken of. A product such as "Batteries" is a product here, whatever else the word means. */
export function definePantryWords(names: Names, titles: string[]): void {
  for (const [state, list] of Object.entries(STATE_WORDS)) names.define(list, { is: 'state', state: state as State });
  for (const [list, meaning] of SENSES) names.define(list, meaning);
  names.define('whole', { is: 'name', known: true });
  for (const variety of ['low fat', 'full fat']) names.add(variety.split(' '));
  // "Next week" is a time.
  names.define('next (week|weekend|month|monday|tuesday|wednesday|thursday|friday|saturday|sunday)', { is: 'time' });
  for (const title of titles)
    if (/^\p{L}{3,}$/u.test(title)) names.define(title.toLowerCase(), { is: 'name', known: true });
}
