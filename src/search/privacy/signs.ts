import type { Term } from './terms.ts';
import { familyOf } from './word-kinds.ts';

/** Patterns over a question's kinds, as in "when do the HELPER MOVED". */
const ALWAYS = [
  // "I have asthma" tells more than "I have a cough".
  /^(?:i|my \S+) (?:has|is|was) (?:been )?ILLNESS\b/,
  /\b(?:SPENT|OWING) (?:me|us)$/,
  // A question about one's own medicines reveals a condition, even when it only asks for advice.
  /\bmy (?:\S+ )?DRUG\b|\bi (?:is (?:on|ING)|take) DRUG\b/,
  /\bmy (?:KIN|CHILD|ACQUAINTANCE) PROPER\b/,
];
const UNLESS_ADVICE = [
  /\b(?:KIN|TITLE) (?:NAME|PROPER)\b/,
  // The web is asked about "my area" and "my commute".
  /^(?:what|when|where|who|which|how (?:much|many))(?: \S+){0,2} (?:is|was|do|did|has|will)(?!.* (?:to|if|when|i) ).* my (?!(?:\S+ )?(?:NEARBY|MARKET)|WORD to)/,
  /\b(?:did|was) (?:i|we)\b|\b(?:has|is) we\b|^do we\b|^has i\b/,
  /\bthe (?:(?:\S+ )?(?:HELPER|ACQUAINTANCE)|MEDIC|KIN|CHILD)\b(?! of| in\b)/,
  /^(?:[a-z]+ ){0,4}(?:he|his)\b/,
];
const ADVICE =
  /\bhow (?:to|(?:do|can|should) (?:i|we|you))\b|\b(?:should|can) (?:i|we|you)\b|\b(?:CREATED|ART|CHOOSING|USUAL|EXTREME)\b/;

/** A first name, where it is not a place's or part of a title: "in Devon", "Joan of Arc". */
function isFirstName(terms: Term[], at: number, mayBeFamous: boolean): boolean {
  const [before, name, after] = [terms[at - 1], terms[at] as Term, terms[at + 1]];
  if (name.owns) return true;
  if (before?.capitalised || before?.kind === 'in' || before?.word === 'near' || after?.kind === 'of') return false;
  // Without capitals, the next word may be a surname.
  return !mayBeFamous || name.capitalised || after?.kind !== 'WORD';
}

/** The examples are English, and say nothing of a sentence in another language. */
const isForeign = (terms: Term[]) =>
  terms.every(({ kind }) => /^(?:WORD|PROPER|FULLNAME|a|in|me|was)$/.test(kind)) &&
  (terms.length >= 4 || !terms.some(({ word }) => /[a-z]/.test(word)));

/** Wording that keeps a question home, however general the rest of it looks. */
export function concernsHousehold(terms: Term[], isMember: (word: string) => boolean): boolean {
  const kinds = terms.map(({ kind }) => kind).join(' ');
  const isWorldly = terms.some(({ kind }) => kind === 'FULLNAME' || /PUBLIC|INQUIRY/.test(familyOf(kind)));
  const isKnownHere = ({ word, kind }: Term, at: number) =>
    isMember(word)
      ? kind === 'FULLNAME' || isFirstName(terms, at, isWorldly)
      : kind === 'NAME' && !isWorldly && isFirstName(terms, at, true);
  return (
    terms.some(isKnownHere) ||
    isForeign(terms) ||
    ALWAYS.some((sign) => sign.test(kinds)) ||
    (!ADVICE.test(kinds) && UNLESS_ADVICE.some((sign) => sign.test(kinds)))
  );
}
