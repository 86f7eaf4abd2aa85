import { Listeners } from '../../platform/listeners.ts';
import type { Platform } from '../../platform/module.ts';
import { type Problem, toProblem } from '../../platform/problem.ts';
import type { EngineAddress } from './addresses.ts';
import type { ContainerListener } from './board.ts';
import { Engine } from './engine.ts';
import type { Container } from './model.ts';

export interface Survey {
  containers: Container[];
  /** Why some engine could not be asked. */
  shortfall?: Problem;
}

const unseen = (container: Container): Container => ({
  ...container,
  ...{ state: 'UNKNOWN', since: null, reason: null, exitCode: null, lacksMemory: false },
});

/** Every engine as one. Those that answer are not hidden by one that does not. */
export class Engines {
  readonly all: Engine[];
  readonly changes = new Listeners<Parameters<ContainerListener>>();
  /** An engine was reached, or lost. */
  readonly turns = new Listeners<[]>();
  private latest?: Container[];

  constructor(addresses: EngineAddress[], platform: Pick<Platform, 'http' | 'clock' | 'log'>) {
    this.all = addresses.map((address) => {
      const engine: Engine = new Engine(
        address,
        addresses.length > 1 ? `Docker on ${address.name}` : 'Docker',
        platform,
        {
          changed: (before, after) => {
            this.latest = undefined;
            // What the first listing finds is told all at once, when it is whole.
            if (engine.isLive) this.changes.emit(before, after);
          },
          turned: () => {
            this.latest = undefined;
            this.turns.emit();
          },
        },
      );
      return engine;
    });
  }

  /** As last seen: the same array until something changes. */
  known(): Container[] {
    this.latest ??= this.all.flatMap(({ board, isLive }) =>
      [...board.containers.values()]
        .map((container) => (isLive ? container : unseen(container)))
        .sort((one, other) => (one.name < other.name ? -1 : 1)),
    );
    return this.latest;
  }

  /** As they are now. It throws when no engine answers. */
  async survey(signal?: AbortSignal): Promise<Survey> {
    const outcomes = await Promise.allSettled(this.all.map((engine) => engine.confirm(signal)));
    const failures = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? toProblem(outcome.reason) : []));
    if (failures.length === outcomes.length) throw failures[0];
    return { containers: this.known(), shortfall: failures[0] };
  }

  close(): void {
    for (const engine of this.all) engine.close();
  }
}
