import { readWatch, type WatchReading } from '../../language/watches/read.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Problem } from '../../platform/problem.ts';
import { refusal } from '../../platform/problem.ts';
import { collapseSpace } from '../../platform/text/html.ts';
import { listOf, plural } from '../../platform/text/phrasing.ts';
import type { Ruling } from '../../search/model.ts';

const MOST_CHARS = 500;
const LONGEST_HOLD_MS = 30 * DAY;
export const CANNOT = 'That cannot be watched.';
export const NOT_NOW = 'That cannot be watched now.';
const UNITS = { week: 7 * DAY, day: DAY, hour: HOUR, minute: MINUTE, second: SECOND };

const FLAWS: Record<NonNullable<WatchReading['flaw']>, [message: string, fix: string]> = {
  'unclear hold': ['That length of time is not clear.', 'Give one, of up to 30 days: "for 10 minutes".'],
  'hold on one side': [
    'A length of time covers the whole condition.',
    'Add a watch for each side of the "or", and leave out any "unless".',
  ],
  'hold on the future': [
    'A length of time says how long a condition must stay true, not how long the weather will last.',
    'Leave it out.',
  ],
  'hold on the proviso': ['A length of time covers the whole condition.', 'Leave it out of what follows "while".'],
  reminder: [
    'A watch is not a reminder for one time.',
    'Say when it comes round, as in "remind me to water the plants every Sunday at 10", or write a condition.',
  ],
};

/** Exact, unlike an age: "90 minutes". */
export function lengthInWords(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, each]) => ms % each === 0) ?? ['second', SECOND];
  return plural(ms / size, unit);
}

export const withHold = (understood: string, holdMs: number) =>
  holdMs > 0 ? `${understood} for ${lengthInWords(holdMs)}` : understood;

export function cleaned(text: string): string {
  const condition = collapseSpace(text.normalize('NFC').replace(/\p{Cc}/gu, ' ')).toWellFormed();
  if (condition.length > MOST_CHARS)
    throw refusal('That condition is too long.', `Keep it to ${MOST_CHARS} characters.`);
  return condition;
}

/** What the sources are to judge, and how long it must hold. */
export function readCondition(text: string): WatchReading & { condition: string } {
  const condition = cleaned(text);
  const reading = readWatch(condition);
  const { course, holdMs } = reading;
  const spanMs = (course && ('withinMs' in course ? course.withinMs : 'forMs' in course ? course.forMs : DAY)) ?? DAY;
  const isSound = holdMs >= 0 && spanMs > 0 && Math.max(holdMs, spanMs) <= LONGEST_HOLD_MS;
  const flaw = isSound ? reading.flaw : 'unclear hold';
  if (flaw) throw refusal(...FLAWS[flaw]);
  if (reading.unfollowed)
    throw refusal(
      `${CANNOT} I did not understand "${reading.unfollowed}".`,
      'Name who or what, and a state: "a window is open while nobody is home".',
    );
  if (reading.statement === '')
    throw refusal('The condition is empty.', 'Write one such as "the garage door is open for 10 minutes".');
  return { ...reading, condition };
}

/** Why the sources that answered did not accept a condition. */
export function whyUnread({ sections }: Ruling): string {
  const refused = sections.find((section) => section.refusal)?.refusal;
  const unread = [...new Set(sections.flatMap((section) => section.unread ?? []))].map((words) => `"${words}"`);
  if (refused) return refused;
  if (unread.length > 0) return `I did not understand ${listOf(unread, 3)}.`;
  // A source that did not understand may still offer readings, which explain nothing.
  const lacking = sections.filter(({ status }) => status === 'EMPTY').map(({ speech }) => speech);
  return lacking.join(' ') || 'No source could read it as a condition.';
}

export const unkeptTime = (time: string): Problem =>
  /^\w+ \d\d?(?: o\W?clock)?$/.test(time)
    ? refusal(`A watch cannot tell which hour "${time}" is.`, 'Add "am" or "pm".')
    : refusal(
        `A watch cannot keep to "${time}".`,
        'Give hours or days that come round again: "at night", "at 11pm", "between 22:00 and 6:00", "on weekdays".',
      );

export function unwatchable(ruling: Ruling, time?: string): Problem {
  const { sections } = ruling;
  const problem = sections.find((section) => section.problem)?.problem;
  const isExplained = sections.some((section) => section.refusal || section.unread?.length);
  if (problem && !isExplained) return refusal(`${NOT_NOW} ${problem.message}`, problem.fix);
  if (time && !isExplained && sections.some(({ status }) => status === 'OK')) return unkeptTime(time);
  return refusal(
    `${CANNOT} ${whyUnread(ruling)}`,
    'Name a thing and a state that it can be in: "the garage door is open".',
  );
}
