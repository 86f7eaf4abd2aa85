import type { Clock } from '../../platform/clock.ts';
import { duration } from '../../platform/text/phrasing.ts';
import type { ChangeDraft, Observation, Observer } from '../observation.ts';
import type { Trail } from '../trail.ts';
import { severityOf } from './concerns.ts';
import type { Machines } from './machines.ts';
import { ARRAY_STATES, DISK_STATES, HOST_STATES, isTroubled, type Part, RULE_STATES } from './model.ts';
import { factsOf } from './status.ts';
import { BRIEFLY, stateInWords, titleOf } from './wording.ts';

const REMOVED = 'removed';
const STATES = { Host: HOST_STATES, Disk: DISK_STATES, DiskArray: ARRAY_STATES, AlertRule: RULE_STATES };

const MEANINGS = Object.fromEntries(
  Object.entries(STATES).flatMap(([type, states]) =>
    (Object.keys(states) as Array<Part['state']>)
      .filter((state) => state !== 'UNKNOWN')
      .map((state) => [BRIEFLY[state], factsOf(type as Part['type'], state)]),
  ),
);

/** A part with no data gives no observation, so its last state stands. A pending alert counts as not firing. */
function observe(part: Part, now: number): Observation[] {
  const { type, id, name, state, since } = part;
  if (state === 'UNKNOWN') return [];
  const isPending = state === 'PENDING';
  const facts = {
    ...{ title: titleOf(part), words: isPending ? BRIEFLY.QUIET : stateInWords(part), since },
    severity: isTroubled(part) ? severityOf(part) : null,
  };
  return [{ key: id, subject: { type, id }, name, state: BRIEFLY[isPending ? 'QUIET' : state], at: now, facts }];
}

function changeBetween(before: Observation | undefined, { name, state, at, facts = {} }: Observation): ChangeDraft {
  const values = { before: before?.state ?? null, after: state };
  const { title, words, severity } = facts;
  if (state === REMOVED)
    return { ...values, kind: 'SERVICE_STATUS', importance: 'ROUTINE', summary: `${title} is no longer listed` };
  const importance = severity === 'CRITICAL' ? 'CRITICAL' : 'NOTABLE';
  if (state === BRIEFLY.DOWN) {
    const summary = `${title} stopped answering Prometheus`;
    return { ...values, kind: 'OUTAGE', importance, summary, event: `prometheus:${name}:outage` };
  }
  if (before?.state !== BRIEFLY.DOWN)
    return { ...values, kind: 'OTHER', importance, summary: `${title} is ${severity ? '' : 'now '}${words}` };
  const durationMs = typeof before.facts?.since === 'number' ? Math.max(0, at - before.facts.since) : undefined;
  return {
    ...{ ...values, kind: 'RECOVERY', importance, durationMs, event: `prometheus:${name}:recovery` },
    summary: `${title} came back${durationMs === undefined ? '' : ` after ${duration(durationMs)}`}`,
  };
}

export const machineObserver = (machines: Machines, clock: Clock): Observer => ({
  heading: 'Machines',
  everyMinutes: 5,
  meanings: MEANINGS,
  snapshot: async (signal) => (await machines.refresh(signal)).flatMap((part) => observe(part, clock.now())),
  live: () => machines.isLive,
  follow: (push) =>
    machines.follow((moves) =>
      push(
        moves.flatMap(([before, after]) => {
          if (after) return observe(after, clock.now());
          // Record the removal of a troubled part, or its trouble would never end.
          const last = before && isTroubled(before) ? observe(before, clock.now()) : [];
          return last.map((each) => ({ ...each, state: REMOVED }));
        }),
      ),
    ),
  compare: (before, after) => (before || after.facts?.severity ? { change: changeBetween(before, after) } : {}),
});

export const machineTrail = (machines: Machines, clock: Clock): Trail => ({
  follow: (tell) =>
    machines.follow((moves) => {
      for (const [before, after] of moves) if (before && after) tell({ id: after.id, at: clock.now(), before, after });
      // Figures change at every poll.
      tell();
    }),
  missed: async () => [],
});
