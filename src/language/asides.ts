import { baseOf } from './senses.ts';
import { followsPause, is, said, type Tag } from './tagging.ts';
import { isKind } from './words/nouns.ts';

/** Whether a question starts here: "what…", "is the…", "did I…". */
export function opensQuestion(tags: Tag[], at: number): boolean {
  const [before, tag, next] = [tags[at - 1], tags[at], tags[at + 1]];
  if (is(tag, 'form', 'who')) return true;
  if (is(tag, 'quantifier') && tag.quantifier === 'any') return at === 0 || followsPause(tag);
  if (!is(tag, 'verb') || /^(?:be|been|being)$/.test(said(tag))) return false;
  if (!followsPause(tag) && is(before, 'speaker', 'pronoun', 'there', 'relative', 'form', 'who')) return false;
  const subject = is(next, 'not') ? tags[at + 2] : next;
  const isApart = at === 0 || followsPause(tag) || is(before, 'and', 'or', 'but');
  return (
    is(subject, 'definite', 'pronoun', 'there', 'speaker') ||
    (is(subject, 'quantifier') && (isApart || subject.quantifier === 'any' || subject.of !== undefined)) ||
    (is(subject, 'name', 'unknown', 'quantifier', 'range', 'most', 'only') && isApart)
  );
}

const namesSomething = (tags: Tag[]) =>
  tags.some((tag) => is(tag, 'name', 'who', 'measure', 'detail') || (is(tag, 'quantifier') && tag.of));

/** "I'm off to bed, is the door locked". If the question says only "it", the scene's things are kept for it. */
function withoutScene(tags: Tag[]): Tag[] {
  if (opensQuestion(tags, 0)) return tags;
  const at = tags.findIndex(
    (tag, index) => opensQuestion(tags, index) || (index > 0 && followsPause(tag) && is(tag, 'quantifier')),
  );
  const [scene, question] = [tags.slice(0, at), tags.slice(at)];
  const isApart = followsPause(question[0]) && !is(scene.at(-1), 'and');
  const isScene =
    is(scene[0], 'speaker', 'reason') ||
    (is(scene[0], 'pronoun') && is(scene[1], 'verb')) ||
    (scene.length > 1 &&
      /^(?:heading|going|leaving|off|about|popping|nipping|stepping|bedtime)\b/.test(said(scene[0]))) ||
    (isApart &&
      (scene.some((tag) => is(tag, 'verb')) ||
        (scene.length > 1 && scene.some((tag) => is(tag, 'unknown'))) ||
        /^(?:bedtime|goodnight|morning|evening)$/.test(said(scene[0]))));
  if (
    at <= 0 ||
    !isScene ||
    scene.some((tag) => is(tag, 'except')) ||
    question.every((tag) => is(tag, 'verb', 'not', 'pronoun', 'speaker', 'there'))
  )
    return tags;
  const pronoun = question.findIndex((tag) => is(tag, 'pronoun'));
  if (namesSomething(question) || pronoun < 0) return question;
  return question.toSpliced(pronoun + 1, 0, ...scene.filter((tag) => is(tag, 'name', 'definite')));
}

/** "…because it's freezing", "… I can't remember". */
function withoutReason(tags: Tag[]): Tag[] {
  const at = tags.findIndex((tag, index) => {
    const [before, earlier] = [tags[index - 1], tags.slice(0, index)];
    if (!namesSomething(earlier) && !earlier.some((each) => is(each, 'state'))) return false;
    if (is(tag, 'reason')) return true;
    const isLinked = is(before, 'verb', 'form', 'than', 'as', 'relative', 'not', 'except') && !followsPause(tag);
    const remarks =
      is(tag, 'speaker') ||
      (said(tag) === 'it' && is(tags[index + 1], 'verb') && earlier.some((each) => is(each, 'state', 'measure')));
    return (
      remarks &&
      !isLinked &&
      !is(before, 'or', 'and') &&
      !tags.slice(index).some((_, later) => is(tags[index + later], 'form', 'who'))
    );
  });
  return at < 0 ? tags : tags.slice(0, at);
}

/** "The kitchen light, I mean the hall": what follows takes the place of its like before it. */
function corrected(tags: Tag[]): Tag[] {
  const at = tags.findIndex((tag) => is(tag, 'correction'));
  if (at < 0) return tags;
  const earlier = tags.slice(0, at);
  const later = tags
    .slice(at + 1)
    .map((tag, index) =>
      index === 0 ? { ...tag, tokens: tag.tokens.map((token) => ({ ...token, pause: false })) } : tag,
    );
  if (at === 0 || opensQuestion(later, 0)) return corrected(later);
  const first = later.find((tag) => !is(tag, 'definite', 'preposition'));
  const last = earlier.findLastIndex((tag) => tag.is === (is(first, 'unknown') ? 'name' : first?.is));
  if (!first || last < 0) return corrected([...earlier, ...later]);
  let from = last;
  while (is(first, 'name', 'unknown') && is(earlier[from - 1], 'name', 'unknown')) from--;
  const hasKind = later.some((tag) => is(tag, 'name') && isKind(baseOf(tag)));
  const kept = earlier.filter(
    (tag, index) => index < from || index > last || (!hasKind && is(tag, 'name') && isKind(baseOf(tag))),
  );
  return corrected([...kept, ...later]);
}

/** The question without what the speaker said around it. A condition has no asides: all of it counts. */
export const withoutAsides = (tags: Tag[]): Tag[] => withoutReason(withoutScene(corrected(tags)));
