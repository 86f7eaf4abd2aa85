/** A thing passing from one state to the next. Only its source can read the two values. */
export interface Turn<Value = unknown> {
  id: string;
  /** When, by the backend's clock. */
  at: number;
  before: Value;
  after: Value;
  /** Only a figure moved, as some do many times a second. */
  isFigure?: boolean;
}

/** `ageMs` is how long ago it happened. */
export type MissedTurn<Value = unknown> = Turn<Value> & { ageMs: number };

/** Every state that a source's things pass through, so that watches can judge each one. It depends on no storage. */
export interface Trail {
  /** Tells each turn as it is applied, and calls with none when some may have been missed. Returns the way to stop. */
  follow(tell: (turn?: Turn) => void): () => void;
  /** The turns of these things since the given times, oldest first, as far as the backend remembers. */
  missed(seenAt: Map<string, number>, signal: AbortSignal): Promise<MissedTurn[]>;
}

/** The point in a source's trail at which a condition is judged. */
export interface Moment {
  /** The thing as it was then. The watch is sent the later turns of whatever passes through here. */
  of<Value>(id: string, present: Value, timeOf: (value: Value) => number): Value;
  /** Of all that passed through `of`, only these decide it, so that a turn of the others is not worth judging. */
  restsOn?(ids: string[]): void;
  /** The things that `of` would not give as they are now, for a source that is judged elsewhere. */
  earlier?(): Record<string, unknown>;
  /** The turn is this source's own, and happened whether or not the backend still answers. */
  isOwnTurn?: boolean;
  /** When the turn happened, if it was missed then. Of another source's things, those changed since are unknown. */
  missedAt?: number;
}

export type Moments = (source: string) => Moment;

export const NOW: Moments = () => ({ of: (_, present) => present });
