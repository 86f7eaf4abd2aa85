import type { Units } from '../../platform/locale.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { type Comparison, findComparison, findNegation } from '../shared/conditions.ts';

/** The words that bring up each topic. Where words overlap, the earlier topic takes them. */
const TOPICS = {
  warning: 'tornado(?:e?s)?|hurricanes?|hail(?:ing)?|flood(?:s|ing)?|warnings?|alerts?|pollen|air quality',
  sunrise: 'sun ?rise|sun ?up|dawn|sun (?:will )?(?:rises?|comes? up)|gets? light',
  sunset: 'sun ?set|sun ?down|dusk|sun (?:will )?(?:sets?|go(?:es)? down)|(?:gets? )?dark',
  uv: 'uv(?: index)?|sun ?(?:screen|cream|block|burn)',
  storm: 'thunder(?:y| ?storms?)?|storm(?:s|y|ing)?|lightning',
  snow: 'snow(?:s|y|ing|fall| ?storms?| showers| boots)?|sleet|blizzards?|flurries',
  rain: 'rain(?:s|y|ing|fall| ?coat| jacket| boots| showers)?|umbrellas?|brolly|showers?|drizzl(?:e|ing|y)|pour(?:ing)?',
  wet: 'precipitation|wet',
  dry: 'dry',
  frost: 'frost[sy]?|freez(?:e|es|ing)|icy|ice|sub-?zero',
  fog: 'fog(?:gy)?|mist[y]?',
  gust: '(?:wind )?gust(?:s|y|ing)?',
  feel: 'feels? like(?: temperature)?|wind ?chill',
  wind: 'wind(?:s|y)?(?: speeds?)?|breez[ey]',
  humidity: 'humid(?:ity)?|muggy|sticky',
  sun: 'sun(?:ny|shine|glasses)?|clear',
  cloud: 'cloud(?:s|y)?|overcast',
  coat: 'coat|jacket|sweater|jumper|gloves|scarf',
  high: '(?<!how |wind |is |be )(?:highs?|highest|max(?:imum)?)(?! (?:winds?|humidity|uv))(?: temp(?:erature)?)?|hottest|warmest',
  low: '(?<!how |is |be )(?:lows?|lowest|min(?:imum)?)(?! (?:winds?|humidity|uv))(?: temp(?:erature)?)?|coldest',
  temperature: 'temp(?:e?r?ature)?s?|hot(?:ter)?|cold(?:er)?|warm(?:er)?|chilly|cool(?:er)?|degrees',
};

export type Topic = keyof typeof TOPICS;

const TOPIC_PATTERNS = Object.entries(TOPICS).map(
  ([topic, words]) => [topic as Topic, new RegExp(`\\b(?:${words})\\b`, 'gi')] as const,
);
const YES_OR_NO =
  /^(?:(?:hey|so|and|please),? )*(?:is|are|will|do|does|should|shall|am|any|(?:is|wo)n'?t)\b(?! you\b)|\b(?:if|whether) (?:it|there|i|we)\b/i;
const PRESENT = /\b(?:now|current(?:ly)?|at the moment|at present)\b/i;
const FUTURE =
  /\b(?:will|won'?t|going to|gonna|expect\w*|forecast\w*|later|chances?|likely|need|should|due|coming|\w+'ll)\b/i;
const STATE = /\b(?:is|isn'?t|it'?s|what'?s|how'?s|are|outside|feels?|stop(?:s|ped)|starts|raining|snowing)\b/i;
const PAST = /\b(?:did|didn'?t|was|were|rained|snowed|froze)\b(?! (?:wondering|going|supposed))/i;
/** A yes to these is not a yes to the weather that they name: "is it safe to drive in the snow". */
const ADVICE =
  /\b(?:safe|ok|okay|good|bad|fine|worth|enough|leave|skip|cancel|over)\b|\b(?:should|shall) (?:i|we) (?!bring|take|wear|pack|carry|grab|expect|use|put on)/i;
/** "Is the laundry dry" is about a thing. In "is the sun out" the topic's word has been taken out. */
const OF_A_THING = /\b(?:is|are|will) (?:the|my|our) (?! |weather|forecast|outlook|sk(?:y|ies)|air|day|chance|\W*$)/i;
const STOPS = /\bstop(?:s|ped)?\b/i;

/** What a question or a condition is about, apart from its time and place. */
export interface Request {
  topics: Topic[];
  comparison?: Comparison;
  negated: boolean;
  /** It holds a word of denial, even if two cancel. */
  denies: boolean;
  /** "heavy rain" and "too windy" ask for more than the topic's own yes or no. */
  isQualified: boolean;
  /** With several topics: one is enough. */
  either: boolean;
  /** "stays above 5": the comparison is about every hour and not about some hour. */
  throughout: boolean;
  /** "Rain all day". */
  allTheTime: boolean;
  isYesOrNo: boolean;
  tense: 'past' | 'present' | 'future' | 'next';
  units?: Units;
  /** The text that none of the above accounts for. */
  rest: string;
}

function unitsIn(text: string): Units | undefined {
  if (/\b(?:celsius|celcius|centigrade|metric|km\/?h|kph|mm|millimet\w+|(?:in|degrees) c)\b|°c/i.test(text))
    return 'metric';
  return /\b(?:fah?renheit|imperial|mph|inch(?:es)?|(?:in|degrees) f)\b|°f/i.test(text) ? 'imperial' : undefined;
}

function tenseOf(text: string, topics: Topic[]): Request['tense'] {
  if (PAST.test(text)) return 'past';
  if (/\bwhen\b|\bwhat day\b/i.test(text)) return 'next';
  if (PRESENT.test(text)) return 'present';
  const isOfWholeDay =
    topics.length === 0 || topics.some((topic) => ['high', 'low', 'uv', 'sunrise', 'sunset'].includes(topic));
  const isBare = /^(?:the )?(?:temp\w*|humidity|wind speed)\W*$/i.test(text);
  return !isOfWholeDay && !FUTURE.test(text) && (STATE.test(text) || isBare) ? 'present' : 'future';
}

/** `text` has had its time and place taken out. */
export function readRequest(text: string): Request {
  const comparison = findComparison(text);
  const negation = findNegation(comparison?.rest ?? text);
  let { rest } = negation;
  const topics = TOPIC_PATTERNS.flatMap(([topic, pattern]) => {
    const before = rest;
    rest = rest.replace(pattern, ' ');
    return rest === before ? [] : topic;
  });
  if (comparison && topics.length === 0)
    topics.push(/^(mph|km\/h|kn|m\/s)$/.test(comparison.unit ?? '') ? 'wind' : 'temperature');
  const tense = tenseOf(text, topics);
  return {
    topics,
    comparison,
    negated: negation.negated !== (tense === 'present' && STOPS.test(text)),
    denies: negation.rest.length < collapseSpace(comparison?.rest ?? text).length,
    isQualified: /\b(?:heav\w+|hard|too|very|much|lot|severe|strong|more|less|than|before|after)\b/i.test(rest),
    either: /\b(?:n?or)\b/i.test(rest),
    throughout: /\b(?:stays?|remains?|(?<!at )all|every|each)\b/i.test(rest),
    allTheTime: /(?<!at )\ball\b|\b(?:whole|entire|non-?stop)\b/i.test(rest),
    // "Will it stop raining" and "isn't it raining" have no plain yes.
    isYesOrNo:
      YES_OR_NO.test(text) && !STOPS.test(text) && !ADVICE.test(rest) && !OF_A_THING.test(rest) && !negation.negated,
    tense,
    units: unitsIn(text),
    rest: tense === 'present' ? rest.replace(STOPS, ' ') : rest,
  };
}

export const isTopicWord = (word: string) => TOPIC_PATTERNS.some(([, pattern]) => word.replace(pattern, '') === '');
