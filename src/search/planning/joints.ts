import { readCheckIn } from '../../language/check-in/read.ts';
import { TIME_WORDS } from '../../language/words/grammar.ts';
import { wordSet } from '../../language/words/table.ts';
import type { Source } from '../../sources/contract.ts';
import {
  AUXILIARIES,
  DETERMINERS,
  isReal,
  isStatement,
  opening,
  opensRequest,
  PREPOSITIONS,
  PRONOUNS,
  QUESTION_WORDS,
} from './grammar.ts';
import type { Router } from './router.ts';
import { isTelling, type Token } from './tokens.ts';

/** A place where one question may end and another begin. */
export interface Joint {
  /**
   * `and` also joins names and adjectives, which `also` never does. `none` is unpunctuated speech, and `keyword` a run
   * of bare words.
   */
  kind: 'and' | 'also' | 'pause' | 'if' | 'none' | 'keyword';
  at: number;
  /** The first token after it. */
  next: number;
}

const CONJUNCTION =
  /^(?:(?:and|also|plus|as well as|along with|together with|in addition(?: to)?|oh and|but|then|by the way|while you are at it) )+/;
const OPENS_CONJUNCTION = wordSet('and also plus as along together in oh but then by while');
const RUN_ON =
  /^(?:(?:what|how|who|where) (?:is|are|was|will|did|changed|happened|much|many|warm|hot|cold)|which \S+|(?:is|are) \S+|(?:will|did|has) (?:the|it|my|there|any\w*|every\w+|all|i)|(?:do|should) i|(?:any|anything|the|my) \S+|(?:tell|give|show|read) me)\b/;
const DANGLING = wordSet('and or if whether that me know see check tell there not i you we it');
const SUITS_ANY_TOPIC = wordSet('status update updates report summary overview');
const TAKES_A_CLAUSE = wordSet('check confirm verify sure remember note know');
/** In "jellyfin api refresh library", all the other keywords say which operation is meant. */
const GOVERNS = wordSet('api endpoint endpoints');
/** These only date the keywords beside them: "Plex news today". */
const DATES = wordSet(`${TIME_WORDS} latest recent current now`);
const CONFIDENT = 0.6;
const CERTAIN = 0.85;
const BEYOND_DOUBT = 0.95;
/** A few bare keywords, as in "weather doors locked", may be two questions with nothing between them. Two are one, as in "Plex news". */
const MOST_BARE_KEYWORDS = 5;

export function jointsOf(tokens: Token[]): Joint[] {
  const joints: Joint[] = [];
  const opener = tokens.findIndex(({ word }) => !isTelling(word));
  const keywords = opener < 0 ? tokens.length : tokens[opener]?.word === 'and' ? opener : 0;
  const topics = tokens.slice(0, keywords).filter(({ word }) => !DATES.has(word)).length;
  const isBare = topics > 2 && keywords <= MOST_BARE_KEYWORDS && !tokens.some(({ word }) => GOVERNS.has(word));
  const bareUntil = isBare ? keywords : 0;
  const ahead = (at: number, count: number) =>
    tokens.slice(at, at + count).reduce((text, { word }) => `${text}${word} `, '');
  for (let at = 1; at < tokens.length; at++) {
    const { word, afterPause, start } = tokens[at] as Token;
    const conjunction = OPENS_CONJUNCTION.has(word) ? CONJUNCTION.exec(ahead(at, 8))?.[0].trim() : undefined;
    if (conjunction) {
      const next = at + conjunction.split(' ').length;
      joints.push({
        kind: conjunction === 'and' ? 'and' : /^(?:but|then)$/.test(conjunction) ? 'pause' : 'also',
        at,
        next,
      });
      at = next;
    } else if (word === 'if' || word === 'unless') joints.push({ kind: 'if', at, next: at + 1 });
    else if (afterPause) joints.push({ kind: 'pause', at, next: at });
    else if (start !== tokens[at - 1]?.start && (at < bareUntil || RUN_ON.test(ahead(at, 2))))
      joints.push({ kind: at < bareUntil ? 'keyword' : 'none', at, next: at });
  }
  return joints;
}

/** The words on one side of a joint, and where they would go alone. */
export class Side {
  readonly asks: boolean;
  readonly source: Source;
  readonly probability: number;
  readonly general: boolean;
  readonly library: boolean;
  /** It is about the home, though perhaps for several sources at once. */
  readonly inHome: boolean;

  constructor(
    readonly words: string[],
    router: Router,
  ) {
    const evidence = router.weigh(words);
    const [{ source, probability }] = evidence;
    this.inHome = evidence.reduce((sum, each) => sum + (each.source.private ? each.probability : 0), 0) >= CERTAIN;
    this.asks = opensRequest(words);
    this.source = source;
    this.probability = probability;
    this.general = router.general.includes(source);
    this.library = source === router.general[0];
  }

  /** It clearly belongs to a source other than the library. */
  isSpecific(least = CONFIDENT): boolean {
    return !this.library && this.probability >= least;
  }
}

/** Whether the words lack a predicate, as "is the sauna" does in "is the sauna and the hot tub on". */
function lacksPredicate(words: string[]): boolean {
  const [first = '', ...rest] = opening(words);
  const content = rest.filter((word) => !DETERMINERS.has(word) && word !== 'both');
  return /^(?:is|are|was|were)$/.test(first) && content.length < 2;
}

/** "…and when did she die" and "…and since when" make no sense alone. */
function refersBack(left: Side, right: Side): boolean {
  const { words } = right;
  const pointsBack = (word: string, at: number) =>
    word === 'that' ? at === words.length - 1 || AUXILIARIES.has(words[at - 1] ?? '') : PRONOUNS.has(word);
  if (!words.some(pointsBack)) return false;
  if (!words.includes('it')) return !(right.isSpecific(CERTAIN) && right.source !== left.source && words.length > 4);
  // The "it" in a weather question, or in "is it up", does not refer back.
  if (right.source === left.source) return right.library || words.length <= 4;
  return !right.isSpecific(left.library ? CERTAIN : CONFIDENT);
}

function separatesFragment(kind: Joint['kind'], left: Side, right: Side, whole: () => Side): boolean {
  const awaitsPair = left.words.findLast((word) => /^(?:between|compare|and|with|to)$/.test(word));
  if (kind === 'and' && (awaitsPair === 'between' || awaitsPair === 'compare')) return false;
  if (right.source === left.source) return kind === 'also' && right.library && left.asks;
  if (kind === 'and' && right.words.length === 1 && !right.isSpecific(BEYOND_DOUBT)) return false;
  if (kind === 'also') return left.asks || left.isSpecific() || right.isSpecific();
  const introduced = DETERMINERS.has(right.words[0] ?? '');
  if (left.library) {
    // Titles often contain words like "and the rain", so splitting needs a clear request on the right.
    if (!right.isSpecific(CERTAIN)) return false;
    if (/^(?:my|our|today|tomorrow)$/.test(right.words[0] ?? '')) return true;
    const { library, probability } = whole();
    return left.asks && introduced && !(library && probability >= CERTAIN);
  }
  // After "news on Spain", a bare word is one more topic.
  const inPhrase = left.words.slice(-4, -1).some((word) => PREPOSITIONS.has(word));
  if (right.library)
    return kind === 'and' && isStatement(right.words) && !PRONOUNS.has(right.words[0] ?? '') && !isUnfinished(left);
  return (
    right.isSpecific((inPhrase || right.general) && !introduced ? CERTAIN : CONFIDENT) && left.isSpecific(CONFIDENT / 2)
  );
}

/** "Check if Plex", of "check if Plex and Sonarr are up". */
const isUnfinished = ({ words }: Side) => {
  const whether = words.findLastIndex(
    (word, at) => word === 'if' || word === 'whether' || (word === 'that' && TAKES_A_CLAUSE.has(words[at - 1] ?? '')),
  );
  return whether >= 0 && !isStatement(words.slice(whether + 1));
};

/** In "what temperature is the office" and "the weather is turning", the verb belongs to the words before it. */
function awaitsVerb(before: string[], [verb = '', subject = '']: string[]): boolean {
  const asked = before.slice(
    Math.max(
      0,
      before.findLastIndex((word) => QUESTION_WORDS.has(word)),
    ),
  );
  if (isStatement(asked) || AUXILIARIES.has(opening(asked)[0] ?? '')) return false;
  if (QUESTION_WORDS.has(asked[0] ?? '')) return !/ed$/.test(asked[1] ?? '');
  return AUXILIARIES.has(verb) && isTelling(subject) && DETERMINERS.has(asked[0] ?? '');
}

const arePlainlyApart = (left: Side, right: Side) =>
  left.source !== right.source && [left, right].every((side) => side.isSpecific(BEYOND_DOUBT) && !side.general);

/** Splits "weather doors" but not "office temperature". The right side may be split again. */
function separatesKeywords(left: Side, right: Side, router: Router): boolean {
  const [next = ''] = right.words;
  if (SUITS_ANY_TOPIC.has(next) || router.isTypical(left.source, next)) return false;
  return [right, new Side([next], router)].some(
    (side) => arePlainlyApart(left, side) && router.isTypical(side.source, next),
  );
}

/** The right side is the object of "list" or "when did we buy", or the predicate of "Paperless" or of "check if the gate". */
function completes(left: Side, { words }: Side): boolean {
  const [first = '', second = ''] = words;
  if (AUXILIARIES.has(first)) return words.length < 3 || PREPOSITIONS.has(second) || isUnfinished(left);
  const endsInVerb = opening(left.words).length < 2 || left.words.slice(-3, -1).some((word) => /^(?:i|we)$/.test(word));
  return /^(?:the|my|any|anything)$/.test(first) && endsInVerb;
}

function separatesRunOn(left: Side, right: Side): boolean {
  const [first = ''] = opening(left.words);
  const last = left.words.at(-1) ?? '';
  const dangles =
    DANGLING.has(last) ||
    AUXILIARIES.has(last) ||
    (DETERMINERS.has(last) && !/^to/.test(last)) ||
    QUESTION_WORDS.has(last) ||
    (PREPOSITIONS.has(last) && last !== 'on');
  if (dangles || PREPOSITIONS.has(first) || first === 'if' || left.source === right.source) return false;
  if (completes(left, right)) return false;
  if (!right.asks) return isTelling(last) && arePlainlyApart(left, right);
  if (awaitsVerb(left.words, right.words)) return false;
  if (left.library)
    return left.asks && right.isSpecific(BEYOND_DOUBT) && right.words.length > 3 && left.words.length <= 6;
  if (right.library)
    return (
      left.asks &&
      left.isSpecific(CERTAIN) &&
      right.probability >= CERTAIN &&
      QUESTION_WORDS.has(right.words[0] ?? '') &&
      !refersBack(left, right)
    );
  return left.isSpecific() && right.isSpecific();
}

/** Whether the words are only a remark about the asker, such as "I'm off to bed". */
function tellsOfAsker(words: string[]): boolean {
  const [subject, verb, ...rest] = opening(words);
  const asks = rest.some((word) => AUXILIARIES.has(word) || QUESTION_WORDS.has(word));
  return /^(?:i am|we are)$/.test(`${subject} ${verb}`) && !asks && !opensRequest(words);
}

/** Whether the joint lies between two questions, or inside one. */
export function separates(kind: Joint['kind'], before: string[], after: string[], router: Router): boolean {
  if (!isReal(before) || !isReal(after) || lacksPredicate(before)) return false;
  const [left, right] = [new Side(before, router), new Side(after, router)];
  // "I'm off to the coast, will it rain" only sets the scene.
  if (kind !== 'if' && tellsOfAsker(before)) return false;
  if (kind === 'keyword') return separatesKeywords(left, right, router);
  if (kind === 'none') return separatesRunOn(left, right);
  // In "close the windows if it rains" both are worth a look. Only a leading "if" gets a verdict.
  if (kind === 'if')
    return (
      !DANGLING.has(before.at(-1) ?? '') &&
      left.source !== right.source &&
      [left, right].every((side) => side.isSpecific() && !side.general)
    );
  const setsScene =
    !left.asks &&
    !readCheckIn(before.join(' '))?.namesHome &&
    (/^(?:i|we)$/.test(opening(before)[0] ?? '') ||
      PREPOSITIONS.has(opening(before)[0] ?? '') ||
      !left.isSpecific() ||
      (before.length > 3 && isStatement(before)));
  if (kind === 'pause' && (setsScene || /^(?:if|unless)$/.test(opening(before)[0] ?? ''))) return false;
  if (right.asks) return !refersBack(left, right);
  if (kind === 'pause' && /^(?:i|we)$/.test(after[0] ?? '')) return false;
  return separatesFragment(kind, left, right, () => new Side([...before, 'and', ...after], router));
}
