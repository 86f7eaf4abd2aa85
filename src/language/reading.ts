import type { Detail, Measure } from './words/measures.ts';
import type { State } from './words/states.ts';

/** What a question, a condition or a watch says. Plain JSON: a watch stores one. */
export interface Reading {
  form: Form;
  claim: Claim;
  /** The words, as written, that meant something and were not understood. */
  unread: string[];
  /** A bare Yes or No could be heard either way, as after "isn't it locked". */
  factsOnly?: boolean;
  /** It asks who did something, which no state tells. */
  asksWho?: boolean;
  /** A cause that the question suggests, as written: "because of the router". No state can confirm it. */
  guess?: string;
  /** A remark before or after the question was ignored. */
  hadAside?: boolean;
  /** It asks how things are in general, and not in this home: "how cold should a fridge be". */
  general?: boolean;
}

export type Form = 'whether' | 'value' | 'which' | 'count' | 'when' | 'how-long' | 'where' | 'why' | 'command';

export type Claim = { all: Claim[] } | { any: Claim[] } | Clause;

export interface Clause {
  /** The clause covers the things named by any of these. With none, the test picks them: "what is open". */
  subjects: Subject[];
  /** Its subjects were joined by "and", even after "any". */
  both?: boolean;
  except: Subject[];
  quantifier: Quantifier;
  /** All must hold of the same thing. */
  tests: Test[];
  /** Picks the things before they are tested: "the lights that are on". */
  filter?: Test;
  /** The figure or detail that is asked for, and the unit to give it in. */
  measure?: Measure;
  detail?: Detail;
  unit?: string;
  aggregate?: 'max' | 'min' | 'mean' | 'total';
  than?: Comparison;
  /** It weighs amounts and not shares: what things have ("more RAM"), or what they use ("uses the most space"). */
  amount?: 'had' | 'used';
  /** The things that "the only" or "the warmest" compares against. */
  among?: Subject;
  /** It asks which or how many rooms. */
  byRoom?: boolean;
  /** Each room is judged by its own things, and this many rooms must pass: "a room with no lights on". */
  rooms?: Exclude<Quantifier, 'only'>;
  /** It asks whether there is such a thing at all. */
  exists?: boolean;
  /** It says only "it", with nothing before it that could be meant. */
  vague?: boolean;
  /** It is keywords, with no verb or question word. */
  isBare?: boolean;
  /** It says "in here" or "in the house". */
  indoors?: boolean;
  tense: 'present' | 'past' | 'future';
  /** The words for a time. They are resolved late, since "tonight" moves in a watch. */
  time?: string;
  /** The place asked about, for a source whose things have no fixed place: "the fridge", "Tokyo". */
  place?: string;
  /** The words for when a state is to be reached: "due by Friday". They too are resolved late. */
  by?: string;
  /** "In the last ten minutes", which can be answered from a thing's time of last change. */
  withinMs?: number;
  /** It asks how long something has been so, and not how long it has to go. */
  soFar?: boolean;
  /** It asks about an act ("did it open"), and not a state ("was it open"). */
  act?: boolean;
  /** The names of the things that it was about when a watch was added. Only an upgrade compares them. */
  covered?: string[];
  /** The same things, by their keys. */
  about?: Array<{ type: string; id: string }>;
}

export interface Subject {
  /** A thing must match all of these. */
  words: string[];
  /** The one among them that says what kind of thing is meant. */
  head?: string;
  /** Words of a neighbour that may be meant here too: "doors" in "the front and back doors". */
  shared?: string[];
  /** Words that help to choose among several: "usage", "level". */
  hints: string[];
  /** Those of `words` that were said in the plural. */
  plurals: string[];
  written: string;
  /** It follows "the", "my" or the like. */
  definite: boolean;
  /** It names a place and no thing, as in "everything at the cabin". */
  isPlace?: boolean;
  /** Only those in this state: "except the one that is offline". */
  state?: State;
  /** The things that it named when a watch was added. */
  ids?: string[];
}

export type Quantifier =
  | 'all'
  | 'any'
  | 'none'
  | 'not all'
  | 'only'
  | 'unsaid'
  | { count: Range }
  /** In percent of the things. */
  | { share: Range };

export type Test = { negated: boolean } & (
  | { state: State }
  /** With no measure, it is the thing's main figure. */
  | { range: Range; measure?: Measure }
  | { detail: Detail; words: string[] }
  /** "Too warm": understood, but a matter of opinion. */
  | { opinion: string }
);

export interface Range {
  above?: number;
  atLeast?: number;
  below?: number;
  atMost?: number;
  /** "°" is degrees of no stated scale. */
  unit?: string;
  /** The words for a time whose total is the bound, as a watch on today's energy may have it. */
  totalOf?: string;
  /** "over 25°". */
  label: string;
}

export interface Comparison {
  direction: 'higher' | 'lower' | 'same' | 'different';
  /** What stands after "than". With no subject, it is the same things: "below its set point", "more on than off". */
  subject?: Subject;
  measure?: Measure;
  state?: State;
  by?: Range;
  negated: boolean;
}

export const clausesOf = (claim: Claim): Clause[] =>
  'all' in claim ? claim.all.flatMap(clausesOf) : 'any' in claim ? claim.any.flatMap(clausesOf) : [claim];

export function mapClauses(claim: Claim, change: (clause: Clause) => Clause): Claim {
  if ('all' in claim) return { all: claim.all.map((each) => mapClauses(each, change)) };
  return 'any' in claim ? { any: claim.any.map((each) => mapClauses(each, change)) } : change(claim);
}

export const statesOf = ({ tests }: Clause): State[] => tests.flatMap((test) => ('state' in test ? test.state : []));

export interface ReadOptions {
  /** Read the text as a condition: a statement in which every word counts. */
  condition?: boolean;
}

/** It names nothing, and asks whether all is well or anything is wrong. No one source can answer that. */
export const asksIfAllIsWell = (clause: Clause) =>
  clause.subjects.length === 0 &&
  (clause.measure ?? 'age') === 'age' &&
  statesOf(clause).some((state) => state === 'fine' || state === 'in trouble');

export const isOfNow = ({ tense, time }: Clause) => tense === 'present' && !time;

export const isOfPastTime = ({ time = '' }: Clause) => /\b(?:yesterday|last|ago)\b/i.test(time);
