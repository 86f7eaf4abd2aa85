import type { Caller } from '../../platform/caller.ts';
import type { Watch } from '../model.ts';
import type { WatchDrafter } from './drafting.ts';

/** The gravest first. */
const OBVIOUS = [
  'smoke is detected',
  'carbon monoxide is detected',
  'there is a gas leak',
  'there is a water leak',
  'any service is down for 2 minutes',
  'any container is crashed',
  'any raid array is degraded',
  'any disk is over 90% full',
  'any disk will be full within a week',
  'any certificate expires within 7 days',
  'any battery is low',
];

export type Suggestion = Pick<Watch, 'condition' | 'understood'>;

/** Those that this home's sources can judge, and that nobody watches yet. */
export async function suggestionsFor(drafter: WatchDrafter, watches: Watch[], caller: Caller, now: number) {
  const drafts = await Promise.allSettled(OBVIOUS.map((condition) => drafter.draft(condition, caller, now)));
  return drafts
    .flatMap((draft) => (draft.status === 'fulfilled' ? draft.value : []))
    .filter(
      (draft) => !watches.some((each) => each.condition === draft.condition || each.understood === draft.understood),
    )
    .map(({ condition, understood }): Suggestion => ({ condition, understood }));
}
