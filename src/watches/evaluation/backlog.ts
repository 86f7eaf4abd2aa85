import type { Moments, Transition } from '../../sources/trail.ts';
import type { Standing } from '../state.ts';

/** A watch that is this many values behind on one figure skips the older ones, or it would never catch up. */
const MOST_FIGURES_BEHIND = 200;

/** A transition to judge or, without one, a gap in which the source's transitions may have been missed. */
export interface Step {
  source: string;
  turn?: Transition;
  /** When it happened, by `Clock.elapsed`. */
  elapsed: number;
  isMissed?: boolean;
}

/** The things that one judgement read from a source, each with the backend's time of its state. */
export interface ThingsRead {
  source: string;
  times: Map<string, number>;
}

export const keyOf = (source: string, id: string) => `${source}:${id}`;

/** The transitions that one watch has yet to judge, in order. Undoing them gives the earlier states. */
export class Backlog {
  private steps: Step[] = [];
  private readonly ofThing = new Map<string, Transition[]>();

  get next(): Step | undefined {
    return this.steps[0];
  }

  get hasGap(): boolean {
    return this.steps.some(({ turn }) => !turn);
  }

  add(step: Step): void {
    const { source, turn } = step;
    if (turn) {
      const turns = this.turnsOf(source, turn.id);
      const passed = turns.length > MOST_FIGURES_BEHIND ? turns.findIndex((each, at) => at > 0 && each.isFigure) : -1;
      const [dropped] = passed > 0 ? turns.splice(passed, 1) : [];
      if (dropped) this.steps = this.steps.filter((each) => each.turn !== dropped);
      turns.push(turn);
    }
    this.steps.push(step);
  }

  /** Puts missed transitions first, except those that were also pushed. */
  fill(missed: Array<Step & { turn: Transition }>): void {
    const unheard = missed.filter(
      ({ source, turn }) => turn.at < (this.turnsOf(source, turn.id)[0]?.at ?? Number.POSITIVE_INFINITY),
    );
    for (const { source, turn } of unheard.toReversed()) this.turnsOf(source, turn.id).unshift(turn);
    this.steps = [...unheard, ...this.steps];
  }

  shift(): void {
    const step = this.steps.shift();
    if (step?.turn) this.turnsOf(step.source, step.turn.id).shift();
  }

  /**
   * The states just before or just after the next step or, with no `side`, before any transition still to come. `reads`
   * collects the backend's time of each thing that is read.
   */
  moments(reads: ThingsRead[], side?: 'before' | 'after', missedAt?: number): Moments {
    const step = side && this.next;
    const valueAt = (turn: Transition) => (side === 'after' && turn === step?.turn ? turn.after : turn.before);
    return (source) => {
      const read: ThingsRead = { source, times: new Map() };
      reads.push(read);
      return {
        isOwnTurn: step?.source === source,
        missedAt,
        of: <Value>(id: string, present: Value, timeOf: (value: Value) => number) => {
          const turn = this.steps.length > 0 ? this.ofThing.get(keyOf(source, id))?.[0] : undefined;
          const value = turn ? (valueAt(turn) as Value) : present;
          read.times.set(id, timeOf(value));
          return value;
        },
        restsOn(ids) {
          if (ids.every((id) => read.times.has(id)))
            read.times = new Map(ids.map((id) => [id, read.times.get(id) ?? 0]));
        },
        earlier: () =>
          Object.fromEntries(
            [...this.ofThing].flatMap(([key, [turn]]) =>
              turn && key === keyOf(source, turn.id) ? [[turn.id, valueAt(turn)]] : [],
            ),
          ),
      };
    };
  }

  private turnsOf(source: string, id: string): Transition[] {
    const key = keyOf(source, id);
    return this.ofThing.get(key) ?? (this.ofThing.set(key, []).get(key) as Transition[]);
  }
}

/**
 * A thing's seen time advances only with its own transitions or with the present, so that missed ones do not count as
 * seen.
 */
export function seenAfter({ seen = {} }: Standing, reads: ThingsRead[], step?: Step, side?: string) {
  const turned = step?.turn && side === 'after' ? { [keyOf(step.source, step.turn.id)]: step.turn.at } : {};
  const times = { ...seen };
  for (const read of reads)
    for (const [id, at] of read.times) {
      const key = keyOf(read.source, id);
      times[key] = step ? (seen[key] ?? at) : at || (seen[key] ?? 0);
    }
  return Object.assign(times, turned);
}
