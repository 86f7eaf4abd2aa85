import { wordSet } from '../../language/words/table.ts';
import { matchesIn } from '../../platform/text/matches.ts';
import { fold, STOP_WORDS, stem } from '../../platform/text/words.ts';

/** A word, and where it lies in the text. */
export interface Token {
  /** Folded, with contractions spelt out: "what's" is "what" and "is". Every number is "0". */
  word: string;
  start: number;
  end: number;
  /** Punctuation that ends a clause comes before it. */
  afterPause: boolean;
}

const WORD_OR_PAUSE =
  /\p{N}+(?:[.,:]\p{N}+)+|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’&][\p{L}\p{N}]+)*|[,;?!\n]|\.(?=\s)| [-–—&] /gu;
/** No word that matters is longer, and some letters grow eighteenfold when folded. */
const LONGEST_WORD = 40;
const HIDES_IS = /^(what|how|where|who|when|there|it|that|(?:any|every|some|no)(?:thing|one|body))'?s$/;
const NEGATED = /^(is|are|was|were|do|does|did|has|have|ca|wo|could|should)n'?t$/;
const AFTER_APOSTROPHE: Record<string, string> = { m: 'am', re: 'are', ll: 'will', ve: 'have', d: 'would' };
const IRREGULAR: Record<string, string> = { ca: 'can', wo: 'will' };
/** How people write in a hurry. "Ill", "id" and "were" are words too, so they stay. */
const SHORTHAND = new Map(
  `im i am|ive i have|lets let us|let's let us|gonna going to|wanna want to|gimme give me|pls please|plz please|thx thanks|teh the
  |wat what|wot what|thru through|tmrw tomorrow|tmr tomorrow|tonite tonight`
    .split('|')
    .map((entry) => entry.trim().split(' '))
    .map(([short, ...words]) => [short, words]),
);
/** Their full stop ends no sentence. */
const ABBREVIATION = /^(?:.|mr|mrs|ms|dr|st|jr|vs|mt|ft|no)$/;

function spelledOut(written: string): string[] {
  const word = /^[\w']+$/.test(written) ? written.toLowerCase() : fold(written);
  const longhand = SHORTHAND.get(word);
  if (longhand) return longhand;
  if (/^[a-z]*[a-ru-z]$/.test(word)) return [word];
  if (/^\d[\d.,:]*(?:st|nd|rd|th|am|pm)?$/.test(word)) return ['0'];
  const subject = HIDES_IS.exec(word)?.[1];
  if (subject) return [subject, 'is'];
  const verb = NEGATED.exec(word)?.[1];
  if (verb) return [IRREGULAR[verb] ?? verb, 'not'];
  if (!word.includes("'")) return [word];
  const [head = '', tail = ''] = word.split("'");
  return Object.hasOwn(AFTER_APOSTROPHE, tail) ? [head, AFTER_APOSTROPHE[tail] ?? ''] : [tail === 's' ? head : word];
}

export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  let afterPause = false;
  for (const { 0: written, index: start } of matchesIn(text, WORD_OR_PAUSE)) {
    const isMark = /^[,;?!\n. ]/.test(written);
    if (isMark && written !== ' & ') {
      afterPause ||= written !== '.' || !ABBREVIATION.test(tokens.at(-1)?.word ?? '');
      continue;
    }
    for (const word of isMark ? ['and'] : spelledOut(written.slice(0, LONGEST_WORD))) {
      tokens.push({ word, start, end: start + written.length, afterPause });
      afterPause = false;
    }
  }
  return tokens;
}

export const wordsOf = (tokens: Token[]): string[] => tokens.map(({ word }) => word);

const COURTESIES =
  wordSet(`hi hello ok okay thanks thank um uh er oh well actually now right quick quickly question want
  wanted need like wondering wonder check also plus kindly sorry btw yeah yes good morning one thing
  since think reckon mind cheers`);

/** Whether the word says what a question is about. */
export const isTelling = (word: string) => !STOP_WORDS.has(word) && !COURTESIES.has(word) && word !== '0';

const MOST_STEMS_KEPT = 10_000;
/** V8 keeps a longer slice as a view, which would keep its whole question alive. */
export const LONGEST_WORD_KEPT = 12;
const stems = new Map<string, string>();

/** The stemmer takes "news" for the plural of "new", and "weathering" for "weather". */
export function stemOf(word: string): string {
  let found = stems.get(word);
  if (found === undefined) {
    found = word.length < 4 || /(?:ews|ing|ed|er|ers)$/.test(word) ? word.replace(/ers$/, 'er') : stem(word);
    if (stems.size >= MOST_STEMS_KEPT) stems.clear();
    if (word.length <= LONGEST_WORD_KEPT) stems.set(word, found);
  }
  return found;
}
