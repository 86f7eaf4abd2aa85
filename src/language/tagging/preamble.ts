import { isPerson } from '../clauses/people.ts';
import { namesSomething, opensQuestion } from './asides.ts';
import type { Names } from './names.ts';
import { followsPause, is, said, type Tag, tagOf } from './tagging.ts';

const ON_THE_MOVE = /^(?:head|go|leav|popp|nipp|stepp|turn|lock|pack|driv)ing\b|^(?:off|about|bedtime)\b/;
/** "Just had a shower" leaves out its "I". */
const JUST_DONE = /^\W*just (?:had|got|been|did|took|came|went|woke|put|ran|made|left|\w+ed)\b/i;
/** "Of the two fridges, which…" and "in the shed, is…" belong to the question. */
const OPENS_TOPIC = /^(?:of|in|at|on|from|among|amongst|between|out of)$/;
const ASKS_FOR_MORE = /\b(?:news|headlines|forecast|weather|look up|search)\b/i;
const PASSES_ON = /\b(?:(?:wants?|needs?|like|wanted) to (?:know|be sure|make sure)|ask(?:ing|ed|s))\s+(?=\S)/i;

/** The question that follows "the plumber wants to know". */
export function passedOn(text: string, tags: Tag[]): Tag[] {
  const match = PASSES_ON.exec(text);
  const at = match ? tags.findIndex(({ tokens }) => (tokens[0]?.start ?? 0) >= match.index + match[0].length) : -1;
  const isAsked = is(tags[at], 'form', 'who') || /sure\s+$/.test(match?.[0] ?? '');
  return at > 0 && isAsked && !opensQuestion(tags, 0) && !is(tags[at - 1], 'and') ? tags.slice(at) : tags;
}

/**
 * Whether the words before a question are only a preamble. A `plain` one surely asks nothing, unlike "news headlines".
 */
function preambleKind(text: string, preamble: Tag[], question: Tag[], names: Names): 'plain' | 'likely' | undefined {
  const [first, second] = preamble;
  const isNaming = preamble.every((tag) =>
    is(tag, 'name', 'definite', 'preposition', 'and', 'or', 'quantifier', 'hint'),
  );
  const written = text.slice(first?.tokens[0]?.start, question[0]?.tokens[0]?.start);
  const isTopic = OPENS_TOPIC.test(said(first)) || (is(first, 'for') && !preamble.some((tag) => is(tag, 'unknown')));
  const restricts = !is(first, 'speaker') && preamble.some((tag) => is(tag, 'only', 'including'));
  if (isTopic || restricts || said(first) === 'if') return undefined;
  const isApart = (followsPause(question[0]) || is(preamble.at(-1), 'but')) && !is(preamble.at(-1), 'and');
  const isTold =
    (second && ON_THE_MOVE.test(said(first))) ||
    is(first, 'speaker', 'reason') ||
    (is(first, 'pronoun') && is(second, 'verb')) ||
    (isApart && written.trim().split(/\s+/).length > 4 && (!isNaming || isPerson(first, names))) ||
    (isApart && (is(first, 'except') || JUST_DONE.test(text))) ||
    (isApart && /^(?:to|bedtime|goodnight|morning|evening)$/.test(said(first)));
  if (isTold) return ASKS_FOR_MORE.test(written) ? 'likely' : 'plain';
  const isOdd = preamble.some((tag) => is(tag, 'verb')) || (second && preamble.some((tag) => is(tag, 'unknown')));
  return isApart && isOdd ? 'likely' : undefined;
}

/** The runs of naming words, each with the word that leads to it. */
function namingsIn(preamble: Tag[], names: Names): Array<{ lead?: Tag; tags: Tag[] }> {
  const runs: Array<{ lead?: Tag; tags: Tag[] }> = [{ tags: [] }];
  for (const tag of preamble) {
    if (followsPause(tag)) runs.push({ tags: [] });
    if (is(tag, 'definite') || (is(tag, 'name') && !isPerson(tag, names))) runs.at(-1)?.tags.push(tag);
    else runs.push({ lead: tag, tags: [] });
  }
  return runs.filter(({ tags }) => tags.some((tag) => is(tag, 'name')));
}

/** Resolves the question's references to things in the preamble: "it", "she", "any other", "never mind". */
function withReferents(text: string, preamble: Tag[], question: Tag[], names: Names): Tag[] {
  const asked = text.slice(question[0]?.tokens[0]?.start);
  const namings = namingsIn(preamble, names);
  const things = namings.flatMap(({ tags }) => tags);
  const excepting = preamble.findIndex((tag) => is(tag, 'except'));
  if (excepting >= 0) {
    const later = preamble.slice(excepting + 1);
    const end = later.findIndex((tag) => followsPause(tag) && !is(tag, 'name', 'definite', 'and'));
    const own = later.slice(0, end < 0 ? undefined : end);
    return [...question, preamble[excepting] as Tag, ...(own.some((tag) => is(tag, 'name', 'state')) ? own : things)];
  }
  if (things.length > 0 && /\b(?:others?|else)\b/i.test(asked))
    return [...question, tagOf({ is: 'except' }, preamble[0] as Tag), ...things];
  const place = /\b(?:in|up|down) there\b/i.test(asked) && namings.findLast(({ lead }) => said(lead) === 'in');
  if (place) return [...question, place.lead as Tag, ...place.tags];
  const pronouns = question.filter((tag) => is(tag, 'pronoun'));
  const pronoun = pronouns.find((tag) => !/^s?he$/.test(said(tag))) ?? pronouns[0];
  const isOfPerson = /^s?he$/.test(said(pronoun));
  if (!isOfPerson && namesSomething(question.filter((tag) => !is(tag, 'measure', 'detail')))) return question;
  const meant =
    isOfPerson || things.length === 0 ? preamble.filter((tag) => is(tag, 'name') && isPerson(tag, names)) : things;
  // "How long has it been like that" takes the state too.
  const state = /\b(?:like that|that way)\b/i.test(asked) ? preamble.filter((tag) => is(tag, 'state')) : [];
  if (pronoun) return question.toSpliced(question.indexOf(pronoun) + 1, 0, ...meant, ...state);
  const isOfAll = question.some((tag) => is(tag, 'room', 'superlative', 'quantifier', 'state'));
  return isOfAll ? question : [...question, ...meant];
}

/** Drops a preamble: "the baby is asleep, is the TV off" asks only about the TV. */
export function withoutPreamble(text: string, tags: Tag[], names: Names): { tags: Tag[]; isPlain: boolean } {
  if (is(tags[0], 'but', 'and')) return withoutPreamble(text, tags.slice(1), names);
  const opens = (tag: Tag, at: number) =>
    opensQuestion(tags, at) || (at > 0 && followsPause(tag) && is(tag, 'quantifier'));
  const isApart = (tag: Tag, at: number) => (followsPause(tag) || is(tags[at - 1], 'but')) && opens(tag, at);
  // In "the lamp, which is meant to stay on, are there…", the question comes last.
  const isRemark = (tag: Tag, at: number) =>
    said(tag) === 'which' && is(tags[at - 1], 'name') && tags.some((each, later) => later > at && isApart(each, later));
  const apart = tags.findIndex((tag, at) => isApart(tag, at) && !isRemark(tag, at));
  const at = opensQuestion(tags, 0) ? 0 : apart > 0 ? apart : tags.findIndex(opens);
  const [preamble, question] = [tags.slice(0, at), tags.slice(at)];
  const isTag = question.every((tag) => is(tag, 'verb', 'not', 'pronoun', 'speaker', 'there') || said(tag) === 'which');
  const asksFirst =
    preamble.slice(0, 3).some((tag) => is(tag, 'form', 'who') && said(tag) !== 'whether') &&
    !is(preamble[0], 'speaker');
  const kind = at > 0 && !isTag && !asksFirst && preambleKind(text, preamble, question, names);
  return kind
    ? { tags: withReferents(text, preamble, question, names), isPlain: kind === 'plain' }
    : { tags, isPlain: true };
}
