import type { Measure } from '../language/words/measures.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import type { Status } from '../things/status.ts';

/** `to` is exclusive. */
export interface Period {
  from: number;
  to: number;
}

/** `from` may be 0, for the whole history. `to` is never later than just after now. */
export interface HistoryRequest extends Period {
  /** The ids of the source's things. */
  ids: string[];
  /** A measure from the things' status, or the cost of their energy. If omitted, their state is returned. */
  measure?: Measure | 'cost';
  /** The exact time of crossing a bound matters, so return points instead of buckets wherever they are kept. */
  isExact?: boolean;
}

/** A thing's state or value from `at` until the next point. */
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
  /** A momentary event, such as a doorbell ring. Afterwards the previous point applies again. */
  isEvent?: boolean;
}

/**
 * A figure aggregated over a span. A meter or an amount, such as rain, gives `sum`; other figures give the other
 * fields.
 */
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
  /** The first should be the point in force when the period began, with its own earlier time if that is known. */
  points: Point[];
  /** For long periods. Points may follow them, and take over from the first point on. */
  buckets?: Bucket[];
  /**
   * When nothing was being recorded, whatever the points say. Time before the first point, or between buckets, need not
   * be listed.
   */
  gaps: Period[];
  /** Nothing earlier is kept. Absent if the record reaches back beyond the period. */
  recordFrom?: number;
  /** Its points are a running total, which may be reset to zero, so what matters is how far it rose. */
  isMeter?: boolean;
}

/**
 * Fetches the history of several things in one call, in as few round trips as the backend allows. Things with no
 * history are left out. It throws a Problem when the backend fails.
 */
export type HistorySupplier = (request: HistoryRequest, signal: AbortSignal) => Promise<Series[]>;

/** A series that an answer rests on, for its chart. */
export interface NamedSeries extends Series {
  name: string;
  subject: SubjectRef | null;
}
