import { writtenIn } from '../../clauses/subjects.ts';
import type { Clause, Comparison, Form, Range, Subject, Test } from '../../reading.ts';
import { is, said, type Tag, type TagOf } from '../../tagging/tagging.ts';
import { dimensionOf } from '../../units.ts';
import { BY_THE_WAY, HEAVY_WEATHER, ROLES, TOPICS, type Topic } from './vocabulary.ts';

/** Tags that shape a sentence and claim nothing. */
const IDLE: Array<Tag['is']> = [
  ...(['verb', 'definite', 'indefinite', 'pronoun', 'speaker', 'there', 'relative', 'preposition'] as const),
  ...(['for', 'unsure', 'and', 'total'] as const),
];
const IDLE_WORDS = /^(?:on|in|level|levels|time|amount|speed|fast|around|about|back)$/;
const TOPICS_BY_DIMENSION: Record<string, Topic> = { temperature: 'temperature', speed: 'wind', length: 'rain' };
const FALLS = /^(?:rain|snow|wet|storm|hail|frost|fog)$/;
const LONG_TIME = /week|month|year|days/i;
const PART_OF_DAY = /morning|afternoon|evening|night/i;
const ALL_THE_TIME = { share: { atLeast: 100, label: 'all the time' } };

/** A clause's subject holds its topic. Its exceptions and its comparison hold words for times. */
export const topicOf = ({ subjects }: Clause) => (subjects[0]?.words[0] ?? 'weather') as Topic;
export const isDenied = ({ tests }: Clause) => tests[0]?.negated === true;
export const roleOf = (tag: Tag | undefined) => (is(tag, 'hint') ? ROLES.get(said(tag)) : undefined);

const subject = (words: string[], written: string): Subject => ({
  words,
  written,
  hints: [],
  plurals: [],
  definite: false,
});

export function topicIn(tag: Tag): Topic | undefined {
  if (is(tag, 'time')) return undefined;
  const own = TOPICS.get(said(tag)) ?? HEAVY_WEATHER.get(said(tag));
  const measure = 'measure' in tag && !is(tag, 'range') ? tag.measure : undefined;
  return own ?? (measure === 'temperature' || measure === 'humidity' ? measure : undefined);
}

/** "The temperature" adds nothing to "the high", nor "the weather" to anything. */
function topicsIn(tags: Tag[], range?: Range): Topic[] {
  const all = [...new Set(tags.flatMap((tag) => topicIn(tag) ?? []))].filter((topic) => topic !== 'weather');
  const isExtreme = (topic: Topic) => topic === 'high' || topic === 'low';
  const isAboutOther = all.some((topic) => !isExtreme(topic) && topic !== 'temperature' && topic !== 'feel');
  const topics = all.filter((topic) =>
    topic === 'temperature'
      ? all.length === 1 || !all.some((each) => /high|low|feel|coat/.test(each))
      : !(isAboutOther && (isExtreme(topic) || topic === 'feel')),
  );
  const unit = range?.unit ?? tags.find((tag) => is(tag, 'unit') && tag.unit !== '°C' && tag.unit !== '°F');
  const implied = TOPICS_BY_DIMENSION[dimensionOf(typeof unit === 'string' ? unit : (unit as TagOf<'unit'>)?.unit)];
  if (topics.length > 0) return topics;
  if (implied || (range && dimensionOf(range.unit) !== 'time')) return [implied ?? 'temperature'];
  return tags.some((tag) => topicIn(tag) || /^(?:opinion|change|activity)$/.test(roleOf(tag) ?? '')) ? ['weather'] : [];
}

/** Takes out the tags from `from` on that are times, and gives their words. */
function takeTimes(tags: Tag[], from: number): string | undefined {
  let end = from;
  while (is(tags[end], 'time', 'preposition', 'verb', 'pronoun', 'for') || roleOf(tags[end]) === 'now') end++;
  const last = tags.slice(from, end).findIndex((tag) => is(tag, 'time', 'hint'));
  const time = last < 0 ? undefined : tags.splice(from, last + 1).at(-1);
  return time && (is(time, 'time') ? said(time) : 'now');
}

/** "Any day except Friday", "every day but Sunday", "Friday aside". */
function takeException(tags: Tag[]): Subject[] {
  const at = tags.findIndex((tag) => is(tag, 'except', 'but', 'aside'));
  const isTrailing = is(tags[at], 'aside') && is(tags[at - 1], 'time');
  const words = isTrailing ? said(tags.splice(at - 1, 2)[0]) : at < 0 ? undefined : takeTimes(tags, at + 1);
  if (words && !isTrailing) tags.splice(at, 1);
  return words ? [subject([], words)] : [];
}

/** "Warmer than today". With no "than", a later time is held against today. */
function takeComparison(tags: Tag[]): Comparison | undefined {
  const grade = tags.find((tag) => is(tag, 'comparative', 'more', 'less', 'same'));
  const isAsMuch = tags.filter((tag) => is(tag, 'as')).length === 2;
  if (!grade && !isAsMuch) return undefined;
  const pivot = tags.findLastIndex((tag) => is(tag, 'than', 'as'));
  const against = pivot < 0 ? 'today' : takeTimes(tags, pivot + 1);
  if (!against) return undefined;
  const by = tags.find((tag, at) => is(tag, 'range') && (tags[at + 1] === grade || is(tags[at - 1], 'by')));
  const adjective = tags.find((tag) => is(tag, 'adjective'));
  const isLower = is(grade, 'comparative')
    ? grade.direction === 'lower'
    : is(grade, 'less') !== (adjective?.direction === 'lower');
  const used = tags.filter((tag) => tag === by || is(tag, 'than', 'as', 'by', 'more', 'less', 'same'));
  for (const tag of used) tags.splice(tags.indexOf(tag), 1);
  return {
    direction: isAsMuch || is(grade, 'same') ? 'same' : isLower ? 'lower' : 'higher',
    subject: subject([], against),
    by: is(by, 'range') ? by.range : undefined,
    negated: false,
  };
}

/**
 * "Is Monday the coldest night" ranks the week's nights, and not Monday alone. `among` holds the stretch to rank, and
 * the part of each day.
 */
function rankedTimes(times: string[], form: Form): Pick<Clause, 'time' | 'among'> | undefined {
  const stretch = times.find((time) => LONG_TIME.test(time));
  const named = times.filter((time) => time !== stretch).join(' ');
  const part = PART_OF_DAY.exec(named)?.[0].toLowerCase();
  const among = subject(part ? [part] : [], stretch ?? 'this week');
  if (named.toLowerCase() === part) return { among, time: undefined };
  if (form !== 'whether' || times.length === 0 || /\bor\b|\d ?[ap]m|:/i.test(named)) return undefined;
  return named ? { among, time: named } : { among: subject([], 'this week'), time: stretch };
}

/**
 * Whether a word passes an opinion on the weather, so that a Yes about the weather itself would answer another
 * question.
 */
function isOpinion(tag: Tag, topics: Topic[], tags: Tag[]): boolean {
  const isForGear =
    topics.includes('coat') || tags.some((each) => /umbrella|brolly|raincoat|sunscreen/.test(said(each)));
  if (roleOf(tag) === 'activity') return !isForGear;

  const topic = topicIn(tag);
  return (
    roleOf(tag) === 'opinion' ||
    is(tag, 'too', 'degree', 'adjective') ||
    (is(tag, 'state') && /^(?:fine|in trouble)$/.test(tag.state)) ||
    BY_THE_WAY.has(said(tag)) ||
    ((topic === 'high' || topic === 'low') && !topics.includes(topic))
  );
}

/** Reads the words between two conjunctions: a clause for each topic, and the tags that no clause used. */
export function clausesIn(
  text: string,
  given: Tag[],
  common: Pick<Clause, 'place' | 'tense'>,
  form: Form,
  isCondition: boolean,
): { clauses: Clause[]; unread: Tag[] } {
  const tags = [...given];
  const except = takeException(tags);
  const than = takeComparison(tags);
  const ranged = tags.find((tag) => is(tag, 'range'));
  const topics = topicsIn(tags, ranged?.range);
  const clause: Clause = { ...common, subjects: [], except, than, quantifier: 'unsaid', tests: [] };
  const [times, unread]: [string[], Tag[]] = [[], []];
  let [negated, opinion]: [boolean, string | undefined] = [false, undefined];
  for (const [at, tag] of tags.entries()) {
    const [role, before] = [roleOf(tag), tags[at - 1]];
    const isPurpose =
      opinion && is(tag, 'name', 'unknown') && tags.slice(0, at).some((each) => /^(?:for|to)$/.test(said(each)));
    if (is(tag, 'time')) times.push(said(tag));
    else if (is(tag, 'not') || (is(tag, 'quantifier') && tag.quantifier === 'none')) negated = !negated;
    else if (role === 'stop' && isCondition && common.tense === 'present') negated = !negated;
    else if (role === 'stop' || (role === 'change' && !ranged)) opinion = said(tag);
    else if (role === 'nonstop' || /^(?:all|all of|whole|entire)$/.test(said(tag))) clause.quantifier = ALL_THE_TIME;
    // Rain on any of the days that are left is rain in "the rest of the week".
    else if (/\brest\b/.test(said(tag)) && topics.some((topic) => FALLS.test(topic))) continue;
    else if (role === 'stay' || (is(tag, 'quantifier') && tag.quantifier === 'all' && !tag.of))
      clause.quantifier = clause.quantifier === 'unsaid' ? 'all' : clause.quantifier;
    else if (is(tag, 'quantifier') && tag.quantifier === 'any' && tag.of !== 'person') clause.exists = true;
    else if (is(tag, 'superlative') && (topicIn(tag) || topics.length > 0) && tag.measure !== 'age')
      clause.aggregate = tag.direction === 'higher' ? 'max' : 'min';
    else if (is(tag, 'most', 'least') && is(before, 'definite')) clause.aggregate = is(tag, 'most') ? 'max' : 'min';
    else if (is(tag, 'unit') && dimensionOf(tag.unit) !== 'time') clause.unit = tag.unit;
    else if (is(tag, 'adjective') && (than || ranged) && topicIn(tag)) continue;
    else if (is(tag, 'comparative') && than) continue;
    else if (isOpinion(tag, topics, tags) && (!is(tag, 'adjective') || topicIn(tag) || said(tag) === 'fast'))
      opinion ??= said(tag);
    else if (tag === ranged) {
      // "By 5 degrees" and "drops more than 5" are changes, not values.
      const isChange =
        is(before, 'by') ||
        (roleOf(before) === 'change' && !/^(?:above|below|under|over|past|.* to)\b/.test(said(tag)));
      if (isChange || topics.length > 1 || than || dimensionOf(ranged.range.unit) === 'time') unread.push(tag);
    } else if (
      is(tag, 'form')
        ? /^(?:why|where)$/.test(tag.form)
        : !(role || topicIn(tag) || isPurpose || IDLE.includes(tag.is) || IDLE_WORDS.test(said(tag)))
    )
      unread.push(tag);
  }
  // "It won't rain all day" can be heard two ways.
  if (negated && clause.quantifier !== 'unsaid' && !tags.some((tag) => roleOf(tag) === 'stay'))
    unread.push(...tags.filter((tag) => is(tag, 'quantifier', 'not') || roleOf(tag) === 'nonstop'));
  const isChance = tags.some((tag) => roleOf(tag) === 'chance');
  const range = ranged && (isChance && !ranged.range.unit ? { ...ranged.range, unit: '%' } : ranged.range);
  const test: Test = opinion ? { opinion, negated } : range ? { range, negated } : { state: 'detected', negated };
  const written = writtenIn(text, tags.filter(topicIn));
  // "Any day", "every day" and "on the way" look over the week.
  const isOfDays = tags.some(
    (tag, at) =>
      /^(?:days|coming|ahead|on the way)$/.test(said(tag)) || (said(tag) === 'day' && is(tags[at - 1], 'quantifier')),
  );
  const starts = tags.some((tag) => roleOf(tag) === 'start' || /^arriv/.test(said(tag)));
  const shared = {
    ...{ ...clause, tests: [test], time: times.join(' ') || (isOfDays ? 'this week' : undefined) },
    ...(clause.aggregate && rankedTimes(times, form)),
    ...(starts && form === 'whether' && !isCondition && { act: true }),
  };
  const clauses = topics.map((topic) => ({ ...shared, subjects: [subject([topic], written)] }));
  return { clauses: clauses.length > 0 ? clauses.slice(0, 3) : [shared], unread };
}
