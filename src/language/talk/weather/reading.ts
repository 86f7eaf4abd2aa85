import { writtenIn } from '../../clauses/subjects.ts';
import { tagsIn } from '../../read.ts';
import { type Claim, type Clause, clausesOf, type Form, type Reading } from '../../reading.ts';
import { is, said, type Tag } from '../../tagging/tagging.ts';
import { tokenOf } from '../../tagging/tokens.ts';
import { HESITATIONS } from '../../words/filler.ts';
import { clausesIn, isDenied, roleOf, topicIn, topicOf } from './clauses.ts';
import { findNamedPlace } from './named-place.ts';
import { type Stretch, timesIn, withPlainTimes } from './times.ts';
import { PAST_WORDS, type Topic, WEATHER_NAMES } from './vocabulary.ts';

const MOST_CHARACTERS = 500;
const MOST_CLAUSES = 4;
const NOISE = new RegExp(
  `^\\W*(?:good )?(?:morning|afternoon|evening)[,!.]|^good (?:morning|afternoon|evening)\\b(?! for)|\\b(?:${HESITATIONS.split(
    /\s+/,
  )
    .filter((word) => word !== 'mm')
    .join('|')})\\b,?`,
  'gi',
);
/** With no time named, these topics mean the whole day, not this moment. */
const OF_A_DAY: Topic[] = ['weather', 'high', 'low', 'uv', 'sunrise', 'sunset'];
const HOW_LONG_AGO = /\bhow long (?:(?:has it been |is it )?since|ago did)\b/i;
/** In "when did it last rain", "last" is no part of a time. */
const LAST_TIME =
  /(?<=\bwhen\b.{1,30})\b(?:the )?last(?: time)?\b(?! (?:night|week|weekend|month|year|\w+day)\b)|\bso far\b/i;
const GEAR = /umbrella|brolly|coat|jacket|wellies|waterproof|boots|sunglasses|wear|dress/;

/** Stretches are blanked and not cut, so that the other words keep their positions. */
export const without = (text: string, stretches: Stretch[]) =>
  stretches.reduce((rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end), text);

const startOf = (tag: Tag) => tag.tokens[0]?.start ?? 0;

function timeTag(text: string, stretch: Stretch): Tag {
  return { is: 'time', tokens: [tokenOf(text.slice(stretch.start, stretch.end), { ...stretch, pause: false })] };
}

/** "I'm away on Friday, will it rain tomorrow": the time of an aside counts only if the question has none. */
function timesAsked(text: string, times: Stretch[], tags: Tag[]): Stretch[] {
  const [from, to] = [tags[0]?.tokens[0]?.start ?? 0, tags.at(-1)?.tokens.at(-1)?.end ?? 0];
  const own = times.filter(({ start, end }) => !/[,.;?!]/.test(text.slice(end, from) + text.slice(to, start)));
  return own.length > 0 ? own : times;
}

function formOf(tags: Tag[]): Form {
  const at = tags.findIndex((tag) => is(tag, 'form') && tag.form !== 'whether');
  const asking = tags[at];
  if (!is(asking, 'form')) return tags.some((tag) => is(tag, 'verb', 'quantifier', 'form')) ? 'whether' : 'value';
  const picksDays = roleOf(tags[at + 1]) === 'day' || tags.some((tag) => is(tag, 'superlative'));
  if (asking.form === 'when') return 'when';
  if (said(asking) === 'how many days' || (asking.form === 'count' && picksDays)) return 'count';
  return picksDays && /^(?:what|which)/.test(said(asking)) ? 'which' : 'value';
}

function tenseOf(tags: Tag[], form: Form): Clause['tense'] {
  const words = tags.map(said);
  const has = (tense: string) => tags.some((tag) => is(tag, 'verb') && tag.tense === tense);
  const roles = tags.map(roleOf);
  const looksAhead = has('future') || roles.includes('ahead') || roles.includes('chance') || words.includes('forecast');
  if (!looksAhead && (has('past') || words.some((word) => PAST_WORDS.has(word)))) return 'past';
  if (form === 'when' || form === 'which' || form === 'count') return 'future';
  if (roles.includes('now') && !tags.some((tag) => is(tag, 'than'))) return 'present';
  const topics = tags.flatMap((tag) => topicIn(tag) ?? []).filter((topic) => topic !== 'weather');
  const isState =
    words.some((word) => /^(?:is|are|outside|feels?|stop(?:s|ped)|starts|raining|snowing)$|^how is$/.test(word)) ||
    /^(?:the )?(?:temp\w*|humidity|wind speed)$/.test(words.join(' '));
  const isOfDay =
    (topics.length === 0 && !tags.some((tag) => is(tag, 'range', 'unit'))) ||
    topics.some((topic) => OF_A_DAY.includes(topic)) ||
    words.some((word) => GEAR.test(word));
  return isState && !looksAhead && !isOfDay ? 'present' : 'future';
}

/** Cuts at each "and", "or" and "but" that has something said of the weather on both sides. */
function piecesOf(tags: Tag[]): { pieces: Tag[][]; joints: Tag[] } {
  const [pieces, joints]: [Tag[][], Tag[]] = [[[]], []];
  const tells = (some: Tag[]) => some.some((tag) => topicIn(tag) || is(tag, 'range'));
  for (const [at, tag] of tags.entries()) {
    const piece = pieces.at(-1) ?? [];
    if (is(tag, 'and', 'or', 'nor', 'but') && tells(piece) && tells(tags.slice(at + 1))) {
      joints.push(tag);
      pieces.push([]);
    } else piece.push(tag);
  }
  return { pieces, joints };
}

function claimOf(text: string, tags: Tag[], common: Pick<Clause, 'place' | 'tense'>, form: Form, isCondition: boolean) {
  const { pieces, joints } = piecesOf(tags);
  const parts = pieces.slice(0, MOST_CLAUSES).map((piece) => clausesIn(text, piece, common, form, isCondition));
  const unread = [...parts.flatMap((part) => part.unread), ...pieces.slice(MOST_CLAUSES).flat()];
  const own = parts.flatMap((part) => part.clauses);
  const timed = own.find(({ time }) => time);
  const excepting = own.find(({ except }) => except.length > 0);
  let clauses = own.map((clause) =>
    clause.time && clause !== timed ? clause : { ...clause, time: timed?.time, except: excepting?.except ?? [] },
  );
  const isEither = joints.some((joint) => is(joint, 'or', 'nor'));
  const [first, ...others] = clauses as [Clause];
  const sharesDenial =
    isDenied(first) && !others.some(isDenied) && !pieces.slice(1).some((piece) => piece.some((tag) => is(tag, 'verb')));
  // Left unread: "and" mixed with "or" has no clear precedence, and "no rain and wind" may deny one or both.
  if (isEither || sharesDenial)
    unread.push(...joints.filter((joint) => is(joint, 'and') || (isEither && is(joint, 'but'))));
  if (isEither && sharesDenial)
    clauses = clauses.map((clause) => ({ ...clause, tests: clause.tests.map((test) => ({ ...test, negated: true })) }));
  const claim: Claim =
    clauses.length === 1 ? (clauses[0] as Clause) : isEither && !sharesDenial ? { any: clauses } : { all: clauses };
  // "Sunny or cloudy" asks which.
  const isChoice = isEither && clauses.some((clause) => /^(?:sun|dry)$/.test(topicOf(clause)));
  return { claim, unread, factsOnly: !isCondition && (isChoice || isDenied(first)) };
}

/** Reads a question or a condition about the weather. The date parser takes its times, and the main reader the rest. */
export function readWeather(asked: string, now: number, zone: string, isCondition = false): Reading {
  const text = withPlainTimes(
    asked
      .slice(0, MOST_CHARACTERS)
      .replace(/’/g, "'")
      .replace(NOISE, ' ')
      .replace(HOW_LONG_AGO, 'when did')
      .replace(LAST_TIME, ' '),
  );
  const times = timesIn(text, now, zone);
  const place = findNamedPlace(without(text, times));
  const {
    tags: words,
    hadAside,
    guess,
  } = tagsIn(without(text, place ? [...times, place] : times), WEATHER_NAMES, {
    condition: isCondition,
  });
  // Any other time, such as "usually" or "when I leave", cannot be placed, so it counts as unknown.
  const tags = [
    ...words.map((tag): Tag => (is(tag, 'time') ? { is: 'unknown', tokens: tag.tokens } : tag)),
    ...(hadAside ? timesAsked(text, times, words) : times).map((each) => timeTag(text, each)),
  ].sort((one, other) => startOf(one) - startOf(other));
  const form = isCondition ? 'whether' : formOf(tags);
  const { claim, unread, factsOnly } = claimOf(
    text,
    tags,
    { place: place?.name, tense: tenseOf(tags, form) },
    form,
    isCondition,
  );
  // With nothing of the weather in it, "what time" asks for a clock.
  const isOfClock = form === 'when' && clausesOf(claim).every(({ subjects }) => subjects.length === 0);
  if (isOfClock) unread.push(...tags.filter((tag) => is(tag, 'form')));
  const beyond = asked.length > MOST_CHARACTERS ? [`${asked.slice(MOST_CHARACTERS, MOST_CHARACTERS + 20)}…`] : [];
  return {
    form,
    claim,
    unread: [...new Set(unread.map((tag) => writtenIn(text, [tag]))), ...beyond],
    factsOnly: factsOnly || guess !== undefined || undefined,
    hadAside: hadAside || undefined,
  };
}
