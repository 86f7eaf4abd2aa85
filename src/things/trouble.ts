import type { Trouble } from '../sources/contract.ts';
import type { Status } from './status.ts';

/** Which trouble a thing is in, if it is in any. */
export function troubleOf({ facts, troubled }: Status): Trouble | undefined {
  if (!troubled) return undefined;
  if (facts.wet) return 'leak';
  if (facts.jammed) return 'jam';
  return facts.triggered || (facts.triggered === null && facts.reachable) ? 'alarm' : facts.low ? 'battery' : 'lost';
}

/** By the kind of a concern, or of a change. */
export const TROUBLES: Partial<Record<string, Trouble>> = {
  ...{ DOWN: 'lost', PENDING: 'lost', NO_DATA: 'lost', UNREACHABLE: 'lost', OUTAGE: 'lost', DEVICE_LOST: 'lost' },
  UNHEALTHY: 'lost',
  ...{ LOW_BATTERY: 'battery', BATTERY_LOW: 'battery', JAMMED: 'jam', LOCK: 'jam' },
  ...{ WET: 'leak', LEAK: 'leak', SMOKE: 'alarm', ALARM: 'alarm' },
};
