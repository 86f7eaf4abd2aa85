import { claimOf, shareWords } from './clauses/claims.ts';
import { takeExceptions } from './clauses/exceptions.ts';
import { formOf, isCommand } from './clauses/forms.ts';
import { doersIn, withOwner, withoutOrigin } from './clauses/people.ts';
import { writtenIn } from './clauses/subjects.ts';
import { timingOf } from './clauses/timing.ts';
import type { ReadOptions } from './reading.ts';
import { asksIfAllIsWell, type Clause, clausesOf, mapClauses, type Reading } from './reading.ts';
import { joinAmounts } from './tagging/amounts.ts';
import { corrected, isGuessAtCause, opensQuestion, withoutReason } from './tagging/asides.ts';
import { tokensOf } from './tagging/corrections.ts';
import type { Names } from './tagging/names.ts';
import { baseOf } from './tagging/neighbours.ts';
import { passedOn, withoutPreamble } from './tagging/preamble.ts';
import { settleSenses } from './tagging/senses.ts';
import { followsPause, is, said, type Tag, tagOf, tagsOf } from './tagging/tagging.ts';
import { joinTimes } from './tagging/times.ts';
import { singular } from './tagging/tokens.ts';
import { nameUnknownWords } from './tagging/unknown-words.ts';

const MOST_CHARACTERS = 500;
const INDOORS = /\b(?:here|house|home|flat|apartment|place|rooms?)\b/i;

/** Drops filler. A comma before it moves to the next word. */
function withoutFiller(tags: Tag[]): Tag[] {
  return tags.flatMap((tag, at) => {
    if (is(tag, 'filler')) return [];
    let from = at;
    while (is(tags[from - 1], 'filler')) from--;
    const pauses = tags.slice(from, at + 1).filter(followsPause).length;
    // The commas on both sides of "like" or "you know" end no clause.
    const pause = pauses === 1 || (pauses > 1 && opensQuestion(tags, at));
    return [{ ...tag, tokens: tag.tokens.map((token, index) => (index === 0 ? { ...token, pause } : token)) }];
  });
}

function taggedWords(text: string, names: Names): Tag[] {
  const tags = tagsOf(tokensOf(text.slice(0, MOST_CHARACTERS), names), names);
  settleSenses(tags, names);
  joinTimes(tags);
  joinAmounts(tags);
  return tags;
}

/** A text's tags, for readers of something other than states, such as the forecast. */
export function tagsIn(
  text: string,
  names: Names,
  { condition }: ReadOptions = {},
): { tags: Tag[]; hadAside: boolean; guess?: string } {
  const all = taggedWords(text, names);
  // In a condition, nothing is set aside as a preamble.
  const { tags, isPlain } = condition
    ? { tags: withoutFiller(all), isPlain: true }
    : withoutPreamble(text, corrected(passedOn(text, withoutFiller(all))), names);
  const asked = condition ? tags : withoutReason(tags);
  nameUnknownWords(asked);
  const reason = tags.slice(asked.length);
  const guess = isGuessAtCause(reason) ? writtenIn(text, reason) : undefined;
  return { tags: asked, hadAside: !isPlain || reason.length > 0, guess };
}

/** The question alone, if words that set the scene come before it. */
export function afterScene(text: string, names: Names): string | undefined {
  const all = withoutFiller(taggedWords(text, names));
  const [first] = withoutPreamble(text, all, names).tags;
  return first && all.indexOf(first) > 1 ? text.slice(first.tokens[0]?.start) : undefined;
}

/** Cuts where a second question starts: "is the door locked and how warm is it inside". */
function sentencesOf(tags: Tag[]): Tag[][] {
  const sentences: Tag[][] = [[]];
  for (const [at, tag] of tags.entries()) {
    const sentence = sentences.at(-1) ?? [];
    const before = sentence.at(-1);
    const hasAsked =
      sentence.some((each) => is(each, 'verb', 'form', 'who')) &&
      sentence.some((each) => is(each, 'state', 'range', 'name', 'measure'));
    const isJoined = is(before, 'and', 'but') || (followsPause(tag) && !is(before, 'or'));
    const runsOn =
      is(tag, 'form', 'who') &&
      tags.slice(at + 1).some((each) => is(each, 'verb')) &&
      sentence.some((each) => is(each, 'state')) &&
      !is(before, 'than', 'as', 'preposition', 'or', 'operator');
    const goesOn =
      tags.slice(at + 1).some((each) => !is(each, 'not', 'pronoun', 'speaker', 'there')) || is(tag, 'form');
    if (
      hasAsked &&
      goesOn &&
      opensQuestion(tags, at) &&
      (isJoined || runsOn) &&
      !sentence.some((each) => is(each, 'relative'))
    ) {
      if (is(before, 'and', 'but')) sentence.pop();
      sentences.push([]);
    }
    sentences.at(-1)?.push(tag);
  }
  return sentences;
}

/** "Which machines have no problems" lists those that fail the test. */
function withDenialInTest(clause: Clause): Clause {
  const {
    quantifier,
    rooms,
    tense,
    time,
    tests: [test, another],
  } = clause;
  if (quantifier !== 'none' || rooms || tense !== 'present' || time || !test || another) return clause;
  return { ...clause, quantifier: 'any', tests: [{ ...test, negated: !test.negated }] };
}

/** Only "anyone" and the like can be dropped from "did anyone open it" without changing its Yes or No. */
const isNamedOrNone = (doer: Tag) => is(doer, 'name', 'who') || (is(doer, 'quantifier') && doer.quantifier === 'none');

function readSentence(text: string, given: Tag[], names: Names, options: ReadOptions, last?: Clause): Reading {
  // "The door is open when nobody is home" holds a second condition.
  const tags = given.map((tag, at) =>
    options.condition && at > 0 && said(tag) === 'when' ? tagOf({ is: 'unknown' }, tag) : tag,
  );
  // "…, isn't it" only turns a statement into a question.
  const tail = tags.findLastIndex((tag) => is(tag, 'verb'));
  const isTagged =
    tail > 1 &&
    tail < tags.length - 1 &&
    tags.slice(tail + 1).every((tag) => is(tag, 'not', 'pronoun', 'speaker', 'there')) &&
    tags.slice(0, tail).some((tag) => is(tag, 'verb', 'state')) &&
    !tags.some((tag) => is(tag, 'form'));
  if (isTagged) tags.length = tail;
  const isLeading = is(tags[0], 'verb') && is(tags[1], 'not') && !options.condition;
  if (isLeading) tags.splice(1, 1);
  const isDenial =
    !is(tags[0], 'verb', 'form') &&
    !options.condition &&
    tags.some((tag) => is(tag, 'not') || (is(tag, 'quantifier') && tag.quantifier === 'none'));
  const { except, included, rest } = takeExceptions(text, tags);
  const doers = doersIn(rest, names);
  const form = options.condition
    ? 'whether'
    : formOf(
        rest.filter((tag) => !doers.includes(tag)),
        names,
      );
  const own = withOwner(withoutOrigin(rest), names, last).flatMap((tag) =>
    !doers.includes(tag) ? tag : is(tag, 'name') && !names.isPerson(baseOf(tag)) ? tagOf({ is: 'hint' }, tag) : [],
  );
  const exists =
    (form === 'whether' && own.some((tag) => is(tag, 'there') || /^(?:have|has)$/.test(said(tag)))) || undefined;
  const { claim, unread, isChoice } = claimOf(
    own,
    { text, form, names },
    {
      except,
      exists,
      isBare: !tags.some((tag) => is(tag, 'verb', 'form', 'who')) || undefined,
      indoors: INDOORS.test(text) || undefined,
      ...timingOf(rest, form, options),
    },
    last,
  );
  // "How much power does a fridge use", "what does eco mode do".
  const isGeneric =
    (form === 'value' || form === 'why' || form === 'how-long') &&
    !tags.some((tag) => is(tag, 'definite', 'there', 'speaker')) &&
    (tags.some((tag, at) => is(tag, 'indefinite') && is(tags[at + 1], 'name', 'mean')) ||
      /^(?:do|mean)$/.test(said(tags.at(-1))) ||
      (form === 'how-long' && said(tags[1]) === 'do'));
  // "Is it true that owls are wise" is general knowledge, not about this home.
  const lore = /^\W*is it (?:really )?true (?:that )?(\p{L}+s) (?:are|have|can|do)/iu.exec(text)?.[1];
  const isLore = lore !== undefined && !names.words.has(singular(lore.toLowerCase()));
  const isGeneral = isGeneric || isLore || tags.some((tag) => is(tag, 'general'));
  const asksOfOurs = form === 'whether' && clausesOf(claim).every(({ subjects }) => subjects[0]?.definite);
  const asked = (clause: Clause): Clause => ({
    ...clause,
    tests: isChoice && !clause.aggregate ? [] : clause.tests,
    // "List all the lights that are on" does not ask whether they all are.
    quantifier:
      form !== 'whether' && clause.quantifier === 'all' && clause.tests.length > 0 && !clause.rooms
        ? 'any'
        : included.length > 0 && form === 'whether' && clause.quantifier === 'unsaid'
          ? 'all'
          : clause.quantifier,
    byRoom:
      clause.byRoom ??
      ((clause.subjects.length === 0 && clause.measure && tags.some((tag) => said(tag) === 'where')) || undefined),
    // With no subject, it is about every thing already.
    subjects:
      clause.subjects.length > 0 && included.length > 0
        ? shareWords([...clause.subjects, ...included])
        : clause.subjects,
  });
  const [first, ...others] = clausesOf(claim) as [Clause, ...Clause[]];
  // "Is all well, or is something wrong" asks what is wrong, and a Yes would fit either half.
  const asksWhatIsWrong =
    !options.condition && (isChoice || others.length > 0) && [first, ...others].every(asksIfAllIsWell);
  if (asksWhatIsWrong && unread.length === 0) {
    const tests = [{ state: 'in trouble' as const, negated: false }];
    return { form: 'which', claim: { ...first, quantifier: 'any', tests }, unread: [] };
  }
  return {
    form: isChoice ? 'value' : form,
    claim: mapClauses(claim, (clause) =>
      asked(form === 'which' || form === 'count' ? withDenialInTest(clause) : clause),
    ),
    unread: [...new Set([...unread, ...tags.filter((tag) => is(tag, 'general'))].map((tag) => writtenIn(text, [tag])))],
    factsOnly: isLeading || isDenial || doers.some(isNamedOrNone) || undefined,
    asksWho: (doers.some((tag) => is(tag, 'who')) && !/\b(?:watching|listening)\b/i.test(text)) || undefined,
    general: (isGeneral && !asksOfOurs) || undefined,
  };
}

function readCommand(text: string, tags: Tag[], names: Names, verb: string): Reading {
  const end = tags.findIndex((tag, at) => at > 1 && (is(tag, 'for', 'by', 'range') || said(tag) === 'to'));
  const things: Tag[] = tags
    .slice(is(tags[0], 'definite') ? 0 : 1, end < 0 ? undefined : end)
    .filter((tag) => is(tag, 'name', 'definite', 'and', 'preposition'));
  if (/lock$/i.test(verb) && !things.some((tag) => is(tag, 'and')))
    things.push(tagOf({ is: 'state', state: 'locked' }));
  const { claim } = claimOf(things, { text, form: 'command', names }, { except: [], tense: 'present' });
  return { form: 'command', claim, unread: [] };
}

/** Cached, because a question is read to route it and again to answer it. */
const latest = new WeakMap<Names, { text: string; condition?: boolean; readings: Reading[] }>();

/** Reads a text against a source's names, giving one reading for each question in it. Do not mutate the result. */
export function read(text: string, names: Names, { condition }: ReadOptions = {}): Reading[] {
  const known = latest.get(names);
  if (known?.text === text && !known.condition === !condition) return known.readings;
  const readings = readAfresh(text, names, { condition });
  latest.set(names, { text, condition, readings });
  return readings;
}

function readAfresh(text: string, names: Names, options: ReadOptions): Reading[] {
  const { tags, hadAside, guess } = tagsIn(text, names, options);
  const first = tags[0]?.tokens[0];
  // The verb of "turn the light off" is filler elsewhere, so it is looked for in the text.
  const lead = /(?:^|\s)(turn|put)\s(?:the|my|all)?\s*$/i.exec(text.slice(0, first?.start))?.[1] ?? first?.word ?? '';
  if (!options.condition && isCommand(tags, lead.toLowerCase())) return [readCommand(text, tags, names, lead)];
  const readings: Reading[] = [];
  // A closing "which ones?" adds nothing, since every answer gives the names.
  const asksNoMore = (sentence: Tag[], at: number) =>
    at > 0 && sentence.every((tag) => is(tag, 'pronoun', 'verb', 'who') || /^(?:which|what|where)/.test(said(tag)));
  for (const sentence of options.condition ? [tags] : sentencesOf(tags).filter((each, at) => !asksNoMore(each, at)))
    readings.push(
      readSentence(text, sentence, names, options, readings.flatMap(({ claim }) => clausesOf(claim)).at(-1)),
    );
  const last = readings.at(-1);
  if (guess && last?.form === 'whether') Object.assign(last, { guess, factsOnly: true });
  if (text.length > MOST_CHARACTERS)
    readings.at(-1)?.unread.push(`${text.slice(MOST_CHARACTERS, MOST_CHARACTERS + 20)}…`);
  return hadAside ? readings.map((reading) => ({ ...reading, hadAside })) : readings;
}
