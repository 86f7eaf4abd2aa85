import type { Caller } from '../platform/caller.ts';
import type { Log } from '../platform/log.ts';
import type { Ruling, Settlement } from '../search/model.ts';
import type { Searcher } from '../search/searcher.ts';
import type { Moments } from '../sources/trail.ts';
import type { Watch } from './model.ts';
import { UNREADABLE } from './plan.ts';
import type { WatchStore } from './store.ts';
import { upgrade } from './upgrade.ts';

const callerOf = ({ namespace }: Watch): Caller => ({ role: 'reader', namespace: namespace ?? undefined });

/** Reads a watch's words once, and from then on judges the plan that they gave. */
export class Meanings {
  private stopped = false;

  constructor(
    private readonly searcher: Searcher,
    private readonly store: WatchStore,
    private readonly log: Log,
    private readonly upgraded: (watch: Watch) => void,
  ) {}

  settle(statement: string, caller: Caller, sources?: string[], moments?: Moments): Promise<Settlement> {
    return this.searcher.settle(statement, { caller, face: 'watch' }, sources, moments);
  }

  async judge(watch: Watch, moments?: Moments): Promise<Ruling> {
    const { plan } = watch;
    if (!plan) return this.upgrade(watch, moments);
    if ('unreadable' in plan) return UNREADABLE;
    return this.searcher.judgeSettled(plan.alternatives, { caller: callerOf(watch), face: 'watch' }, moments);
  }

  /** They are not judged, and their owner should still learn of a wrong meaning. */
  async upgradePaused(): Promise<void> {
    for (const watch of this.store.list())
      if (watch.paused && !watch.plan && !this.stopped) await this.upgrade(watch).catch((error) => this.failed(error));
  }

  stop(): void {
    this.stopped = true;
  }

  private async upgrade(watch: Watch, moments?: Moments): Promise<Ruling> {
    const { ruling, values } = await upgrade(watch, (text, sources) =>
      this.settle(text, callerOf(watch), sources, moments),
    );
    const current = this.store.get(watch.id);
    const isNews = values && (values.plan || values.correction !== current?.correction);
    try {
      if (isNews && current && !current.plan && !this.stopped) this.upgraded(this.store.update(current, values));
    } catch (error) {
      // A full disk must not silence it.
      this.failed(error);
    }
    return ruling;
  }

  private failed(error: unknown): void {
    this.log.error({ err: error }, 'The meaning of a saved watch could not be stored. It will be tried again.');
  }
}
