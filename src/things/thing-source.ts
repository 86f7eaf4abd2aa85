import type { HistorySupplier } from '../history/series.ts';
import type { Locale } from '../platform/locale.ts';
import type { Problem } from '../platform/problem.ts';
import type { Question, Telling } from '../sources/contract.ts';
import type { Evaluation } from './answer.ts';
import type { Inventory } from './inventory.ts';

/** What a source of things supplies, to get questions, conditions and watches in return. */
export interface ThingSource {
  locale: Pick<Locale, 'zone'>;
  /** Its things as they are now. `shortfall` says why some are missing. */
  current(question: Question): Promise<Inventory & { shortfall?: Problem }>;
  /** Its things as last seen, for routing. It never waits for the backend. */
  known(): Promise<Inventory> | Inventory | undefined;
  /** Their past, if the backend keeps one. */
  history?: HistorySupplier;
}

export interface Evaluated {
  evaluations: Evaluation[];
  inventory: Inventory;
  /** The answer from their past, which takes the place of the evaluations. */
  recalled?: Telling;
}
