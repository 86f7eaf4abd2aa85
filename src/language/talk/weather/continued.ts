import { type Clause, clausesOf, type Form } from '../../reading.ts';
import type { Names } from '../../tagging/names.ts';
import { is } from '../../tagging/tagging.ts';
import { exchanged, outlineOf, tidy } from '../outline.ts';
import { topicOf } from './clauses.ts';
import { findNamedPlace } from './named-place.ts';
import { readWeather, without } from './reading.ts';
import { onDayOf, stretchesIn } from './times.ts';
import { ROLES, TOPICS } from './vocabulary.ts';

const AT_HOME =
  /\b(?:here|home|outside|outdoors|garden|yard|local(?:ly)?|nearby|near (?:me|us)|(?:my|our) (?:area|town|city|place))\b/i;
const OF_NOW = /\b(?:now|current(?:ly)?|moment|still|yet|outside|out|is it \w+(?<!go|freez)ing)\b/i;
const LOOKS_AHEAD = /\b(?:will|going to|gonna|should|need)\b|['’]ll\b/i;
const WAS = /\b(?:yesterday|last|ago|past)\b/i;
const SEVERAL_DAYS = /week|days/i;

/** The first clause of a question that is all about the weather. Whether it is does not depend on the day. */
function weatherIn(text: string): (Clause & { form: Form }) | undefined {
  const { claim, unread, form } = readWeather(text, 0, 'utc');
  const [clause] = clausesOf(claim);
  return clause && clause.subjects.length > 0 && unread.length === 0 ? { ...clause, form } : undefined;
}

export const isWeather = (text: string) => weatherIn(text) !== undefined;

export const townIn = (text: string) => findNamedPlace(without(text, stretchesIn(text)));

/** Words added after "than" or "except" would be read as part of those. */
const adding = (text: string, words: string) => tidy(text).replace(/,? (?:than|except|apart from)\b|$/i, ` ${words}$&`);

/** The same question about another town, or about home. */
export function inTown(text: string, town: string): string {
  const old = townIn(text);
  const rest = old ? exchanged(text, old, '') : text;
  return adding(rest.replace(/ at home\b/i, ''), /^(?:here|home)$/i.test(town) ? 'at home' : `in ${town}`);
}

function keepsTime(text: string, own: Clause & { form: Form }, last: Clause): boolean {
  if (!last.time || /^(?:for )?today$/i.test(last.time) || OF_NOW.test(text)) return false;
  if ((own.tense === 'past') !== (last.tense === 'past' || WAS.test(last.time))) return false;
  // Another town, or the weather asked for anew, is a fresh start.
  const isFresh = own.place ? own.place !== last.place : topicOf(own) === 'weather' && topicOf(last) === 'weather';
  if (isFresh && !LOOKS_AHEAD.test(text)) return false;
  // "When will it snow" and "which day is warmest" look beyond a single day.
  const isOfOneDay = /^sun(?:rise|set)$/.test(topicOf(own)) || /\b(?:start|begin|stop|end)\b/i.test(text);
  const searches = own.form === 'which' || own.form === 'count' || (own.form === 'when' && !isOfOneDay);
  return !/\b(?:next|again)\b/i.test(text) && (!searches || SEVERAL_DAYS.test(last.time));
}

/** "Is the water hot" and "is the shower on" have only words that the weather knows. */
function isOfAThing(text: string, names: Names): boolean {
  const { namings, tags } = outlineOf(text, names);
  const [, subject = ''] = /\b(?:is|are|was|were) the (\w+)/.exec(text.toLowerCase()) ?? [];
  const hasState = tags.some((tag) => is(tag, 'state') && !tag.weak);
  if (ROLES.get(subject) === 'activity' || (hasState && subject && TOPICS.get(subject) !== 'weather')) return true;
  return namings.some(({ words }) =>
    words.some(({ base, isKind }) => (isKind || names.words.has(base)) && !TOPICS.has(base) && base !== 'outside'),
  );
}

/** A weather question with the town and the time of the one before it, where it names none of its own. */
export function continuedWeather(text: string, earlier: string, names: Names): string {
  const [own, last] = [weatherIn(text), weatherIn(earlier)];
  if (!own || !last) return text;
  if (!own.place && isOfAThing(text, names)) return text;
  const placed = last.place && !own.place && !AT_HOME.test(text) ? inTown(text, last.place) : text;
  const when = last.time?.replace(/'s$/, '') ?? '';
  if (!own.time) return keepsTime(text, own, last) ? adding(placed, when) : placed;
  const [time] = stretchesIn(placed);
  const words = onDayOf(when, own.time);
  return time && words !== own.time ? exchanged(placed, time, words) : placed;
}
