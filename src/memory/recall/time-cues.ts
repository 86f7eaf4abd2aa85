import { DAY } from '../../platform/clock.ts';
import { analyse, queryTerms, type SearchTerm } from '../../platform/text/search-terms.ts';
import { findSpan } from '../../platform/time/spans.ts';

const LONGEST_DATED_QUERY = 500;
/** Things are often told some days after they happen. */
const TOLD_WITHIN_MS = 7 * DAY;

/** What a query says beyond its words. */
export interface Cues {
  terms: SearchTerm[];
  /** Terms that only name the date. They are searched for, but a hit is not penalised for lacking them. */
  dateTerms: Set<string>;
  speaker: string | undefined;
  window: { from: number; to: number } | undefined;
  asksWhen: boolean;
}

const wholeTerms = (text: string) => analyse(text).flatMap(({ term, part }) => (part ? [] : term));

/** Speaker roles such as "user" are too often meant as ordinary words. */
const isName = (speaker: string) => !/^(?:user|assistant|system|tool)$/i.test(speaker);

export function cuesOf(query: string, speakers: Iterable<string>, now: number, zone: string): Cues {
  const all = queryTerms(query);
  const asked = all.map(({ term }) => term);
  const named = [...speakers]
    .filter(isName)
    .map((speaker) => ({ speaker, terms: wholeTerms(speaker) }))
    .filter(({ terms }) => terms[0] !== undefined && asked.includes(terms[0]));
  const [only] = named.length === 1 ? named : [];
  const others = all.filter(({ term }) => !named.some(({ terms }) => terms.includes(term)));
  const span = query.length <= LONGEST_DATED_QUERY ? findSpan(query, { now, zone, lean: 'past' }) : undefined;
  const rest = new Set(span ? analyse(span.rest).map(({ term }) => term) : asked);
  return {
    terms: others.length > 0 ? others : all,
    dateTerms: new Set(asked.filter((term) => !rest.has(term))),
    speaker: only?.speaker,
    window: span && { from: span.from - DAY, to: span.to + TOLD_WITHIN_MS },
    asksWhen: /^\W*when\b|\b(?:how long|(?:what|which) (?:year|month|date|day))\b/i.test(query),
  };
}
