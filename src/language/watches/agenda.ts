import { DAY } from '../../platform/clock.ts';
import { wordSet } from '../words/table.ts';
import { CLOCK, clockOf, DAYS } from './hours.ts';
import { LENGTH, millisecondsIn } from './lengths.ts';

/** What to alert on in a calendar or a to-do list. */
export type AgendaCue =
  | { type: 'starts'; leadMs: number }
  /** At these minutes after midnight, the events of the next day. */
  | { type: 'eve'; at: number; startsBefore?: number }
  | { type: 'added' | 'clash' | 'overdue' | 'due today' };

export interface AgendaReading {
  cue: AgendaCue;
  /**
   * The remaining words. One with `isOfHolder` must name a calendar or a list. The others may also be an entry's topic.
   */
  words: Array<{ word: string; isOfHolder: boolean }>;
}

const EVENING = 18 * 60;
const OF_EVENTS = /\b(?:calend[ae]rs?|diary|meetings?|appointments?|events?|birthdays?|lessons?|practice)\b/i;
const OF_TASKS = /\b(?:chores?|tasks?|to-?dos?|list)\b/i;
const GENERAL =
  wordSet(`tell me if when whenever about of on in to the a an any each every my our there there's is are has have i we i've we've got it it's
  anything something things thing item items one entry entries calendar calendars calender diary meeting meetings appointment appointments event events
  list task tasks start starts begin begins starting coming up scheduled booked for from with and or two new gets get goes becomes still that other
  someone somebody anyone ever remind upcoming todo todos to-do to-dos`);
/** If any of these is left over, the remaining words are not a title. */
const IS_NO_TITLE =
  /\d|\b(?:not|no|but|except|unless|while|only|than|before|after|at|by|between|first|last|next|more|all|ends?|over|today|tomorrow|tonight|morning|evening|night|week\w*|cancel+ed|moved|changed|removed|deleted|late|early|sunset|sunrise|door|light|home|away|open|on|off|empty|done|still|\w+n't)\b/;

const eve = (at = EVENING, before?: string): AgendaCue => {
  const startsBefore = before ? clockOf(before)?.minutes : undefined;
  return { type: 'eve', at, startsBefore };
};

const EVENT_CUES: Array<[string, (...groups: string[]) => AgendaCue]> = [
  [
    `(?:give me )?(${LENGTH})(?:['’]s?)? (?:before(?:hand)?|ahead(?: of)?|prior to|in advance(?: of)?|(?:notice|warning)(?: of| before| for)?)`,
    (length) => ({ type: 'starts', leadMs: millisecondsIn(length) }),
  ],
  [
    `(?:(?:is |are )?(?:due|about|going) to start |is )?(?:in|within)(?: under| less than)? (${LENGTH})`,
    (length) => ({ type: 'starts', leadMs: millisecondsIn(length) }),
  ],
  [`(?:is|are) (${LENGTH}) away`, (length) => ({ type: 'starts', leadMs: millisecondsIn(length) })],
  [
    `(?:tomorrow |the next (?:day|morning) )before (${CLOCK})|before (${CLOCK}) (?:tomorrow(?: morning)?|the next (?:day|morning))`,
    (one, other) => eve(EVENING, one ?? other),
  ],
  ['the (?:day|night|evening) before|tomorrow', () => eve()],
  ['(?:is )?about to (?:start|begin)', () => ({ type: 'starts', leadMs: millisecondsIn('10 minutes') })],
  ['(?:has been |was )?(?:added|created|adds|puts)|appears|shows up', () => ({ type: 'added' })],
  ['clash(?:es)?|overlaps?|overlapping|conflicts?|double[ -]booked', () => ({ type: 'clash' })],
  ['starts|begins', () => ({ type: 'starts', leadMs: 0 })],
];
const TASK_CUES: typeof EVENT_CUES = [
  ['overdue|past (?:its |their |the )?due(?: date)?', () => ({ type: 'overdue' })],
  ['due(?: today)?', () => ({ type: 'due today' })],
];

/** Reads "10 minutes before anything on the Work calendar" and "a chore is overdue". */
export function readAgenda(text: string): AgendaReading | undefined {
  if (/\b(?:news|headlines?|stor(?:y|ies)|feeds?)\b/i.test(text)) return undefined;
  const cues = OF_EVENTS.test(text) ? EVENT_CUES : OF_TASKS.test(text) ? TASK_CUES : [];
  for (const [pattern, cueOf] of cues) {
    const match = new RegExp(`\\b(?:${pattern})\\b`, 'i').exec(text);
    if (!match) continue;
    const cue = cueOf(...match.slice(1));
    let rest = text.replace(match[0], ' ').toLowerCase().replaceAll('’', "'");
    if (cue.type === 'eve')
      rest = rest.replace(/\b(?:(?:in|each|every) (?:the )?evenings?|the (?:night|evening) before|tomorrow)\b/g, ' ');
    const words = (rest.match(/[\p{L}\d'-]+/gu) ?? []).filter((word) => !GENERAL.has(word));
    const isClear = !IS_NO_TITLE.test(words.join(' ')) && !new RegExp(DAYS).test(rest) && words.length <= 3;
    if (!isClear || (cue.type === 'starts' && cue.leadMs > 30 * DAY)) return undefined;
    // Devices have events too.
    const isUnsure =
      (cue.type === 'added' || (cue.type === 'starts' && !cue.leadMs)) && !OF_EVENTS.test(rest.replaceAll('event', ''));
    const isOfHolder = (word: string) => isUnsure || new RegExp(`\\b${word} (?:calend|diary|list)`).test(rest);
    return { cue, words: words.map((word) => ({ word, isOfHolder: isOfHolder(word) })) };
  }
  return undefined;
}
