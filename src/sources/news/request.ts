import { hasPhrase, keyStems, STOP_WORDS, stem, words } from '../../platform/text/words.ts';
import { findSpan, type Span } from '../../platform/time/spans.ts';

/** Words that ask for news without saying on what. */
const ASKING = keyStems(
  `news headlines latest recent recently newest stories story articles feeds rss today catch up happening happened going top
  breaking current events updates read hear listen see find want like need bring pull check look new now right lately
  big biggest main major important interesting trending popular brief briefing summary summarize rundown roundup daily
  say says said report reports posted published regarding concerning related involving surrounding topic unread miss missed
  hi hello ok okay thanks anyone someone everything out around few list play front page information info mention`,
);

/** With no topic and no feed, one of these must show that it is the headlines which are wanted. */
const WANTS_HEADLINES =
  /\b(?:new|headline|latest|recent|stor[yi]|article|feed|rss|today|catch|happen|going on|breaking|event|update|trending|brief|summar|rundown|roundup|unread|miss|front page|read|world)/i;
const ASKS_OF_THE_FEEDS = /^(?:why\b|(?:is|are) (?:the|my|our) \w+ (?:up|out)\W*$)/i;

const NOT_YET_READ =
  /\b(?:unread|(?:have(?:n'?t| not)|not|have (?:i|we) not)(?: i| we)?(?: yet)? (?:read|seen)(?: yet)?)\b/gi;

const EXCLUSION = /\b(?:(?:not|isn'?t|aren'?t|nothing) about|but (?:not|no)|except|excluding|other than|apart from)\b/i;

export interface NewsRequest {
  /** Each topic's stems. A story need match only one topic: "Spain and Portugal". */
  topics: Array<ReadonlySet<string>>;
  /** Topics to leave out: "not about politics". */
  unwanted: Array<ReadonlySet<string>>;
  feeds: string[];
  span?: Span;
  onlyUnread: boolean;
  /** It names no topic, and does not ask for the news in general either. */
  isUnclear: boolean;
}

/** Marks "US", "IT" and "WHO" as names, since they would be dropped as stop words. Text all in capitals shows none. */
export const withAcronyms = (text: string) =>
  /[a-z]/.test(text)
    ? text
        .replace(/\bU\.S\b\.?|\bUSA\b|(?<=\bthe )us\b/g, 'US')
        .replace(/\b(?!AND|OR|NOT)[A-Z]{2,3}\b(?!&)/g, (word) =>
          STOP_WORDS.has(word.toLowerCase()) ? `${word}0` : word,
        )
    : text;

export const topicsIn = (text: string, idle: ReadonlySet<string> = new Set()) =>
  withAcronyms(text)
    .split(/,| (?:and|or) /i)
    .slice(0, 8)
    .map((part) => new Set([...keyStems(part)].filter((word) => !idle.has(word))))
    .filter(({ size }) => size > 0);

/** A one-word name may be a topic as well, so it is a feed only after "from". */
function namesFeed(text: string, feed: string): boolean {
  const name = feed.replace(/^the /i, '');
  if ([...keyStems(name)].every((word) => ASKING.has(word))) return false;
  return words(name).length > 1
    ? hasPhrase(text, name)
    : hasPhrase(text, `from ${name}`) || hasPhrase(text, `from the ${name}`);
}

export function readNewsRequest(question: string, knownFeeds: string[], now: number, zone: string): NewsRequest {
  const text = question.slice(0, 500).replace(NOT_YET_READ, 'unread');
  const feeds = knownFeeds.filter((feed) => namesFeed(text, feed));
  const span = findSpan(text, { now, zone, lean: 'past' });
  const idle = new Set([...ASKING, ...feeds.flatMap(words).map(stem)]);
  const rest = (span?.rest ?? text).replace(/\b(?:in|around|across) the world\b|\b(?:top|latest|last) \d+\b/gi, '');
  const [wanted = '', ...unwanted] = rest.split(EXCLUSION);
  const topics = topicsIn(wanted, idle);
  const wantsAll = (!!span || !text || WANTS_HEADLINES.test(text)) && !ASKS_OF_THE_FEEDS.test(text);
  // No story is from the future: "tomorrow's strike" says what it is about.
  return {
    topics,
    isUnclear: topics.length === 0 && feeds.length === 0 && !wantsAll,
    onlyUnread: /\bunread\b/.test(text),
    unwanted: topicsIn(unwanted.join(','), idle),
    feeds,
    span: span && span.from <= now ? span : undefined,
  };
}
