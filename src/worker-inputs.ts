// What each worker in jobs/ is given. The compiler holds both the worker and whoever starts it to this.
import type { LatencyRule } from './adversarial/checks.ts';
import type { TrialInputs } from './adversarial/recipes.ts';
import type { IndexingInput } from './catalog/indexing/writing.ts';
import type { SnapshotInput } from './changes/known.ts';
import type { TidyInput } from './memory/maintenance/chores.ts';
import type { RewriteInput } from './memory/maintenance/rewriting.ts';
import type { SnapshotInput as MemorySnapshotInput } from './memory/maintenance/snapshots.ts';
import type { MiningOptions } from './patterns/model.ts';

declare module './platform/job.ts' {
  interface WorkerInputs {
    adversarial: { size: number; inputs: TrialInputs; tried: string[]; latency: LatencyRule };
    backup: { folder: string; file: string; now: number };
    catalog: IndexingInput;
    'memory-rewrite': RewriteInput;
    'memory-snapshot': MemorySnapshotInput;
    patterns: Omit<MiningOptions, 'known'> & { journal: string };
    snapshot: SnapshotInput;
    'storage-check': string;
    tidy: TidyInput;
  }
}
