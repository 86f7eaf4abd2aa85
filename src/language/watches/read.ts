import { HOUR, MINUTE } from '../../platform/clock.ts';
import { splitWords } from '../tagging/tokens.ts';
import { byPhrase } from '../words/table.ts';
import { UNFOLLOWED } from '../words/watch-triggers.ts';
import { TELL_WORDS, WHEN_WORDS } from '../words/watching.ts';
import { type AgendaReading, readAgenda } from './agenda.ts';
import { type Arrival, readArrival } from './arrivals.ts';
import type { Course } from './course.ts';
import { type Held, hasLasted, lengthAt, speaksOfFuture, takeHold, takeTimedSide, wordsOf } from './holds.ts';
import { type Hours, momentAt, takeHours } from './hours.ts';
import { readRoutine } from './routine.ts';
import {
  hasNoSequel,
  oneWayOf,
  plainer,
  reworded,
  speaksOfOnset,
  takeCourse,
  takeProviso,
  withoutWarning,
} from './terms.ts';

const TELLS = byPhrase({ tell: TELL_WORDS });
const WHENS = byPhrase({ when: WHEN_WORDS });

/** A watch request, split into its statement and the terms around it. */
export interface WatchReading extends Held {
  hours?: Hours;
  /** A second statement that must hold meanwhile, or if `denied`, must not. */
  proviso?: { statement: string; denied: boolean };
  course?: Course;
  arrival?: Arrival;
  agenda?: AgendaReading;
  /** The statement must become true within the hours and the proviso, not merely still be true in them. */
  atOnset?: boolean;
  /** No alert is sent when it ends. */
  hasNoSequel?: boolean;
  /** Its end is asked for as well: "opens or closes". */
  isBothWays?: boolean;
  /** Words for an event that no source reports. */
  unfollowed?: string;
  isUrgent?: boolean;
  /** The hold is of the statement alone, and the proviso need only be so once it has run out. */
  isHeldAlone?: boolean;
}

function withoutRequest(text: string): string {
  const tokens = splitWords(text);
  const words = wordsOf(tokens);
  const told = lengthAt(words, 0, TELLS);
  const when = lengthAt(words, told, WHENS);
  const from = when > 0 ? told + when : 0;
  let to = words.length;
  for (let at = to - 1; at > from; at--) {
    const length = lengthAt(words.slice(0, to), at, TELLS);
    // A lone "alert" or "watch" at the end may be part of a name.
    const closes = at + length === to && (length > 1 || /^(?:please|shout|yell|holler)$/.test(words[at] ?? ''));
    if (closes || (words[at] === 'then' && at + 1 === to && to < words.length)) to = at;
  }
  return text.slice(tokens[from - 1]?.end, tokens[to]?.start).replace(/^[\s,]+|[\s,.!?]+$/g, '');
}

const FORECASTS = /\b(?:forecast|expected|predicted|going to|chance of)\b/i;
const OPENS_WITH_TIME = /\bit(?: is|['’]s) (\d\S* ?[ap]m|midnight|\d\d:\d\d) and (.+)$/i;
/** With nothing else to say when it was forgotten, "left open" must not fire each time that the door is used. */
function impliedHoldMs(statement: string): number {
  const [, state] = /^(?!.*\b(?:and|or|but)\b).+ left (open|unlocked|on|running)$/i.exec(statement) ?? [];
  return state ? (/open|unlocked/i.test(state) ? 10 * MINUTE : HOUR) : 0;
}

const URGENT = /^(?:urgent(?:ly)?\b[:,]? )|,? \(?urgent(?:ly)?\)?(?= if | when |$)/i;

/** A time of day that is not the watch's hours can only be the forecast's. */
const strayClockIn = (statement: string) =>
  FORECASTS.test(statement) || speaksOfFuture(statement)
    ? undefined
    : /\b(?:\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|midnight|noon|sunset|sunrise)\b/i.exec(statement)?.[0];

function takeTimes(text: string): ReturnType<typeof takeHours> {
  const { question = '', routine, isCondition } = readRoutine(text) ?? {};
  const [minutes] = routine?.minutes ?? [];
  if (isCondition && minutes !== undefined)
    return { rest: reworded(question), hours: { ...momentAt(minutes), days: routine?.days } };
  const request = withoutRequest(text);
  // A topic is matched as it was written.
  const asked = readArrival(request) ? request : reworded(request);
  // The times in "it will rain after 3pm" are the forecast's.
  return speaksOfFuture(asked) || FORECASTS.test(asked) ? { rest: asked } : takeHours(asked);
}

/** The statement and its proviso. Where only one side is timed, that side is the statement. */
function takeSides(text: string): ReturnType<typeof takeProviso> & Pick<WatchReading, 'isHeldAlone' | 'flaw'> {
  const { rest, proviso } = takeProviso(text);
  const isProvisoTimed = proviso && hasLasted(proviso.statement) && takeHold(proviso.statement).holdMs > 0;
  if (isProvisoTimed && (proviso.denied || speaksOfOnset(rest))) return { rest, proviso, flaw: 'hold on the proviso' };
  const sides = readArrival(rest)
    ? undefined
    : takeTimedSide(isProvisoTimed ? `${rest} and ${proviso.statement}` : rest);
  if (!sides) return { rest, proviso };
  const others = [sides.other, ...(proviso && !isProvisoTimed ? [proviso.statement] : [])].join(' and ');
  const isUnclear = proviso?.denied || / or /i.test(others);
  return {
    rest: sides.timed,
    proviso: { statement: others, denied: false },
    isHeldAlone: true,
    flaw: isUnclear ? 'hold on one side' : undefined,
  };
}

/** Parses a request such as "tell me when a door has been open for 10 minutes at night while we are away". */
export function readWatch(given: string): WatchReading {
  const agenda = readAgenda(given);
  if (agenda) return { statement: given, holdMs: 0, agenda };
  const {
    rest: timeless,
    hours,
    isDeadline,
  } = takeTimes(given.replace(URGENT, '').replace(OPENS_WITH_TIME, '$2 at $1'));
  // The request may have come after the hours.
  const asked = withoutWarning(hours ? reworded(withoutRequest(timeless)) : timeless);
  const oneWay = oneWayOf(asked);
  const { rest, proviso, isHeldAlone, flaw } = takeSides(oneWay ?? asked);
  const side = proviso && takeHold(plainer(proviso.statement));
  const arrival = readArrival(rest);
  const coursed = arrival ? undefined : takeCourse(plainer(rest), isDeadline);
  const isPlain = !arrival && !coursed;
  const main: Held = arrival ? { statement: rest, holdMs: 0 } : takeHold(coursed?.statement ?? rest);
  const statement = plainer(main.statement);
  const atOnset = isPlain && !isHeldAlone && !hours?.isMoment && speaksOfOnset(statement);
  const isHeldTwice = main.holdMs > 0 && (coursed || side?.holdMs);
  const isProvisoHeld = Boolean(side?.holdMs) && (atOnset || !isPlain);
  return {
    ...{ ...main, statement, hours, arrival, atOnset, isHeldAlone },
    holdMs: main.holdMs || (side?.holdMs ?? 0) || (isPlain && !hours && !proviso ? impliedHoldMs(statement) : 0),
    proviso: proviso && side && { ...proviso, statement: side.statement },
    course: coursed?.course,
    isBothWays: oneWay !== undefined,
    unfollowed: arrival
      ? undefined
      : (UNFOLLOWED.exec(`${statement}, ${side?.statement}`)?.[0] ?? strayClockIn(statement)),
    hasNoSequel: isPlain && hasNoSequel(statement),
    isUrgent: URGENT.test(given),
    flaw:
      flaw ??
      main.flaw ??
      side?.flaw ??
      (isHeldTwice ? 'unclear hold' : isProvisoHeld ? 'hold on the proviso' : undefined),
  };
}
