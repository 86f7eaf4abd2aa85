import type { Hit, Verdict } from '../sources/contract.ts';

/** What a watch remembers in order to follow its condition over time. */
export interface Memo {
  /** The things for which it already held, so that their onset is not new. */
  held?: string[];
  /** For a hold that ignores the proviso: when it began for each thing, and when the next runs out. */
  began?: Record<string, number>;
  dueAt?: number;
  /** When it recently became true for each thing. */
  onsets?: Array<{ id: string; hit?: Hit; times: number[] }>;
  /** For an absence: when the event last happened. */
  lastAt?: number;
  /** Since when its figure has been only just back within the limit. */
  nearSince?: number;
  /** The stories, additions or occasions that it has dealt with. */
  told?: string[];
  /** By thing: its last state, and since when. A drifting figure also has its start, its peak and when it last moved. */
  last?: Record<string, { state?: string; since: number; from?: number; value?: number; movedAt?: number }>;
}

/** A watch's state. It is stored, so that a restart repeats no alert, and a quick restart resets no hold. */
export interface Standing {
  verdict: Verdict;
  reason: string;
  /** When the verdict last changed. */
  since: number;
  heldSince: number | null;
  /** People have been told that it holds. */
  firing: boolean;
  /** People have been told that it cannot be judged. */
  blind: boolean;
  /** The things for which it holds, each with when that began, or null once people have been told. */
  culprits: Record<string, number | null>;
  /**
   * The things that it depends on, each with the backend's time of the state last judged. Absent until first reviewed.
   */
  seen?: Record<string, number>;
  memo?: Memo;
}
