import { fold, STOP_WORDS, stem } from './words.ts';

const MAX_QUERY_TERMS = 64;
const LONGEST_WORD = 128;
const WORDS_REMEMBERED = 30_000;

const UNSPACED = '\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}\\p{sc=Thai}\\p{sc=Laoo}\\p{sc=Khmr}\\p{sc=Mymr}';
const UNSPACED_RUN = new RegExp(`((?:(?=[\\p{L}\\p{M}])[${UNSPACED}])+)`, 'u');
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:[./:@&'’-]|_+)[\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*(?:\+\+|#)?/gu;
const PART_BOUNDARY =
  /[._/:@&'’+#-]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;

/** Forms that no suffix rule joins to their base. Those that are also other common words ("saw", "left") stay out. */
const BASE_FORMS = new Map(
  `become became|begin began begun|blow blew blown|break broke broken|bring brought|build built|burn burnt|buy bought
  |catch caught|child children|choose chose chosen|come came|dig dug|draw drew drawn|drink drank drunk|drive drove driven
  |eat ate eaten|fall fell fallen|feed fed|feel felt|fight fought|find found|fly flew flown|foot feet|forget forgot forgotten
  |freeze froze frozen|get got gotten|give gave given|go went gone goes|grow grew grown|hang hung|hear heard|hide hid hidden
  |hold held|keep kept|knife knives|know knew known|learn learnt|lend lent|lose lost|make made|man men|mean meant|meet met
  |mouse mice|pay paid|ride rode ridden|run ran|say said|see seen|sell sold|send sent|shelf shelves|sing sang sung|sit sat
  |sleep slept|speak spoke spoken|spend spent|stand stood|steal stole stolen|swim swam|take took taken|teach taught|tell told
  |think thought|throw threw thrown|tooth teeth|understand understood|wake woke woken|wear wore worn|win won|woman women
  |write wrote written`
    .split('|')
    .map((group) => group.trim().split(' '))
    .flatMap(([base = '', ...forms]) => forms.map((form) => [form, base] as const)),
);

export interface SearchTerm {
  /** As it is indexed. */
  term: string;
  /** The word that it came from, folded. */
  word: string;
  /** A piece of an identifier or of unspaced text, which says less than the whole. */
  part: boolean;
  stop: boolean;
}

const termOf = (word: string) => (/^[a-z]+$/.test(word) ? stem(BASE_FORMS.get(word) ?? word) : word);

function pairsOf(run: string): SearchTerm[] {
  const characters = [...run.normalize('NFKC')];
  const alone = characters.length === 1;
  const pairs = characters.slice(1).map((character, index) => characters[index] + character);
  const singles = characters.filter((character) => alone || /\p{sc=Han}/u.test(character));
  return [
    ...pairs.map((term) => ({ term, word: term, part: false, stop: false })),
    ...singles.map((term) => ({ term, word: term, part: !alone, stop: false })),
  ];
}

function wholeAndParts(written: string): SearchTerm[] {
  const bare = written.slice(0, LONGEST_WORD).replace(/['’](s|ll|ve|re|d|m)$/i, '');
  const word = fold(bare).replace(/[^\p{L}\p{N}\p{M}._/:@&'+#-]/gu, '');
  // Between letters a joiner is a matter of taste (wi-fi, WiFi); between digits it is not (10.0.0.5).
  const whole = termOf(word.replace(/'|(?<=\p{L})[-_]+|[-_]+(?=\p{L})/gu, ''));
  if (whole === '') return [];
  const stop = STOP_WORDS.has(word) || word.endsWith("n't");
  const pieces = stop
    ? []
    : bare.split(PART_BOUNDARY).flatMap((piece) => fold(piece).match(/[\p{L}\p{N}\p{M}]+/gu) ?? []);
  const parts = pieces
    .map((piece) => ({ term: termOf(piece), word, part: true, stop: STOP_WORDS.has(piece) }))
    .filter(({ term }) => term !== whole);
  return [{ term: whole, word, part: false, stop }, ...parts];
}

const remembered = new Map<string, SearchTerm[]>();

/** One plain word or number with punctuation around it, as most chunks are. */
const PLAIN = /^["(]?([A-Za-z][a-z]{0,40}|\d{1,40})[").,!?:;]*$/;

function termsOfChunk(chunk: string): SearchTerm[] {
  const word = PLAIN.exec(chunk)?.[1]?.toLowerCase();
  if (word) return [{ term: termOf(word), word, part: false, stop: STOP_WORDS.has(word) }];
  return chunk
    .split(UNSPACED_RUN)
    .flatMap((piece, index) => (index % 2 ? pairsOf(piece) : (piece.match(WORD) ?? []).flatMap(wholeAndParts)));
}

function analyseChunk(chunk: string): SearchTerm[] {
  let terms = remembered.get(chunk);
  if (terms) return terms;
  if (chunk.length > 32) return termsOfChunk(chunk);
  // V8 keeps a slice of 13 characters or more as a view, which would keep its whole text alive.
  const own = chunk.length < 13 ? chunk : Buffer.from(chunk).toString();
  terms = termsOfChunk(own);
  if (remembered.size >= WORDS_REMEMBERED) remembered.clear();
  remembered.set(own, terms);
  return terms;
}

/** Every term of a text, in order: stemmed words, identifiers whole and in parts, and pairs of unspaced characters. */
export function analyse(text: string): SearchTerm[] {
  const terms: SearchTerm[] = [];
  for (const chunk of text.split(/\s+/)) for (const term of analyseChunk(chunk)) terms.push(term);
  return terms;
}

export function indexTerms(text: string): string[] {
  const terms: string[] = [];
  for (const chunk of text.split(/\s+/)) for (const { term } of analyseChunk(chunk)) terms.push(term);
  return terms;
}

/** The distinct terms to search for. Stop words go, unless nothing else remains. */
export function queryTerms(text: string): SearchTerm[] {
  const all = analyse(text);
  const telling = all.filter(({ stop }) => !stop);
  const distinct = new Map<string, SearchTerm>();
  for (const each of telling.length > 0 ? telling : all) {
    if (distinct.get(each.term)?.part !== false) distinct.set(each.term, each);
  }
  return [...distinct.values()].slice(0, MAX_QUERY_TERMS);
}
