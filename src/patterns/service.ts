import type { MiningRun, PatternStore } from './store.ts';

export interface PatternService {
  enabled: boolean;
  store: PatternStore;
  mine(): Promise<MiningRun>;
}
