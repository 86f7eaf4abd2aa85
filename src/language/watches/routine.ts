import { CLOCK, clockOf, DAYS, daysIn } from './hours.ts';

/** When a scheduled question is asked, in the home's time zone. */
export interface Routine {
  /** Monday is 1. Left out, every day. */
  days?: number[];
  dayOfMonth?: number;
  /** Minutes after midnight, in order. */
  minutes: number[];
}

const USUAL_HOURS: Record<string, number> = { morning: 7, afternoon: 15, evening: 18, night: 21 };
const REMINDER_MINUTES = 9 * 60;
const PART = `(morning|afternoon|evening|night)s?`;
const REPEATS = new RegExp(
  [
    `(?:every|each|on) (?:the )?(${DAYS})(?: ${PART})?`,
    `(?:every|each) (?:day(?: in the ${PART})?|${PART})|daily(?= at|,|$)`,
    String.raw`(?:every month |monthly )?(?:on )?(?:the )?(first|\d\d?(?=st|nd|rd|th))\w* (?:day )?of (?:every|each|the) month`,
    `(?<=^|, |^(?:please )?remind .* )(${DAYS})(?= at )`,
  ]
    .map((each) => String.raw`\b(?:${each})\b`)
    .join('|'),
  'i',
);
const TIMES = new RegExp(String.raw`\bat (${CLOCK}(?:(?:,? and |, )(?:at )?${CLOCK})*)(?![\w%°])`, 'i');
const SENDS =
  /^(?:please |can you |could you )?(?:(?:send|give|text|show|tell|read|message|push) (?:me|us)|let (?:me|us) know|send|ask)\b:? ?/i;
/** With no condition, and no word that would change its times. */
const REMINDS =
  /^(?:please )?(?:remind|nag|tell) (?:me|us) (?:to|that) (?!.*\b(?:if|when|whenever|unless|while|except|until|only|other|before|after|every|\d+ ?[ap]m)\b)(.+)$/i;
const ALERTS = /^(?:please )?(?:\w+ (?:me|us)(?: an? \w+)?|check|see) /i;
/** "Every night at 10 tell me if a door is open" is a condition, and silent while it does not hold. */
const ASKS_FOR_ALERT = /^(?:if|when|whenever|once|as soon as|the moment|(?:any|every|each) ?time)\b/i;

/** Reads "every weekday at 7 send me the briefing". `routine` is undefined if no time is given. */
export function readRoutine(
  text: string,
): { question: string; routine?: Routine; isCondition?: boolean; isReminder?: boolean } | undefined {
  const repeats = REPEATS.exec(text);
  if (!repeats) return undefined;
  const [, listed, ofListed, ofDay, alone, ordinal, leading] = repeats;
  const times = TIMES.exec(text);
  const rest = text
    .replace(REPEATS, ' ')
    .replace(TIMES, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^[\s,:]+|[\s,.!]+$|,? please\W*$/g, '');
  const [, reminder] = REMINDS.exec(rest) ?? [];
  const question = reminder ?? rest.replace(SENDS, '');
  const isAsked = reminder || SENDS.test(rest) || /^(?:what|which|who|how|is|are|will|did|do)\b/i.test(rest);
  const isCondition = ASKS_FOR_ALERT.test(question) || ASKS_FOR_ALERT.test(rest.replace(ALERTS, ''));
  if (isCondition ? !times : !isAsked) return undefined;
  const part = (ofListed ?? ofDay ?? alone)?.toLowerCase();
  const clocks = [...(times?.[1]?.matchAll(new RegExp(CLOCK, 'gi')) ?? [])].map(([written]) => clockOf(written));
  const minutes = clocks.map((clock, at) => {
    if (!clock?.isBare) return clock?.minutes ?? Number.NaN;
    const early = clock.minutes % 720;
    // In "at 7 and 6", the second is the evening's.
    const isLate = part ? part !== 'morning' : early < 300 || early <= (clocks[at - 1]?.minutes ?? 0);
    return isLate && !(part === 'night' && early < 300) ? early + 720 : early;
  });
  if (minutes.length === 0 && part) minutes.push(60 * (USUAL_HOURS[part] ?? 0));
  if (minutes.length === 0 && reminder && !times) minutes.push(REMINDER_MINUTES);
  const dayOfMonth = ordinal === undefined ? undefined : Number(ordinal) || 1;
  if (minutes.length === 0 || minutes.some(Number.isNaN) || (dayOfMonth ?? 1) > 28) return { question, isCondition };
  const days = listed ?? leading;
  return {
    question: isCondition ? rest.replace(SENDS, '').replace(ALERTS, '') : question,
    isCondition,
    isReminder: reminder ? true : undefined,
    routine: {
      days: days ? daysIn(days) : undefined,
      dayOfMonth,
      minutes: [...new Set(minutes)].sort((a, b) => a - b),
    },
  };
}
