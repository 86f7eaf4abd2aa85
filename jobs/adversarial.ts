import { anomalyOf, type LatencyRule, type Outcome } from '../src/adversarial/checks.ts';
import { assembleBatch, type Pantry } from '../src/adversarial/recipes.ts';
import { runJob } from '../src/platform/job.ts';

await runJob(async (input: { size: number; pantry: Pantry; tried: string[]; latency: LatencyRule }, ask) => {
  let flagged = 0;
  for (const trial of assembleBatch(input.size, input.pantry, new Set(input.tried))) {
    const outcome = await ask<Outcome>('rehearse', trial.text);
    const reason = anomalyOf(trial, outcome, input.latency);
    await ask('record', { trial, outcome, reason });
    if (reason) flagged++;
  }
  return { queriesRun: input.size, flagged };
});
