import { STOP_WORDS, words } from '../../platform/text/words.ts';
import { isTopicWord } from './request.ts';

const MOST_PLACE_WORDS = 6;

/** Words that turn up in questions about the weather and are not where. */
const NOT_PLACES = new Set(
  words(`weather wether whether forecast forcast forecasts outlook report conditions condition update updates info information
  details detail prediction predictions climate chance chances percent probability risk speed level index amount sky skies air
  celsius celcius centigrade fahrenheit farenheit metric imperial mph kph kmh km h mm inches c f units
  now right current currently moment present later soon next last upcoming coming day days daily hour hours hourly week weekly
  weekend month morning afternoon evening night tonight today todays tomorrow tomorrows time times minutes noon rest ahead
  extended full general total store future spring summer autumn fall winter christmas lunch lunchtime dinner breakfast bed bedtime
  here home house local locally area town city location place region neighborhood neighbourhood outside outdoor outdoors out
  there nearby near close around by far current work school office garden yard park beach front back case order
  going gonna go like look looks looking expected expect expecting predicted supposed likely due need want wear bring take
  check find see say says read gimme hi hello ok okay thanks thank alexa siri google olly computer quick latest exact exactly
  good bad nice great fine severe extreme heavy light strong crazy lovely terrible awful enough usual normal average
  feel feels be stay get getting start stop up down over under above below one two three four five six seven ten
  run running walk walking jog jogging hike hiking bike biking cycling ride golf tennis football soccer fishing sailing swimming
  skiing camping gardening mowing driving flying painting washing laundry picnic barbecue bbq commute trip shorts layers boots sandals`),
);
/** Places whose names take an article, for speech, which has no capitals to tell them by. */
const WITH_ARTICLE =
  /^(?:hague|bronx|bahamas|netherlands|philippines|maldives|uk|usa?|uae|united \w+|dominican republic|czech republic)\b/i;
const INNER_WORDS = new Set(['of', 'on', 'upon', 'the', 'city', 'beach', 'park', 'town', 'springs', 'spring', 'fall']);
/** After a town these are its state, although they are also ordinary words. */
const STATE_CODE = /^(?:IN|OR|ME|OK|HI|ON|US)$/;
const WEATHER_NOUN = /^(?:weather|forecast|outlook|conditions|report|temperatures?|temp|humidity|sunrise|sunset)$/;
const LEADS_TO_PLACE = /^(?:in|at|near|around|for|on|of|to|over|from|by)$/;

interface Token {
  written: string;
  word: string;
  isKnown: boolean;
  isCapitalised: boolean;
}

function tokenise(text: string): Token[] {
  const written = text
    .replace(/[?!;"]|\.$/g, ' ')
    .replace(/,(?=\S)/g, ', ')
    .split(/\s+/)
    .filter(Boolean);
  const isCased = written.some((each) => /^\p{Ll}/u.test(each));
  return written.map((each, at) => {
    const parts = words(each);
    const isKnown = parts.every(
      (word) => STOP_WORDS.has(word) || NOT_PLACES.has(word) || isTopicWord(word) || /^\d{1,3}[cf]?$|'/.test(word),
    );
    const isCapitalised = isCased && at > 0 && /^\p{Lu}\p{Ll}/u.test(each);
    return { written: each, word: parts.join(' '), isKnown, isCapitalised };
  });
}

/** Where the name that starts here ends. Ordinary words may stand inside it: "Salt Lake City", "Newcastle upon Tyne". */
function endOfName(tokens: Token[], start: number): number {
  let end = start + 1;
  for (let at = end; at < Math.min(tokens.length, start + MOST_PLACE_WORDS); at++) {
    const { word, written, isKnown, isCapitalised } = tokens[at] as Token;
    const isSuffix = /^(?:city|beach|park|town)$/.test(word) || STATE_CODE.test(written);
    if (!isKnown || isSuffix || (isCapitalised && !WEATHER_NOUN.test(word) && tokens[start]?.isCapitalised))
      end = at + 1;
    else if (!INNER_WORDS.has(word)) break;
  }
  return end;
}

function startsName(tokens: Token[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  const lead = before?.word ?? '';
  if (lead === 'the' && LEADS_TO_PLACE.test(tokens[at - 2]?.word ?? '')) {
    const following = tokens.slice(at, at + 2).map(({ word }) => word);
    return (token.isCapitalised && !token.isKnown) || WITH_ARTICLE.test(following.join(' '));
  }
  // "in Nice" and "in hot springs" begin with an ordinary word.
  if (token.isKnown)
    return (
      lead === 'in' &&
      (token.word === 'nice' ||
        (!STOP_WORDS.has(token.word) && /^(?:city|springs|beach|river|valley)$/.test(after?.word ?? '')))
    );
  if (/^(?:in|near|at|around)$/.test(lead)) return true;
  if (LEADS_TO_PLACE.test(lead)) {
    const weighsUp = tokens.some(({ word }) => /^(?:good|ok|okay|nice|fine|enough|bad)$/.test(word));
    return (
      token.isCapitalised ||
      (/^(?:for|of)$/.test(lead) && !weighsUp && tokens.slice(0, at).some(({ word }) => WEATHER_NOUN.test(word)))
    );
  }
  // With no preposition, only "tokyo weather" and "weather tokyo".
  const end = endOfName(tokens, at);
  const isAlone = tokens.every(({ isKnown }, other) => isKnown || (other >= at && other < end));
  const isBeside = WEATHER_NOUN.test(tokens[end]?.word ?? '') || (WEATHER_NOUN.test(lead) && end === tokens.length);
  return isAlone && isBeside && !/^(?:my|our|your|an?|this|some|any)$/.test(lead);
}

/** The place that a question names, and the question without it. `text` has had its time words taken out. */
export function findNamedPlace(text: string): { name?: string; rest: string } {
  const tokens = tokenise(text).slice(0, 80);
  const start = tokens.findIndex((_, at) => startsName(tokens, at));
  if (start < 0) return { rest: text };
  const end = endOfName(tokens, start);
  const written = tokens.map((token) => token.written);
  const article = /^hague|^bronx/.test(tokens[start]?.word ?? '') ? 'The ' : '';
  return {
    name:
      article +
      written
        .slice(start, end)
        .join(' ')
        .replace(/(?:['’]s)?[,.]?$/, ''),
    rest: written.toSpliced(start, end - start).join(' '),
  };
}
