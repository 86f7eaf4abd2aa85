import type { Point, Series } from '../history/series.ts';
import type { Clock } from '../platform/clock.ts';
import { pacer } from '../platform/pacing.ts';
import type { Observer } from '../sources/observation.ts';
import type { Inventory } from '../things/inventory.ts';
import type { Status } from '../things/status.ts';
import type { Thing } from '../things/thing.ts';
import type { Coverage } from './coverage.ts';
import type { History, Observed } from './history.ts';
import type { Change, Period } from './model.ts';

type Facts = Status['facts'];

const armedFor = (mode: string): Facts => ({
  ...{ armed: mode !== '', triggered: false },
  ...{ 'armed home': mode === 'home', 'armed away': mode === 'away', 'armed night': mode === 'night' },
});

/** The facts that each journal state implies. For a lock, "open" means unlatched, so it sets no `open` fact. */
const FACTS: Record<string, Facts> = {
  open: { open: true, raised: true, extended: true, locked: false, unlocked: true, secure: false },
  closed: { open: false, raised: false, extended: false, secure: true },
  locked: { locked: true, unlocked: false, jammed: false, secure: true },
  unlocked: { locked: false, unlocked: true, jammed: false, secure: false },
  jammed: { locked: false, jammed: true, secure: false },
  wet: { wet: true, detected: true, triggered: true },
  dry: { wet: false, detected: false, triggered: false },
  detected: { detected: true, triggered: true },
  clear: { detected: false, triggered: false },
  triggered: { triggered: true },
  disarmed: armedFor(''),
  up: { up: true },
  down: { up: false },
  monitored: { paused: false, maintenance: false },
  paused: { paused: true, maintenance: false },
  'in maintenance': { paused: false, maintenance: true },
  reachable: { reachable: true, working: true },
  unreachable: { reachable: false, working: false },
  low: { low: true },
  'nearly low': { low: false },
  normal: { low: false },
};

/** While a thing is in one of these, nothing else is known of it. */
const SILENT = ['unreachable', 'paused', 'in maintenance'];
/** These states say nothing about what a thing is doing. */
const BESIDE = ['monitored', 'reachable', 'normal', 'nearly low', 'low'];

export const factsOf = (state: string, own?: Observer['meanings']): Facts =>
  own?.[state] ?? FACTS[state] ?? (state.startsWith('armed') ? armedFor(state.slice('armed '.length) || 'on') : {});

/** Whether changes into this state are recorded. Transitional states are not. */
export const isReported = (state: string, own?: Observer['meanings']) =>
  Object.keys(factsOf(state, own)).length > 0 && !SILENT.includes(state);

interface Turn {
  key: string;
  at: number;
  state: string;
  note?: string;
  isEvent?: boolean;
}

/** The journal records only the start of motion, and records a battery's level instead of "low". */
const turnOf = ({ key, at, kind, after, summary }: Change): Turn => ({
  ...{ key, at, isEvent: kind === 'MOTION' },
  state: kind === 'BATTERY_LOW' ? 'low' : (after ?? ''),
  note: kind === 'OUTAGE' ? / went down \((.*)\)$/.exec(summary)?.[1] : undefined,
});

/** A device may have several observed aspects. Each point combines the states of all of them. */
function pointsOf(turns: Turn[], meanings: Observer['meanings']): Point[] {
  const states = new Map<string, string>();
  const known = new Map<string, Pick<Point, 'state' | 'facts'>>();
  return turns
    .sort((one, other) => one.at - other.at)
    .map(({ key, at, state, note, isEvent }) => {
      if (!isEvent) states.set(key, state);
      const all = isEvent ? [state] : [...states.values()];
      const silent = all.find((each) => SILENT.includes(each));
      const meaning = known.get(all.join()) ?? {
        state: silent ?? all.find((each) => !BESIDE.includes(each)),
        facts: Object.assign({}, ...(silent ? [silent] : all).map((each) => factsOf(each, meanings))),
      };
      known.set(all.join(), meaning);
      return { at, note, isEvent, ...meaning };
    });
}

/** Supplies the history of a source's things from the journal. */
export class JournalSeries {
  constructor(
    private readonly history: History,
    private readonly coverage: Coverage,
    private readonly clock: Clock,
    private readonly source: string,
    private readonly meanings?: Observer['meanings'],
  ) {}

  async of(things: Thing[], { from, to }: Period, { index }: Inventory, signal: AbortSignal): Promise<Series[]> {
    const bySubject = new Map<string | null | undefined, Observed[]>();
    for await (const observed of this.history.things(this.source)) {
      // A device's reachability is recorded under one of its entities, but applies to all of them.
      const owner = (observed.topic === 'device' && index.get(observed.subjectId ?? '')?.device) || observed.subjectId;
      bySubject.set(owner, [...(bySubject.get(owner) ?? []), observed]);
    }
    const gaps = this.coverage.gaps(this.source, { from, to });
    const [now, firstSeen] = [this.clock.now(), this.coverage.firstSeen(this.source)];
    const start = firstSeen ?? to;
    const [all, pace] = [[] as Series[], pacer()];
    for (const { id, device } of things) {
      const followed = [...(bySubject.get(id) ?? []), ...((device && bySubject.get(device)) || [])];
      const turns: Turn[] = [];
      for (const observed of followed)
        for (const turn of await this.turnsOf(observed, { from, to }, firstSeen, signal)) turns.push(turn);
      const own = gaps.map((gap) => (gap.to >= now ? { ...gap, to } : gap));
      if (followed.length > 0)
        all.push({
          id,
          from,
          to,
          unit: null,
          points: pointsOf(turns, this.meanings),
          gaps: own,
          recordFrom: start > from ? start : undefined,
        });
      await pace();
    }
    return all;
  }

  private async turnsOf(
    { key, state, since, topic, note }: Observed,
    { from, to }: Period,
    firstSeen: number | undefined,
    signal: AbortSignal,
  ): Promise<Turn[]> {
    const scope = { keys: [key], sources: [this.source] };
    const changes: Change[] = [];
    for await (const batch of this.history.scan({ ...scope, from, to })) {
      signal.throwIfAborted();
      changes.push(...batch);
    }
    const turns = changes.reverse().map(turnOf);
    const [before] = this.history.page({ ...scope, to: from }, 1);
    const next = changes[0] ?? this.history.firstFrom(this.source, key, to);
    if (topic === 'motion') return [{ key, at: 0, state: 'clear' }, ...turns];
    // Replacing a battery leaves no journal entry.
    if (topic === 'battery' && since < to && state !== 'low') turns.push({ key, at: since, state });
    if (before) return [turnOf(before), ...turns];
    if (!next)
      return [
        {
          key,
          at: BESIDE.includes(state) && state !== 'low' ? 0 : Math.min(since, firstSeen ?? since),
          state,
          note: note ?? undefined,
        },
      ];
    return [
      {
        key,
        at: next.durationMs === null ? from : Math.min(from, next.at - next.durationMs),
        state: next.before ?? '',
      },
      ...turns,
    ];
  }
}
