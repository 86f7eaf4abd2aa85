import { MINUTE } from '../../platform/clock.ts';
import { parseNumber } from '../../platform/text/numbers.ts';
import { rangeOf } from '../tagging/amounts.ts';
import { UNITS_BY_PHRASE } from '../units.ts';
import { patternOf } from '../words/table.ts';
import { applied } from '../words/watch-patterns.ts';
import { REWORDINGS } from '../words/watch-rewordings.ts';
import { BOTH_WAYS } from '../words/watch-triggers.ts';
import { ENDING_EVENTS, ONSET_WORDS, PLAINER_CONDITIONS, PRESENCES } from '../words/watching.ts';
import type { Coursed } from './course.ts';
import { lasting } from './lasting.ts';
import { COUNT, LENGTH, millisecondsIn, PER, whole } from './lengths.ts';

const TIMES = whole(
  `(?<said>.+?) (?<over>more than |over |at least )?(?:(?<n>${COUNT})(?: or more)? times(?: or more)?|(?<twice>twice)|(?<once>once)) (?:today|${PER})`,
);
const RESTARTS = /^(.+?) (?:restarts|(?:(?:is|gets|has|just) )*restarted)$/i;
const restarting = (subject: string, atLeast: number, withinMs: number): Coursed => ({
  statement: `${subject} has over 0 restarts`,
  course: { type: 'trend', direction: 'higher', by: rangeOf('atLeast', atLeast), withinMs },
});

function counted(text: string): Coursed | undefined {
  const match = TIMES.exec(text);
  const { said = '', over = '', n, twice } = match?.groups ?? {};
  const restarted = RESTARTS.exec(match ? said : text)?.[1];
  if (!match) return restarted ? restarting(restarted, 1, 10 * MINUTE) : undefined;
  const atLeast = (n ? parseNumber(n) : twice ? 2 : 1) + Number(/more|over/i.test(over));
  const length = match.at(-1);
  const withinMs = millisecondsIn(length ?? 'a day');
  if (atLeast < 2 || !Number.isInteger(atLeast) || /\b(?:than|under|most|not|only|exactly)$/i.test(said))
    return undefined;
  if (restarted) return restarting(restarted, atLeast, withinMs);
  return { statement: said, course: { type: 'count', atLeast, withinMs, sinceMidnight: length ? undefined : true } };
}

const UP =
  'rises?|rose|risen|grew|grown|(?:climb|jump|gain)(?:s|ed)?|(?:increase|spike)[sd]?|grows?|(?:went|gone|shot) up|surges?|(?:goes|go|is|warms?|heats?|shoots?|fills?|jumps?|creeps?) up';
const DOWN =
  'falls?|fell|fallen|lost|dropped|(?:went|gone|is) down|drops?|decreases?|sinks?|loses?|drains?|plummets?|plunges?|dips?|(?:goes|go|cools?) down';
const MOVES = whole(
  `(.+?)(?: has|['’]s)? (?:suddenly )?(?:(${UP})|(${DOWN})|changes?|swings?) (?:by )?(more than |over |at least )?(${COUNT})(.*?)(?: or more)? ${PER}`,
);

const SETTING =
  "(.*thermostat)(?:['’]s)?(?: settings?| set ?point| target)?(?: temp(?:erature)?(?<=(?:target|set) \\w+))?";
const RESET = whole(
  `(?:(?:some|any)(?:one|body) (?:changes|adjusts|alters|touches|(?:fiddles|messes|plays|tampers) with) (?:the (?:target|set) temp(?:erature)? (?:on|of) )?${SETTING}(?: temp(?:erature)?)?|${SETTING} (?:changes|(?:(?:is|gets|has been) )?(?:changed|adjusted|touched)))`,
);

const LISTED = whole(
  '(?:(?:(?:some|any)thing(?: new)?|an? (?:new )?item) (?:is|gets|has been) (?:(added to|put on)|removed from|(?:taken|ticked|crossed|checked) off)|(?:some|any)(?:one|body) (adds|puts) (?:(?:some|any)thing|an item) (?:to|on)) (.+ list)',
);

function moved(text: string): Coursed | undefined {
  const [, one, thermostat = one] = RESET.exec(text) ?? [];
  const anyChange = {
    type: 'trend',
    direction: 'different',
    by: { above: 0, label: 'any amount' },
    withinMs: MINUTE,
  } as const;
  const [, renewed] = /^(.+\bcert(?:ificate)?) (?:is|gets|has been) renewed$/i.exec(text) ?? [];
  if (renewed) return { statement: `${renewed} has over 0 days left`, course: { ...anyChange, direction: 'higher' } };
  if (thermostat) return { statement: `${thermostat} is set above 0`, course: anyChange };
  const [, added, adds = added, list] = LISTED.exec(text) ?? [];
  if (list) return { statement: `${list} is over 0`, course: { ...anyChange, direction: adds ? 'higher' : 'lower' } };
  const [, subject, up, down, over = '', count = '', after = '', length = ''] = MOVES.exec(text) ?? [];
  const written = after.trim();
  const spelt = written.toLowerCase().replace(/° ?/, '° ').trim();
  const unit = UNITS_BY_PHRASE.get(spelt) ?? UNITS_BY_PHRASE.get(written.toLowerCase());
  if (!subject || (written && !unit)) return undefined;
  const by = rangeOf(/more|over/i.test(over) ? 'above' : 'atLeast', parseNumber(count), unit);
  const direction = up ? 'higher' : down ? 'lower' : 'different';
  return {
    statement: `${subject} is over ${count} ${written}`,
    course: { type: 'trend', direction, by, withinMs: millisecondsIn(length) },
  };
}

const FILLS = whole(
  `(.+?) (?:will|(?:is|are) (?:going|likely|predicted|projected|expected|set|due|on track|on course) to|looks like it will) (?:be full|fill(?: up)?|run out of (?:disk )?(?:space|room)) (?:soon|${PER})`,
);

function filled(text: string): Coursed | undefined {
  const [, subject, length = 'a week'] = FILLS.exec(text) ?? [];
  if (!subject) return undefined;
  return { statement: `${subject} is filling up`, course: { type: 'full', withinMs: millisecondsIn(length) } };
}

const NOT_DONE =
  /\b(?:(?:has|have|does|do|did)(?: not|n['’]?t)|(?:has|have|(?<=\w)['’]s|(?<=\w)['’]ve) been no|^no|^there(?: is|['’]s) no)\b/i;
const SINCE = whole(`(.+?) (?:for|in|within)(?: over| more than| at least)? (${LENGTH})(?: or more)?`);
/** The ways of saying that a job has run, or has not. */
const RUNS =
  /\b(?:has|have|does|do|did)(?: not|n['’]?t) (?:successfully )?(?:run|ran|reported(?: in)?|report(?: in)?|checked in|check in|succeeded|succeed|completed?|happened|happen)(?: successfully)?$/i;

function missed(text: string, isDeadline: boolean): Coursed | undefined {
  const [, said = text, length] = SINCE.exec(text) ?? [];
  if (!NOT_DONE.test(said) || !(length || isDeadline)) return undefined;
  const statement = said
    .replace(RUNS, 'is not running')
    .replace(/\b(has|have)(?: not|n['’]?t) been\b/i, 'is not')
    .replace(/\bthere(?: has|['’]s) been\b/i, 'there is');
  return { statement, course: { type: 'absence', forMs: length ? millisecondsIn(length) : undefined } };
}

const RAN = whole(
  '(.*\\b(?:backup|job|sync|cron|scrub)s?) (?:finishes|completes|succeeds|runs|checks in|reports in|(?:is|has) (?:done|finished|completed?|run|succeeded))(?: successfully| ok)?',
);

function ran(text: string): Coursed | undefined {
  const [, job] = RAN.exec(text) ?? [];
  return job ? { statement: `${job} is up`, course: { type: 'run' } } : undefined;
}

/** `isDeadline` means that it must have happened by a time of day. */
export const takeCourse = (text: string, isDeadline = false): Coursed | undefined =>
  counted(text) ?? moved(text) ?? filled(text) ?? lasting(text) ?? missed(text, isDeadline) ?? ran(text);

const BEFORE = whole(
  `(?:please )?\\w+ (?:me|us)(?: know)? (?:(${LENGTH}) )?before (.+?) (expires?|fills? up|(?:is|gets) full|runs? out of space)`,
);
const ABOUT =
  /^(?:please )?(?:alert|notify|warn|tell|ping|text|let) (?:me|us)(?: know)? (?:of|about|on) (?:any |an? )?(.+)$/i;

/** Rewrites "warn me a week before it expires" and "tell me about leaks" as conditions. */
export function withoutWarning(text: string): string {
  const [, length = '7 days', subject, end = ''] = BEFORE.exec(text) ?? [];
  if (subject)
    return `${subject} ${/^expire/i.test(end) ? 'expires' : 'will be full'} within ${length.replace(/^an? month$/i, '30 days')}`;
  const [, matter] = ABOUT.exec(text) ?? [];
  return matter ? `there is any ${matter}` : text;
}

const PROVIDED =
  /,? \b(?:but |and )?(?:only )?(while|whilst|when|if|as long as|(unless|except when|except if|not when|not if)) /i;

/** Rewrites phrases such as "while we are away" into words that the sources understand. */
export const plainer = (text: string) =>
  [...PRESENCES, ...PLAINER_CONDITIONS].reduce((said, [pattern, plain]) => said.replace(pattern, plain), text);

export const reworded = (text: string) => applied(REWORDINGS, text);

/** Rewrites "the door opens or closes" as "the door is open". */
export function oneWayOf(text: string): string | undefined {
  const found = BOTH_WAYS.find(([pattern]) => pattern.test(text));
  return found && text.replace(...found);
}

/** Splits "the door opens while nobody is home" into the statement and its proviso. */
export function takeProviso(text: string): { rest: string; proviso?: { statement: string; denied: boolean } } {
  const match = PROVIDED.exec(text);
  // "For a while" is a length, and "A, or if B" two conditions.
  if (!match || /\b(?:a|or)$/i.test(text.slice(0, match.index)))
    return { rest: text.replace(/\bor (?:if|when) /gi, 'or ') };
  const statement = text.slice(match.index + match[0].length);
  return { rest: text.slice(0, match.index), proviso: { statement, denied: match[2] !== undefined } };
}

const [ONSETS, ENDINGS] = [patternOf(ONSET_WORDS), patternOf(ENDING_EVENTS)];
const says = (pattern: RegExp, text: string) =>
  text.toLowerCase().search(pattern) >= 0 && !/\bnot\b|n['’]t\b/i.test(text);

/** "Opens" is an event, while "is open" is a state that may have begun at any time. */
export const speaksOfOnset = (text: string) => says(ONSETS, text) || says(ENDINGS, text);
/** Nobody wants to hear that the doorbell has stopped ringing. */
export const hasNoSequel = (text: string) => says(ENDINGS, text) && !/\b(?:alarm|and|or)\b/i.test(text);

const REACHES = /\b(?:(?:has )?(?:hits?|reach(?:es|ed)?)|gets to) (?=-?\d|minus )/i;
/** "Hits 16" does not say from which side. */
export const saysReach = (text: string) => REACHES.test(text);
export const downward = (text: string) => text.replace(REACHES, 'is at most ');

/** Whether it says what a thing measures. A thermostat also has a set point. */
export const saysReading = (text: string) =>
  /\b(?:read\w*|shows?|says|reports|measures|temp\w*|humid\w*|batter\w+|\w+er than)\b/i.test(
    text.replace(/\b(?:higher|lower|greater) than/gi, ''),
  );

/** What a statement says in so many words, to hold against how it was read. */
export const signsIn = (text: string) => ({
  denial:
    /\b(?:not|no|none|nothing|nobody|noone|neither|never|without|zero|empty(?! ho)|stop\w*|un\w+|outside)\b|n['’]?t\b/i.test(
      text,
    ),
  people:
    /\b(?:no ?one|nobody|(?:we|i)\b.{0,12}\b(?:left(?! (?:the|an?|any|my|it) (?!house))|gone|out(?! of)|away|home|back|asleep))\b/i.test(
      text,
    ),
  absence: /\b(?:no ?one|nobody) is (?:at )?home\b/i.test(text),
  comparison: /\d.* (?:above|below|over|under|than) (?:the|what|my|our)\b/i.test(text),
  any: /\b(?:any\w*|an?|some\w*|one|either|or)\b/i.test(text),
  joint: /\b(?:and|but|between|yet)\b/i.test(text),
  aggregate: /\b(?:average|mean|total|combined|max\w*|min\w*|most|least|\w+est)\b/i.test(text),
});
