import { read } from '../read.ts';
import { clausesOf } from '../reading.ts';
import type { Names } from '../tagging/names.ts';
import { is } from '../tagging/tagging.ts';
import { isPersonCalled, type Last, type Spoken } from './last.ts';
import { outlineOf } from './outline.ts';
import { OF_A_ROOM } from './picks.ts';
import { placesIn, roomAfter } from './places.ts';
import type { FollowUp } from './read-follow-up.ts';

const MOST_WORDS_OF_POINTING = 4;
const MOST_IN_A_RUN = 6;
const MOST_EMPTY_WORDS = 7;
const ASKS_WHAT_IT_IS = /^what(?: is|['’]s) (?:it|that)$|^how does .* work$|\b(?:invented|wrote|directed)\b/i;
const PRONOUN = /\b(?:its?|they|them|he|his|she|her)\b/i;

const wordsNamed = (text: string, names: Names) => outlineOf(text, names).namings.flatMap(({ words }) => words);

const ownerOf = (name: string, names: Names) => {
  const [, owner = ''] = /^(\p{L}+)['’]s? /u.exec(name) ?? [];
  return isPersonCalled(name, names) ? name : owner && isPersonCalled(owner, names) ? owner : [];
};

/** Who "he" or "she" would mean next: the person just named or singled out, or else the previous one. */
function memberAfter(text: string, focus: Last['focus'], names: Names, last?: Last): string | undefined {
  const words = wordsNamed(text, names);
  const named = words.flatMap(({ base, written }) => (names.isPerson(base) ? written.replace(/['’]s$/i, '') : []));
  const people = named.length > 0 ? named : focus.flatMap(({ name }) => ownerOf(name, names));
  if (people.length > 0) return new Set(people).size === 1 ? people[0] : undefined;
  // An unknown word may be somebody else's name.
  return words.some(({ base, isKind }) => !isKind && !names.words.has(base)) ? undefined : last?.member;
}

/** Whether a question names almost nothing that a library could look up: "when was the last", "who did that". */
export function namesNothing(said: string, names: Names): boolean {
  const { tags, text } = outlineOf(said, names);
  const { length } = text.split(' ');
  if (length <= MOST_WORDS_OF_POINTING && /\b(?:it|that|them|those|his|hers|theirs|mine|ours)$/i.test(text))
    return true;
  const tells = tags.some((tag) =>
    is(tag, 'name', 'unknown', 'number', 'unit', 'measure', 'general', 'indefinite', 'mean', 'hint'),
  );
  return !tells && tags.length > 0 && length <= MOST_EMPTY_WORDS;
}

/** "Is theirs" says neither whose nor what. */
export const isLonePossessive = (word: string): boolean => /^(?:hers|theirs|mine|ours|yours)$/i.test(word);

/** If a message that was not understood named something, "it" no longer means what it did. */
export function afterUnclear<Kept extends Last>(last: Kept, said: string, names: Names): Kept {
  const namesOurs = outlineOf(said, names).namings.some(
    ({ words, isDefinite }) => isDefinite || words.some(({ base, isKind }) => isKind || names.words.has(base)),
  );
  if (!namesOurs && (PRONOUN.test(said) || wordsNamed(said, names).length === 0)) return last;
  const member = memberAfter(said, [], names, last);
  const nothing = { focus: [], runnersUp: [], group: [], places: [], others: [] };
  return {
    ...last,
    ...nothing,
    question: '',
    earlier: undefined,
    whether: undefined,
    room: undefined,
    gap: undefined,
    member,
  };
}

/** "What is it" and "who invented it" are for the library, even after a question about the home. */
export const asksToLookUp = (followUp: FollowUp) =>
  'bare' in followUp ? followUp.bare === 'web' : 'pronoun' in followUp && ASKS_WHAT_IT_IS.test(followUp.text);

/** What a question asks, whatever it is asked of. */
export const askedIn = (text: string, names: Names) =>
  JSON.stringify(
    read(text, names).map(({ claim }) =>
      clausesOf(claim).map(({ tests, aggregate, time }) => [tests, aggregate, time]),
    ),
  );

/**
 * Whether "and the nursery's?" was answered with another figure, or another kind of thing, than the question that it
 * repeats. Words that say only where or whose can change neither.
 */
export function changesSubject(followUp: FollowUp | undefined, last: Last, now: Last, names: Names): boolean {
  if (!followUp || !('fragment' in followUp) || last.about !== 'things' || now.about !== 'things') return false;
  const { namings, measure, test, superlative } = followUp.fragment;
  const words = namings.flatMap((naming) => naming.words);
  const saysOnlyWhere =
    words.length > 0 && words.every(({ isPlace, isKind, written }) => !isKind && (isPlace || /['’]s$/.test(written)));
  if (!saysOnlyWhere || measure || test || superlative || last.earlier) return false;
  const [before = [], after = []] = [last, now].map(({ focus }) => focus.flatMap(({ kinds }) => kinds?.[0] ?? []));
  if (before.length === 0 || after.length === 0) return false;
  if (last.measure && now.measure && outlineOf(last.question, names).measure && last.measure !== now.measure)
    return true;
  const isOfKind = wordsNamed(last.question, names).some(({ isPlace }) => !isPlace);
  const keepsKind = wordsNamed(now.question, names).some(
    ({ isPlace, base }) => !isPlace && !words.some((word) => word.base === base),
  );
  return (
    isOfKind &&
    !keepsKind &&
    !after.some((kind) => before.includes(kind)) &&
    !(OF_A_ROOM.test(last.measure ?? '') && last.measure === now.measure)
  );
}

/** The things and places of a run of like questions: "how warm is the hall", "and the study", "and the loft". */
function runAfter(now: Last, last: Last | undefined, isFollowUp: boolean, names: Names) {
  const places = [placesIn(outlineOf(now.question, names), names)].filter(Boolean);
  const isOfSome = outlineOf(now.question, names).namings.some(({ isList }) => isList);
  const own = {
    group: isOfSome || / than /i.test(now.question) ? [...now.focus, ...now.runnersUp] : now.focus,
    places,
  };
  if (last?.about !== 'things' || now.about !== 'things') return own;
  const isKnown = ({ name }: Spoken) => last.group.some((each) => each.name === name || each.device === name);
  const isAlike =
    (now.measure === last.measure || !now.measure) &&
    [last.question, last.earlier].some((each) => each && askedIn(each, names) === askedIn(now.question, names));
  if (isFollowUp && now.focus.length === 1 && now.focus.every(isKnown) && !/ than /i.test(now.question))
    return { group: last.group, places: last.places };
  if (!isAlike || now.runnersUp.length > 0 || last.runnersUp.length > 0) return own;
  const isOfOne = now.focus.length === 1 && last.focus.length === 1;
  return {
    group: isOfOne ? [...last.group, ...now.focus.filter((each) => !isKnown(each))].slice(-MOST_IN_A_RUN) : now.focus,
    places: [...new Set([...last.places, ...places])].slice(-MOST_IN_A_RUN),
  };
}

/** A turn with what it keeps of the one before: the run, the room, the person, and the question to go on from. */
export function carriedOver<Kept extends Last>(
  told: Kept,
  last: Last | undefined,
  { followUp, isFollowUp }: { followUp?: FollowUp; isFollowUp: boolean },
  names: Names,
): Kept {
  const { question, about } = told;
  const before = isFollowUp ? last : undefined;
  const bare = followUp && 'bare' in followUp ? followUp.bare : '';
  const isNext = bare === 'next' || (followUp && 'pick' in followUp && followUp.pick.isNext);
  // An answer from the past gives only the names of its things.
  const focus = told.focus.map((each) => (!each.kinds && before?.focus.find(({ name }) => name === each.name)) || each);
  const isAside = about === 'things' && /^(?:why|since|where|more|amount|doer)$/.test(bare);
  return {
    ...told,
    ...runAfter({ ...told, focus }, last, isFollowUp, names),
    focus,
    runnersUp: isNext && told.runnersUp.length === 0 ? (last?.runnersUp.slice(1) ?? []) : told.runnersUp,
    room: about === 'things' ? roomAfter(question, focus, names) : undefined,
    member: about === 'topic' ? undefined : memberAfter(question, focus, names, last),
    whether: /^(?:is|are) /i.test(question) ? question : before?.whether,
    earlier: isAside ? (last?.earlier ?? last?.question) : undefined,
  };
}
