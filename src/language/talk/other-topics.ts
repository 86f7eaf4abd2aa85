import { isBuiltin } from '../builtin/read.ts';
import { is } from '../tagging/tagging.ts';
import { patternOf } from '../words/table.ts';
import { COLLECTIONS } from '../words/talk.ts';
import { atTime, ofThings, ofTopic } from './exchanges.ts';
import type { Context } from './last.ts';
import { exchanged, type Outline, outlineOf, tidy, wordsAt } from './outline.ts';
import { ofSum } from './sums.ts';
import { inTown, isWeather } from './weather/continued.ts';
import { stretchesIn } from './weather/times.ts';

const WEATHER = /\b(?:wind|rain|snow|sun|uv|frost|fog|cloud|storm|humid|temp|high|low|pollen)\w*/i;
/** A year or a weekday may be the subject itself: "what happened in 1969", "who was Billy Sunday". */
const NEARBY = /\b(?:today|tonight|tomorrow|yesterday|(?:on|for) \w+day|this|next|last)\b/i;
const YEAR = /\b\d{4}\b/;
const COLLECTION = new RegExp(patternOf(COLLECTIONS), 'i');

/** The date parser finds the time, as the home's reader takes "for dinner" for one, and "in two hours" for none. */
const dated = (outline: Outline): Outline => ({ ...outline, time: stretchesIn(outline.text)[0] });

const timeless = ({ text, time }: Outline) =>
  time ? tidy(exchanged(text, time, '').replace(/\b(?:for|on|at)$/i, '')) : text;

/** After "any books by Le Guin", "movies" takes the place of the books, and not of their author. */
function ofCollection(text: string, given: string): string | undefined {
  const old = COLLECTION.exec(text);
  const isAlone = given.replace(COLLECTION, '') === '';
  return old
    ? exchanged(text, { start: old.index, end: isAlone ? old.index + old[0].length : text.length }, given)
    : undefined;
}

function ofOtherSubject(asked: Outline, given: string, { last, names }: Context): string | undefined {
  const kind = given.replace(/^(?:any|the|my|our) /i, '');
  if (kind.search(COLLECTION) === 0) return ofCollection(asked.text, kind);
  if (YEAR.exec(given)?.[0] === given && YEAR.test(asked.text)) return asked.text.replace(YEAR, given);
  const when = wordsAt(asked.text, asked.time);
  if (isWeather(asked.text))
    return WEATHER.test(given) && given.split(' ').length <= 2
      ? `${given} forecast`
      : inTown(asked.text, given.replace(/^(?:in|for|at) /i, ''));
  // The time is put aside, so that it is not exchanged along with the subject.
  const keepsTime = when && (last.about === 'place' || NEARBY.test(when));
  const question = ofTopic(
    keepsTime ? outlineOf(timeless(asked), names) : asked,
    given,
    last.topic,
    last.about === 'place',
  );
  return question && keepsTime ? `${question} ${when}` : question;
}

function inPlaceOf(fragment: Outline, context: Context): string[] {
  const { last, outline, names } = context;
  const [rest, when] = [timeless(fragment), wordsAt(fragment.text, fragment.time)];
  const [naming] = fragment.namings;
  const isOurs = rest && naming?.words.every(({ base }) => names.words.has(base) || base === 'inside');
  if (isOurs && naming?.words.some((word) => word.isPlace || word.isKind) && !COLLECTION.test(rest)) {
    if (outline.measure && last.about === 'place') return ofThings(outline, naming, names);
    return is(fragment.tags[0], 'preposition') ? [] : [`how is ${rest}`];
  }
  const question = rest ? ofOtherSubject(dated(outline), rest, context) : outline.text;
  if (!question) return [];
  return [when ? atTime(dated(outlineOf(question, names)), when, false) : question];
}

/** Puts a few words in their place in a question that was not about the home's things. */
export function ofOtherTopic(fragment: Outline, context: Context): string[] {
  const { text } = context.outline;
  if (!isBuiltin(text)) return inPlaceOf(dated(fragment), context);
  const isSum = /\d/.test(text) && context.last.about !== 'place' && stretchesIn(text).length === 0;
  const questions = isSum ? [ofSum(text, fragment.text) ?? ''] : inPlaceOf(dated(fragment), context);
  // What the clock cannot read would be answered by the forecast or the web, as another question.
  return questions.filter((question) => isBuiltin(question) || question.startsWith('how is '));
}
