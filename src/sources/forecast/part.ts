import type { Clause } from '../../language/reading.ts';
import type { Period } from './periods.ts';

export const EARLIER = 'earlier that day';

/** The part of a forecast that one clause is about. */
export interface Part {
  clause: Clause;
  /** The time asked about: "now", "tomorrow evening", "this weekend". */
  label: string;
  periods: Period[];
  /** Further periods to mention when the question names no time. */
  further?: Period[];
  /** The part of the day before its time, if it asks whether something starts then. */
  earlier?: Period;
  /** What it is compared with, or the day that is said to lead a ranking. */
  against?: Period[];
  againstLabel?: string;
  /** Why there are no periods, or that they stop short of the time asked about. */
  gap?: 'past' | 'beyond' | 'rehearsal' | 'unread';
  /** The clause is about the past, so `beyond` means before the record begins. */
  isPast?: boolean;
  /** With several times named: whether the clause is about each of them, or any one. */
  several?: 'each' | 'any';
}
