// The snapshot worker imports this, so it stays free of heavy imports.
import { DAY } from '../platform/clock.ts';
import type { Observation } from '../sources/observation.ts';

export interface KnownState {
  name: string;
  state: string;
  newestAt: number;
  seenAt: number;
}

/** The part of an observation that shows whether it changed. Only this is sent to the worker. */
export type ObservationKey = Pick<Observation, 'key' | 'name' | 'state' | 'at'>;

/** Whether the journal would write nothing for this observation. A daily touch keeps a quiet thing from being pruned. */
export const addsNothing = (known: KnownState | undefined, { name, state, at }: ObservationKey, now: number) =>
  known?.state === state && known.name === name && known.newestAt >= at && now - known.seenAt < DAY;

export interface SnapshotInput {
  source: string;
  databasePath: string;
  now: number;
}
