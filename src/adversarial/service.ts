import type { FindingStore } from './store.ts';

export interface SelfTestRun {
  queriesRun: number;
  flagged: number;
}

export interface SelfTestService {
  enabled: boolean;
  store: FindingStore;
  run(): Promise<SelfTestRun>;
}
