import { wordSet } from '../../language/words/table.ts';
import { AUXILIARIES, isReal, opening, PREPOSITIONS, QUESTION_WORDS, verbOf } from './grammar.ts';
import { type Token, wordsOf } from './tokens.ts';

/** Where the pieces of "if C, Y" lie, as positions of tokens. */
export interface ConditionalSpan {
  condition: number;
  conditionEnd: number;
  consequence: number;
  /** It opens with "unless". */
  denied: boolean;
}

const LONGEST_CONDITION_WORDS = 80;
const LONGEST_PREAMBLE_WORDS = 5;
const ORDERS =
  wordSet(`tell let remind warn notify alert send text ping wake email message call show give check turn switch
  close shut lock unlock open start stop restart reboot set put bring take add cancel order arm run water dim make grab say
  find look search read play get cover page buzz move charge pause disable enable kill shout yell wake skip keep leave`);
/** These are never the end of a condition, as "open" or "lock" can be. */
const PLAIN_ORDERS = wordSet('tell let remind warn notify restart reboot bring send cancel say please add buy');
const OBJECTS = wordSet('me us it them the my our a an on off up down everything all that some for');
const MARKER =
  /^(?:(?:only )?if|unless|in case(?: of)?|in the event (?:that|of)|as long as|(?:assuming|provided|providing|supposing)(?: that)?|should(?! (?:i|we|you)\b))\b/;
const COURTESY = /^(?:you|possible|(?:so|not)$|it is (?:not too much|no) trouble|i (?:may|could) ask|that is ok)\b/;

/** How many words the "if" takes, or 0. "Should I take a coat" asks for advice. */
const markerLength = (words: string[]) => MARKER.exec(words.join(' '))?.[0].split(' ').length ?? 0;

/** Whether a consequence starts here, in speech that has no comma to say so. */
function opensConsequence(words: string[], at: number): boolean {
  const [before = '', word = '', next = ''] = words.slice(at - 1, at + 2);
  if (/^(?:and|or|but|to|while|when|since|not|that|the)$/.test(before)) return false;
  if (next === '') return /^(?:shout|yell|goodnight)$/.test(word);
  if (word === 'just') return ORDERS.has(next);
  if (word === 'then' || PLAIN_ORDERS.has(word) || QUESTION_WORDS.has(word)) return word !== 'when';
  if (word === 'ill' || (word === 'go' && next === 'to' && !/^(?:will|does|do)$/.test(before))) return true;
  if (word === 'i' || word === 'we')
    return (
      !AUXILIARIES.has(before) &&
      !/^(?:where|than|as|like|because|before|after|until)$/.test(before) &&
      !/ed$|^(?:left|set|put|bought)$/.test(next)
    );
  if (AUXILIARIES.has(before)) return false;
  if (AUXILIARIES.has(word)) return /^(?:i|we|you|it|the|my|there|any)$/.test(next) && !hasOpenClause(words, at);
  return (
    ORDERS.has(word) && OBJECTS.has(next) && !(PREPOSITIONS.has(next) && /^(?:open|shut|water|set|run)$/.test(word))
  );
}

function plainlyOpensConsequence(words: string[], at: number): boolean {
  const [word = '', next = ''] = words.slice(at, at + 2);
  if (PLAIN_ORDERS.has(word) || word === 'then') return true;
  // "It" is a whole subject, so the word after it is the verb.
  if (words[0] === 'it') return at > 1 && words[at - 1] !== 'be' && opensConsequence(words, at);
  return (ORDERS.has(word) && (next === 'me' || next === 'us')) || (/^(?:i|we)$/.test(word) && next === 'will');
}

/** Whether a statement after the last "and" or "or" still lacks its verb. */
function hasOpenClause(words: string[], at: number): boolean {
  const joint = Math.max(words.lastIndexOf('and', at), words.lastIndexOf('or', at));
  return verbOf(words.slice(joint + 1, at)) < 0;
}

function consequenceIn(tokens: Token[], inverted: boolean): number {
  const words = wordsOf(tokens);
  const pause = tokens.findIndex(
    ({ afterPause, word }, at) => afterPause && at > 0 && word !== 'and' && word !== 'or' && !isListItem(words, at),
  );
  const verb = verbOf(words);
  // With no verb of its own to go by, only words that can be nothing else open the consequence.
  const spoken = words.findIndex((_, at) =>
    verb < 0 || inverted ? at > 0 && plainlyOpensConsequence(words, at) : at > verb && opensConsequence(words, at),
  );
  const runsOn = spoken > 0 && (pause < 0 || (spoken < pause && PLAIN_ORDERS.has(words[spoken] ?? '')));
  return runsOn ? spoken : pause;
}

/** In "if Plex, Jellyfin or the NAS is down", the comma ends nothing. */
const isListItem = (words: string[], at: number) =>
  verbOf(words.slice(0, at)) < 0 &&
  !ORDERS.has(words[at] ?? '') &&
  words.slice(at + 1, at + 5).some((word) => word === 'or' || word === 'and') &&
  !PLAIN_ORDERS.has(words[at] ?? '');

/** The conditional that opens at this token, if one does. "Check if the oven is on" means whether, and is none. */
export function conditionalAt(tokens: Token[], from: number): ConditionalSpan | undefined {
  const head = wordsOf(tokens.slice(from, from + LONGEST_PREAMBLE_WORDS + 4));
  const words = opening(head);
  const marker = markerLength(words);
  if (marker === 0) return undefined;
  const condition = from + head.length - words.length + marker;
  const rest = tokens.slice(condition, condition + LONGEST_CONDITION_WORDS);
  const length = consequenceIn(rest, words[0] === 'should');
  const stated = wordsOf(rest.slice(0, length));
  if (length <= 0 || !isReal(stated) || COURTESY.test(stated.join(' '))) return undefined;
  const conditionEnd = condition + length;
  const consequence = conditionEnd + (tokens[conditionEnd]?.word === 'then' ? 1 : 0);
  const denied = words[0] === 'unless';
  return consequence < tokens.length ? { condition, conditionEnd, consequence, denied } : undefined;
}
