import type { Trial } from './recipes.ts';

/** What the pipeline made of a trial. */
export interface Outcome {
  crash?: string;
  text: string;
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

function outlier(
  latencyMs: number,
  samples: number[],
  { multiplier, floorMs, leastSamples }: LatencyRule,
): string | undefined {
  const usual = samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * 0.95) - 1] ?? 0;
  const isOutlier = samples.length >= leastSamples && latencyMs > floorMs && latencyMs > multiplier * usual;
  return isOutlier ? `latency_outlier: ${latencyMs} ms, where 95% take under ${usual} ms` : undefined;
}

/** The first anomaly in an answer's structure. Whether the answer is true is never judged. */
export function anomalyOf(trial: Trial, outcome: Outcome, latency: LatencyRule): string | undefined {
  const { crash, asked, empty, steps, headers, hasCondition } = outcome;
  if (crash) return `crash: ${crash}`;
  const missed = trial.intents.find(({ source }) => !asked.includes(source));
  if (missed) return `source_mismatch: "${missed.text}" did not reach ${missed.source}; asked ${asked.join(', ')}`;
  if (trial.intents.length > 1 && headers < trial.intents.length / 2)
    return `part_count_mismatch: ${headers} headers for ${trial.intents.length} parts`;
  if (trial.framed && !asked.includes('kiwix')) return `discourse_framing_dropped_kiwix: asked ${asked.join(', ')}`;
  if (trial.conditional && (!hasCondition || steps < 2))
    return `conditional_remainder_missing_sections: ${steps} of 2 steps`;
  const unfound = trial.intents.find(({ source, mustFind }) => mustFind && empty.includes(source));
  if (unfound) return `unexpected_empty: ${unfound.source} found nothing for "${unfound.text}"`;
  return outlier(outcome.latencyMs, latency.samples[trial.recipe] ?? [], latency);
}
