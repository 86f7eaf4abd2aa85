import { STOP_WORDS } from '../../platform/text/words.ts';
import { NOUNS } from '../tagging/corrections.ts';
import { LEXICON } from '../tagging/lexicon.ts';
import { splitWords, tokenOf } from '../tagging/tokens.ts';
import {
  ASIDES,
  ASKING,
  AT_HOME,
  ATTRIBUTES,
  CONDITIONS,
  HOPES,
  OTHER_BUSINESS,
  OWN_REPORTS,
  PLAIN_HOMES,
  REPORTS,
  RETURNS,
  SCENES,
  WORRIES,
} from '../words/check-ins.ts';
import { isOrdinaryWord } from '../words/english.ts';
import { HESITATIONS, MISHEARD } from '../words/filler.ts';
import { PhraseTable } from '../words/phrase-table.ts';
import { byPhrase, wordSet } from '../words/table.ts';

/** A clause, reduced to what decides whether it asks after the home. */
export interface Outline {
  /** Its words, with each set phrase replaced by its role in capitals. */
  marked: string;
  /**
   * The roles alone. ALL is "everything" and ANY "anything". Of the words in no table, TOPIC names a thing or asks for a
   * fact, NOUN stands where a noun does, ING is a verb or an adverb, SLANG is not English, and X may be anything.
   */
  roles: string;
  /** The home goes by a word that could also be the name of something in it. */
  isNickname: boolean;
  /** It tells at most where the asker is: "just landed". */
  isScene: boolean;
}

const ROLES = new PhraseTable({
  ASIDE: ASIDES,
  OTHER: OTHER_BUSINESS,
  REPORT: REPORTS,
  OWN_REPORT: OWN_REPORTS,
  GOOD: HOPES,
  BAD: WORRIES,
  HOME: AT_HOME,
  RETURN: RETURNS,
  ALL: 'everything, every thing, athing, awthing, all, things, it all, todo, tudo, life, tricks, stuff',
  ANY: 'anything, something, nothing, any thing',
  WE: 'we, yall, you (all|guys|lot)',
  PEOPLE: 'everyone, everybody',
  HOW: 'how, hows, howz',
});
const SLIPS = byPhrase(MISHEARD);
const [ATTRIBUTE, SCENE, PLAIN] = [wordSet(ATTRIBUTES), wordSet(SCENES), wordSet(PLAIN_HOMES)];
const CONDITION = new RegExp(`\\bin (?:an? )?(?:\\w+ ){1,2}(?:${CONDITIONS.replaceAll(' ', '|')})\\b`);
/** "Chez Smith", "Smith Towers". */
const NAMED_HOME = /\b(?:[Cc]asa|[Cc]hez) \p{Lu}\p{Ll}+|(?<=\bat )\p{Lu}\p{Ll}+ (?:Towers|Manor|HQ)\b/u;
const SMALL = new Set([...STOP_WORDS, ...wordSet(`${ASKING} ${HESITATIONS}`)]);
const OF_WELLBEING = /^(?:fine|in trouble|working|broken)$/;
const LEADS_NOUN = wordSet(
  'the my our your his her their a an any some no about with of for on in at from near regarding',
);
const ASKS_FACT = /^(?:who|whose|when|where|why|which|many|much)$/;

const isSmall = (word: string) => SMALL.has(word) || LEXICON.get(word)?.is === 'filler';

/** With dialect spelt out, and the "g" of "holdin'" put back. */
function wordsIn(clause: string): string[] {
  return splitWords(clause).flatMap(({ word }) => {
    if (word === 'one') return '1';
    if (/..in$/.test(word) && (isOrdinaryWord(`${word}g`) || /^(?:go|do)in$/.test(word))) return `${word}g`;
    const meant = SLIPS.get(word);
    return meant && (!isOrdinaryWord(word) || /^n?owt$/.test(word)) ? meant.split(' ') : word;
  });
}

function namesThing(word: string): boolean {
  const meaning = LEXICON.get(word);
  return (
    NOUNS.has(tokenOf(word, { start: 0, end: 0, pause: false }).base) ||
    /^(?:measure|adjective|comparative|superlative|unit|detail)$/.test(meaning?.is ?? '') ||
    (meaning?.is === 'state' && !OF_WELLBEING.test(meaning.state)) ||
    (meaning?.is === 'quantifier' && meaning.of === 'person')
  );
}

function roleOf(word: string, before: string): string | undefined {
  if (/^[A-Z]/.test(word)) return word === 'ASIDE' ? undefined : word === 'OTHER' ? 'TOPIC' : word;
  if (word === 'which' && before === 'ANY') return undefined;
  if (ASKS_FACT.test(word) || /^(?:with it|(?:with|about) (?:that|this|them|him|her))$/.test(`${before} ${word}`))
    return 'TOPIC';
  if (/^(?:ALL|is|are)$/.test(before) && /^(?:correct|right|proper|sorted)$/.test(word)) return 'GOOD';
  if (isSmall(word)) return undefined;
  if (namesThing(word)) return 'TOPIC';
  if (LEADS_NOUN.has(before)) return 'NOUN';
  if (ATTRIBUTE.has(word) || /\w{3}(?:ed|proof|able|ible)$|\d/.test(word)) return 'TOPIC';
  return /\w{2}(?:ing|ly)$/.test(word) ? 'ING' : isOrdinaryWord(word) ? 'X' : 'SLANG';
}

export function outlineOf(clause: string): Outline {
  const words = wordsIn(clause.replace(CONDITION, 'fine').replace(NAMED_HOME, 'the castle'));
  const marked: string[] = [];
  let isNickname = false;
  for (let at = 0; at < words.length; ) {
    let [role, length = 1]: [string?, number?] = ROLES.longestAt(words, at) ?? [];
    const word = words[at] as string;
    const isBare =
      /^(?:house|home|crib|gaff)$/.test(word) &&
      marked.every((each) => /^(?:ASIDE|(?:OWN_)?REPORT)$/.test(each) || isSmall(each));
    // Whatever one is "at the …" of, in a word that English lacks, is taken for a regional word for home.
    const isRegional =
      /^at (?:the|da|our|my)$/.test(words.slice(at - 2, at).join(' ')) &&
      at === words.length - 1 &&
      clause.includes(word) &&
      !isOrdinaryWord(word) &&
      !namesThing(word);
    if (!role && (isBare || isRegional)) role = 'HOME';
    if (role === 'HOME') isNickname ||= !words.slice(at, at + length).some((each) => PLAIN.has(each));
    marked.push(role ?? word);
    at += length;
  }
  const isOfScene = (word: string) => word === 'ASIDE' || SCENE.has(word) || isSmall(word);
  // Speech has no comma in "just landed, is all well".
  const first = marked.findIndex((word) => !isOfScene(word));
  const asked = /^(?:ALL|ANY|HOW)$/.test(marked[first] ?? '') ? first : 0;
  const roles = marked.flatMap((word, at) => (at < asked ? [] : (roleOf(word, marked[at - 1] ?? '') ?? [])));
  const isScene = marked.every((word) => isOfScene(word) || (word !== 'OTHER' && /^[A-Z]/.test(word)));
  return { marked: marked.join(' '), roles: roles.join(' '), isNickname, isScene };
}
