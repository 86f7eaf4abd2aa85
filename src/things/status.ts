import type { Quantity } from '../language/units.ts';
import type { Detail, Measure } from '../language/words/measures.ts';

/** What a source can report about a thing. The states that people ask about are defined in terms of these. */
export type Fact =
  | ('on' | 'running' | 'drawing' | 'flowing' | 'finished' | 'idle' | 'open' | 'raised' | 'extended' | 'stuck')
  | ('locked' | 'unlocked' | 'jammed' | 'secure' | 'playing' | 'paused' | 'muted' | 'docked' | 'returning')
  | ('charging' | 'plugged' | 'recording' | 'home' | 'wet' | 'detected' | 'triggered' | 'armed' | 'empty' | 'low')
  | ('armed home' | 'armed away' | 'armed night' | 'heating' | 'cooling' | 'heat mode' | 'cool mode' | 'at target')
  | ('available' | 'up' | 'connected' | 'reachable' | 'working' | 'fine' | 'pending' | 'maintenance')
  | ('expiring' | 'expired' | 'stocked' | 'listed' | 'reported')
  | ('crashed' | 'unhealthy' | 'looping' | 'out of memory' | 'full' | 'filling' | 'degraded' | 'firing')
  | ('overheating' | 'running out')
  | 'on battery';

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
  /** What that figure is the number of: "open items". */
  counted?: string;
  details?: Partial<Record<Detail, string>>;
  /** When it entered this state. Unless `sinceIsExact`, that may have been earlier. */
  since?: number;
  sinceIsExact?: boolean;
  troubled?: boolean;
  url: string | null;
}
