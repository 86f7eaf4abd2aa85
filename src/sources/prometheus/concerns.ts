import type { Concern } from '../concern.ts';
import { isFaulty, isWell, type Part } from './model.ts';
import { diskFault, stateInWords, titleOf } from './wording.ts';

export function severityOf(part: Part): Concern['severity'] {
  if (part.type === 'AlertRule') return part.state === 'FIRING' ? part.severity : 'NOTICE';
  if (part.state === 'FILLING') return (part.daysUntilFull ?? 0) <= 7 ? 'WARNING' : 'NOTICE';
  if (part.type === 'ScrapeTarget') return 'WARNING';
  return part.state === 'DOWN' || isFaulty(part) ? 'CRITICAL' : 'WARNING';
}

/** A disk with no data is not a concern itself: either its host is one, or the exporter cannot read it. */
const isConcern = (part: Part) => !isWell(part) && !(part.state === 'UNKNOWN' && 'hostId' in part);

export const machineConcerns = (parts: Part[]): Concern[] =>
  parts.filter(isConcern).map((part) => {
    const { type, id, name, state, since } = part;
    const isLost = state === 'DOWN' || (state === 'UNKNOWN' && type === 'Host');
    return {
      ...{ kind: state, severity: severityOf(part), name, since, subject: { type, id }, url: null },
      state: part.type === 'Disk' ? diskFault(part) : stateInWords(part),
      summary: `${titleOf(part)} is ${stateInWords(part)}`,
      failure: isLost ? 'lost' : isFaulty(part) ? 'fault' : undefined,
    };
  });
