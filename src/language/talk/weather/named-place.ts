import { STOP_WORDS, words } from '../../../platform/text/words.ts';
import { LEXICON } from '../../tagging/lexicon.ts';
import type { Stretch } from './times.ts';
import { WEATHER_NAMES } from './vocabulary.ts';

const MOST_PLACE_WORDS = 10;

/** Words that follow "in" or "for" without being places, in addition to the weather's vocabulary. */
const NOT_PLACES = new Set(
  words(`celsius celcius centigrade fahrenheit farenheit mph kph kmh km h mm inches c f units percent moment present hour hours minutes week
  month time times general total store future spring summer autumn fall winter christmas lunch dinner breakfast bed house area town city location
  place region office front back case order one two three four five six seven ten usual normal average me us around about least`),
);
/** Places whose names take "the". Dictated text has no capitals to recognise them by. */
const WITH_ARTICLE =
  /^(?:hague|bronx|bahamas|netherlands|philippines|maldives|uk|usa?|uae|united \w+|dominican republic|czech republic)\b/i;
const INNER_WORDS = new Set(
  words('of on upon the city beach park town springs spring fall new north south east west northern western great'),
);
/** After a town these are its state, although they are also ordinary words. */
const STATE_CODE = /^(?:IN|OR|ME|OK|HI|ON|US)$/;
const WEATHER_NOUN = /^(?:weather|forecast|outlook|conditions|report|temperatures?|temp|humidity|sunrise|sunset)$/;
const LEADS_TO_PLACE = /^(?:in|at|near|around|for|on|of|to|over|from|by)$/;

interface Token {
  written: string;
  start: number;
  word: string;
  isKnown: boolean;
  isCapitalised: boolean;
}

function tokenise(text: string): Token[] {
  const pieces = [...text.matchAll(/[^\s?!;",]+,?/g)];
  const isCased = pieces.some(([each]) => /^\p{Ll}/u.test(each));
  return pieces.map(({ 0: written, index: start }, at) => {
    const parts = words(written);
    // Reading, Hope and Normal are towns after "in", and ordinary words elsewhere.
    const mayBeTown = /^(?:in|near)$/i.test(pieces[at - 1]?.[0] ?? '');
    const isKnown = parts.every(
      (word) =>
        STOP_WORDS.has(word) ||
        NOT_PLACES.has(word) ||
        WEATHER_NAMES.vocabulary.has(word) ||
        (!mayBeTown && (LEXICON.has(word) || /^(?:gonna|gimme|whats|hows|google)$/.test(word))) ||
        /^\d{1,3}[cf]?$|'/.test(word),
    );
    const isCapitalised = isCased && at > 0 && /^\p{Lu}\p{Ll}/u.test(written);
    return { written, start, word: parts.join(' '), isKnown, isCapitalised };
  });
}

/** Where the name that starts here ends. Ordinary words may stand inside it: "Salt Lake City", "Newcastle upon Tyne". */
function endOfName(tokens: Token[], start: number): number {
  let end = start + 1;
  for (let at = end; at < Math.min(tokens.length, start + MOST_PLACE_WORDS); at++) {
    const { word, written, isKnown, isCapitalised } = tokens[at] as Token;
    const endsAddress = at === tokens.length - 1 && tokens[at - 1]?.written.endsWith(',') && word !== 'ok';
    const isSuffix =
      /^(?:city|beach|park|town)$/.test(word) ||
      STATE_CODE.test((endsAddress ? word.toUpperCase() : written).replace(/[,.]$/, ''));
    // "Ashford in Surrey"
    if (written === 'in' && tokens[at + 1]?.isCapitalised && !tokens[at + 1]?.isKnown) continue;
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

/** The place that a question names, and its position. Times must already be blanked out of `text`. */
export function findNamedPlace(text: string): (Stretch & { name: string }) | undefined {
  const tokens = tokenise(text).slice(0, 80);
  const at = tokens.findIndex((_, index) => startsName(tokens, index));
  const own = at < 0 ? [] : tokens.slice(at, endOfName(tokens, at));
  const [lead, first, last] = [tokens[at - 1], own[0], own.at(-1)];
  if (!first || !last) return undefined;
  const name = own.map(({ written }) => written).join(' ');
  return {
    name: (/^hague|^bronx/.test(first.word) ? 'The ' : '') + name.replace(/(?:'s)?[,.]?$/, ''),
    start: lead && LEADS_TO_PLACE.test(lead.word) ? lead.start : first.start,
    end: last.start + last.written.replace(/[,.]$/, '').length,
  };
}
