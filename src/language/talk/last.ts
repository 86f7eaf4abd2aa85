import { NOUNS } from '../tagging/corrections.ts';
import type { Names } from '../tagging/names.ts';
import { nameWords } from '../tagging/tokens.ts';
import type { Outline } from './outline.ts';

/** What a conversation keeps of its last question and answer. */
export interface Last {
  /** With every gap filled. */
  question: string;
  /** The question before it, if it only asked why, or since when, of that. */
  earlier?: string;
  /** Whether it asked about the home's things, about the weather or the time somewhere, or about anything else. */
  about: 'things' | 'place' | 'topic';
  /** The things that the answer singled out, each with its state in a word or two. */
  focus: Array<{ name: string; state?: string }>;
  /** The things of the same kind that it left out. */
  others: string[];
  /** The thing of the answer before, if this question was asked of another in its place. */
  rival?: string;
  /** The answer was No. */
  wasDenied: boolean;
  /** The title of what answered, and the person whom that named. */
  topic?: string;
  person?: string;
  /** The one of the household who was last spoken of, in this turn or before it. */
  member?: string;
}

export interface Context {
  last: Last;
  outline: Outline;
  names: Names;
}

/** A question with a hole in it, which the reply to a question back fills. */
export interface Gap {
  before: string;
  after: string;
  choices: string[];
}

export type Completion =
  /** The full questions that it may stand for, the likeliest first. With none, it leans on something that was not said. */
  { questions: string[] } | { gap: Gap };

export const isPersonCalled = (name: string, names: Names) => nameWords(name).every((word) => names.isPerson(word));

/** A thing's name as a question would have it: "the Desk Lamp", but "Sam" and "Jellyfin". */
export const called = (name: string, names: Names) =>
  isPersonCalled(name, names) || !nameWords(name).some((word) => NOUNS.has(word) || names.placeWords.has(word))
    ? name
    : `the ${name.replace(/[()]/g, '')}`;

/** The two things that "which is warmer" would compare. */
export function pairIn({ focus, rival }: Last, names: Names): string[] | undefined {
  const pair = new Set([...focus.map(({ name }) => name), ...(rival ? [rival] : [])]);
  return pair.size === 2 ? [...pair].map((name) => called(name, names)) : undefined;
}
