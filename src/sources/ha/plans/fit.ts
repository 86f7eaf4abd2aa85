import type { PlanReading } from '../../../language/plans/read.ts';
import { type Cue, isOccasion } from '../../../language/plans/words.ts';
import type { CalendarOrList } from './model.ts';

/**
 * How surely a question is about calendars or lists. `sure`: its wording says so. `titled`: it names an entry, which a
 * thing of the same name would outrank. `likely`: it sounds like one, but names no known entry.
 */
export type Standing = 'sure' | 'titled' | 'likely';

export const has = ({ cues }: PlanReading, ...some: Cue[]) => some.some((cue) => cues.has(cue));

const OF_EVENTS: Cue[] = ['calendar', 'schedule', 'event', 'meeting', 'appointment', 'free', 'busy', 'clash', 'away'];

/** Whether it asks about calendars, lists or both. With both, whichever has a matching entry answers. */
export function kindsOf(reading: PlanReading): Array<CalendarOrList['kind']> {
  const { topic, spans, form } = reading;
  const ofEvents = has(reading, ...OF_EVENTS);
  if (has(reading, 'list', 'task'))
    return has(reading, 'calendar', 'meeting', 'appointment') ? ['calendar', 'list'] : ['list'];
  if (ofEvents) return ['calendar'];
  if (has(reading, 'buy', 'overdue', 'done') && topic.length === 0) return ['list'];
  if (has(reading, 'toDo') && topic.length === 0) return spans.length > 0 ? ['list', 'calendar'] : ['list'];
  if (has(reading, 'due') && topic.length === 0) return ['list'];
  if (reading.isDeed || has(reading, 'need', 'due', 'overdue', 'done', 'buy', 'toDo'))
    return topic.length > 0 ? ['list', 'calendar'] : [form === 'what' ? 'list' : 'calendar'];
  return ['calendar'];
}

/** Whether it is a set phrase with no topic to search for: "am I free tonight", "what needs doing". */
function isIdiom(reading: PlanReading): boolean {
  const { form, spans, isOurs, isPast } = reading;
  const isTimed = spans.length > 0;
  if (has(reading, 'meeting', 'appointment', 'task', 'schedule', 'overdue', 'toDo', 'list')) return true;
  // "Any events last night" asks what the house recorded.
  if (isPast) return isOurs && isTimed && has(reading, 'on', 'busy', 'free', 'event') && !has(reading, 'startOrEnd');
  if (has(reading, 'event', 'due', 'upcoming')) return true;
  if (has(reading, 'free', 'busy', 'away', 'clash')) return isOurs || isTimed;
  if (has(reading, 'buy')) return has(reading, 'need') || isOurs;
  if (has(reading, 'done', 'empty')) return isOurs && has(reading, 'done');
  if (has(reading, 'need')) return isTimed && (form === 'where' || form === 'when');
  if (has(reading, 'next', 'first', 'last')) return isOurs && (isTimed || has(reading, 'next'));
  return (
    isTimed &&
    (isOurs || has(reading, 'on', 'open')) &&
    form !== 'length' &&
    !(form === 'how' && has(reading, 'doing') && !has(reading, 'schedule'))
  );
}

/** Whether the wording leaves room for the name of an entry. "Who is Liza" and "what is yoga" ask something else. */
function couldName(reading: PlanReading, kind: CalendarOrList['kind']): boolean {
  const { form, spans, isOurs, isDefinite, topic } = reading;
  const isTimed = spans.length > 0;
  if (kind === 'list')
    return (
      has(reading, 'due', 'overdue', 'list', 'task') ||
      // "Did we leave the lights on" is no errand.
      (reading.isDeed && !has(reading, 'startOrEnd')) ||
      (form === 'when' && has(reading, 'need')) ||
      (isOurs && has(reading, 'need', 'done', 'toDo', 'buy'))
    );
  if (has(reading, ...OF_EVENTS, 'next', 'upcoming')) return true;
  if (form === 'how') return false;
  if (form === 'when' || form === 'wait' || form === 'whichDays') return !reading.isPast || isOurs || isDefinite;
  if (form === 'what')
    return has(reading, 'on') || isOurs || (isTimed && (has(reading, 'doing') || topic.some(isOccasion)));
  if (form === 'bare') return isTimed;
  if (form === 'whether')
    return (
      isTimed ||
      (isOurs && has(reading, 'on')) ||
      (topic.some(isOccasion) && !reading.isPast) ||
      // One word of a title is too little: "has the boiler started" is not about its service.
      (isDefinite && topic.length > 1 && has(reading, 'begun', 'ended', 'done', 'home', 'allDay'))
    );
  return isOurs || isTimed || (isDefinite && form !== 'who') || (topic.some(isOccasion) && form !== 'length');
}

/** Whether routing depends on the entries' titles, which must then be refreshed. */
export const restsOnTitles = (reading: PlanReading) =>
  reading.topic.length > 0 && kindsOf(reading).some((kind) => couldName(reading, kind));

/** How surely a question is about the home's calendars and lists. */
export function standingOf(
  reading: PlanReading,
  holders: CalendarOrList[],
  isTitled: (holders: CalendarOrList[], topic: string[]) => boolean,
): Standing | undefined {
  const { form, topic, spans, isOurs, isDefinite, unread, named, unknownName } = reading;
  const kinds = kindsOf(reading);
  const own = holders.filter(({ kind }) => kinds.includes(kind));
  // "How do I share a calendar" asks for instructions.
  if (reading.goesOn || (form === 'how' && topic.length + Number(Boolean(unknownName)) > 0)) return undefined;
  // Whether someone went out is in the house's history, not in what was planned.
  if (reading.isPast && has(reading, 'away') && !has(reading, 'calendar', 'schedule', 'event')) return undefined;
  // A calendar's bare name asks for its state, as any entity's does.
  const isBare = [...reading.cues].every((cue) => cue === 'what' || cue === 'calendar' || cue === 'light');
  if (isBare && named.length > 0 && spans.length + topic.length === 0 && !isOurs && form !== 'command')
    return undefined;
  const isSaid = has(reading, 'calendar', 'list') && (isOurs || isDefinite || topic.length === 0);
  if (named.length > 0 && has(reading, 'calendar', 'list', 'schedule')) return 'sure';
  if (unknownName) return isOurs && own.length > 0 ? 'likely' : undefined;
  if (own.length === 0) return isSaid && isOurs && kinds.join() === 'calendar' ? 'likely' : undefined;
  // If Home Assistant has no shopping list, the question is for another source.
  if (has(reading, 'buy') && has(reading, 'list') && !has(reading, 'task') && !own.some((each) => each.isShopping))
    return undefined;
  if (
    isSaid &&
    (topic.length === 0 ||
      has(reading, 'buy', 'task') ||
      (has(reading, 'on') && topic.length < 5) ||
      (isOurs && has(reading, 'calendar')))
  )
    return 'sure';
  if (form === 'command') return isSaid || has(reading, 'meeting', 'appointment') ? 'likely' : undefined;
  if (topic.length === 0) {
    if (has(reading, 'buy') && !own.some((each) => each.isShopping)) return isIdiom(reading) ? 'likely' : undefined;
    return isIdiom(reading) ? (unread.length > 0 && !isOurs ? 'likely' : 'sure') : undefined;
  }
  if (
    isTitled(
      own.filter(({ kind }) => couldName(reading, kind)),
      topic,
    )
  )
    return unread.length > 0 || reading.asksMeal ? 'likely' : 'titled';
  if (topic.length > 3) return undefined;
  if (
    isOurs &&
    has(reading, 'buy') &&
    has(reading, 'need') &&
    form === 'whether' &&
    own.some((each) => each.isShopping)
  )
    return 'sure';
  const isPersonal =
    (isOurs && has(reading, 'meeting', 'appointment', 'task', 'event', 'schedule')) ||
    (spans.length > 0 && (has(reading, 'hasOn') || (isOurs && has(reading, 'free'))));
  const asksOccasion =
    topic.some(isOccasion) &&
    isOurs &&
    /^(?:when|wait|whether|count)$/.test(form) &&
    (form === 'when' || spans.length > 0);
  const isBinDay =
    form === 'when' && /^(?:bin|trash|rubbish|garbage|recycling)/.test(topic[0] ?? '') && !reading.isPast;
  const isNear = isOurs && form === 'when' && !reading.isPast && topic.some((word) => isTitled(own, [word]));
  return isNear ||
    isPersonal ||
    asksOccasion ||
    isBinDay ||
    (isOurs && spans.length > 0 && form === 'whether' && has(reading, 'on') && !has(reading, 'startOrEnd'))
    ? 'likely'
    : undefined;
}
