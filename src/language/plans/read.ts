import { stem } from '../../platform/text/words.ts';
import { singular, splitWords, type Token } from '../tagging/tokens.ts';
import { FILLER, HESITATIONS } from '../words/filler.ts';
import { PhraseTable } from '../words/phrase-table.ts';
import { longestAt, wordSet } from '../words/table.ts';
import { type Piece, settleSenses, wordsOf } from './senses.ts';
import { type Times, takeSpans, type When } from './times.ts';
import { CUE_PHRASES, type Cue, FORMS, IMPLIED, OPENERS, REFUSE, REQUESTS, SPEAKERS } from './words.ts';

/** The part of a calendar or list that the reader needs. */
export interface Named {
  id: string;
  kind: 'calendar' | 'list';
  names: string[];
}

/** What a question about calendars or lists says. */
export interface PlanReading extends Times {
  form: (typeof FORMS)[number] | 'how' | 'whether' | 'bare' | 'command';
  cues: Set<Cue>;
  /** The calendars and lists that it names. */
  named: string[];
  /** The name of a calendar or list that the home does not have: "packing list". */
  unknownName?: string;
  /** The words to look for in the entries. */
  topic: string[];
  /** The topic as it was written. */
  written: string;
  /** It asks what comes before or after the event that the topic names. */
  side?: 'before' | 'after';
  /** It asks whether the topic comes first, last or next of all: "is the dentist my first appointment". */
  asksOrder: boolean;
  unread: string[];
  /** It asks whether something was done: "did I book the vet". */
  isDeed: boolean;
  /** It asks what is for a meal, which a meal plan knows better. */
  asksMeal: boolean;
  isPast: boolean;
  /** It says I, we, my or our. */
  isOurs: boolean;
  /** Its topic has "the", "my" or an owner before it. */
  isDefinite: boolean;
  /** It joins its topics or times with "and" or "or". */
  joint?: 'and' | 'or';
  /** A second question follows, which may be another source's. */
  goesOn: boolean;
  hadAside: boolean;
  /** It asks which calendars or lists there are. */
  asksNames: boolean;
  /** It is a statement to judge, so its answer has no Yes or No. */
  isCondition?: boolean;
}

const MOST_CHARACTERS = 300;
const SPARE = new PhraseTable({ spare: FILLER });
const SOUNDS = wordSet(HESITATIONS);
const BEFORE_NOUN = wordSet('the my our a an any some is are with for need buy get and or');
const HOLDERS: Partial<Record<Cue, Named['kind']>> = {
  calendar: 'calendar',
  schedule: 'calendar',
  list: 'list',
  task: 'list',
};
const SCENE =
  /^(?:\w+[,!] )?(?:i['’]?m|i am|we['’]?re|we are|heading|going|off|about to|before i|before we|just|i (?:can['’]?t|forgot|forget))\b[^,.;?]*[,.;] ?(?:so |but )?(?=(?:wh|how|is|are|am|do|have|any|can|read|tell))/i;
const TO_DO = /\bto[- ]?do(?=s\b|['’]s| lists?\b| items?\b)|\bto-do\b/gi;
const TO_GET = /\bto (?:get|pick up)\W*$/i;
const DEED = /\b(?:did (?:i|we|anyone|someone)|(?:have|has) (?:i|we|anyone|someone)) (?!have|got|get any|any|need)/i;
const MEAL = /\bwhat\b.* for (?:breakfast|lunch|dinner|tea|supper)\b/i;
const REASON = /,? (?:because|cos|so (?:that )?(?:i|we) (?:can|know|do))\b.*$/i;
const PAST = /\b(?:was|were|did|had|yesterday|ago|last (?:night|week|weekend|month|year|\w+day))\b/i;

/** Words such as "honey" and "check" are filler only at the ends of a question. */
function isSpare(tokens: Token[], at: number, pieces: Piece[]): boolean {
  const { word, pause } = tokens[at] as Token;
  if (/ly$/.test(word) || pieces.length === 0) return true;
  return at === tokens.length - 1 && (pause || !BEFORE_NOUN.has(tokens[at - 1]?.word ?? ''));
}

function piecesOf(text: string): Piece[] {
  const tokens = splitWords(text).filter(({ word }) => !SOUNDS.has(word));
  const words = tokens.map(({ word }) => word);
  const pieces: Piece[] = [];
  for (let at = 0; at < tokens.length; ) {
    const [cue, length = 0] = longestAt(words, at, CUE_PHRASES) ?? [];
    const spare = SPARE.longestAt(words, at)?.[1] ?? 0;
    // A filler phrase gives up its last word if that starts a cue, as in "do I need to do".
    const rival = spare > 1 ? (longestAt(words, at + spare - 1, CUE_PHRASES)?.[1] ?? 0) : 0;
    // "On the household calendar" names one.
    const isName = spare > 2 && /^(?:calendar|list)$/.test(words[at + spare] ?? '');
    if (spare > length && rival < 2 && !isName && (spare > 1 || isSpare(tokens, at, pieces))) at += spare;
    else {
      const isShort = cue === 'need' && longestAt(words, at + 1, CUE_PHRASES)?.[0] === 'toDo';
      const taken = isShort ? 1 : length || 1;
      const isPutOut = cue === 'away' && words.slice(0, at).some((word) => REFUSE.has(word));
      pieces.push({ cue: isShort || isPutOut ? 'light' : cue, tokens: tokens.slice(at, at + taken) });
      at += taken;
    }
  }
  return pieces;
}

const keyOf = (words: string[]) =>
  words
    .filter((word) => !/^(?:calendars?|lists?|my|our|the)$/.test(word))
    .map((word) => stem(singular(word)))
    .join('');

/** Finds "my work calendar" and "the chores", and takes their words out of the topic. */
function takeNames(pieces: Piece[], holders: Named[]): Pick<PlanReading, 'named' | 'unknownName'> {
  const named: string[] = [];
  let unknownName: string | undefined;
  for (const [at, piece] of pieces.entries()) {
    const kind = piece.cue && HOLDERS[piece.cue];
    // "What tasks are due" means every list, even if one is called Tasks.
    if (!kind || (/^task/.test(wordsOf(piece)) && pieces[at + 1]?.cue !== 'list')) continue;
    const called = (from: number, to = at) => {
      const key = keyOf(pieces.slice(from, to + 1).flatMap((each) => wordsOf(each).split(' ')));
      const isCalled = (name: string) => keyOf(splitWords(name).map(({ word }) => word)) === key;
      return key ? holders.filter((each) => each.kind === kind && each.names.some(isCalled)) : [];
    };
    // A name may also follow its noun: "Calendar 2".
    const numbered = pieces[at + 1] && !called(at).length ? called(at, at + 1) : [];
    if (numbered.length > 0) {
      named.push(...numbered.map(({ id }) => id));
      (pieces[at + 1] as Piece).cue = 'light';
      continue;
    }
    let from = [4, 3, 2, 1, 0].map((back) => Math.max(0, at - back)).find((each) => called(each).length > 0);
    let found = from === undefined ? [] : called(from);
    if (from === undefined && piece.cue !== 'task') {
      for (from = at; from > 0 && !pieces[from - 1]?.cue; ) from--;
      const own = pieces.slice(from, at).map(wordsOf);
      const isPartOf = (name: string) =>
        own.every((word) => splitWords(name).some((each) => stem(each.word) === stem(word)));
      found = own.length > 0 ? holders.filter((each) => each.kind === kind && each.names.some(isPartOf)) : [];
      if (own.length > 0 && found.length === 0) unknownName = [...own, wordsOf(piece)].join(' ');
    }
    named.push(...found.map(({ id }) => id));
    for (const each of pieces.slice(from ?? at, at)) if (each.cue !== 'buy' && each.cue !== 'task') each.cue = 'light';
  }
  return { named: [...new Set(named)], unknownName };
}

function formOf(pieces: Piece[], cues: Set<Cue>): PlanReading['form'] {
  // The question may come after "according to my calendar,".
  const opener = pieces.findIndex(
    ({ tokens: [token] }, at) => (at === 0 || token?.pause) && OPENERS.has(token?.word ?? ''),
  );
  const [first = '', second = ''] = pieces.slice(Math.max(0, opener)).map(wordsOf);
  const isObject = !/^(?:for|on|of|today|tomorrow|)$/.test(second);
  if (REQUESTS.has(first) && isObject && !FORMS.some((form) => cues.has(form))) return 'command';
  const form = FORMS.find((each) => cues.has(each));
  if (form) return form;
  // A bare Yes or No to "isn't it" could be heard either way.
  if (second === 'not') return 'bare';
  if (first === 'how') return 'how';
  return OPENERS.has(first.split(' ')[0] ?? '') || /^(?:if|whether|got|i|we)$/.test(first) ? 'whether' : 'bare';
}

/** In "my next swimming lesson" and "my next meeting with Sam", the word only picks one of the topic's events. */
function asksOrder(pieces: Piece[], topicAt: number): boolean {
  const at = pieces.findIndex(({ cue }) => cue === 'first' || cue === 'last' || cue === 'next');
  return at > topicAt || (at >= 0 && at < topicAt - 1 && !pieces.slice(at, topicAt).map(wordsOf).includes('with'));
}

function asksAgain(pieces: Piece[]): boolean {
  const opens = (piece: Piece) => OPENERS.has(piece.tokens[0]?.word ?? '');
  return pieces.some((piece, at) => {
    const isJoined = piece.tokens[0]?.pause || /^(?:and|also)$/.test(wordsOf(pieces[at - 1] ?? piece));
    const hasAsked = at > 2 && pieces.slice(0, at).some(opens);
    return (
      hasAsked &&
      isJoined &&
      opens(piece) &&
      pieces.slice(at).some(({ cue }) => cue !== 'light' && !FORMS.some((form) => form === cue))
    );
  });
}

/**
 * Reads a text as a question about calendars and lists. The caller, who knows the entries, decides whether it is one.
 */
export function readPlans(text: string, holders: Named[], when: When): PlanReading | undefined {
  if (text.length > MOST_CHARACTERS) return undefined;
  const asked = text.replace(SCENE, '').replace(REASON, '');
  const isPast =
    PAST.test(asked.replace(/\b(?:i was (?:just )?wondering|did you)\b/i, '')) &&
    !/\b(?:next|tomorrow|again)\b/i.test(asked);
  const { rest, ...times } = takeSpans(
    asked.replace(TO_DO, 'todo').replace(TO_GET, 'to buy'),
    when,
    isPast ? 'past' : 'future',
  );
  const { spans } = times;
  const pieces = piecesOf(rest);
  settleSenses(pieces);
  const names = takeNames(pieces, holders);
  const cues = new Set(pieces.flatMap(({ cue }) => cue ?? []));
  for (const cue of cues) cues.add(IMPLIED[cue] ?? cue);
  const topic = pieces.filter(({ cue }) => !cue);
  const [from, to] = [pieces.indexOf(topic[0] as Piece), pieces.indexOf(topic.at(-1) as Piece)];
  const within = pieces.slice(from, to + 1).map(wordsOf);
  const noun = /^(?:meeting|appointment)$/.test(pieces[to + 1]?.cue ?? '') ? 1 : 0;
  const side = (['before', 'after'] as const).find((each) =>
    pieces.slice(0, Math.max(0, from)).some(({ cue }) => cue === each),
  );
  return {
    form: formOf(pieces, cues),
    cues,
    ...names,
    ...times,
    topic: topic.map(wordsOf),
    written: topic.length > 0 ? rest.slice(topic[0]?.tokens[0]?.start, pieces[to + noun]?.tokens.at(-1)?.end) : '',
    side,
    asksOrder: topic.length > 0 && asksOrder(pieces, from),
    unread: pieces
      .filter(({ cue }) => cue === 'unread' || (!side && (cue === 'before' || cue === 'after')))
      .map(wordsOf),
    isDeed: DEED.test(asked),
    asksMeal: MEAL.test(asked),
    isPast,
    isOurs: splitWords(asked).some(({ word }) => SPEAKERS.has(word)),
    isDefinite: /\b(?:the|my|our)\b|\w['’]s \w+ ?\w*\W*$/i.test(rest.replace(/^\w+['’]s/, '')),
    joint:
      spans.length > 1 && / or /i.test(asked) ? 'or' : (['or', 'and'] as const).find((word) => within.includes(word)),
    goesOn: asksAgain(pieces),
    hadAside: asked !== text,
    asksNames:
      topic.length === 0 &&
      spans.length === 0 &&
      /\b(?:what|which|many|are (?:my|our)) (?:to-?do )?(?:lists|calendars)\b(?! (?:have|has) )/i.test(rest),
  };
}
