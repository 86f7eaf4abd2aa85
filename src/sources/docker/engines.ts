import { SECOND } from '../../platform/clock.ts';
import { Listeners } from '../../platform/listeners.ts';
import type { Platform } from '../../platform/module.ts';
import { type Problem, tooSlow, toProblem } from '../../platform/problem.ts';
import { untilAborted, within } from '../../platform/waiting.ts';
import type { EngineAddress } from './addresses.ts';
import type { ContainerListener } from './container-cache.ts';
import { Engine } from './engine.ts';
import type { Container } from './model.ts';

const MAX_WAIT_MS = 4 * SECOND;

export interface ContainerList {
  containers: Container[];
  /** Why some engine could not be asked. */
  shortfall?: Problem;
}

const unseen = (container: Container): Container => ({
  ...container,
  ...{ state: 'UNKNOWN', since: null, reason: null, exitCode: null, lacksMemory: false },
});

/** Combines all engines. One that fails does not hide the others. */
export class Engines {
  readonly all: Engine[];
  readonly changes = new Listeners<Parameters<ContainerListener>>();
  /** Fires when an engine is reached or lost. */
  readonly turns = new Listeners<[]>();
  private readonly problems = new Map<Engine, Problem>();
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
            // Changes during the first listing are reported together, once it is complete.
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
    this.latest ??= this.all.flatMap(({ cache, isLive }) =>
      [...cache.containers.values()]
        .map((container) => (isLive ? container : unseen(container)))
        .sort((one, other) => (one.name < other.name ? -1 : 1)),
    );
    return this.latest;
  }

  /** As they are now. It throws when no engine answers. */
  async survey(signal?: AbortSignal): Promise<ContainerList> {
    const outcomes = await untilAborted(Promise.all(this.all.map((engine) => this.problemOf(engine))), signal);
    const failures = outcomes.filter((problem) => problem !== undefined);
    if (failures.length === outcomes.length) throw failures[0];
    return { containers: this.known(), shortfall: failures[0] };
  }

  /** A machine that is switched off must not hold up every question about the others. It is retried by itself. */
  private async problemOf(engine: Engine): Promise<Problem | undefined> {
    const hasCompany = this.all.length > 1;
    if (hasCompany && !engine.isLive && this.problems.has(engine) && this.all.some(({ isLive }) => isLive))
      return this.problems.get(engine);
    try {
      const late = () => tooSlow(engine.label);
      await (hasCompany && !engine.isLive ? within(MAX_WAIT_MS, late, () => engine.confirm()) : engine.confirm());
      this.problems.delete(engine);
    } catch (error) {
      this.problems.set(engine, toProblem(error));
    }
    return this.problems.get(engine);
  }

  close(): void {
    for (const engine of this.all) engine.close();
  }
}
