import { NOUNS } from '../tagging/corrections.ts';
import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { nameWords } from '../tagging/tokens.ts';
import { type Outline, spanOf, wordsAt } from './outline.ts';

/** A thing that an answer spoke of. */
export interface Spoken {
  name: string;
  /** In a word or two. */
  state?: string;
  room?: string;
  kinds?: string[];
  /** What it is a reading of: the washer, of Washer Power. */
  device?: string;
}

/** What a conversation keeps of its last question and answer. */
export interface Last {
  /** With every gap filled. */
  question: string;
  /** The previous question, if this one only asked why or since when. */
  earlier?: string;
  /** The latest question of this run that asked for a Yes or No, which "and is the dryer?" asks again. */
  whether?: string;
  /** Whether it asked about the home's things, about the weather or the time somewhere, or about anything else. */
  about: 'things' | 'place' | 'topic';
  /** The things that the answer singled out, and those that it ranked after them. */
  focus: Spoken[];
  runnersUp: Spoken[];
  /** The things that the same was asked of, in this turn and those before it, and the places that those turns named. */
  group: Spoken[];
  places: string[];
  /** The figure that the answer gave, and the room that "there" would be. */
  measure?: string;
  room?: string;
  /** The things of the same kind that it left out. */
  others: string[];
  /** The answer was No. */
  wasDenied: boolean;
  /** The title of what answered, and the person whom that named. */
  topic?: string;
  person?: string;
  /** The household member who was last mentioned, in this turn or an earlier one. */
  member?: string;
}

export interface Context {
  last: Last;
  outline: Outline;
  names: Names;
}

/** A question with a hole in it, to be filled by the reply to a clarifying question. */
export interface Gap {
  before: string;
  after: string;
  choices: string[];
}

export type Completion =
  /**
   * The full questions that it may stand for, the likeliest first. Empty if it refers to something that was not said.
   */
  { questions: string[] } | { gap: Gap };

export const isPersonCalled = (name: string, names: Names) => nameWords(name).every((word) => names.isPerson(word));

/** A thing's name as a question would have it: "the Desk Lamp", but "Sam" and "Jellyfin". */
export const called = (name: string, names: Names) =>
  isPersonCalled(name, names) || !nameWords(name).some((word) => NOUNS.has(word) || names.placeWords.has(word))
    ? name
    : `the ${name.replace(/[()]/g, '')}`;

export const listed = (things: Spoken[], names: Names) => things.map(({ name }) => called(name, names)).join(' and ');

/** The figure that was asked for, if the things' names do not say it: a machine has a CPU, memory and disks. */
export function unnamedFigure({ last, outline: { text, tags } }: Context): string | undefined {
  const asked = tags.find((tag) => is(tag, 'measure'));
  if (!asked) return undefined;
  const words = wordsAt(text, spanOf(asked)).replace(/^how much | is\b/gi, '');
  const isNamed = last.group.some(({ name, device }) => device || nameWords(name).includes(asked.measure));
  return isNamed || /^how /i.test(words) ? undefined : words;
}

/** The two things that "what is the difference" would compare: the latest two. */
export const pairIn = ({ group }: Last, names: Names) =>
  group.length > 1
    ? group
        .slice(-2)
        .map(({ name }) => called(name, names))
        .reverse()
    : undefined;
