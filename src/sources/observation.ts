import type { Point } from '../history/series.ts';
import type { SubjectRef } from '../platform/graph/kit.ts';

/** One thing, as seen at one time. Plain JSON: the last known one is stored. */
export interface Observation {
  /** Stable within the source. */
  key: string;
  subject: SubjectRef | null;
  name: string;
  /** What is compared with the last known state. While it is equal, nothing has changed. */
  state: string;
  /** When it entered this state, or else when it was seen. An older observation never overrides a newer one. */
  at: number;
  /** Whatever else `compare` needs. Questions about the past also read `room`, and `topic` ("door" for DOOR changes). */
  facts?: Record<string, string | number | boolean | null>;
  /** States that it passed through before this one, oldest first, so that what ended unseen is not lost. */
  earlier?: Observation[];
}

export const CHANGE_KINDS = {
  OUTAGE: 'A service went down.',
  RECOVERY: 'A service came back.',
  SERVICE_STATUS: 'A service was paused or resumed, or entered or left maintenance.',
  LOCK: 'A lock changed.',
  DOOR: 'A door, gate or garage door opened or closed.',
  WINDOW: 'A window opened or closed.',
  COVER: 'A blind, shutter or other cover moved.',
  LEAK: 'Water was detected, or dried up.',
  SMOKE: 'Smoke, gas or carbon monoxide was detected, or cleared.',
  ALARM: 'An alarm was armed, disarmed or triggered.',
  MOTION: 'Motion began.',
  BATTERY_LOW: 'A battery ran low.',
  DEVICE_LOST: 'A device stopped responding.',
  DEVICE_BACK: 'A device is responding again.',
  WEATHER: 'The forecast shifted.',
  HEADLINE: 'A story was published.',
  ADDED: 'Something was added to a collection.',
  EXPIRING: 'Something is about to expire, or has.',
  OTHER: 'Any other change.',
} as const;

export const IMPORTANCES = {
  CRITICAL: 'It needs attention now.',
  NOTABLE: 'People would want to know.',
  ROUTINE: 'It is part of an ordinary day.',
} as const;

export interface ChangeDraft {
  kind: keyof typeof CHANGE_KINDS;
  importance: keyof typeof IMPORTANCES;
  /** One line, with no time of day in it: "Jellyfin went down (timeout)". */
  summary: string;
  /** The values in words: "closed", "open". */
  before: string | null;
  after: string | null;
  /** How long the state before had lasted, where that matters: an outage's length. */
  durationMs?: number;
  /** Its type for pattern mining, such as "binary_sensor.front_door:opened". Absent if it takes no part. */
  event?: string;
}

export interface Comparison {
  /** Absent when the difference is not worth reporting. */
  change?: ChangeDraft;
  /** What becomes the last known state, if not the new observation. Keeping the old one lets small drifts add up. */
  remember?: Observation;
}

/** How a source reports its state, so that changes can be found in it. */
export interface Observer {
  /** The group that its changes are listed under: "Services". */
  heading: string;
  everyMinutes: number;
  /** The facts that its own states imply, beyond the common ones such as "up" and "open". */
  meanings?: Record<string, Point['facts']>;
  /** The most changes that one snapshot may report; the newest are kept. */
  mostPerSnapshot?: number;
  /** Observes every thing now. It throws when the backend fails. Leaving a thing out never records a change. */
  snapshot(signal: AbortSignal): Promise<Observation[]>;
  /**
   * Pushes observations as they happen. An empty list signals some other update, such as a new reading or a lost
   * connection, so that watches are judged again. Returns a function that stops it.
   */
  follow?(push: (observations: Observation[]) => void): () => void;
  /** Its observations bring the `earlier` states, so a short loss of the connection hides nothing. */
  replays?: boolean;
  /** Whether pushes are arriving now. It never waits. Push an empty list whenever this changes. */
  live?(): boolean;
  /** Pure. Called when states differ. `before` is absent for a key that is new since the source's first snapshot. */
  compare(before: Observation | undefined, after: Observation): Comparison;
}
