import type { Clause, Reading, Subject } from '../language/reading.ts';
import type { Quantity } from '../language/units.ts';
import type { Detail, Measure } from '../language/words/measures.ts';
import type { Kind } from '../language/words/nouns.ts';
import type { Concern } from '../sources/contract.ts';
import type { Finding } from './finding.ts';
import type { ThingIndex } from './selection/thing-index.ts';
import type { Fact } from './states.ts';

/** A device, a service or a product: what stays the same about it while its state changes. */
export interface Thing {
  id: string;
  /** Its entity type in the graph. */
  type: string;
  /** The name in answers, made unique if another thing has the same one. */
  name: string;
  /** Its own name and its aliases. */
  names: string[];
  /** The most specific first. */
  kinds: Kind[];
  /** What several of them are called, where the kind is too vague: "containers". */
  plural?: string;
  /** Other words that match it: its device's name, its class, its tags. */
  labels: string[];
  /** Words that match it only when nothing else matches: any light is a "lamp". */
  looseLabels?: string[];
  /** Generic words for such things, which do not narrow a search: "server" in "the Plex server". */
  kindWords?: string[];
  /** Every name of its room and its floor. */
  places: string[];
  room?: string;
  device?: string;
  /** It is left out unless it is asked for by name. */
  background?: boolean;
  /** A group's members, which are evaluated in its place. Its own state would hide one that differs or is silent. */
  members?: string[];
  /** Things that this one duplicates. It is left out when one of them is selected too. */
  repeats?: string[];
  /** The heading that it is listed under, if it is listed under any. */
  heading?: string;
  /** The host names and IP addresses that are its own, from `hostsIn`: a machine's, or a container's name. */
  addresses?: string[];
  /**
   * The host names and addresses that it runs on or is reached at. It depends on any thing, in any source, that owns
   * one.
   */
  hosts?: string[];
  /** The ports of its host that it publishes, or is checked at. */
  ports?: number[];
  /** The ids of its own source's things that it cannot work without. */
  dependsOn?: string[];
}

/** How a thing stands now. In each record, null is unknown, and what does not apply to the thing is absent. */
export interface Status {
  /** What follows "is": "on (80%)". */
  words(now: number): string;
  /** A word or two, for listing several things at once: "on". */
  brief: string;
  /** An important detail that `brief` leaves out: ", but its disk is full". */
  caveat?: string;
  /** False when it has no reading. */
  known: boolean;
  facts: Partial<Record<Fact, boolean | null>>;
  measures: Partial<Record<Measure, Quantity | null>>;
  /** The figure that is meant when none is named. */
  main?: Measure;
  /** The thing is only that figure, as a thermometer is. */
  isFigure?: boolean;
  details?: Partial<Record<Detail, string>>;
  /** When it entered this state. Unless `sinceIsExact`, that may have been earlier. */
  since?: number;
  sinceIsExact?: boolean;
  troubled?: boolean;
  url: string | null;
}

export interface Item {
  thing: Thing;
  status: Status;
}

/** Things outside an answer that may undermine it, with the reason. */
export interface Doubt {
  things: Thing[];
  note?: string;
  /** It is mentioned, but does not change the verdict. */
  harmless?: boolean;
}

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
