import type { Subject } from '../reading.ts';
import { opensQuestion } from '../tagging/asides.ts';
import { followsPause, is, said, type Tag } from '../tagging/tagging.ts';
import { subjectOf } from './subjects.ts';

const isNaming = (tag: Tag | undefined) => is(tag, 'name', 'definite', 'pronoun', 'preposition', 'hint', 'for');

const isOfSeveral = (tag: Tag) => is(tag, 'quantifier', 'form', 'who') || tag.tokens.some(({ plural }) => plural);

/** "But" marks an exception in "everything but Plex is up", and is a conjunction when a whole clause follows. */
function excepts(tags: Tag[], at: number): boolean {
  if (!is(tags[at], 'but')) return is(tags[at], 'except');
  const earlier = tags.slice(0, at);
  const isTold = earlier.some((tag) => is(tag, 'state', 'range'));
  return (
    earlier.some((tag) => is(tag, 'quantifier')) && !(isTold && tags.slice(at).some((tag) => is(tag, 'verb', 'state')))
  );
}

/** Where an exception ends. It includes the state in "the open one" and "the one that is open". */
function endOf(tags: Tag[], from: number): number {
  let at = from;
  for (; at < tags.length; at++) {
    const [before, tag, next] = [tags[at - 1], tags[at], tags[at + 1]];
    const listsMore = is(tag, 'and', 'or') && isNaming(next) && !opensQuestion(tags, at + 1);
    const describes = is(tag, 'state') && is(before, 'definite') && is(next, 'name', 'pronoun');
    const startsOver =
      at > from &&
      followsPause(tag) &&
      !tags
        .slice(at)
        .slice(0, 5)
        .some((each) => is(each, 'and'));
    if (is(tag, 'relative') && is(next, 'verb') && is(tags[at + 2], 'state')) at += 2;
    else if (startsOver || !(isNaming(tag) || listsMore || describes)) break;
  }
  return at;
}

function subjectsIn(text: string, tags: Tag[]): Array<Subject | undefined> {
  const lists: Tag[][] = [[]];
  for (const tag of tags) {
    if ((is(tag, 'and', 'or') || followsPause(tag)) && lists.at(-1)?.length) lists.push([]);
    if (!is(tag, 'and', 'or')) lists.at(-1)?.push(tag);
  }
  return lists.map((list) => {
    const [subject, state] = [subjectOf(text, list), list.find((tag) => is(tag, 'state'))?.state];
    if (!state) return subject;
    return { words: [], hints: [], plurals: [], written: state, definite: true, ...subject, state };
  });
}

/**
 * Removes a sentence's exceptions and named inclusions. One that names nothing is left in, to be reported as unread.
 */
export function takeExceptions(text: string, all: Tag[]): { except: Subject[]; included: Subject[]; rest: Tag[] } {
  const [rest, except, included]: [Tag[], Subject[], Subject[]] = [[...all], [], []];
  for (let at = 0; at < rest.length; at++) {
    const [isTrailing, includes] = [is(rest[at], 'aside', 'included'), is(rest[at], 'including', 'included')];
    if (!isTrailing && !includes && !excepts(rest, at)) continue;
    let [from, to] = [at, isTrailing ? at + 1 : endOf(rest, at + 1)];
    while (isTrailing && isNaming(rest[from - 1]) && !followsPause(rest[from])) from--;
    const subjects = subjectsIn(
      text,
      rest.slice(from, to).filter((tag) => !is(tag, 'except', 'but', 'aside')),
    );
    // In "is the lamp on but not the fan", there are no others to except it from.
    const isOfOne = said(rest[at]) === 'but not' && !rest.slice(0, at).some(isOfSeveral);
    if (subjects.includes(undefined) || isOfOne) {
      rest[at] = { is: 'unknown', tokens: rest[at]?.tokens ?? [] };
      continue;
    }
    (includes ? included : except).push(...(subjects as Subject[]));
    rest.splice(from, to - from);
    at = from - 1;
  }
  return { except, included, rest };
}
