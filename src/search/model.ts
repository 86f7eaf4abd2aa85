import type { NamedSeries } from '../history/series.ts';
import type { Reading } from '../language/reading.ts';
import type { Problem } from '../platform/problem.ts';
import type { Checkup, Focus, Hit, Recap } from '../sources/contract.ts';

export const MAX_QUESTION_CHARS = 8000;
export const MAX_LABEL_CHARS = 200;
export const MAX_PARTS = 8;

export interface SearchRequest {
  query: string;
  source?: string | null;
  fusionSources?: string[] | null;
  maxChars?: number | null;
  deadlineMs?: number | null;
  /** Any id that the client picks. Questions with one id may follow up on each other. */
  conversation?: string | null;
  /** What the caller said earlier, oldest first, for a client that keeps the conversation itself. */
  history?: string[] | null;
  /** Where the speaker is. */
  room?: string | null;
  /** It follows a private question. */
  staysHome?: boolean;
  /** Self-test traffic: it is neither cached nor logged, and reaches no outside service. */
  rehearsal?: boolean;
}

export interface Step {
  question: string;
  sources: string[];
  reason: string;
  /** The caller named its source, so no other adds to the answer. */
  requested?: boolean;
  /** It might have gone to the web, but was kept home. An empty answer then says how to send it out. */
  withheld?: boolean;
  /** It is about the whole home, so its sources give one answer together. */
  wholeHome?: boolean;
  /** The LLM put it in these words, which the answer must show. */
  reworded?: boolean;
}

/** "If C, Y". */
export interface Conditional {
  condition: string;
  consequence: string;
  /** The words after "unless". `condition` is their negation. */
  unless?: string;
  /** The condition holds when all the statements of any one list do. They are among the plan's steps. */
  alternatives: Step[][];
}

export interface Plan {
  steps: Step[];
  conditionals: Conditional[];
  /** The first conditional's. */
  condition: string | null;
}

export const SECTION_STATUSES = {
  OK: 'The source answered.',
  PARTIAL: 'The source answered in part; `problem` says what is missing.',
  EMPTY: 'The source worked, and found nothing.',
  FAILED: 'The source could not answer; `problem` says why.',
  NOT_CONFIGURED: 'The source is not set up; `problem` says how to do so.',
} as const;

export interface Section {
  source: string;
  question: string;
  status: keyof typeof SECTION_STATUSES;
  problem: Problem | null;
  fetchedAt: number | null;
  cached: boolean;
  /** The source that was asked first and found nothing. */
  fallbackFrom: string | null;
  text: string;
  speech: string;
  results: Hit[];
  heading?: string;
  understood?: string;
  unread?: string[];
  /** Why a condition that was read cannot be watched. */
  refusal?: string;
  series?: NamedSeries[];
  checkup?: Checkup;
  focus?: Focus;
  recap?: Recap;
}

export const VERDICTS = {
  YES: 'The condition holds.',
  NO: 'The condition does not hold.',
  UNKNOWN: 'The evidence does not settle it.',
} as const;

export interface Answer {
  /** As it was answered, with a follow-up's gaps filled. */
  question: string;
  asksBack: boolean;
  text: string;
  speech: string;
  success: boolean;
  cached: boolean;
  sourceUsed: string;
  sections: Section[];
  plan: Plan;
  verdict: keyof typeof VERDICTS | null;
  understood: string | null;
  unread: string[];
}

/** One event of an answer in the making. Exactly one member is set. */
export interface Progress {
  plan?: Plan;
  section?: Section;
  answer?: Answer;
}

/** The outcome of judging a bare condition. */
export interface Ruling {
  verdict: keyof typeof VERDICTS;
  /** How it was understood. Null if it can never be judged here; a failed backend also leaves it null, with a failed section. */
  understood: string | null;
  /** Why, in one sentence. */
  reason: string;
  /** The sources that it depends on. */
  sources: string[];
  sections: Section[];
}

/** One statement of a watch, as it was read. `text` is sent only to a source that gave no reading. */
export type Settled = { text: string } & (
  | { wholeHome: Reading }
  | { judges: Array<{ source: string; reading?: unknown }> }
);

/** The ruling on a condition that is about to be watched. Its sections include every source that failed to answer. */
export interface Settlement extends Ruling {
  /** It holds when all the statements of any one list do. Absent unless each was understood. */
  alternatives?: Settled[][];
}

export interface Decision extends Conditional {
  ruling: Ruling;
}

export const hasFailed = ({ status }: Section) => status === 'FAILED' || status === 'NOT_CONFIGURED';
