import type { Concern } from '../concern.ts';
import { BRIEFLY, type Container, isTroubled } from './model.ts';
import { namer } from './things.ts';

/** A finished job, or a container that was stopped on purpose, is no concern. */
export function containerConcerns(containers: Container[]): Concern[] {
  const nameOf = namer(containers);
  return containers.filter(isTroubled).map((container) => {
    const { id, state, since, reason, isCasual } = container;
    const happened = { CRASHED: 'has crashed', OUT_OF_MEMORY: 'was killed for lack of memory' }[state as string];
    const why = reason && state !== 'UNHEALTHY' ? ` (${reason})` : '';
    return {
      kind: state,
      severity: state === 'UNHEALTHY' ? 'WARNING' : isCasual ? 'NOTICE' : 'CRITICAL',
      name: nameOf(container),
      state: BRIEFLY[state] + why,
      summary: `Container ${nameOf(container)} ${happened ?? `is ${BRIEFLY[state]}`}${why}`,
      subject: { type: 'Container', id },
      url: null,
      since,
      failure: state === 'UNHEALTHY' ? 'fault' : 'lost',
    };
  });
}
