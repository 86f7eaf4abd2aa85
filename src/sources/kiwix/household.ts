import { tokens } from './lexicon.ts';
import type { LoadedArticle } from './model.ts';
import type { Query } from './query.ts';

/** Wording about the asker, or about how things stand at this moment. */
const HERE_AND_NOW = new RegExp(
  [
    '\\b(?:my|our)\\b(?! (?:solar system|galaxy|planet|universe|sun|moon|bod(?:y|ies)|brains?)\\b)',
    "\\b(?:can'?t|cannot|won'?t|did(?:n'?t)?|have(?:n'?t)?|had|am|was|were) (?:i|we)\\b",
    '\\b(?:right now|at the moment|tonight|tomorrow|yesterday|last night|this (?:morning|afternoon|evening))\\b',
    '\\b(?:is|are) (?:\\S+ ){0,3}(?:using|doing|running|playing|working)(?: the most \\w+)?$',
    "^wh(?:at|o)(?:'?s| is| are) (?:broken|wrong|down|up|on|off|open|home|(?:at|in) the (?:\\w+ )?(?:door|gate|house|room))$",
    '\\b(?:went|gone|go) (?:down|offline|wrong)(?: first| last)?$',
  ].join('|'),
  'i',
);
const ASKS_ADVICE = /\b(?:should|could|would|can) (?:i|we)\b|^how (?:\w+ )?do (?:i|we)\b/i;
/** "Where is Lisbon" and "where is Jane" are worded alike, so the page must be about a place. */
const ASKS_WHERE = /^where(?:'?s| is| are) (?:the )?\S+(?: \S+)?$/i;
const OF_A_PLACE =
  /\b(?:located|situated|lies|location|coordinates|headquarter|capital|city|town|village|country|county|state|province|region|island|river|lake|sea|ocean|mountain|desert|forest|park|building|museum)/i;

const isPlace = ({ paragraphs, facts }: LoadedArticle) =>
  OF_A_PLACE.test(
    [paragraphs[0]?.text.slice(0, 300), ...facts.map(({ group = '', label }) => `${group} ${label}`)].join(' '),
  );

/**
 * Whether the question is about this home's present state, which no article knows. How-tos and words in titles are
 * exempt.
 */
export function asksAboutThisHome({ text, isHowTo, terms }: Query, article: LoadedArticle): boolean {
  if (article.question !== undefined) return false;
  const title = tokens(`${article.title} ${article.alias ?? ''}`);
  const isNamed = terms.every(({ word }) => title.includes(word));
  if (ASKS_WHERE.test(text) && (isNamed || terms.length === 1) && !isPlace(article)) return true;
  const wording = isHowTo || ASKS_ADVICE.test(text) ? undefined : HERE_AND_NOW.exec(text)?.[0];
  // A capital marks a title: "who wrote Yesterday".
  if (!wording || (!text.startsWith(wording) && /^\p{Lu}\p{Ll}/u.test(wording))) return false;
  return /^wh/i.test(wording) || !title.includes(tokens(wording).at(-1) ?? '');
}
