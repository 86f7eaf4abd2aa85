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
  /** As answers show it, told apart from any namesake. */
  name: string;
  /** Its own name and its aliases. */
  names: string[];
  /** The most telling first. */
  kinds: Kind[];
  /** What several of its sort are called, where its kind says too little: "containers". */
  plural?: string;
  /** Other words that it answers to: its device's name, its class, its tags. */
  labels: string[];
  /** Words that it answers to when nothing else does: any light is a "lamp". */
  looseLabels?: string[];
  /** Words for all things of its sort, which pick out none of them: "server" in "the Plex server". */
  kindWords?: string[];
  /** Every name of its room and its floor. */
  places: string[];
  room?: string;
  device?: string;
  /** It is left out unless it is asked for by name. */
  background?: boolean;
  /** A group's own state hides a member that differs or is silent, so these answer for it. */
  members?: string[];
  /** It tells the same as one of these, and is left out beside it. */
  repeats?: string[];
  /** The heading that it is listed under, if it is listed under any. */
  heading?: string;
  /** The host names and IP addresses that are its own, from `hostsIn`: a machine's, or a container's name. */
  addresses?: string[];
  /** The same of what it runs on or is reached at. It depends on whatever has one of these, in any source. */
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
  /** The same in a word or two, for several things at once: "on". */
  brief: string;
  /** What `brief` leaves out and should not be missed: ", but its disk is full". */
  caveat?: string;
  /** False when it has no reading. */
  known: boolean;
  facts: Partial<Record<Fact, boolean | null>>;
  measures: Partial<Record<Measure, Quantity | null>>;
  /** The figure that is meant when none is named. */
  main?: Measure;
  /** It is nothing but that figure, as a thermometer is. */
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

/** Things that an answer did not cover and that may spoil it, with the reason. */
export interface Doubt {
  things: Thing[];
  note?: string;
  /** It is worth saying, and leaves the verdict as it is. */
  harmless?: boolean;
}

/** What a source gives the evaluator. Only the first three are needed; the rest is what it alone knows of its kinds. */
export interface Inventory {
  /** "Home Assistant". */
  label: string;
  index: ThingIndex;
  statusOf(thing: Thing): Status;
  /** Some things could not be listed, so only one that was seen can settle a claim about them all. */
  incomplete?: boolean;
  /** Says what a reading means of its things: "six eggs" is an amount, and no count. Doing so twice changes nothing. */
  restate?(reading: Reading): Reading;
  /** The same of one clause about the past. */
  restateClause?(clause: Clause): Clause;
  /** Its things as they stand in a clause's `place`, or `by` its time. */
  within?(clause: Clause): Inventory;
  /** Fetches whatever else these readings need, before they are evaluated. */
  prepare?(readings: Reading[]): Promise<void>;
  /** Chooses among things that all answer to a subject, which `named` them or only their kind or place. */
  narrow?(things: Thing[], asked: { clause: Clause; subject?: Subject; measure?: Measure; named: boolean }): Thing[];
  /** Holds good news about these things against whatever else is known. */
  doubts?(things: Thing[], clause: Clause, excepted: Thing[]): Doubt | undefined;
  /** What needs attention among these things, or in all. */
  concerns?(things?: Thing[]): Concern[];
  /** What a glance at these things, or at all, takes in. */
  glance?(things?: Thing[]): Thing[];
  /** Answers a clause that needs more than the present state. */
  report?(finding: Finding): Promise<Finding | undefined> | undefined;
  /** What a question about the past adds up that is no one thing: the energy of the whole house. Its `brief` is its verb. */
  totals?(clause: Clause, isCost: boolean): Item[] | undefined;
  /** Words that other sources' things answer to as well, but that mean its own first: "host". */
  ownWords?: string[];
  /** Named places that a person can be in. */
  zones?: string[];
  /** The line that sums up an answer about all its things. */
  tally?(things: Thing[]): string;
  /** How it says that it has nothing of this name. */
  lacking?(written: string): string;
}
