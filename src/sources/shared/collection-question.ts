import { collapseSpace } from '../../platform/text/html.ts';
import { keywords } from '../../platform/text/words.ts';
import { findSpan, type Span } from '../../platform/time/spans.ts';

/** No title is longer, and it bounds the work on a pasted page. */
const LONGEST_QUESTION = 300;

const POLITENESS =
  /^(?:(?:hey|ok|okay|so|um|and|please|(?:can|could|would) you|do you know|tell me|i wonder|check|see|if|whether),? )+/i;
const OWNING =
  /\b(?:(?:do|did|don't) (?:we|i|you) (?:still |already |even |also |actually |really |happen to )?(?:have|own|keep)(?: got)?|have (?:we|i) (?:still |already )?got|does \w+ have|has \w+ got|(?:is|are) there|(?:can|should|shall) (?:we|i) (?:watch|read|stream|listen to|play)(?: (?:tonight|today|next)$)?)\b|^(?:we|i) (?:have|own)\b|\b(?:that )?(?:we|i) (?:have|own)$/i;
const OPENER =
  /^(?:(?:show|find|list|give|get|bring up|pull up|recommend|suggest)(?: me| us)?|search(?: (?:my |our )?\w+)? for|search|look (?:for|up)|where(?:'s| is| are)|how (?:many|much)|what(?:'s|s| is| are| was(?= the)| were(?= the))?|which|is|are|got)(?: |$)/i;
const CLOSER =
  /(?: (?:please|available|already|yet|anywhere|at home|in total|by any chance|to (?:watch|read|listen to|stream)))+$/i;
const SHELF = 'library|libraries|collection|server|(?:book)?shel(?:f|ves)|archive|cookbook|kindle|e-?reader|nas';
const SERVICES = 'jellyfin|calibre|navidrome|paperless(?:-ngx)?|mealie|grocy|immich';
const PLACE = new RegExp(
  `(?:\\b(?:is|are) )?(?:\\b(?:in|on|from|to) )?\\b(?:(?:my |our |the )?(?:${SERVICES})(?: (?:${SHELF}))?|(?:my|our|(?<=\\b(?:in|on|from|to) )the) (?:[\\w-]+ )?(?:${SHELF}))\\b`,
  'gi',
);
const IS_IN_PLACE = new RegExp(
  `\\b(?:in|on) (?:(?:my |our |the )?(?:${SERVICES})|(?:my|our|the) (?:[\\w-]+ )?(?:${SHELF}))\\b|\\bon file\\b`,
  'i',
);
/** A capital inside a question marks a title: "do we have Playing for Time". */
const TITLED_WORD = /(?<= )\p{Lu}\p{Ll}+/gu;
const YES_OR_NO = /^(?:do|did|don't|does|have|has|is|are|can|any|anything|got|we have|i have)\b/i;
/**
 * "Is Dune available" asks what the collection has. "Is my car insured" does not, though a search may find something.
 */
const ASKS_OF_HOLDING = /^(?:any|anything|got)\b|^(?:do|did|have|has) (?:we|i)\b|\b(?:available|there)$/i;
/** Questions that search results cannot answer, whether or not anything is found. */
const BEYOND_A_SEARCH =
  /^(?:why|how (?:much (?:space|room|storage)|come)|delete|remove|clear|stop|pause|rename|move|mark|share|cancel)\b|\b(?:did|have|has|was|were) (?:we|i|\w+one) (?:\w+ )?(?:watch|read|listen|seen|finish|play)|\btoo (?:many|much)\b|\b(?:playing|watching|listening)\b/i;
/** Questions about one fact of an item. Finding the item may answer them, but a list of everything does not. */
const ASKS_A_DETAIL = /^(?:who|whose|when|where (?:was|were|did)|how (?!many\b|much\b))/i;
/** Whether the bill is found says nothing about "did we pay the bill". */
const ASKS_OF_A_DEED =
  /^(?:do|did|have) (?:we|i) (?!(?:(?:happen to|really|actually|just|recently|ever|still|already|even) )?(?:have|own|keep|kept|got|get|add|scan|upload|save|import|receive|file|download|take|any|an?\b|the\b))/i;

const ADDING =
  /\b(?:(?:did|have) (?:we|i) (?:just |recently )?(?:add|get|scan|upload|save|import)(?:e?d|ned)?|(?:(?:was|were|has been|have been|been|got|just) )?(?:added|scanned|uploaded|imported)|additions|(?<=new |latest |recent )arrivals)\b/gi;
const NEWNESS = /\b(?:most recent(?:ly)?|recent(?:ly)?|lately|latest|newest|newly|new|last)\b/gi;
const FILLER =
  /^(?:(?:any|anything|some|something|everything|stuff|things?$|all|my|our|the|an?|of|for|cop(?:y|ies)|called|named|titled|about|good|other|is|are)(?: |$))+/i;
/** With no word for a kind of thing, "All About Eve" and "My Girl" must stay whole. */
const FILLER_BEFORE_TITLE = /^(?:any(?:thing)?(?: |$)|something (?=by|with|starring)|an? copy of )/i;
/** In lower case only: "Both Sides Now". */
const PAIRING = /^(?:both|n?either) (?:of )?|^(?:every|each) (?=of )/;
const CREDIT = /(?:^| )(?:(?:directed |written |sung )?by|starring|featuring|with) (.+)$/i;

export interface When {
  now: number;
  zone: string;
}

export interface CollectionQuestion<Kind> {
  intent: 'find' | 'count' | 'newest';
  yesNo: boolean;
  /** Set when a search cannot answer the question: not at `all`, or not the `detail` asked about the named item. */
  beyond?: 'all' | 'detail';
  kind?: Kind;
  /** It asks for a class of things ("any Alien films"), and not for one by name. */
  several: boolean;
  /** All that lies inside the question's frame, as it was typed: "the film Stand by Me". */
  phrase: string;
  /** The phrase without the word for its kind: "Stand by Me". */
  name: string;
  /** The name, split as if it ended in a credit: "Stand" and "Me". */
  topic: string;
  credit?: string;
  /** When the things were added. */
  added?: Span;
}

export const tidied = (text: string) =>
  collapseSpace(text.slice(0, LONGEST_QUESTION))
    .replace(/[’‘]/g, "'")
    .replace(/[?.! ]+$/, '')
    .replace(POLITENESS, '');

export const askedByTitle = (title: string, yesNo: boolean): CollectionQuestion<never> => ({
  intent: 'find',
  yesNo,
  several: false,
  phrase: title,
  name: title,
  topic: title,
});

const without = (text: string, pattern: RegExp) => collapseSpace(text.replace(pattern, ' '));

/** The past period that a text names, and the text without it. */
export function takePeriod(text: string, when: When): { period?: Span; rest: string } {
  const period = findSpan(text, { ...when, lean: 'past' });
  return { period, rest: period ? period.rest.replace(/(?:^| )(?:from|in|on|during|for|of)$/i, '') : text };
}

function takeKind<Kind extends string>(phrase: string, nouns: Record<Kind, string>, opensQuestion: boolean) {
  for (const [kind, pattern] of Object.entries<string>(nouns)) {
    const match = new RegExp(`\\b(?:${pattern})\\b`, 'i').exec(phrase);
    // A capital shows that the word belongs to a title: "The Jungle Book".
    if (!match || (/^[A-Z][a-z]/.test(match[0]) && !(opensQuestion && match.index === 0))) continue;
    const rest = `${phrase.slice(0, match.index).trim().replace(FILLER, '')} ${phrase.slice(match.index + match[0].length)}`;
    return { kind: kind as Kind, several: /(?<!serie)s$|music$/i.test(match[0]), rest: collapseSpace(rest) };
  }
  return { kind: undefined, several: false, rest: phrase };
}

/**
 * Strips the framing words from a question about a collection. A title can hold any word, so `phrase` keeps them all,
 * and sources try it as a title first. `nouns` has a pattern for each kind of item.
 */
export function readCollectionQuestion<Kind extends string>(
  text: string,
  nouns: Record<Kind, string>,
  when: When,
): CollectionQuestion<Kind> {
  const asked = tidied(text);
  const unowned = without(without(asked, PLACE), OWNING);
  const opened = OWNING.exec(asked)?.index === 0 ? unowned : unowned.replace(OPENER, '');
  const phrase = opened.replace(CLOSER, '').replace(/^[,:] ?|,$/g, '');
  const { kind, several, rest } = takeKind(phrase, nouns, asked.startsWith(phrase));
  // A library does not know how many there are in "all the Earthsea books".
  const asksForAll =
    (kind && /^(?:all (?:of )?the|every) /.test(phrase)) || /^(?:neither|both(?!.* and )) /.test(phrase);
  const isOfHolding =
    (OWNING.test(asked) || ASKS_OF_HOLDING.test(asked) || IS_IN_PLACE.test(asked) || asked.search(ADDING) >= 0) &&
    !ASKS_OF_A_DEED.test(asked);
  const yesNo = YES_OR_NO.test(asked) && isOfHolding && !asksForAll;
  const isBeyond = BEYOND_A_SEARCH.test(asked.replace(TITLED_WORD, '')) || (YES_OR_NO.test(asked) && !isOfHolding);
  const beyond = isBeyond ? 'all' : ASKS_A_DETAIL.test(asked) ? 'detail' : undefined;
  const counts = /^how many\b/i.test(asked);
  const quoted = /["“]([^"“”]+)["”]/.exec(asked)?.[1];
  if (quoted) return { ...askedByTitle(quoted, yesNo), kind, beyond };

  const dated = takePeriod(without(rest, ADDING), when);
  const plain = without(dated.rest, NEWNESS);
  // "New Girl" and "The Last of Us" are titles; "new films" and "anything new" are not.
  const asksNew = kind
    ? rest.search(NEWNESS) >= 0
    : rest.replace(/\blast\b/gi, '').search(NEWNESS) >= 0 && keywords(plain).length === 0;
  const newest = asksNew || rest.search(ADDING) >= 0;
  const bare = (newest ? plain : rest).replace(PAIRING, '');
  const filled = bare.replace(kind || newest || counts ? FILLER : FILLER_BEFORE_TITLE, '');
  const name =
    (newest || several || counts) && keywords(filled).length === 0 && !/\bnot\b|n't\b/.test(filled) ? '' : filled;
  const credit = CREDIT.exec(name);
  return {
    intent: counts ? 'count' : newest ? 'newest' : 'find',
    yesNo,
    beyond,
    kind,
    several: several || counts || /^(?:any|anything|something (?:by|with|starring))\b/i.test(phrase),
    phrase,
    name,
    topic: credit ? name.slice(0, credit.index) : name,
    credit: credit?.[1],
    added: newest ? dated.period : undefined,
  };
}

/** Whether it asks what is being played at this moment. */
export const asksWhatIsPlaying = (text: string) =>
  !/\b(?:was|were|been|did|why)\b/i.test(text) &&
  /\b(?:now playing|^(?:is|are) \w+ (?:still )?(?:watching|listening|streaming)|(?:what|who|anything|anyone|anybody|someone|something|which)(?:'s|s)?\b.*\b(?:playing|watching|streaming|listening|being (?:played|watched|streamed))|active (?:streams|sessions))\b/i.test(
    tidied(text),
  );
