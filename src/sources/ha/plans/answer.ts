import type { PlanReading } from '../../../language/plans/read.ts';
import { Problem, toProblem } from '../../../platform/problem.ts';
import { listOf, plural } from '../../../platform/text/phrasing.ts';
import { notUnderstood, READ_ONLY, VERDICT_WORDS, worded } from '../../../things/wording/telling.ts';
import { type Found, nothingFound, type Question, type Source, type Telling } from '../../contract.ts';
import { forEventFacts, forItemFacts } from './claims.ts';
import { sayClaim } from './event-claims.ts';
import { sayEvents } from './events.ts';
import type { PlanReader } from './fetching.ts';
import { has, kindsOf } from './fit.ts';
import { listsFor, sayItems } from './items.ts';
import type { CalendarEvent, CalendarOrList, ListItem } from './model.ts';
import { scopeOf, windowOf } from './scope.ts';
import { dueOf, placeOf, type Said, spansInWords, timeOf, type WordingContext } from './wording.ts';

export interface PlanParts {
  reader: PlanReader;
  linkTo(holder: CalendarOrList): string;
  /** Every source, since others may keep a shopping list too. */
  sources(): readonly Source[];
  locale: { zone: string };
}

type PlansTelling = Telling & Pick<Said, 'verdict'>;
type Part = Said & { holders: CalendarOrList[]; failures: Problem[] };

async function gathered<Entry>(holders: CalendarOrList[], read: (holder: CalendarOrList) => Promise<Entry[]>) {
  const results = await Promise.allSettled(holders.map(read));
  return {
    entries: results.flatMap((each) => (each.status === 'fulfilled' ? each.value : [])),
    failures: results.flatMap((each) => (each.status === 'rejected' ? toProblem(each.reason) : [])),
    holders: holders.filter((_, at) => results[at]?.status === 'fulfilled'),
  };
}

async function fromCalendars(
  parts: PlanParts,
  reading: PlanReading,
  all: CalendarOrList[],
  { signal }: Question,
  context: WordingContext,
): Promise<Part> {
  const named = all.filter(({ id }) => reading.named.includes(id));
  const window = windowOf(reading, context);
  const { entries, ...rest } = await gathered(named.length > 0 ? named : all, (each) =>
    parts.reader.events(each, window, signal),
  );
  // An invitation is often in two people's calendars.
  const events = new Map(entries.map((event) => [`${event.start} ${event.end} ${event.title}`, event]));
  const sorted = [...events.values()].sort((one, other) => one.start - other.start);
  return {
    ...(sayClaim(reading, sorted, context) ?? sayEvents(forEventFacts(reading, context), sorted, context)),
    ...rest,
  };
}

async function fromLists(
  parts: PlanParts,
  reading: PlanReading,
  all: CalendarOrList[],
  { signal }: Question,
  context: WordingContext,
): Promise<Part> {
  const own = listsFor(reading, all);
  const isUnnamed = reading.named.length === 0;
  const hasShopping = own.some(({ isShopping }) => isShopping);
  const isOfShopping =
    !has(reading, 'due', 'overdue') && (has(reading, 'buy') ? hasShopping || isUnnamed : hasShopping && isUnnamed);
  const keepers = isOfShopping ? parts.sources().filter(({ connection }) => connection?.shoppingList) : [];
  const others = new Map(
    keepers.map((source): [CalendarOrList, Source] => [
      { id: source.name, kind: 'list', name: `${source.label}'s list`, names: [], isShopping: true },
      source,
    ]),
  );
  const { entries, ...rest } = await gathered([...own, ...others.keys()], async (holder): Promise<ListItem[]> => {
    const rows = await others.get(holder)?.connection?.shoppingList?.(signal);
    return (
      rows?.map(({ title, url }) => ({ holder, title, url, description: null, done: false, due: null })) ??
      parts.reader.items(holder, signal)
    );
  });
  return { ...sayItems(forItemFacts(reading), entries, rest.holders, context), ...rest };
}

function understoodOf(reading: PlanReading, said: Part[], context: WordingContext): string {
  const { written, spans } = reading;
  const ofEvents = said.some(({ holders }) => holders[0]?.kind === 'calendar');
  const asked: Partial<Record<PlanReading['form'], string>> = {
    ...{ count: 'how many', countDays: 'on how many days', wait: 'how long until', length: 'the length of' },
    ...{ when: 'the time of', where: 'the place of', whether: 'whether there are' },
  };
  const cues = {
    next: 'next',
    first: 'first',
    last: 'last',
    overdue: 'overdue',
    done: 'ticked-off',
    clash: 'overlapping',
  } as const;
  const which = Object.entries(cues).flatMap(([cue, word]) => (has(reading, cue as keyof typeof cues) ? word : []));
  const noun = ofEvents ? (has(reading, 'free') ? 'free times' : 'events') : 'items';
  const facts = ofEvents ? forEventFacts(reading, context) : forItemFacts(reading);
  const when = ofEvents ? scopeOf(facts, context).when : spans.length > 0 && `due ${spansInWords(spans, context)}`;
  const place = `in ${listOf(said.flatMap(({ holders }) => holders.map(({ name }) => name)))}`;
  return [
    facts.form === 'whether' && !ofEvents && has(reading, 'every') ? 'whether all are' : asked[facts.form],
    ...which,
    noun,
    written && `${reading.side ?? 'called'} "${written}"`,
    has(reading, 'away') && 'away from home',
    when,
    place,
  ]
    .filter(Boolean)
    .join(' ');
}

function told(
  parts: PlanParts,
  reading: PlanReading,
  said: Part[],
  failures: Problem[],
  context: WordingContext,
): PlansTelling {
  const unread = [...reading.unread, ...said.flatMap((each) => each.unread ?? [])];
  const verdicts = said.map(({ verdict }) => verdict);
  const verdict = verdicts.includes('YES') ? 'YES' : new Set(verdicts).size === 1 ? verdicts[0] : undefined;
  const isShort = failures.length > 0 && said.some(({ needsAll }) => needsAll);
  const read = listOf(said.flatMap(({ holders }) => holders.map(({ name }) => name)));
  const doubt =
    reading.unread.length > 0
      ? notUnderstood(reading.unread)
      : isShort
        ? `I can't tell for sure, since I could read only ${read}.`
        : undefined;
  const lineOf = (entry: CalendarEvent | ListItem) => ({
    title: entry.title,
    snippet:
      'start' in entry
        ? timeOf(entry, context) + placeOf(entry)
        : entry.done
          ? 'ticked off'
          : dueOf(entry, context) || 'to do',
    url: ('url' in entry && entry.url) || parts.linkTo(entry.holder),
    subject: 'url' in entry ? null : { type: 'HomeEntity', id: entry.holder.id },
    heading: entry.holder.name,
  });
  const sentences = [...(doubt ? [doubt] : []), ...said.flatMap((each) => each.sentences)];
  const lines = said.flatMap(({ entries }) => entries.map(lineOf));
  const telling = worded(
    verdict && !doubt && !reading.isCondition ? VERDICT_WORDS[verdict] : undefined,
    sentences,
    lines,
  );
  const understood = unread.length > 0 ? undefined : understoodOf(reading, said, context);
  return { ...telling, unread, understood, verdict: doubt ? undefined : verdict };
}

function lacking({ unknownName }: PlanReading, kind: string, holders: CalendarOrList[]): Telling {
  const others = holders.length > 0 ? ` It has ${listOf(holders.map(({ name }) => name))}.` : '';
  return nothingFound(`Home Assistant has no ${unknownName ?? kind}.${others}`);
}

/** Reads what a question needs, and words it. A calendar or list that cannot be read is never taken for an empty one. */
export async function answerPlans(
  parts: PlanParts,
  reading: PlanReading,
  all: CalendarOrList[],
  question: Question,
): Promise<Found<PlansTelling>> {
  const context = { now: question.now, zone: parts.locale.zone };
  if (reading.form === 'command') return { value: { text: READ_ONLY, speech: READ_ONLY, results: [] } };
  const kinds = kindsOf(reading);
  const holders = all.filter(({ kind }) => kinds.includes(kind));
  if (reading.unknownName || holders.length === 0) return { value: lacking(reading, kinds[0] ?? '', holders) };
  if (reading.asksNames) {
    const text = `Home Assistant has ${plural(holders.length, kinds[0] ?? '')}: ${listOf(holders.map(({ name }) => name))}.`;
    return { value: { text, speech: text, results: [], understood: `the ${kinds[0]}s` } };
  }
  // With a word unread, nothing is picked out or claimed: all that is in the span is offered.
  const plain: PlanReading =
    reading.unread.length > 0 ? { ...reading, form: 'what', topic: [], side: undefined } : reading;
  const every = await Promise.all(
    kinds.flatMap((kind) => {
      const own = holders.filter((each) => each.kind === kind);
      return own.length > 0 ? (kind === 'list' ? fromLists : fromCalendars)(parts, plain, own, question, context) : [];
    }),
  );
  const failures = every.flatMap((each) => each.failures);
  const shortfall =
    failures[0] &&
    new Problem(failures[0].code, [...new Set(failures.map(({ message }) => message))].join(' '), failures[0].fix);
  const read = every.filter((each) => each.holders.length > 0);
  if (shortfall && read.length === 0) throw shortfall;
  const found = read.filter((each) => each.found);
  const nearest = read.find(({ entries, holders }) => entries.length > 0 && holders[0]?.kind === 'calendar') ?? read[0];
  const said = plain.topic.length === 0 ? read : found.length > 0 ? found : read.filter((each) => each === nearest);
  return { value: told(parts, reading, said, failures, context), shortfall };
}
