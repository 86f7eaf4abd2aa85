import type { Measure } from '../language/words/measures.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import type { Status } from '../things/thing.ts';

/** `to` is exclusive. */
export interface Period {
  from: number;
  to: number;
}

/** `from` may be 0, for all that is kept. `to` is never later than just after now. */
export interface HistoryRequest extends Period {
  /** The ids of the source's things. */
  ids: string[];
  /** One of the figures in their status, or what their energy cost. Left out, it is their state. */
  measure?: Measure | 'cost';
  /** It matters just when a figure crossed a bound, so points are wanted for as far back as they are kept. */
  isExact?: boolean;
}

/** How a thing stood from `at` until the next point. */
export interface Point {
  at: number;
  /** In a series of a figure. Null while there was no reading. */
  value?: number | null;
  /** In a series of states, in a word or two: "open", "down", "unreachable". */
  state?: string;
  /** What that state means, as in its status. A fact that is null or left out was unknown. */
  facts?: Status['facts'];
  /** Why, if the backend says: "timeout". */
  note?: string;
  /** It happened and did not last, as a ring of the doorbell does. Afterwards the point before it holds again. */
  isEvent?: boolean;
}

/** A stretch of a figure, summed up. A meter or an amount, such as rain, gives `sum`; any other figure the rest. */
export interface Bucket extends Period {
  min?: number;
  max?: number;
  /** Weighted by time. */
  mean?: number;
  /** How much was added in this stretch. */
  sum?: number;
}

/** One thing's past over the period that was asked for. Plain JSON, and everything in it is oldest first. */
export interface Series extends Period {
  id: string;
  measure?: HistoryRequest['measure'];
  unit: string | null;
  /** The first should be the one in force when the period began, with its own, earlier time if that is known. */
  points: Point[];
  /** For long periods. They may be followed by points, and count only until the first of those. */
  buckets?: Bucket[];
  /** When nobody was recording, whatever the points say. Time before the first point, or between buckets, needs none. */
  gaps: Period[];
  /** Nothing earlier is kept. Absent if the record reaches back beyond the period. */
  recordFrom?: number;
  /** Its points are a running total, which may be reset to zero, so what matters is how far it rose. */
  isMeter?: boolean;
}

/**
 * How a source offers its things' past: one call for all of them, in as few round trips as the backend allows. A thing
 * of which nothing is kept is left out. It throws a Problem when the backend fails.
 */
export type HistorySupplier = (request: HistoryRequest, signal: AbortSignal) => Promise<Series[]>;

/** A series that an answer rests on, for its chart. */
export interface NamedSeries extends Series {
  name: string;
  subject: SubjectRef | null;
}
