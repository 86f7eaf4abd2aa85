import type { Clause, Form, Subject } from '../../language/reading.ts';
import type { Finding, Outcome, Sorted } from '../finding.ts';
import type { Inventory } from '../inventory.ts';
import type { Need } from '../selection/candidates.ts';
import { select } from '../selection/select.ts';
import type { Item, Thing } from '../thing.ts';
import { verdictOn } from './tests.ts';

/** One clause with the things that it is about. */
export interface ClauseContext {
  clause: Clause;
  form: Form;
  inventory: Inventory;
  now: number;
  need: Need;
  items: Item[];
  excepted: Item[];
}

export type Result = Outcome & Partial<Pick<Finding, 'verdict' | 'items'>>;

export const itemsOf = ({ statusOf }: Inventory, things: Thing[]): Item[] =>
  things.map((thing) => ({ thing, status: statusOf(thing) }));
export const counts = ({ yes, no, unknown }: Sorted) => ({ yes: yes.length, no: no.length, unknown: unknown.length });

export function sorted({ clause, inventory, now }: ClauseContext, items: Item[], tests = clause.tests): Sorted {
  const groups: Sorted = { yes: [], no: [], unknown: [] };
  for (const item of items) {
    const verdict = verdictOn(item, tests, clause, inventory, now);
    groups[verdict === 'YES' ? 'yes' : verdict === 'NO' ? 'no' : 'unknown'].push(item);
  }
  return groups;
}

/** The things that "the only" or "the warmest" compares against. */
export function peersOf(at: ClauseContext): Item[] {
  const { clause, inventory, need, items } = at;
  const kind = need.measure || clause.byRoom ? undefined : items[0]?.thing.kinds[0];
  const words = clause.among?.words ?? [];
  const subject: Subject = {
    hints: [],
    written: '',
    ...clause.among,
    definite: false,
    words: kind && !clause.among?.head ? [...words, kind] : words,
    head: clause.among?.head ?? kind,
    plurals: [...words, 'all'],
  };
  const { things } = select(inventory, subject, { ...need, isOfMany: true });
  return itemsOf(inventory, things).filter(
    ({ thing }) => ![...items, ...at.excepted].some((item) => item.thing === thing),
  );
}
