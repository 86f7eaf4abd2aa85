import type { Clock } from '../../platform/clock.ts';
import { duration } from '../../platform/text/phrasing.ts';
import type { ChangeDraft, Observation, Observer } from '../observation.ts';
import type { Trail } from '../trail.ts';
import type { Engines } from './engines.ts';
import { BRIEFLY, type Container, type ContainerState, isTroubled } from './model.ts';
import { factsOf, namer } from './things.ts';

const REMOVED = 'removed';

const HAPPENINGS: Record<string, string> = {
  [BRIEFLY.RUNNING]: 'started',
  [BRIEFLY.UNHEALTHY]: 'became unhealthy',
  [BRIEFLY.CRASH_LOOPING]: 'began crash-looping',
  [BRIEFLY.OUT_OF_MEMORY]: 'was killed for lack of memory',
  [BRIEFLY.CRASHED]: 'crashed',
  [BRIEFLY.FINISHED]: 'finished',
  [BRIEFLY.STOPPED]: 'was stopped',
  [BRIEFLY.PAUSED]: 'was paused',
  [REMOVED]: 'was removed',
};

/** A container that is starting or unknown gives no observation, so its last state stands. */
function observe(container: Container, name: string, now: number): Observation[] {
  const { id, state, since, reason } = container;
  if (state === 'STARTING' || state === 'UNKNOWN') return [];
  const facts = { reason, since, troubled: isTroubled(container) };
  // A container that turns healthy has been running for longer than that.
  const at = state === 'RUNNING' && container.hasHealthCheck ? now : (since ?? now);
  return [{ key: id, subject: { type: 'Container', id }, name, state: BRIEFLY[state], at, facts }];
}

function changeBetween(before: Observation | undefined, { name, state, at, facts }: Observation): ChangeDraft {
  const values = { before: before?.state ?? null, after: state };
  const why = facts?.reason && state !== BRIEFLY.UNHEALTHY ? ` (${facts.reason})` : '';
  const summary = `Container ${name} ${HAPPENINGS[state]}${why}`;
  if (facts?.troubled) {
    const importance = state === BRIEFLY.UNHEALTHY ? 'NOTABLE' : 'CRITICAL';
    return { ...values, kind: 'OUTAGE', importance, summary, event: `docker:${name}:outage` };
  }
  if (!before?.facts?.troubled || state !== BRIEFLY.RUNNING)
    return { ...values, kind: 'SERVICE_STATUS', importance: 'ROUTINE', summary };
  const durationMs = typeof before.facts.since === 'number' ? Math.max(0, at - before.facts.since) : undefined;
  return {
    ...{ ...values, kind: 'RECOVERY', importance: 'NOTABLE', durationMs, event: `docker:${name}:recovery` },
    summary: `Container ${name} recovered${durationMs === undefined ? '' : ` after ${duration(durationMs)}`}`,
  };
}

export function containerObserver(engines: Engines, clock: Clock): Observer {
  const observeAll = (containers: Container[]) => {
    const nameOf = namer(engines.known());
    return containers.flatMap((container) => observe(container, nameOf(container), clock.now()));
  };
  return {
    heading: 'Containers',
    everyMinutes: 5,
    meanings: {
      ...Object.fromEntries(Object.entries(BRIEFLY).map(([state, words]) => [words, factsOf(state as ContainerState)])),
      [REMOVED]: factsOf('STOPPED'),
    },
    snapshot: async (signal) => observeAll((await engines.survey(signal)).containers),
    live: () => engines.all.every(({ isLive }) => isLive),
    follow(push) {
      const stops = [
        engines.turns.add(() => push(observeAll(engines.known()))),
        engines.changes.add((before, after) => {
          if (after) return push(observeAll([after]));
          // Record the removal of a troubled container, or its outage would never end.
          const ended = before && isTroubled(before) ? observeAll([before]) : [];
          push(ended.map((last) => ({ ...last, state: REMOVED, at: clock.now(), facts: {} })));
        }),
      ];
      return () => {
        for (const stop of stops) stop();
      };
    },
    compare: (before, after) => (before || after.facts?.troubled ? { change: changeBetween(before, after) } : {}),
  };
}

export const containerTrail = (engines: Engines, clock: Clock): Trail => ({
  follow(tell) {
    const stops = [
      engines.turns.add(() => tell()),
      engines.changes.add((before, after) => {
        if (!before || !after) tell();
        else if (before.state !== after.state) tell({ id: after.id, at: after.since ?? clock.now(), before, after });
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  },
  // An engine keeps no record of how a container stood.
  missed: async () => [],
});
