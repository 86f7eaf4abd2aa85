import type { Clause, Reading, Subject } from '../language/reading.ts';
import type { Measure } from '../language/words/measures.ts';
import type { Concern } from '../sources/concern.ts';
import type { Finding } from './finding.ts';
import type { ThingIndex } from './selection/thing-index.ts';
import type { Status } from './status.ts';
import type { Doubt, Item, Thing } from './thing.ts';

/**
 * What a source gives the evaluator. Only the first three members are required. The rest add source-specific knowledge.
 */
export interface Inventory {
  /** "Home Assistant". */
  label: string;
  index: ThingIndex;
  statusOf(thing: Thing): Status;
  /** Some things could not be listed, so a claim about all of them can be settled only by a thing that was seen. */
  incomplete?: boolean;
  /** Reinterprets a reading for this source: "six eggs" is an amount, not a count. It must be idempotent. */
  restate?(reading: Reading): Reading;
  /** Like `restate`, for one clause about the past. */
  restateClause?(clause: Clause): Clause;
  /** Its things as they stand in a clause's `place`, or `by` its time. */
  within?(clause: Clause): Inventory;
  /** Fetches whatever else these readings need, before they are evaluated. */
  prepare?(readings: Reading[]): Promise<void>;
  /** Chooses among things that all match a subject. `named` is false if the subject gave only a kind or a place. */
  narrow?(things: Thing[], asked: { clause: Clause; subject?: Subject; measure?: Measure; named: boolean }): Thing[];
  /** Finds reasons to doubt a reassuring answer about these things. */
  doubts?(things: Thing[], clause: Clause, excepted: Thing[]): Doubt | undefined;
  /** What needs attention among these things, or among all. */
  concerns?(things?: Thing[]): Concern[];
  /** The things to show in an overview of these things, or of all. */
  glance?(things?: Thing[]): Thing[];
  /** Answers a clause that needs more than the present state. */
  report?(finding: Finding): Promise<Finding | undefined> | undefined;
  /** Totals that belong to no single thing, such as the whole house's energy. Each one's `brief` holds its verb. */
  totals?(clause: Clause, isCost: boolean): Item[] | undefined;
  /** Words that also match other sources' things, but for which this source has priority: "host". */
  ownWords?: string[];
  /** Named places that a person can be in. */
  zones?: string[];
  /** The line that sums up an answer about all its things. */
  tally?(things: Thing[]): string;
  /** The sentence for a name that matches none of its things. */
  lacking?(written: string): string;
}
