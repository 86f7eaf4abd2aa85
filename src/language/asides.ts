import { baseOf } from './senses.ts';
import { followsPause, is, said, type Tag } from './tagging.ts';
import { isKind } from './words/nouns.ts';

/** Whether a question starts here: "what…", "is the…", "did I…". */
export function opensQuestion(tags: Tag[], at: number): boolean {
  const [before, tag, next] = [tags[at - 1], tags[at], tags[at + 1]];
  if (is(tag, 'form', 'who')) return true;
  if (is(tag, 'quantifier') && tag.quantifier === 'any') return at === 0 || followsPause(tag);
  if (!is(tag, 'verb') || /^(?:be|been|being|going to)$/.test(said(tag))) return false;
  if (!followsPause(tag) && is(before, 'speaker', 'pronoun', 'there', 'relative', 'form', 'who')) return false;
  const subject = is(next, 'not') ? tags[at + 2] : next;
  const isApart = at === 0 || followsPause(tag) || is(before, 'and', 'or', 'but');
  return (
    is(subject, 'definite', 'pronoun', 'there', 'speaker') ||
    (is(subject, 'quantifier') && (isApart || subject.quantifier === 'any' || subject.of !== undefined)) ||
    (is(subject, 'name', 'unknown', 'quantifier', 'range', 'most', 'only') && isApart)
  );
}

const OPENS_SCENE = /^(?:head|go|leav|popp|nipp|stepp|turn|lock|pack|driv)ing\b|^(?:off|about|bedtime)\b/;

const namesSomething = (tags: Tag[]) =>
  tags.some((tag) => is(tag, 'name', 'who', 'measure', 'detail') || (is(tag, 'quantifier') && tag.of));

/** "I'm off to bed, is the door locked". If the question says only "it", the scene's things are kept for it. */
function withoutScene(tags: Tag[]): Tag[] {
  if (is(tags[0], 'but', 'and')) return withoutScene(tags.slice(1));
  if (opensQuestion(tags, 0)) return tags;
  const at = tags.findIndex(
    (tag, index) => opensQuestion(tags, index) || (index > 0 && followsPause(tag) && is(tag, 'quantifier')),
  );
  const [scene, question] = [tags.slice(0, at), tags.slice(at)];
  const isApart = followsPause(question[0]) && !is(scene.at(-1), 'and');
  const isScene =
    is(scene[0], 'speaker', 'reason') ||
    (is(scene[0], 'pronoun') && is(scene[1], 'verb')) ||
    (scene.length > 1 && OPENS_SCENE.test(said(scene[0]))) ||
    (scene.length > 2 && is(scene.at(-1), 'but')) ||
    (isApart &&
      (scene.some((tag) => is(tag, 'verb')) ||
        (scene.length > 1 && scene.some((tag) => is(tag, 'unknown'))) ||
        said(scene[0]) === 'to' ||
        /^(?:bedtime|goodnight|morning|evening)$/.test(said(scene[0]))));
  if (
    at <= 0 ||
    !isScene ||
    (is(scene[0], 'preposition') && said(scene[0]) !== 'to') ||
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
    // "How warm is the pool if I jump in" supposes a deed, which changes no reading.
    if (is(tag, 'reason') || (said(tag) === 'if' && is(tags[index + 1], 'speaker') && is(tags[index + 2], 'unknown')))
      return true;
    const rest = tags.slice(index);
    const isTold = earlier.some((each) => is(each, 'state', 'measure', 'adjective', 'form'));
    // "…, sweetie" and "…for our tea" restrict nothing.
    if (isTold && followsPause(tag) && rest.length <= 2 && rest.every((each) => is(each, 'unknown'))) return true;
    if (is(before, 'state') && /^for (?:our|my)$/.test(`${said(tag)} ${said(rest[1])}`))
      return rest.slice(2).every((each) => is(each, 'unknown'));
    const isLinked = is(before, 'verb', 'form', 'than', 'as', 'relative', 'not', 'except') && !followsPause(tag);
    const remarks =
      is(tag, 'speaker') ||
      (said(tag) === 'it' && is(tags[index + 1], 'verb') && earlier.some((each) => is(each, 'state', 'measure')));
    // "Any windows we left open" goes on with the question.
    const describes =
      !followsPause(tag) &&
      is(before, 'name', 'pronoun', 'quantifier') &&
      !namesSomething(rest) &&
      rest.some((each) => is(each, 'state'));
    return (
      remarks && !describes && !isLinked && !is(before, 'or', 'and') && !rest.some((each) => is(each, 'form', 'who'))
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

/** "Heading out, what is open" and "we are off to bed, …" plainly ask nothing more. */
export function withoutOpening(tags: Tag[]): Tag[] {
  const isPlain = OPENS_SCENE.test(said(tags[0])) || (is(tags[0], 'speaker') && is(tags[1], 'verb'));
  return isPlain ? withoutScene(tags) : tags;
}

/** The question without what the speaker said around it. A condition has no asides: all of it counts. */
export const withoutAsides = (tags: Tag[]): Tag[] => withoutReason(withoutScene(corrected(tags)));
