import type { Day } from '../language/past/periods.ts';
import type { PastReading } from '../language/past/read.ts';
import { DAY } from '../platform/clock.ts';
import type { Inventory } from '../things/inventory.ts';
import type { Item, Thing } from '../things/thing.ts';
import { blanksOf } from './aggregates.ts';
import { conditionOf } from './conditions.ts';
import { type Labelled, namesOf, type Reply, type Track } from './inquiry.ts';
import { measureOf, periodsOf, replyTo } from './replies.ts';
import { withOwnTotal } from './running-totals.ts';
import type { Scope } from './scope.ts';
import type { HistoryRequest, Period, Series } from './series.ts';
import { CANNOT_TELL, cannotLeaveOut, TimeWording } from './wording.ts';

/** "Last time" is usually recent, so this much is fetched first. A busy sensor's full history is large. */
const RECENT_MS = 3 * DAY;
const MOST_THINGS = 400;

export type Fetch = (things: Thing[], request: Omit<HistoryRequest, 'ids'>) => Promise<Series[]>;

export interface Answered {
  reply: Reply;
  tracks: Track[];
}

const declined = (why: string): Answered => ({
  reply: { opening: CANNOT_TELL, sentences: [why], understood: '', isBlind: true },
  tracks: [],
});

/** Fetches the past that one clause needs, and answers it. */
export async function inquire(
  reading: PastReading,
  scope: Scope,
  inventory: Inventory,
  day: Day,
  fetch: Fetch,
): Promise<Answered> {
  const { now, zone } = day;
  const { clause, asksEnergy } = scope;
  const { period: asked, against, earlier } = periodsOf(reading, scope, day);
  if (asked.from > now || (against?.from ?? 0) > now) return declined('That time has not come yet.');
  if (clause.except.length > 0 && scope.excepted.length === 0) return declined(cannotLeaveOut(clause));
  if (scope.items.length > MOST_THINGS)
    return declined(`That takes in ${scope.items.length} things. Name a room, or fewer of them.`);
  const items = [...scope.items, ...scope.others];
  const measures = items.map((item) => (reading.cues.has('cost') ? 'cost' : measureOf(scope, item)));
  const isExact = conditionOf(clause).some((test) => 'range' in test);
  const moments = new TimeWording(now, zone);

  async function seriesIn({ from, to }: Period) {
    const batches = [...new Set(measures)].map((measure) => {
      const things = items.filter((_, index) => measures[index] === measure).map(({ thing }) => thing);
      // Start just before the period, to see a change that happened exactly at its start.
      return fetch(things, { from: Math.max(0, from - 1), to, measure, isExact });
    });
    return new Map((await Promise.all(batches)).flat().map((series) => [series.id, series]));
  }

  async function attempt(wanted: Labelled): Promise<Answered> {
    const [all, before] = await Promise.all([seriesIn(wanted), earlier && seriesIn(earlier)]);
    for (const item of reading.cues.size === 0 && !against ? items : []) {
      const series = withOwnTotal(all.get(item.thing.id), item, wanted);
      if (series) all.set(item.thing.id, series);
    }
    const tracksOf = (some: Item[]) =>
      some.flatMap((item): Track[] => {
        const series = all.get(item.thing.id);
        return series ? [{ ...item, series, earlier: before?.get(item.thing.id) }] : [];
      });
    const [tracks, others] = [tracksOf(scope.items), tracksOf(scope.others)];
    const unkept = items.filter(({ thing }) => !all.has(thing.id));
    const names = namesOf(unkept, 'or').replace(/^The /, 'the ');
    const note = reading.cues.has('cost')
      ? `No cost is recorded for ${names}.`
      : `No history is kept of ${names}${wanted.from === 0 ? '' : ' for that time'}.`;
    if (tracks.length === 0) return declined(note);
    const period = wanted.from === 0 ? onRecord(tracks, wanted, moments) : wanted;
    const reply = replyTo({ reading, clause, inventory, tracks, others, period, against, asksEnergy, moments });
    return { reply: unkept.length > 0 ? withoutAll(reply, note) : reply, tracks };
  }

  const wantsLast =
    asked.from === 0 && reading.form === 'when' && !reading.cues.has('first') && !clause.aggregate && !measures[0];
  const recent = wantsLast ? await attempt({ ...asked, from: now - RECENT_MS, isAllKept: true }) : undefined;
  return recent?.reply.isFound && !recent.reply.isBlind ? recent : attempt(asked);
}

/** "Ever" goes back as far as the record does, and says how far that is. */
function onRecord(tracks: Track[], { to, label }: Labelled, moments: TimeWording): Labelled {
  const starts = tracks.map(({ series }) => blanksOf(series).find(({ from }) => from <= 0)?.to ?? 0);
  const from = Math.min(...starts, to - 1);
  const since = `since the record began${from > 0 ? ` ${moments.at(from)}` : ''}`;
  return { from, to, label: `${label && `${label}, `}${since}`, isAllKept: true };
}

/** When some things have no record, the verdict stands only if it rests on something that was seen to happen. */
function withoutAll(reply: Reply, note: string): Reply {
  const sentences = [...reply.sentences, note];
  return reply.isFound || !reply.verdict
    ? { ...reply, sentences }
    : { ...reply, sentences, verdict: undefined, opening: undefined };
}
