import type { Caller } from '../../platform/caller.ts';
import { SECOND } from '../../platform/clock.ts';
import { analyse, queryTerms } from '../../platform/text/search-terms.ts';
import type { Claim } from '../../sources/contract.ts';
import { volunteersCode } from '../guard/guard.ts';
import { LIVE, type Memory } from '../model.ts';
import { excerptOf } from '../recall/excerpt.ts';
import type { Mentions } from '../recall/mentions.ts';
import { searchableText } from '../store/derived-fields.ts';
import type { Store } from '../store/store.ts';
import { asAgent, VISIBLE, type Viewer, visibilityParameters } from '../store/viewer.ts';
import { fittingSection, isDocument } from '../writing/sections.ts';

const LONGEST_CLAIMED = 300;
const MOST_TERMS = 8;
const MOST_REMEMBERED = 500;
/** Names and expiry can change without a write to the store. */
const REMEMBERED_MS = 10 * SECOND;

const RECALL_WORDING = new RegExp(
  [
    /\b(?:did|have|had) (?:i|we) (?:ever |last )?(?:noted?(?: down)?|(?:write|written|jot(?:ted)?) (?:anything )?down|decided?|agreed?|mention(?:ed)?|say|said|(?:tell|told) you|ask(?:ed)? you to remember|talk(?:ed)? about|discuss(?:ed)?)\b/,
    /\bwhat (?:i|we) (?:noted|wrote down|decided|agreed|said|told you)\b/,
    /\b(?:do|can) you (?:remember|recall)\b/,
    /\b(?:(?:search|check|find|list|show(?: me)?|read(?: me)?|look in) )?(?:my|our) (?:(?:latest|recent|last|saved) )?(?:notes?|memories)(?= (?:say|on|about|for|from)\b|\W*$)(?: say)?/,
    /\b(?:search|check) your memory\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

/** Questions about how things are now, or about the wide world. A note that shares their words does not answer them. */
const LIVE_WORDING =
  /\b(?:now|currently|today|tonight|tomorrow|yesterday|last night|this (?:morning|afternoon|evening|week|weekend)|latest|status|state|temperature|humidity|how (?:warm|cold|hot|humid)|weather|forecast|rain|news|headlines?|(?:un)?locked|open(?:ed)?|closed|online|offline|down|running|changed)\b|\b(?:up|on|off|low|home)\W*$/i;
const ASKS_WHETHER = /^\W*(?:is|are|am|was|were|did|has|have|will|any|anything)\b/i;
const LOOKS_BACK = /^\W*(?:how|why|what|who|where|which|when)\b.{0,40}\bdid (?:i|we)\b|\blast time\b/i;
const PERSONAL = /\b(?:i|we|my|our)\b/i;
const ASKS_A_DETAIL = /^\W*(?:where|when|who|which)\b/i;
const ASKS_WHERE_OR_WHEN = /^\W*(?:where|when)(?:['’]s| is| are)\b/i;
const SAYS_WHERE_OR_WHEN =
  /^\W*(?:(?:the|our|my) )?(\S+) (?:is|are) (?:kept )?(?:in|inside|on|at|by|with|under|behind|above|below|beside|next to|every)\b/i;
const ASKS_WHAT = /^\W*(?:what|who)(?:['’]s| is| are)\b/i;
/** "Bramblewick is our cottage" says what it is. "Docker is slow today" does not. */
const SAYS_WHAT = /^\W*(\S+) (?:is|are) (?:the|our|my)\b/i;

const TELLS_TO_SAVE = /^\W*(?:please )?(?:remember|(?:make a )?note|(?:write|jot) down)(?: that\b|:)/i;
/** In "what colour is the hall", the colour is what is asked for, and a note may give it without that word. */
const NAMES_THE_ANSWER = /^\W*(?:what|which|how) (?!did\b|do\b)(\p{L}+)/iu;

/** Words that a question needs and a note does without: "where do we keep the key" finds "the key is in the shed". */
const LIGHT_TERMS = new Set(
  analyse(
    'keep put leave store need use take go last time again call name mean kind sort remind remember ever say exactly many',
  ).map(({ term }) => term),
);

/** The question without the words that only ask for recall. */
export const withoutFraming = (question: string) => question.replace(RECALL_WORDING, ' ');

export const tellsToSave = (text: string) => TELLS_TO_SAVE.test(text);

/** The question's words that a note must contain to be on the same subject. */
export function tellingWords(words: string[], question: string): string[] {
  const asked = analyse(NAMES_THE_ANSWER.exec(question)?.[1] ?? '')[0]?.term;
  return words.filter((word) => !analyse(word).every(({ term }) => term === asked || LIGHT_TERMS.has(term)));
}

/** The words that say what a question is about: the home's names, and what follows "the" or "my". */
export function subjectWords(question: string, mentions: Mentions): string[] {
  const said = analyse(question.slice(0, LONGEST_CLAIMED)).filter(({ part }) => !part);
  const isName = (from: number, to: number) =>
    mentions.isName(
      said
        .slice(from, to)
        .map(({ word }) => word)
        .join(' '),
    );
  let isInPhrase = false;
  return said.flatMap(({ word, stop }, at) => {
    isInPhrase = !stop && (isInPhrase || /^(?:the|my|our)$/.test(said[at - 1]?.word ?? ''));
    return isInPhrase || (!stop && (isName(at, at + 1) || isName(at, at + 2) || isName(at - 1, at + 1))) ? word : [];
  });
}

const namesAThing = (words: string[], mentions: Mentions) =>
  words.some((_, from) =>
    words.slice(from).some((_, more) => mentions.isName(words.slice(from, from + more + 1).join(' '))),
  );

const allOf = (terms: string[]) => `(${terms.map((term) => `"${term}"`).join(' AND ')})`;

function heldTogether(memory: Memory, terms: string[]): number {
  const passage = searchableText({
    ...memory,
    text: excerptOf(memory.text, new Set(terms), isDocument(memory) ? 150 : 60),
  });
  const held = new Set(analyse(passage).map(({ term }) => term));
  return terms.filter((term) => held.has(term)).length;
}

export function recallClaim(question: string): Claim | undefined {
  if (tellsToSave(question)) return { strength: 0.95, reason: 'It asks for something to be remembered.' };
  return question.search(RECALL_WORDING) < 0 ? undefined : { strength: 0.95, reason: 'It asks what was noted.' };
}

/** Claims a question if one passage of one memory contains its words. It costs one look-up in the index. */
export function matchClaim(store: Store, mentions: Mentions, viewer: Viewer, question: string): Claim | undefined {
  if (question.length > LONGEST_CLAIMED) return undefined;
  const isLive = LIVE_WORDING.test(question) && !LOOKS_BACK.test(question);
  const asked = queryTerms(question).filter(({ part, stop, term }) => !part && !stop && !LIGHT_TERMS.has(term));
  const [terms, words] = [asked.map(({ term }) => term), asked.map(({ word }) => word)];
  const personal = PERSONAL.test(question);
  if (terms.length === 0 || terms.length > MOST_TERMS) return undefined;
  // One word is little to go on: "where is the stopcock" needs a note that begins "The stopcock is under".
  const isSlight = terms.length === 1 && !(personal && ASKS_A_DETAIL.test(question));
  const says = ASKS_WHERE_OR_WHEN.test(question) ? SAYS_WHERE_OR_WHEN : SAYS_WHAT;
  if (isSlight && says === SAYS_WHAT && !ASKS_WHAT.test(question)) return undefined;
  // A bare name asks how the thing is doing.
  if ((isSlight || !ASKS_A_DETAIL.test(question)) && mentions.isName(words.join(' '))) return undefined;

  const needed = terms.length >= (personal ? 3 : 4) ? terms.length - 1 : terms.length;
  const match =
    needed === terms.length ? allOf(terms) : terms.map((_, index) => allOf(terms.toSpliced(index, 1))).join(' OR ');
  // A saved conversation touches on everything, so a turn counts only when its speaker is asked about.
  const candidates = store
    .sql<Memory>(`select m.* from (select rowid from words where words match @match order by rowid desc limit 2000) found
      join memories m on m.seq = found.rowid where ${VISIBLE} and ${LIVE} and m.kind != 'LOG'
      and (m.thread is null or instr(lower(@question), lower(m.speaker))) order by m.size limit 4`)
    .all({ ...visibilityParameters(viewer, store.clock.now()), match, question })
    .map((memory) => fittingSection(memory, new Set(terms)))
    .filter(({ text }) => !isSlight || analyse(says.exec(text)?.[1] ?? '')[0]?.term === terms[0]);
  const held = Math.max(0, ...candidates.map((memory) => heldTogether(memory, terms)));
  if (held < needed) return undefined;
  const whole = held === terms.length;
  // A claim of strength 0 leaves the question to sources of live state, but keeps it off the web.
  const isUnasked = !ASKS_A_DETAIL.test(question) && candidates.every((memory) => volunteersCode(memory, question));
  if (isLive || isUnasked) return whole ? { strength: 0, reason: 'A saved memory matches it.' } : undefined;
  // A yes/no question about a device or service is left to its source. Other yes/no questions are shared, since a note
  // may be stale.
  const asksWhether = ASKS_WHETHER.test(question) && !LOOKS_BACK.test(question);
  if (asksWhether && (!whole || namesAThing(words, mentions))) return undefined;
  const isSure = whole && !asksWhether && (personal || terms.length > 2 || ASKS_A_DETAIL.test(question));
  return { strength: isSure ? 0.85 : 0.5, reason: 'A saved memory matches it.' };
}

/** Memoises `work` until the store changes, because the planner calls it for every question, cached or not. */
export function memoised<T>(store: Store, work: (text: string, viewer: Viewer) => T) {
  const known = new Map<string, { value: T; namespace?: string; until: number }>();
  const forget = () => known.size > 0 && known.clear();
  store.committed.add(forget);
  store.replaced.add(forget);
  return (text: string, caller: Caller): T => {
    const { namespace } = caller;
    const [kept, now] = [known.get(text), store.clock.now()];
    if (kept && kept.namespace === namespace && kept.until > now) return kept.value;
    if (known.size >= MOST_REMEMBERED) forget();
    const value = work(text, asAgent(caller));
    known.set(text, { value, namespace, until: now + REMEMBERED_MS });
    return value;
  };
}
