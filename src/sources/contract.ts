import type { HistorySupplier, NamedSeries } from '../history/series.ts';
import type { Caller } from '../platform/caller.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';
import type { Problem } from '../platform/problem.ts';
import type { Concern } from './concern.ts';
import type { Observer } from './observation.ts';
import type { SourceProfile } from './profile.ts';
import type { Moment, Trail } from './trail.ts';

export interface Question {
  text: string;
  caller: Caller;
  now: number;
  /** Aborts when nobody waits for the answer any longer. */
  signal: AbortSignal;
  /** When the signal will abort, so that optional work can be skipped in time. */
  deadline: number;
  /** Self-test traffic: it must leave nothing behind and reach no outside service. */
  rehearsal: boolean;
  /** For a watch: the moment at which to read the things' states. */
  moment?: Moment;
}

/** A condition to judge. */
export interface Condition extends Question {
  /** A watch is being added, so the judgement must return a `reading` to store. */
  toWatch?: boolean;
  /** The `reading` stored from an earlier judgement. It is judged instead of the text. */
  reading?: unknown;
}

/** What a source found: values, not sentences, and plain JSON so that they can be cached. */
export interface Found<Value> {
  value: Value;
  /** When the backend said so, if that was earlier than now. */
  fetchedAt?: number;
  /** When it stops being true, if that can come before the cache's time is up. */
  validUntil?: number;
  /** Why this is only part of the answer. It is shown, and keeps the answer out of the cache. */
  shortfall?: Problem;
}

export type Trouble = 'lost' | 'battery' | 'jam' | 'leak' | 'alarm';

/** A thing in trouble, and the kind of trouble if that is known. */
export type Troubled = SubjectRef & { trouble?: Trouble };

export interface Hit {
  title: string;
  snippet: string;
  url: string | null;
  subject: SubjectRef | null;
  /** The subject is in trouble, so the household's notes about it are attached. */
  troubled?: boolean;
  trouble?: Trouble;
}

/** A question on how one thing is doing now, to which other sources may add. */
export interface Checkup {
  subject: SubjectRef;
  /** What is asked, from broadest to narrowest. Absent if no other source can change the verdict. */
  asks?: 'fine' | 'working' | 'up';
  /** A Yes is good news. */
  claimsWell: boolean;
  verdict?: Verdict;
}

/** What a follow-up question can refer to in this answer. */
export interface Focus {
  /** The things that it singled out. */
  things: Array<{ name: string; state?: string; room?: string; kinds?: string[]; device?: string }>;
  /** Those that a ranking put after them, in order, or that they were compared with. */
  runnersUp: Focus['things'];
  /** The figure that it gave. */
  measure?: string;
  /** The rest of their kind. */
  others: string[];
  wasDenied: boolean;
  /** Set when one thing was asked about, and these all match but differ in state. */
  choices?: string[];
}

/** What was found, in words. */
export interface Telling {
  /** The first line answers the question; evidence follows. */
  text: string;
  /** One or two sentences to read aloud. */
  speech: string;
  results: Hit[];
  /** Replaces the source's heading, where that would be wrong for this answer. */
  heading?: string;
  /** Nothing was found, so a fallback may do better. */
  empty?: boolean;
  /** The question in plain words, as it was read. */
  understood?: string;
  /** The words that meant something and were not understood. */
  unread?: string[];
  /** The history that the answer is based on. */
  series?: NamedSeries[];
  checkup?: Checkup;
  focus?: Focus;
  recap?: Recap;
}

/** Of a list of changes, the part on how the home fared, in sentences. */
export interface Recap {
  events: string[];
  /** The times of which nothing is known. */
  gaps: string[];
}

export type Verdict = 'YES' | 'NO' | 'UNKNOWN';

/** Whether a condition holds, decided from typed values. Any doubt is UNKNOWN. */
export interface Judgement {
  verdict: Verdict;
  /** The condition as it was understood: "Garage Door is open". Null if it is not one that can ever be judged here. */
  understood: string | null;
  /** The readings that decided it, or that would have to. Its `speech` is the reason in one sentence. */
  evidence: Telling;
  /** The condition as plain JSON. A watch stores it, so that later changes to the reader cannot alter its meaning. */
  reading?: unknown;
  /** Why it cannot be watched although every word was read, such as a name that fits unlike things. */
  refusal?: string;
}

/** How much of a question a source's things account for. */
export interface Fit {
  /** It names nothing and asks whether all is well, which no one source can say. */
  isOfAll?: boolean;
  /**
   * `whole`: it understood every word and can answer. `lacking`: it understood every word, but the home has no such
   * thing or reading. `vague`: it understood every word, but none is specific to this source. `past`: about its things
   * at an earlier time. `partial`: it names one of its things. `general`: general knowledge, not about this home.
   */
  level: 'whole' | 'lacking' | 'vague' | 'past' | 'partial' | 'none' | 'general';
  /** It names nothing, so every other source that can answer it should be asked too. */
  isShared?: boolean;
  /** How well the things suit what is asked, 0 being best. */
  rank: number;
  /** The things that it names. */
  names: string[];
  /**
   * The question uses whole names, or one of the source's `ownWords`. So "the pi" is not Pi-hole in a home that has a
   * Pi.
   */
  isExact?: boolean;
  /** The fit depends on the things' states, and not only on their names. */
  changeable?: boolean;
  /** Some words meant something and were not understood. */
  hasUnread?: boolean;
  /** Some words were taken for an aside, and may be another source's question. */
  hadAside?: boolean;
  /** It is one question with an exception. */
  excepts?: boolean;
  /** It is general, and about something that homes have: "how humid should a bathroom be". */
  isOfHomes?: boolean;
}

/** A source's own evidence that a question is meant for it. */
export interface Claim {
  /** From 0 to 1. Even at 0, a claim by a source of notes keeps the question from the web. */
  strength: number;
  reason: string;
  /** The question must not be split at its commas: "weather in Albany, New York". */
  isWhole?: boolean;
}

/** A name that this home uses: a room, a device, a monitor, a feed. */
export interface Term {
  phrase: string;
  kind: string;
  subject?: SubjectRef;
}

/** An event, or an open item of a list. An item starts when it falls due. `end` is exclusive. */
export interface AgendaEntry {
  title: string;
  start: number;
  end: number;
  allDay: boolean;
  url: string | null;
}

/** Calendars and to-do lists, for watches. */
export interface Agenda {
  holders(
    signal: AbortSignal,
  ): Promise<Array<{ id: string; kind: 'calendar' | 'list'; name: string; names: string[] }>>;
  /** A calendar's events in the span, or all of a list's open items that have a date. */
  entries(id: string, span: { from: number; to: number }, signal: AbortSignal): Promise<AgendaEntry[]>;
}

/** Facts that a healthy backend tells about itself, such as its version. */
export type ProbeFacts = Record<string, string | number>;

/** A configured source. Every method that reaches the backend throws a Problem when it cannot. */
export interface Connection<Value = unknown> {
  ask(question: Question): Promise<Found<Value>>;
  tell(value: Value, now: number): Telling;
  /** Checks, as cheaply as it can, that questions would work. It returns a Problem if only some would. */
  probe(signal: AbortSignal): Promise<ProbeFacts | Problem>;
  /** How long a good probe holds, for backends that ration requests. */
  probeHoldsMs?: number;
  /** How long answers may be reused. Absent for live state, and for whatever depends on the caller. */
  cacheSeconds?: number;
  /** The names it knows right now. It returns the same array until they change, and never waits. */
  vocabulary?(): Term[];
  /** Judges a bare condition, such as "the garage door is open". Never cached. */
  judge?(condition: Condition): Promise<Judgement>;
  /** Reads a question or a condition against its things as last seen. It never waits for the backend. */
  fit?(text: string, now: number, isCondition: boolean): Promise<Fit | undefined>;
  /** Whether it can say why the named thing failed. Undefined if the wording alone rules that out. It never waits. */
  explains?(text: string, now: number): Promise<boolean | undefined>;
  /** What needs attention now. `shortfall` says why there may be more. */
  concerns?(signal: AbortSignal, moment?: Moment): Promise<Found<Concern[]>>;
  /** What has yet to be bought, so that one answer can cover every shopping list. */
  shoppingList?(signal: AbortSignal): Promise<Array<{ title: string; url: string }>>;
  /** The stories of the last days, for watches on the news. It may be called every minute. */
  stories?(signal: AbortSignal): Promise<Hit[]>;
  agenda?: Agenda;
  observer?: Observer;
  /** The past of its things. A source of things gives it to `thingAnswers`, which answers questions from it too. */
  history?: HistorySupplier;
  trail?: Trail;
  /**
   * Return false to keep a question with these words from being routed here, unless it is claimed. It must be quick.
   */
  suits?(words: string[]): boolean;
  /** Evidence for routing that examples and names cannot give. Quick, and never waits. */
  claim?(text: string, caller: Caller): Claim | undefined;
  /**
   * Replaces the household's nicknames with proper names, before a question is planned. It must be quick, and never
   * wait.
   */
  clarify?(text: string, caller: Caller): string;
  /** Its notes on things that another source's answer or an alert names. It must be quick, and never wait. */
  remarks?(subjects: Troubled[], caller: Caller): Hit[];
  /** Drops whatever it keeps of the backend's replies. */
  forget?(): void;
}

export interface Source extends SourceProfile {
  /** Absent while the source is not configured. */
  connection?: Connection;
  /** Changes with its settings, so that answers cached under other settings are not reused. */
  fingerprint?: string;
}

export const troubledIn = (hits: Hit[]): Troubled[] =>
  hits.flatMap(({ subject, troubled, trouble }) => (troubled && subject ? { ...subject, trouble } : []));

export const nothingFound = (text: string): Telling => ({ text, speech: text, results: [], empty: true });
