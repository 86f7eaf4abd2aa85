import { type RewriteInput, rewrite } from '../src/memory/maintenance/rewriting.ts';
import { runJob } from '../src/platform/job.ts';
import { toProblem } from '../src/platform/problem.ts';

await runJob((input: RewriteInput) => {
  try {
    return rewrite(input);
  } catch (error) {
    const { code, details } = toProblem(error);
    if (code === 'INTERNAL') throw error;
    return details;
  }
});
