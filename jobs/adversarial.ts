import { anomalyOf, type Outcome } from '../src/adversarial/checks.ts';
import type { Examined } from '../src/adversarial/readings/examination.ts';
import { assembleBatch } from '../src/adversarial/recipes.ts';
import type { Verdict } from '../src/adversarial/store.ts';
import { MINUTE } from '../src/platform/clock.ts';
import { runJob } from '../src/platform/job.ts';

/** These are answered from memory, so a run can afford more of them than of hard questions. */
const CHECKS_PER_QUESTION = 5;
/** A slow LLM that is asked to reword must not make the run pass for hung. */
const MOST_MS_FOR_CHECKS = MINUTE;

await runJob<'adversarial'>(async (input, ask) => {
  const run = { queriesRun: 0, flagged: 0 };
  async function record(verdict: Verdict) {
    await ask('record', verdict);
    run.queriesRun++;
    if (verdict.reason) run.flagged++;
  }

  for (const trial of assembleBatch(input.size, input.inputs, new Set(input.tried))) {
    const outcome = await ask<Outcome>('rehearse', trial.text);
    await record({ trial, outcome, reason: anomalyOf(trial, outcome, input.latency) });
  }

  const until = performance.now() + MOST_MS_FOR_CHECKS;
  let sources: string[] | undefined;
  for (let turn = 0; turn < input.size * CHECKS_PER_QUESTION && performance.now() < until; turn++) {
    const examined = await ask<Examined>('examine', { turn, sources });
    sources = examined.sources;
    if (sources.length === 0) break;
    if (examined.verdict) await record(examined.verdict);
  }
  return run;
});
