/** A thing's transition from one state to the next. Only its source can interpret the two values. */
export interface Transition<Value = unknown> {
  id: string;
  /** When, by the backend's clock. */
  at: number;
  before: Value;
  after: Value;
  /** Only a figure moved, as some do many times a second. */
  isFigure?: boolean;
}

/** `ageMs` is how long ago it happened. */
export type MissedTransition<Value = unknown> = Transition<Value> & { ageMs: number };

/** Reports every state transition of a source's things, so that watches can judge each one. It needs no storage. */
export interface Trail {
  /**
   * Reports each transition as it is applied, and calls with no argument when some may have been missed. Returns a
   * function that stops it.
   */
  follow(tell: (turn?: Transition) => void): () => void;
  /** The transitions of these things since the given times, oldest first, as far as the backend remembers. */
  missed(seenAt: Map<string, number>, signal: AbortSignal): Promise<MissedTransition[]>;
}

/** The point in a source's trail at which a condition is judged. */
export interface Moment {
  /**
   * The thing's value at this moment. The watch then receives later transitions of every thing that is read through
   * here.
   */
  of<Value>(id: string, present: Value, timeOf: (value: Value) => number): Value;
  /**
   * Narrows the things read through `of` to those that decide the verdict, so that other transitions are not judged.
   */
  restsOn?(ids: string[]): void;
  /** The things whose value at this moment differs from the present, to send to a remote source. */
  earlier?(): Record<string, unknown>;
  /** The transition is this source's own, so it counts even if the backend has since stopped answering. */
  isOwnTurn?: boolean;
  /**
   * When the transition happened, if it was missed at the time. Other sources' things that changed since are unknown.
   */
  missedAt?: number;
}

export type Moments = (source: string) => Moment;

export const NOW: Moments = () => ({ of: (_, present) => present });
