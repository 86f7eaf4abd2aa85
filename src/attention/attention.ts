import { type Problem, tooSlow, toProblem } from '../platform/problem.ts';
import { untilAborted } from '../platform/waiting.ts';
import type { Concern, Found } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import type { Moment, Moments } from '../sources/trail.ts';
import { worstFirst } from '../things/concerns.ts';

/** A source or a feature that knows of things that need attention. */
export interface Supplier {
  name: string;
  label: string;
  concerns(signal: AbortSignal, moment?: Moment): Promise<Found<Concern[]>>;
}

export type SuppliedConcern = Concern & {
  source: string;
  /** The concerns that it stands for, if it is an incident's. */
  parts?: SuppliedConcern[];
};

export interface AttentionReport {
  /** Worst first. */
  concerns: SuppliedConcern[];
  /** The sources that were asked, whether or not they answered. */
  asked: Supplier[];
  /** Those that could not say, or not of everything. While there is one, nothing is known to be fine. */
  unheard: Array<{ source: string; label: string; problem: Problem }>;
}

/** Among what is critical, a danger to the house comes before a service that is down. */
const isDanger = ({ kind }: Concern) => ['SMOKE', 'WET', 'ALARM'].includes(kind);

/** Gathers every source's concerns. Each all-clear rests on this, and on nothing else. */
export class Attention {
  private readonly features: Supplier[] = [];
  /** Makes one entry of concerns that belong together. It is for lists: a verdict or a count rests on each of them. */
  fold = (concerns: SuppliedConcern[]) => concerns;

  constructor(private readonly sources: SourceSet) {}

  /** For a feature's own troubles, such as a full disk. Having none says nothing about the home. */
  add(supplier: Supplier): void {
    this.features.push(supplier);
  }

  /** The sources that watch over the home. */
  suppliers(): Supplier[] {
    return this.sources
      .list()
      .flatMap(({ name, label, connection }) =>
        connection?.concerns ? { name, label, concerns: connection.concerns } : [],
      );
  }

  async survey(signal: AbortSignal, moments?: Moments): Promise<AttentionReport> {
    const asked = this.suppliers();
    const unheard: AttentionReport['unheard'] = [];
    const lists = await Promise.all(
      [...asked, ...this.features].map(async ({ name: source, label, concerns }) => {
        const found = await untilAborted(concerns(signal, moments?.(source)), signal).catch((error) => ({
          value: [],
          shortfall: signal.aborted ? tooSlow(label) : toProblem(error),
        }));
        if (found.shortfall) unheard.push({ source, label, problem: found.shortfall });
        return found.value.map((concern) => ({ ...concern, source }));
      }),
    );
    const concerns = lists.flat().sort((one, other) => Number(isDanger(other)) - Number(isDanger(one)));
    return { concerns: worstFirst(concerns), asked, unheard };
  }
}
