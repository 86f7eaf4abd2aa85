import { setTimeout as delay } from 'node:timers/promises';
import { type Clock, MINUTE, SECOND } from '../platform/clock.ts';
import { Problem, tooSlow, toProblem } from '../platform/problem.ts';
import { within } from '../platform/waiting.ts';
import type { Connection, ProbeFacts, Source } from '../sources/contract.ts';
import { notConfigured } from '../sources/source-set.ts';

/** How long a health check waits for a probe before it uses the last result. */
const MAX_WAIT_MS = 300;
const PROBE_TIMEOUT_MS = 5 * SECOND;
const HOLDS_MS = SECOND;
/** The part that fails may be someone else's server, such as a feed. */
const PARTIAL_HOLDS_MS = MINUTE;

export const HEALTH_STATUSES = {
  OK: 'It works. If only in part, `problem` says what is missing.',
  ERROR: 'It does not work, or has not answered yet; `problem` says which.',
  NOT_CONFIGURED: 'It is not set up.',
} as const;

/** Anything whose health can be probed. Sources are; so is a backend that answers no questions. */
export type Probed = Pick<Source, 'name' | 'label' | 'setup' | 'missing'> & {
  connection?: Pick<Connection, 'probe' | 'probeHoldsMs'>;
};

export interface SourceHealth {
  name: string;
  label: string;
  status: keyof typeof HEALTH_STATUSES;
  problem: Problem | null;
  facts: ProbeFacts;
  checkedAt: number | null;
}

/** Probes backends without ever making a health check wait for a hung one. */
export class Prober {
  private readonly last = new Map<string, SourceHealth>();
  private readonly running = new Map<string, Promise<SourceHealth>>();
  private readonly doubted = new Set<string>();

  constructor(private readonly clock: Clock) {}

  /** Call it when a question to the source fails, so that its last good probe is no longer trusted. */
  doubt(name: string): void {
    this.doubted.add(name);
  }

  /** With `thorough`, probes afresh and waits for the result. */
  async check(source: Probed, thorough = false): Promise<SourceHealth> {
    const { name, label, connection } = source;
    const unprobed = { name, label, facts: {}, checkedAt: null };
    if (!connection) return { ...unprobed, status: 'NOT_CONFIGURED', problem: notConfigured(source) };
    const last = this.last.get(name);
    const doubted = this.doubted.has(name);
    const age = Math.abs(this.clock.now() - (last?.checkedAt ?? 0));
    const holds =
      last?.status === 'OK' && age < (last.problem ? PARTIAL_HOLDS_MS : (connection.probeHoldsMs ?? HOLDS_MS));
    if (last && holds && !doubted && !thorough) return last;
    const probe = this.running.get(name) ?? this.probe(source, connection.probe);
    if (thorough) return probe;
    const problem = new Problem('TIMEOUT', `${label} has not answered yet.`, 'Check again in a moment.');
    const meanwhile: SourceHealth =
      last && !(doubted && last.status === 'OK') ? last : { ...unprobed, status: 'ERROR', problem };
    return Promise.race([probe, delay(MAX_WAIT_MS, meanwhile, { ref: false })]);
  }

  private probe({ name, label }: Probed, probe: Connection['probe']): Promise<SourceHealth> {
    const running = within(PROBE_TIMEOUT_MS, () => tooSlow(label), probe)
      .then(
        (found) => ({
          status: 'OK' as const,
          ...(found instanceof Problem ? { problem: found, facts: {} } : { problem: null, facts: found }),
        }),
        (error) => ({ status: 'ERROR' as const, problem: toProblem(error), facts: {} }),
      )
      .then((outcome) => {
        const health = { name, label, checkedAt: this.clock.now(), ...outcome };
        this.last.set(name, health);
        this.running.delete(name);
        this.doubted.delete(name);
        return health;
      });
    this.running.set(name, running);
    return running;
  }
}
