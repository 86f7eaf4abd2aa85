import { rewrite } from '../src/memory/maintenance/rewriting.ts';
import { runJob } from '../src/platform/job.ts';
import { toProblem } from '../src/platform/problem.ts';

await runJob<'memory-rewrite'>((input) => {
  try {
    return rewrite(input);
  } catch (error) {
    const { code, details } = toProblem(error);
    if (code === 'INTERNAL') throw error;
    return details;
  }
});
