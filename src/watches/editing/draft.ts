import type { Settled } from '../../search/model.ts';
import type { Watch } from '../model.ts';
import type { AgendaPlan, ArrivalPlan, ConditionPlan, WatchPlan } from '../plan.ts';

/** A parsed watch, not yet stored. */
export type Draft = Pick<Watch, 'condition' | 'statement' | 'holdMs' | 'understood' | 'sources'> & {
  plan: WatchPlan;
  isUrgent?: boolean;
  leftOut?: Watch['leftOut'];
};

export interface Core {
  plan: ConditionPlan | ArrivalPlan | AgendaPlan;
  understood: string;
  sources: string[];
  holdMs?: number;
}

export type Settlement = Pick<Core, 'understood' | 'sources'> & { alternatives: Settled[][] };
