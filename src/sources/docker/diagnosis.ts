import { MINUTE } from '../../platform/clock.ts';
import type { Container, ContainerState } from './model.ts';
import type { EngineEvent, Inspection } from './wire.ts';

const LOOP_CRASHES = 3;
const LOOP_WINDOW_MS = 10 * MINUTE;
/** A container that has run this long is no longer in a crash loop. */
const STEADY_MS = 2 * MINUTE;
const KILLED = 137;
/** What a process exits with when it is told to: by SIGINT, SIGKILL or SIGTERM. */
const SIGNALLED = [130, KILLED, 143];
/** SIGHUP, SIGUSR1, SIGUSR2 and SIGWINCH ask for a reload, and not for an end. */
const RELOADS = ['1', '10', '12', '28'];

/** What only the event stream tells of a container, since the engine forgets it at each start. */
export interface EventHistory {
  askedToStopAt?: number;
  outOfMemoryAt?: number;
  /** The times of its latest unrequested exits, oldest first. */
  ends: number[];
  healthChangedAt?: number;
}

export function withEvent(seen: EventHistory, { action, at, signal }: EngineEvent): void {
  const isAsked = at - (seen.askedToStopAt ?? -Infinity) < STEADY_MS;
  if (action === 'kill' && !RELOADS.includes(signal ?? '')) seen.askedToStopAt = at;
  // Podman sends no `kill` when it stops one.
  if (action === 'stop') Object.assign(seen, { askedToStopAt: at, ends: [] });
  if (action === 'start') seen.askedToStopAt = undefined;
  if (action === 'oom') seen.outOfMemoryAt = at;
  if (action === 'die' && !isAsked && at > (seen.ends.at(-1) ?? 0)) seen.ends = [...seen.ends.slice(-9), at];
}

export const restartsItself = ({ restartPolicy }: Inspection, exitCode: number) =>
  restartPolicy === 'on-failure' ? exitCode !== 0 : restartPolicy !== 'no';

const isNear = (at: number | undefined, other: number | null) => Math.abs((at ?? -Infinity) - (other ?? 0)) < 5000;

function stateOf(found: Inspection, seen: EventHistory, lacksMemory: boolean, now: number): ContainerState {
  const { status, health, exitCode, startedAt, finishedAt, restarts } = found;
  const isRestarting = status === 'restarting';
  const ends = seen.ends.filter((at) => now - at < LOOP_WINDOW_MS).length;
  const wasBrief = (finishedAt ?? 0) - (startedAt ?? 0) < STEADY_MS;
  if (isRestarting && (ends >= LOOP_CRASHES || (restarts >= LOOP_CRASHES && wasBrief))) return 'CRASH_LOOPING';
  if (status === 'running' || status === 'stopping') {
    if (ends >= LOOP_CRASHES && restarts > 0 && now - (startedAt ?? 0) < STEADY_MS) return 'CRASH_LOOPING';
    return health === 'unhealthy' ? 'UNHEALTHY' : health === 'starting' ? 'STARTING' : 'RUNNING';
  }
  if (status === 'paused') return 'PAUSED';
  if (found.failedToStart || status === 'dead') return 'CRASHED';
  if (isRestarting) return lacksMemory ? 'OUT_OF_MEMORY' : exitCode === 0 ? 'STARTING' : 'CRASHED';
  // With these policies, the engine would have restarted it had it exited by itself.
  const wouldBeBack = found.restartPolicy === 'always' || found.restartPolicy === 'unless-stopped';
  if (startedAt === null || seen.askedToStopAt !== undefined || wouldBeBack) return 'STOPPED';
  if (lacksMemory) return 'OUT_OF_MEMORY';
  if (exitCode === 0) return 'FINISHED';
  return SIGNALLED.includes(exitCode) && !isNear(seen.ends.at(-1), finishedAt) ? 'STOPPED' : 'CRASHED';
}

export const idOf = (engine: string, { project, service, replica, name, isOneOff }: Inspection) =>
  [engine, ...(project && service && !isOneOff ? [project, service, ...(replica > 1 ? [replica] : [])] : [name])].join(
    '/',
  );

/** Compose's "jellyfin-jellyfin-1" is "jellyfin", and its "media-sonarr-1" is "media-sonarr". */
function shortName({ name, project, service, replica }: Inspection): string {
  const isMadeUp = ['-', '_'].some((joint) => name.endsWith([project, service, replica].join(joint)));
  if (!isMadeUp || !project || !service) return name;
  return [...(service.startsWith(project) ? [] : [project]), service, ...(replica > 1 ? [replica] : [])].join('-');
}

/** How a container stands, from what the engine says now and what its events have said. */
export function diagnosed(engine: string, found: Inspection, seen: EventHistory, now: number): Container {
  const { status, exitCode, startedAt, finishedAt, project } = found;
  const isAlive = ['running', 'stopping', 'paused'].includes(status);
  // The flag is also set when only a child process was killed, and the container ran on.
  const endedForMemory = (found.wasOutOfMemory && !isAlive && exitCode !== 0) || isNear(seen.outOfMemoryAt, finishedAt);
  const state = stateOf(found, seen, endedForMemory, now);
  const ending = exitCode === 0 ? null : `exit code ${exitCode}`;
  const reasons: Partial<Record<ContainerState, string | null>> = {
    UNHEALTHY: 'its health check is failing',
    CRASH_LOOPING: endedForMemory ? 'it keeps running out of memory' : ending,
    CRASHED: found.failedToStart ? 'it could not be started' : ending,
  };
  const times: Partial<Record<ContainerState, number | null>> = {
    UNHEALTHY: seen.healthChangedAt ?? null,
    CRASH_LOOPING: null,
    PAUSED: null,
  };
  return {
    id: idOf(engine, found),
    name: shortName(found),
    fullName: found.name,
    engine,
    image: found.image,
    project,
    service: found.service,
    needs: found.needs.map((service) => [engine, project, service].join('/')),
    ports: found.ports,
    state,
    since: state in times ? (times[state] ?? null) : isAlive ? startedAt : finishedAt,
    reason: reasons[state] ?? null,
    exitCode: isAlive || startedAt === null ? null : exitCode,
    restarts: found.restarts,
    hasHealthCheck: found.health !== null && found.health !== 'none',
    lacksMemory: endedForMemory && (state === 'OUT_OF_MEMORY' || state === 'CRASH_LOOPING'),
    isCasual: !project && found.restartPolicy === 'no',
  };
}
