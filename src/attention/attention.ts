import { type Problem, tooSlow, toProblem } from '../platform/problem.ts';
import { untilAborted } from '../platform/waiting.ts';
import type { Concern } from '../sources/concern.ts';
import type { Found } from '../sources/contract.ts';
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
  /** For an incident, the concerns that it groups. */
  parts?: SuppliedConcern[];
};

export interface AttentionReport {
  /** Worst first. */
  concerns: SuppliedConcern[];
  /** The sources that were asked, whether or not they answered. */
  asked: Supplier[];
  /** The sources that failed or answered only in part. While there is one, no all-clear can be given. */
  unheard: Array<{ source: string; label: string; problem: Problem }>;
}

/** Among what is critical, a danger to the house comes before a service that is down. */
const isDanger = ({ kind }: Concern) => ['SMOKE', 'WET', 'ALARM'].includes(kind);

/** Gathers every source's concerns. Every all-clear is based on this alone. */
export class Attention {
  private readonly features: Supplier[] = [];
  /** Merges related concerns into one entry. Use it for lists only: verdicts and counts need each concern. */
  fold = (concerns: SuppliedConcern[]) => concerns;

  constructor(private readonly sources: SourceSet) {}

  /** Adds a supplier of the server's own troubles, such as a full disk. Its silence is no evidence about the home. */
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
