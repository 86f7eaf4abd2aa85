import type { PastReading } from '../language/past/read.ts';
import type { Clause } from '../language/reading.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Hit, Verdict } from '../sources/contract.ts';
import type { Inventory } from '../things/inventory.ts';
import type { Item, Thing } from '../things/thing.ts';
import { lengthOf } from './periods.ts';
import type { Period, Series } from './series.ts';
import { partsInWords, type TimeWording } from './wording.ts';

/** A period with its words: "last night". */
export type Labelled = Period & { label: string; isInstant?: boolean; isAllKept?: boolean };

/** A thing with its past. */
export interface Track extends Item {
  series: Series;
  /** Its history in the period that is being compared with. */
  earlier?: Series;
}

/** One clause, with all that is needed to answer it. */
export interface Inquiry {
  reading: PastReading;
  clause: Clause;
  inventory: Inventory;
  tracks: Track[];
  /** The things that they are compared with. */
  others: Track[];
  period: Labelled;
  against?: Labelled;
  asksEnergy?: boolean;
  moments: TimeWording;
}

/** The answer to one clause. */
export interface Reply {
  verdict?: Verdict;
  /** Said instead of a bare Yes or No. */
  opening?: string;
  sentences: string[];
  lines?: Hit[];
  understood: string;
  /** The record had too many gaps to answer. */
  isBlind?: boolean;
  /** The answer rests on an observed event, so gaps elsewhere cannot change it. */
  isFound?: boolean;
}

export const namesOf = (items: Item[], joint = 'and') =>
  listOf(
    items.map(({ thing }) => thing.name),
    4,
  ).replace(/ and (?!.* and )/, items.length > 1 ? ` ${joint} ` : ' and ');

/** A sum over several meters has no type, since it is not an entity of the graph. */
export const subjectOf = ({ type, id }: Thing) => (type ? { type, id } : null);

export const lineOf = ({ thing, status }: Item, snippet: string): Hit => ({
  title: thing.name,
  snippet,
  url: status.url,
  subject: subjectOf(thing),
  troubled: status.troubled,
});

/** Says what is missing from the record. Things with the same gaps share a sentence. */
export function gapsInWords(gaps: Array<[Item, Period[]]>, period: Period, moments: TimeWording): string[] {
  const groups = new Map<string, Item[]>();
  for (const [item, unknown] of gaps) {
    const said = unknown.length > 0 && partsInWords(unknown, period, (at) => moments.of(at));
    if (said) groups.set(said, [...(groups.get(said) ?? []), item]);
  }
  const known = 1 - lengthOf(gaps.flatMap(([, unknown]) => unknown)) / (gaps.length * lengthOf([period]));
  if (groups.size > 2)
    return [
      `The record covers ${Math.floor(100 * known)}% of that time, with gaps for ${namesOf([...groups.values()].flat())}.`,
    ];
  return [...groups].map(([said, items]) => `Nothing is known of ${namesOf(items).replace(/^The /, 'the ')} ${said}.`);
}
