import type { Hit, Verdict } from '../sources/contract.ts';

/** What a watch remembers in order to follow its condition over time. */
export interface Memo {
  /** The things that it already held of, and whose onset is therefore no news. */
  held?: string[];
  /** When it lately came true of each thing. */
  onsets?: Array<{ id: string; hit?: Hit; times: number[] }>;
  /** When what it misses last happened. */
  lastAt?: number;
  /** Since when its figure has been only just back within the limit. */
  nearSince?: number;
  /** The stories, additions or occasions that it has dealt with. */
  told?: string[];
  /** By thing: its last state, and since when. A drifting figure also has its start, its peak and when it last moved. */
  last?: Record<string, { state?: string; since: number; from?: number; value?: number; movedAt?: number }>;
}

/** Where a watch stands. It is stored, so that a restart repeats no alert, and a quick one restarts no hold. */
export interface Standing {
  verdict: Verdict;
  reason: string;
  /** When the verdict last turned. */
  since: number;
  heldSince: number | null;
  /** People know that it holds. */
  firing: boolean;
  /** People know that it cannot be judged. */
  blind: boolean;
  /** The things that it holds of, each with when that began, or null once people know. */
  culprits: Record<string, number | null>;
  /** The things that it rests on, each with the backend's time of the state last judged. Absent until first reviewed. */
  seen?: Record<string, number>;
  memo?: Memo;
}
