import { namesSomething, opensQuestion } from './asides.ts';
import type { Names } from './names.ts';
import { isPerson } from './people.ts';
import { followsPause, is, said, type Tag, tagOf } from './tagging.ts';

const ON_THE_MOVE = /^(?:head|go|leav|popp|nipp|stepp|turn|lock|pack|driv)ing\b|^(?:off|about|bedtime)\b/;
/** "Of the two fridges, which…" and "in the shed, is…" belong to the question. */
const OPENS_TOPIC = /^(?:of|in|at|on|from|among|amongst|between|out of)$/;
const PASSES_ON = /\b(?:(?:wants?|needs?|like|wanted) to (?:know|be sure|make sure)|ask(?:ing|ed|s))\s+(?=\S)/i;

/** The question that follows "the plumber wants to know". */
export function passedOn(text: string, tags: Tag[]): Tag[] {
  const match = PASSES_ON.exec(text);
  const at = match ? tags.findIndex(({ tokens }) => (tokens[0]?.start ?? 0) >= match.index + match[0].length) : -1;
  const isAsked = is(tags[at], 'form', 'who') || /sure\s+$/.test(match?.[0] ?? '');
  return at > 0 && isAsked && !opensQuestion(tags, 0) && !is(tags[at - 1], 'and') ? tags.slice(at) : tags;
}

/** "Heading out" and "it is getting dark" plainly ask nothing, where "news headlines" and "I want the news" may. */
export const opensPlainScene = ([first, second]: Tag[], names: Names) =>
  ON_THE_MOVE.test(said(first)) ||
  (is(first, 'speaker') && !/^(?:want|need)/.test(said(second))) ||
  (is(first, 'pronoun') && is(second, 'verb')) ||
  is(first, 'reason', 'relative') ||
  (isPerson(first, names) && !is(first, 'who'));

function isScene(text: string, scene: Tag[], question: Tag[], names: Names): boolean {
  const [first, second] = scene;
  const isTopic = OPENS_TOPIC.test(said(first)) || (is(first, 'for') && !scene.some((tag) => is(tag, 'unknown')));
  if (isTopic || scene.some((tag) => is(tag, 'except'))) return false;
  if (is(first, 'speaker', 'reason') || (is(first, 'pronoun') && is(second, 'verb'))) return true;
  if ((second && ON_THE_MOVE.test(said(first))) || (scene.length > 2 && is(scene.at(-1), 'but'))) return true;
  if (!followsPause(question[0]) || is(scene.at(-1), 'and')) return false;
  if (/^(?:to|bedtime|goodnight|morning|evening)$/.test(said(first))) return true;
  if (scene.some((tag) => is(tag, 'verb')) || (second && scene.some((tag) => is(tag, 'unknown')))) return true;
  // In "Sam reckons the loft feels damp", the verbs are filler.
  const written = text.slice(first?.tokens[0]?.start, question[0]?.tokens[0]?.start).trim().split(/\s+/);
  return written.length > 4 && isPerson(first, names) && scene.some((tag) => is(tag, 'definite'));
}

/** The question with the scene's things in the place of "it" or "she", or left out by "any other". */
function withReferents(text: string, scene: Tag[], question: Tag[], names: Names): Tag[] {
  const people = scene.filter((tag) => is(tag, 'name') && isPerson(tag, names));
  const things = scene.filter((tag) => is(tag, 'definite') || (is(tag, 'name') && !people.includes(tag)));
  const hasThings = things.some((tag) => is(tag, 'name'));
  if (hasThings && /\b(?:others?|else)\b/i.test(text.slice(question[0]?.tokens[0]?.start)))
    return [...question, tagOf({ is: 'except' }, scene[0] as Tag), ...things];
  const pronouns = question.filter((tag) => is(tag, 'pronoun'));
  const pronoun = pronouns.find((tag) => !/^s?he$/.test(said(tag))) ?? pronouns[0];
  const isOfPerson = /^s?he$/.test(said(pronoun));
  if (!isOfPerson && namesSomething(question.filter((tag) => !is(tag, 'measure', 'detail')))) return question;
  const meant = isOfPerson || !hasThings ? people : things;
  const isOfScene = pronoun || question.every((tag) => !is(tag, 'room', 'superlative', 'quantifier'));
  return isOfScene
    ? question.toSpliced(pronoun ? question.indexOf(pronoun) + 1 : question.length, 0, ...meant)
    : question;
}

/** "The baby is asleep, is the TV off" asks only about the TV. */
export function withoutScene(text: string, tags: Tag[], names: Names): Tag[] {
  if (is(tags[0], 'but', 'and')) return withoutScene(text, tags.slice(1), names);
  if (opensQuestion(tags, 0)) return tags;
  const opens = (tag: Tag, at: number) =>
    opensQuestion(tags, at) || (at > 0 && followsPause(tag) && is(tag, 'quantifier'));
  const apart = tags.findIndex((tag, at) => (followsPause(tag) || is(tags[at - 1], 'but')) && opens(tag, at));
  const at = apart > 0 ? apart : tags.findIndex(opens);
  const [scene, question] = [tags.slice(0, at), tags.slice(at)];
  const isTag = question.every((tag) => is(tag, 'verb', 'not', 'pronoun', 'speaker', 'there'));
  const asksFirst = scene.some((tag, index) => is(tag, 'form', 'who') && index < 3 && !is(scene[0], 'speaker'));
  return at > 0 && !isTag && !asksFirst && isScene(text, scene, question, names)
    ? withReferents(text, scene, question, names)
    : tags;
}
