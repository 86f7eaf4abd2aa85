import { type Clause, clausesOf, type Subject, statesOf } from '../../language/reading.ts';
import { nameWords } from '../../language/tagging/tokens.ts';
import { paced } from '../../platform/pacing.ts';
import { dueSpan } from '../../platform/time/deadlines.ts';
import type { Inventory } from '../../things/inventory.ts';
import { ThingIndex } from '../../things/selection/thing-index.ts';
import type { Status } from '../../things/status.ts';
import type { Thing } from '../../things/thing.ts';
import { dateAfter, dateOf } from '../shared/collection-model.ts';
import type { When } from '../shared/collection-question.ts';
import type { Grocy, Location, PantryItem, ShoppingItem } from './client.ts';
import { type PantryLookup, placeName, restate } from './meaning.ts';
import { isLow, isProduct, SOON_DAYS } from './products.ts';
import { pantryReport } from './reports.ts';
import { briefly, lacking, stockInWords } from './telling.ts';
import type { View } from './view.ts';
import { definePantryWords } from './vocabulary.ts';

/** The reader's singular of "tomatoes" and "cookies" is not "tomato" and "cookie". */
const otherNumber = (word: string) =>
  word.replace(/oe$|o$|ie$|y$/, (end) => ({ oe: 'o', o: 'oe', ie: 'y', y: 'ie' })[end] ?? end);

const thingOf = ({ id, title }: PantryItem): Thing => ({
  id,
  type: 'PantryItem',
  name: title,
  names: [title],
  kinds: [],
  labels: nameWords(title).flatMap((word) => (otherNumber(word) === word ? [] : otherNumber(word))),
  places: [],
});

async function indexOf(items: PantryItem[], locations: Location[]): Promise<ThingIndex> {
  const index = await paced(ThingIndex.of(items.map(thingOf)));
  for (const { name } of locations) index.names.add(nameWords(name));
  definePantryWords(
    index.names,
    items.map(({ title }) => title),
  );
  return index;
}

function statusOf(item: PantryItem, view: View): Status {
  const { today, due, shopping, clause } = view;
  const { amount, dueOn, minimum } = item;
  const isPast = dueOn !== null && dueOn < (clause?.by ? due[1] : today);
  const isNamed = (clause?.subjects.length ?? 0) > 0;
  return {
    words: () => stockInWords(item, view),
    brief: briefly(item, view),
    known: true,
    facts: {
      stocked: amount > 0,
      // With no minimum set, Grocy cannot say that a named product is low. Its own list of shortages leaves such products out.
      low: minimum > 0 ? isLow(item) : isNamed ? amount <= 0 || null : false,
      expiring: dueOn !== null && dueOn >= due[0] && dueOn <= due[1],
      expired: isPast,
      fine: amount <= 0 && isNamed ? null : !isPast,
      listed: shopping ? shopping.some(({ productId }) => productId === item.id) : null,
    },
    measures: { stock: { value: Number(amount.toFixed(2)), unit: null }, date: null },
    url: item.url,
  };
}

/** Typos are corrected only in long words. Short ones are too alike: "peas" are not pears. */
const namesOf = ({ written, words }: Subject) => (/\p{L}{6}/u.test(written) ? [written, words.join(' ')] : [written]);

/** Builds the products' inventory for the evaluator. The index is rebuilt only when a name changes. */
export function pantryInventories(grocy: Grocy) {
  let latest: { key: string; index: Promise<ThingIndex> } | undefined;

  return async (pantry: PantryItem[], locations: Location[], when: When, signal?: AbortSignal): Promise<Inventory> => {
    const key = JSON.stringify([pantry.map(({ id, title }) => [id, title]), locations]);
    if (latest?.key !== key) latest = { key, index: indexOf(pantry, locations) };
    const index = await latest.index;
    const byId = (items: PantryItem[]) => new Map(items.map((item) => [item.id, item]));
    const stocks = new Map<string | undefined, View['items']>([[undefined, byId(pantry)]]);
    const everywhere = stocks.get(undefined) as View['items'];
    const today = dateOf(when.now, when.zone);
    const spanOf = (time: string) => dueSpan(time, when.now, when.zone);
    const isCalled = (subject: Subject, { name }: Thing) => namesOf(subject).some((each) => isProduct(each, name));
    const lookup: PantryLookup = {
      locations: locations.map(({ name }) => name),
      productsCalled: (subject) =>
        index.lookUp(subject.words).flatMap((thing) => (isCalled(subject, thing) && everywhere.get(thing.id)) || []),
      isAhead: (time) => spanOf(time) !== undefined,
    };
    let shopping: ShoppingItem[] | undefined;

    function viewOf(clause?: Clause): View {
      const span = clause?.by ? spanOf(clause.by) : undefined;
      const due: View['due'] = span
        ? [dateOf(Math.max(span.from, when.now), when.zone), dateOf(span.to - 1, when.zone)]
        : [today, dateAfter(today, SOON_DAYS)];
      return { clause, today, due, items: stocks.get(clause?.place) ?? everywhere, shopping };
    }

    function inventoryOf(view: View): Inventory {
      return {
        label: 'Grocy',
        index,
        statusOf: (thing) => statusOf(view.items.get(thing.id) as PantryItem, view),
        narrow: (things, { subject }) => (subject ? things.filter((thing) => isCalled(subject, thing)) : things),
        lacking: (written) => lacking(written, viewOf()),
        restate: (reading) => restate(reading, lookup),
        within: (clause) => inventoryOf(viewOf(clause)),
        report: async (finding) => pantryReport(finding, viewOf(finding.clause)),
        async prepare(readings) {
          const clauses = readings.flatMap((reading) => clausesOf(restate(reading, lookup).claim));
          if (clauses.some((clause) => statesOf(clause).includes('on the shopping list')))
            shopping = await grocy.shopping(pantry, signal);
          for (const { id, name } of locations) {
            const place = placeName(name);
            if (clauses.some((clause) => clause.place === place))
              stocks.set(place, byId(await grocy.storedIn(id, pantry, signal)));
          }
        },
      };
    }
    return inventoryOf(viewOf());
  };
}
