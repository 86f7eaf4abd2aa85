import type { Clock } from '../platform/clock.ts';
import { Problem } from '../platform/problem.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Coverage } from './coverage.ts';
import type { PeriodReport, UnobservedTimes } from './digest.ts';
import type { History } from './history.ts';
import { ALL_KINDS, type Change, type ChangeFilter, type Period } from './model.ts';
import { Tallies } from './tally.ts';

/** Reads a period of the journal together with what was being observed in it. */
export class PeriodReader {
  constructor(
    private readonly history: History,
    private readonly coverage: Coverage,
    private readonly sources: SourceSet,
    private readonly clock: Clock,
  ) {}

  /** A mistyped name would otherwise look like a quiet source. */
  requireKnown(names: string[] | null | undefined): void {
    const unknown = names?.find((name) => !this.sources.get(name));
    if (unknown === undefined) return;
    const valid = this.sources.list().map(({ name }) => name);
    throw new Problem('BAD_INPUT', `Unknown source '${unknown.slice(0, 60)}'.`, `Valid options: ${valid.join(', ')}.`);
  }

  /**
   * Visits changes newest first, until `visit` returns true. If it runs out of time, it returns how far back it got.
   */
  async each(
    filter: ChangeFilter,
    visit: (change: Change) => unknown,
    isLate = () => false,
  ): Promise<number | undefined> {
    let reached: number | undefined;
    for await (const batch of this.history.scan(filter)) {
      if (reached !== undefined && batch.length > 0 && isLate()) return reached;
      if (batch.some(visit)) break;
      reached = batch.at(-1)?.at;
    }
    return undefined;
  }

  /** Like `each`, without stopping early. Each sensor's motion comes last, as its latest change with a count. */
  async eachCounted(
    filter: Pick<ChangeFilter, 'sources' | 'kinds'> & Period,
    visit: (change: Change, count: number) => void,
    isLate?: () => boolean,
  ): Promise<number | undefined> {
    const wanted = filter.kinds ?? ALL_KINDS;
    const kinds = wanted.filter((kind) => kind !== 'MOTION');
    const reached =
      kinds.length > 0 ? await this.each({ ...filter, kinds }, (change) => void visit(change, 1), isLate) : undefined;
    if (wanted.includes('MOTION'))
      for await (const { last, count } of this.history.motion(
        { from: reached ?? filter.from, to: filter.to },
        filter.sources,
      ))
        visit(last, count);
    return reached;
  }

  async report(filter: Pick<ChangeFilter, 'sources'> & Period, label: string): Promise<PeriodReport> {
    const tallies = new Tallies();
    await this.eachCounted(filter, (change, count) => tallies.add(change, count));
    return this.complete(tallies, filter, label, filter.sources);
  }

  complete(tallies: Tallies, asked: Period, label: string, names?: string[] | null): PeriodReport {
    const period = { from: asked.from, to: Math.min(asked.to, this.clock.now()) };
    const blind = this.sources.list().flatMap(({ name, label, connection, changes }): UnobservedTimes[] => {
      const matters = names?.includes(name) ?? (connection?.observer || changes?.missedWhenOff);
      const gaps = matters && asked.from < asked.to ? this.coverage.gaps(name, asked) : [];
      return gaps.length > 0 ? [{ source: name, label, configured: connection !== undefined, gaps }] : [];
    });
    return { period, label, tallies: tallies.list(), blind };
  }
}
