export const CONTAINER_STATES = {
  RUNNING: 'It is running, and passes its health check if it has one.',
  STARTING: 'It is running, and its health check has not passed yet.',
  UNHEALTHY: 'It is running, and fails its health check.',
  CRASH_LOOPING: 'It keeps ending and being restarted.',
  OUT_OF_MEMORY: 'It was killed for using too much memory.',
  CRASHED: 'It ended with an error or could not start, and nobody was seen to stop it.',
  FINISHED: 'It did its work and ended well.',
  STOPPED: 'It was stopped on purpose, or never started.',
  PAUSED: 'It was paused.',
  UNKNOWN: 'Its engine is not answering.',
} as const;

export type ContainerState = keyof typeof CONTAINER_STATES;

/** Each state in words. The journal stores these, so do not change them. */
export const BRIEFLY: Record<ContainerState, string> = {
  RUNNING: 'running',
  STARTING: 'starting',
  UNHEALTHY: 'unhealthy',
  CRASH_LOOPING: 'crash-looping',
  OUT_OF_MEMORY: 'out of memory',
  CRASHED: 'crashed',
  FINISHED: 'finished',
  STOPPED: 'stopped',
  PAUSED: 'paused',
  UNKNOWN: 'out of sight',
};

export interface Container {
  /** Its engine with its compose project and service, or else its name, so it outlives being recreated. */
  id: string;
  name: string;
  /** What `docker ps` calls it. */
  fullName: string;
  engine: string;
  image: string;
  project: string | null;
  service: string | null;
  /** The ids of the containers in its `depends_on`. */
  needs: string[];
  ports: number[];
  state: ContainerState;
  since: number | null;
  /** Why it is in trouble: "exit code 1". */
  reason: string | null;
  exitCode: number | null;
  restarts: number;
  hasHealthCheck: boolean;
  /** Its last end was for lack of memory, and it has not run well since. */
  lacksMemory: boolean;
  /** It was run by hand, with no compose file or restart policy to say that it should stay up. */
  isCasual: boolean;
}

const TROUBLED: ContainerState[] = ['UNHEALTHY', 'CRASH_LOOPING', 'OUT_OF_MEMORY', 'CRASHED'];
const AT_REST: ContainerState[] = ['FINISHED', 'STOPPED', 'PAUSED'];

export const isTroubled = ({ state }: Container) => TROUBLED.includes(state);

/** Stopped on purpose, or finished. */
export const isAtRest = ({ state }: Container) => AT_REST.includes(state);
