/** Minutes after midnight in the home's time zone, or sunrise or sunset. */
export type Mark = number | 'sunrise' | 'sunset';

/** The times of the week in which a watch is active. A span over midnight belongs to the day on which it begins. */
export interface Hours {
  /** Monday is 1. Left out, every day. */
  days?: number[];
  from: Mark;
  to: Mark;
  /** It names one moment, "at 11pm", and lasts only long enough not to be missed. */
  isMoment?: boolean;
  /** The watch is active outside these times instead. */
  isInverse?: boolean;
}

export const DAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const [NOON, MIDNIGHT, MORNING, MOMENT_MINUTES] = [720, 1440, 360, 5];
const WORKING_DAYS = [1, 2, 3, 4, 5];

const HOUR_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const SIDE = String.raw`[ap]\.?m\b\.?|in the (?:morning|afternoon|evening)|at night`;
export const CLOCK = String.raw`(?:midnight|noon|midday|(?:\d\d?(?:[:.][0-5]\d)?|${HOUR_WORDS.join('|')})(?: ?o['’]?clock)?(?: ?(?:${SIDE}))?)`;
const MARK = `(?:sunset|sundown|dusk|dark|nightfall|sunrise|dawn|daybreak|${CLOCK})`;
/** What may follow a time of day: another part of the sentence, but never a unit. */
const ENDS = String.raw`(?=\s*$|\s*[,.!?](?!\d)|\s+(?:and|or|on|at|for|while|when|if|unless|but|every|each|during|in the|weekdays?|weekends?|the|a|an|any|my|apart|except|other|excluding|only|with|tell|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|daily|nightly)\b)`;

const DAY = `(?:week ?days?|work(?:ing)? ?days?|school days?|week ?ends?|(?:mon|tues|wednes|thurs|fri|satur|sun)days?)`;
export const DAYS = `${DAY}(?:(?:,? and |,? or |, | to | through | ?[-–] ?)${DAY})*`;

const PARTS: Array<[pattern: string, Hours]> = [
  ['on (?:a )?(?:week|school|work) ?nights?', { days: [1, 2, 3, 4, 7], from: 1320, to: MORNING }],
  [
    "(?:late )?at night(?: ?time)?|over ?night|(?:in|during) the (?:middle of the )?night|(?:every|each) night|(?:at|after) bed ?time|(?:while|when) (?:we|i|everyone)(?: are| am| is|['’](?:re|m|s))? (?:asleep|sleeping|sleeps?|in bed)",
    { from: 1320, to: MORNING },
  ],
  ["(?:when|while|once) it(?: is|['’]s| gets) dark(?: out(?:side)?)?|in the dark", { from: 'sunset', to: 'sunrise' }],
  [
    '(?:in|during) (?:the )?daylight(?: hours)?|during the day(?: ?time)?|in the day ?time',
    { from: 'sunrise', to: 'sunset' },
  ],
  ['(?:in|during) the mornings?', { from: MORNING, to: NOON }],
  ['(?:in|during) the afternoons?', { from: NOON, to: 1080 }],
  ['(?:in|during) the evenings?', { from: 1080, to: MIDNIGHT }],
  [
    '(?:in|during) (?:the )?(?:work(?:ing)?|office|business) (?:hours|day)',
    { days: WORKING_DAYS, from: 540, to: 1020 },
  ],
];

export function daysIn(written: string): number[] {
  const days = new Set<number>();
  let last: number | undefined;
  for (const [, joint, word = ''] of written
    .toLowerCase()
    .matchAll(new RegExp(`(to |through |[-–] ?)?(${DAY})`, 'g'))) {
    const own = DAY_NAMES.findIndex((name) => word.startsWith(name.toLowerCase())) + 1;
    if (own && joint && last) for (let day = last; day !== own; day = (day % 7) + 1) days.add(day);
    for (const day of own ? [own] : /end/.test(word) ? [6, 7] : WORKING_DAYS) days.add(day);
    last = own;
  }
  return [...days].sort();
}

/** `isBare` when nothing says which half of the day is meant. */
export function clockOf(written: string): { minutes: number; isBare: boolean } | undefined {
  const text = written.toLowerCase();
  if (/^(?:mid|noon)/.test(text)) return { minutes: text === 'midnight' ? 0 : NOON, isBare: false };
  const [, named = '', past = '0'] = /^(\d+|[a-z]+)(?:[:.](\d\d))?/.exec(text) ?? [];
  const hour = /\d/.test(named) ? Number(named) : HOUR_WORDS.indexOf(named) + 1;
  const side = new RegExp(SIDE).exec(text)?.[0];
  if (hour > 24 || (side && hour > 12 && /^a\.?m|morning/.test(side))) return undefined;
  const isLate = side && (side === 'at night' ? hour > 5 && hour < 12 : /^p|afternoon|evening/.test(side));
  const minutes = 60 * (side && hour <= 12 ? (hour % 12) + (isLate ? 12 : 0) : hour % 24) + Number(past);
  return { minutes, isBare: !side && hour <= 12 && !named.startsWith('0') };
}

function markOf(written: string): { mark: Mark; isBare: boolean } | undefined {
  if (/^(?:sunrise|dawn|daybreak)/i.test(written)) return { mark: 'sunrise', isBare: false };
  if (/^(?:sun|dusk|dark|nightfall)/i.test(written)) return { mark: 'sunset', isBare: false };
  const clock = clockOf(written);
  return clock && { mark: clock.minutes, isBare: clock.isBare };
}

const roughly = (mark: Mark) => (mark === 'sunrise' ? MORNING : mark === 'sunset' ? 1080 : mark);
const halvesOf = (minutes: number) => [minutes % NOON, (minutes % NOON) + NOON] as const;

/** Hours with no am or pm give the shortest span. So "10 and 6" is the night, and "9 and 5" the day. */
function between(first: string, second: string): Hours | undefined {
  const [start, end] = [markOf(first), markOf(second)];
  if (!start || !end) return undefined;
  const length = (from: Mark, to: Mark) => (roughly(to) - roughly(from) + MIDNIGHT) % MIDNIGHT || MIDNIGHT;
  const [early, late] = halvesOf(roughly(start.mark));
  const isNight = end.isBare && early >= 600 && roughly(end.mark) % NOON <= 420 && roughly(end.mark) % NOON >= 240;
  const takesLate = end.isBare ? isNight : length(late, end.mark) < length(early, end.mark);
  const from = start.isBare ? (takesLate ? late : early) : start.mark;
  const [one, other] = halvesOf(roughly(end.mark));
  const to = end.isBare ? (length(from, one) < length(from, other) ? one : other) : end.mark;
  return from === to ? undefined : { from, to };
}

/** "After 10pm" lasts until the morning, and "after 9am" until midnight. */
function beyond(word: string, written: string): Hours | undefined {
  const { mark, isBare } = markOf(written) ?? {};
  if (mark === undefined) return undefined;
  if (/^(?:before|until)/i.test(word))
    return isBare && roughly(mark) < 300 ? undefined : { from: 0, to: mark || MIDNIGHT };
  if (typeof mark === 'string') return { from: mark, to: mark === 'sunset' ? 'sunrise' : 'sunset' };
  if (isBare && mark < 300) return undefined;
  const from = isBare ? (mark + NOON) % MIDNIGHT : mark;
  return { from, to: from >= 1020 || from < 300 ? MORNING : MIDNIGHT };
}

export const momentAt = (minutes: number): Hours => ({ from: minutes, to: minutes + MOMENT_MINUTES, isMoment: true });

function moment(written: string): Hours | undefined {
  const { mark, isBare } = markOf(written) ?? {};
  if (mark === undefined || isBare) return undefined;
  return typeof mark === 'string' ? beyond('after', written) : momentAt(mark);
}

/** After these words, "between 10 and 6" is a range of values, not of hours. */
const EXPECTS_FIGURE = /\b(?:is|are|be|not|isn['’]?t|stays?|goes|gets|falls|drops|reads|set|rises|back|longer)\s*$/i;
const LEAVES_OUT =
  "(?:but |and )?(?:except(?: for)?|not|ignor(?:e|ing)(?: anything| it)?|skip(?:ping)?|excluding|other than|apart from|outside(?! (?:at|in|on|during|after|before|over ?night|when|while|every|from|between)\\b)(?: of)?(?: the hours)?|unless it(?: is|['’]s))";
const HALF_OF_DAY = /[a-z:]/i;

/** Takes the hours and days out of a condition. What is unclear stays in, and is then refused as unread. */
export function takeHours(given: string): { rest: string; hours?: Hours; isDeadline?: boolean } {
  const [, kept = '', joint = '', left = ''] = new RegExp(`^(.+?),? (${LEAVES_OUT}) (.+)$`, 'i').exec(given) ?? [];
  const out = joint && joint !== 'not' ? takeHours(left) : undefined;
  // "Except on Thursday mornings". Whole days that are left out are told as the others.
  if (
    out?.hours &&
    !out.rest &&
    !out.hours.isMoment &&
    !out.hours.isInverse &&
    (out.hours.from !== 0 || out.hours.to !== MIDNIGHT)
  )
    return takeHours(kept).hours || /\b(?:is|are)$/.test(kept)
      ? { rest: given }
      : { rest: kept, hours: { ...out.hours, isInverse: true } };
  let [rest, isDeadline] = [given, false];
  function take<Value>(pattern: string, read: (match: RegExpExecArray) => Value | undefined): Value | undefined {
    const match = new RegExp(
      String.raw`(?:\b(?:and|but) )?(?:\b(?:only|it is|it['’]s) )?\b(?:${pattern})(?!\w)`,
      'i',
    ).exec(rest);
    const isExcepted = match && /\b(?:except|not|never|or|unless|than|from|of)\s*$/i.test(rest.slice(0, match.index));
    const value = match && !isExcepted ? read(match) : undefined;
    if (match && value)
      rest = `${rest.slice(0, match.index).replace(/[\s,]+$/, '')}${rest.slice(match.index + match[0].length)}`;
    return value;
  }
  const span = `(?:between|from) (${MARK})(?: and | to | until | till | ?[-–] ?)(${MARK})${ENDS}`;
  // "At nine on school nights" needs no "pm".
  const [, half] = /\b(?:(?:week|school |every |each |day )(night|evening|morning))s?\b/i.exec(given) ?? [];
  const halfSaid = (mark: string) =>
    half && markOf(mark)?.isBare ? `${mark} ${/^n/i.test(half) ? 'at night' : `in the ${half}`}` : mark;
  // "From 4 till 7" may be on either side of noon, unless the part of the day is named.
  const spanOf = (from: string, to: string) => {
    const [start, end] = [markOf(from), markOf(to)];
    const isEither = start?.isBare && end?.isBare && start.mark < end.mark && end.mark !== NOON;
    const [part] = /night|morning|afternoon|evening/i.exec(given) ?? [];
    if (!isEither) return between(from, to);
    return part ? between(from, `${to} ${/night/i.test(part) ? 'at night' : `in the ${part}`}`) : undefined;
  };
  const inverse = (hours?: Hours) => hours && { ...hours, isInverse: true };
  const stretch =
    take(`outside (?:of )?(?:work(?:ing)?|office|business) hours`, () => inverse(PARTS.at(-1)?.[1])) ??
    take(`${LEAVES_OUT} ${span}`, ([all, from = '', to = '']) =>
      // "Is not between 35 and 60" is of a figure.
      HALF_OF_DAY.test(from + to) || /except|but/i.test(all) ? inverse(spanOf(from, to)) : undefined,
    ) ??
    take(span, ({ 1: from = '', 2: to = '', index }) =>
      HALF_OF_DAY.test(from + to) || !EXPECTS_FIGURE.test(rest.slice(0, index)) ? spanOf(from, to) : undefined,
    ) ??
    take(`after (${MARK}) (?:and|or|but) before (${MARK})${ENDS}`, ([, from = '', to = '']) => between(from, to)) ??
    take(`(after|before) (${MARK})${ENDS}`, ([, word = '', mark = '']) => beyond(word, halfSaid(mark))) ??
    take(`(past|later than) (${MARK})${ENDS}`, ([, word = '', mark = '']) =>
      HALF_OF_DAY.test(mark) ? beyond(word, mark) : undefined,
    ) ??
    take(`(at|by) (${MARK})${ENDS}`, ([, word = '', mark = '']) => {
      isDeadline = /by/i.test(word);
      return moment(halfSaid(mark));
    });
  const part = PARTS.map(([pattern, hours]) => {
    // In "overnight, between 1 and 5", the hours already say "overnight".
    const isSaid =
      stretch && !(hours.from === 1320 && (roughly(stretch.from) >= 1080 || roughly(stretch.from) < MORNING));
    return isSaid ? undefined : () => take(pattern, () => hours);
  }).reduce<Hours | undefined>((found, next) => found ?? next?.(), undefined);
  const lead = '(?:on|at|during|over|every|each) (?:an? |the |any )?';
  const dated =
    take(`${LEAVES_OUT} (?:${lead})?(${DAYS})`, ([, written = '']) => ({
      days: [1, 2, 3, 4, 5, 6, 7].filter((day) => !daysIn(written).includes(day)),
      own: undefined,
    })) ??
    take(
      `(?:${lead}|(?=${DAY}(?: to | ?[-–])|week ?(?:day|end)s|${DAY} (?:morning|afternoon|evening|night)s|${DAY}(?<=s)\\b))(${DAYS})(?: (morning|afternoon|evening|night)s?)?`,
      ([, written = '', own]) => (own && !stretch && part ? undefined : { days: daysIn(written), own }),
    );
  const ofDay = dated?.own && PARTS.find(([pattern]) => new RegExp(pattern).test(`in the ${dated.own}`))?.[1];
  const time = stretch ?? part ?? (ofDay || undefined);
  if (time) take('(?:every|each|any) day|daily', () => true);
  const named = dated?.days ?? time?.days ?? part?.days;
  // "Past midnight on Friday night" is early on Saturday.
  const isMorrow = (dated ? dated.own === 'night' : part?.days) && stretch && roughly(stretch.from) < MORNING;
  const days = isMorrow ? named?.map((day) => (day % 7) + 1).sort() : named;
  if ((!time && !days) || (time?.isInverse && dated)) return { rest: given };
  return { rest: rest.replace(/^[\s,]+/, ''), hours: { from: 0, to: MIDNIGHT, ...time, days }, isDeadline };
}
