import type { Clause } from '../../language/reading.ts';
import type { PantryItem, ShoppingItem } from './client.ts';

/** The pantry's data for one clause. */
export interface View {
  clause?: Clause;
  today: string;
  /** The first and the last date that count as due. */
  due: [from: string, to: string];
  items: Map<string, PantryItem>;
  /** Fetched only if it is asked about. */
  shopping?: ShoppingItem[];
}
