import type { PastReading } from '../language/past/read.ts';
import { type Clause, clausesOf, statesOf } from '../language/reading.ts';
import { tooSlow } from '../platform/problem.ts';
import { listOf } from '../platform/text/phrasing.ts';
import type { Inventory } from '../things/inventory.ts';
import { select } from '../things/selection/select.ts';
import type { Thing } from '../things/thing.ts';
import type { backfilled } from './backfill.ts';
import type { PeriodReport } from './digest.ts';
import type { Change, Kind, Period } from './model.ts';
import type { PeriodReader } from './period-reader.ts';
import { Tallies } from './tally.ts';

/** What a list of changes is narrowed to. */
export interface Narrowing {
  source?: string;
  things?: Thing[];
  /** The question named particular things, not a kind or a place. */
  named?: boolean;
  /** What it is narrowed to, in words. */
  about?: string;
  kinds?: Kind[];
}

const asksInGeneral = (clause: Clause) =>
  clause.except.length === 0 &&
  !(clause.than || clause.aggregate || clause.detail || clause.filter) &&
  (!clause.measure || clause.measure === 'battery') &&
  clause.tests.length === statesOf(clause).length &&
  statesOf(clause).every((state) => /^(?:fine|in trouble)$/.test(state));

/** Whether the question only asks what happened: "anything new", "any problems today", "since noon". */
export function asksForList({ claim, cues, period, vagueTime, form, times }: PastReading): boolean {
  const clauses = clausesOf(claim);
  const isBare = clauses.every(({ subjects, measure }) => subjects.length === 0 && !measure);
  const hasOtherCue = [...cues].some((cue) => !/^(?:changes|last|again|throughout|ever|outages)$/.test(cue));
  const isAsked =
    cues.has('changes') ||
    (isBare && (period !== undefined || vagueTime !== undefined)) ||
    clauses.some(({ tests }) => tests.length > 0);
  return (
    isAsked &&
    !hasOtherCue &&
    !times &&
    form !== 'command' &&
    form !== 'how-long' &&
    form !== 'why' &&
    clauses.every(asksInGeneral)
  );
}

export const kindsAsked = ({ claim, topic }: PastReading): Kind[] | undefined =>
  topic ? [topic] : clausesOf(claim).some(({ measure }) => measure === 'battery') ? ['BATTERY_LOW'] : undefined;

/** Narrows to the things that the question names. Undefined if one of its subjects matches nothing. */
export function narrowingIn(reading: PastReading, inventory: Inventory): Narrowing | undefined {
  const [clauses, kinds] = [clausesOf(reading.claim), kindsAsked(reading)];
  const selections = clauses.flatMap((clause) =>
    clause.subjects.map((subject) =>
      select(inventory, subject, { clause, isOfMany: !subject.definite, rank: () => 0 }),
    ),
  );
  if (selections.some(({ things }) => things.length === 0)) return undefined;
  if (selections.length === 0) return { kinds };
  const named = selections.every((each) => each.named);
  const things = selections.flatMap((each) => each.things);
  // What happened to a door includes its lock and its battery.
  return {
    kinds,
    named,
    about: listOf(
      named
        ? things.map(({ name }) => name)
        : clauses.flatMap(({ subjects }) => subjects.map(({ written }) => `"${written}"`)),
      3,
    ),
    things: named ? [...new Set([...things, ...things.flatMap((thing) => inventory.index.relatives(thing))])] : things,
  };
}

interface Means {
  isLate(): boolean;
  since(at: number): string;
  recall(source: string, gaps: Period[]): ReturnType<typeof backfilled> | undefined;
}

/** The changes of a period. If there are too many to read in time, the report's period shrinks to what was read. */
export async function reportOf(
  periodReader: PeriodReader,
  { source, things, kinds }: Narrowing,
  period: Period & { label: string },
  { isLate, since, recall }: Means,
): Promise<PeriodReport> {
  const tallies = new Tallies();
  const ids = things && new Set(things.map(({ id }) => id));
  const sources = source ? [source] : undefined;
  const visit = (change: Change, count: number) => {
    if (ids?.has(change.subjectId ?? '') ?? true) tallies.add(change, count);
  };
  const reached = await periodReader.eachCounted({ from: period.from, to: period.to, kinds, sources }, visit, isLate);
  if (reached !== undefined && reached >= period.to) throw tooSlow('The change journal');
  const covered = { from: reached ?? period.from, to: period.to };
  const report = periodReader.complete(
    tallies,
    covered,
    reached === undefined ? period.label : since(reached),
    sources,
  );
  const recalls = report.blind.map(async (blind) => {
    const { changes = [], isWhole } = (await recall(blind.source, blind.gaps)) ?? {};
    for (const change of changes) if (kinds?.includes(change.kind) ?? true) visit(change, 1);
    return { ...blind, isRecalled: isWhole };
  });
  return { ...report, blind: await Promise.all(recalls), tallies: tallies.list() };
}
