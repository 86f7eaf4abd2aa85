import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { SECOND } from '../platform/clock.ts';
import type { Log } from '../platform/log.ts';
import { untilAborted } from '../platform/waiting.ts';
import type { Concern } from '../sources/concern.ts';
import type { Connection, Found } from '../sources/contract.ts';
import type { Moment, Transition } from '../sources/trail.ts';

const MAX_WAIT_MS = 10 * SECOND;
/** Reading a whole house's concerns is not free, so a busy one is read in batches. */
const REST_MS = 250;
const MOST_TURNS_BEHIND = 10_000;

/** Reads one source's concerns after every state transition of its things, in order. It needs no storage. */
export class ConcernTracker {
  private readonly turns: Transition[] = [];
  private isDue = false;
  private isLooking = false;
  private isStopped = false;
  private readonly unfollow?: () => void;

  /** `tell` is called with no argument if the source failed to answer. */
  constructor(
    private readonly connection: Connection,
    private readonly tell: (found?: Found<Concern[]>) => Promise<void>,
    private readonly log: Log,
  ) {
    this.unfollow = connection.trail?.follow((turn) => {
      if (turn?.isFigure) return;
      if (turn && this.turns.length < MOST_TURNS_BEHIND) this.turns.push(turn);
      this.look();
    });
  }

  look(): void {
    this.isDue = true;
    if (!this.isLooking) void this.drain();
  }

  stop(): void {
    this.isStopped = true;
    this.unfollow?.();
  }

  private async drain(): Promise<void> {
    this.isLooking = true;
    await nextTurn();
    while (!this.isStopped && (this.isDue || this.turns.length > 0)) {
      this.isDue = false;
      const signal = AbortSignal.timeout(MAX_WAIT_MS);
      const asking = Promise.resolve(this.connection.concerns?.(signal, this.nextMoment()));
      const found = await untilAborted(asking, signal).catch(() => undefined);
      if (this.isStopped) break;
      await this.tell(found).catch((error) => this.log.error({ err: error }, 'Incidents could not be updated.'));
      await (this.turns.length > 0 && !this.isDue ? nextTurn() : delay(REST_MS, undefined, { ref: false }));
    }
    this.isLooking = false;
  }

  /**
   * Takes queued transitions up to the first repeat of a thing. Later ones are undone, to show the state at that
   * moment.
   */
  private nextMoment(): Moment {
    const ids = new Set<string>();
    const repeat = this.turns.findIndex(({ id }) => ids.size === ids.add(id).size);
    const taken = this.turns.splice(0, repeat < 0 ? this.turns.length : repeat);
    const values = new Map([
      ...this.turns.toReversed().map(({ id, before }) => [id, before] as const),
      ...taken.map(({ id, after }) => [id, after] as const),
    ]);
    return {
      of: <Value>(id: string, present: Value) => (values.get(id) as Value | undefined) ?? present,
      earlier: () => Object.fromEntries(values),
    };
  }
}
