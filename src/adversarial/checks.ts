import type { Trial } from './recipes.ts';

/** The search pipeline's result for a trial. */
export interface Outcome {
  /** What broke, as a sentence. */
  crash?: string;
  text: string;
  /** The line that answers, opening with its verdict if it has one. */
  lead: string;
  /** Every word was read, and a source of things could answer. */
  understood: boolean;
  /** The type and id of each thing that it lists. */
  listed: string[];
  sourceUsed: string | null;
  latencyMs: number;
  /** The sources in the plan, and those of them that worked and found nothing. */
  asked: string[];
  empty: string[];
  steps: number;
  hasCondition: boolean;
  /** How many of the sources' exact headers the text holds. */
  headers: number;
}

export interface LatencyRule {
  multiplier: number;
  floorMs: number;
  leastSamples: number;
  /** Each recipe's recent latencies. */
  samples: Record<string, number[]>;
}

/** A reason is a code for programs, then sentences for the owner. */
export const flagged = (code: string, sentences: string) => `${code}: ${sentences}`;

export const withoutCode = (reason: string) => reason.replace(/^\w+: /, '');

function outlier(
  latencyMs: number,
  samples: number[],
  { multiplier, floorMs, leastSamples }: LatencyRule,
): string | undefined {
  const usual = samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * 0.95) - 1] ?? 0;
  const isOutlier = samples.length >= leastSamples && latencyMs > floorMs && latencyMs > multiplier * usual;
  const slow = `The answer took ${latencyMs} ms. Nearly all such questions take under ${usual} ms.`;
  return isOutlier ? flagged('latency_outlier', slow) : undefined;
}

/** The first anomaly in the structure of the answer to a hard question. */
export function anomalyOf(trial: Trial, outcome: Outcome, latency: LatencyRule): string | undefined {
  const { crash, asked, empty, steps, headers, hasCondition } = outcome;
  if (crash) return flagged('crash', crash);
  const missed = trial.intents.find(({ source }) => !asked.includes(source));
  if (missed) return flagged('source_mismatch', `“${missed.text}” is for ${missed.label}, which was not asked.`);
  if (trial.intents.length > 1 && headers < trial.intents.length / 2)
    return flagged(
      'part_count_mismatch',
      `It asks ${trial.intents.length} things, and the answer tells ${headers} apart.`,
    );
  if (trial.framed && !asked.includes('kiwix'))
    return flagged('discourse_framing_dropped_kiwix', 'Its topic was not looked up in the library.');
  if (trial.conditional && (!hasCondition || steps < 2))
    return flagged('conditional_remainder_missing_sections', 'The “if”, or the question after it, was lost.');
  const unfound = trial.intents.find(({ source, mustFind }) => mustFind && empty.includes(source));
  if (unfound)
    return flagged('unexpected_empty', `${unfound.label} has this name, but found nothing for “${unfound.text}”.`);
  return outlier(outcome.latencyMs, latency.samples[trial.recipe] ?? [], latency);
}
