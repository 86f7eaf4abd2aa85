export const PATTERN_STATUSES = {
  CANDIDATE: 'It was found once, and waits for later data.',
  CONFIRMED: 'It passed the same test again on later data.',
  UNCONFIRMED: 'Later data did not bear it out.',
} as const;

export const NOT_A_CAUSE = 'This is only a regularity in timing. It does not show that one thing causes the other.';

/** "B follows A". */
export interface Pattern {
  id?: number;
  eventA: string;
  eventB: string;
  /** Each event in words: "Front Door opened". */
  labelA: string;
  labelB: string;
  lagMinutes: number;
  status: keyof typeof PATTERN_STATUSES;
  count: number;
  /** The separate occasions of A in the discovery window. Unknown for imported patterns. */
  occasions: number | null;
  expectedCount: number;
  pValue: number;
  threshold: number;
  comparisons: number;
  /** How many delays fell in each tenth of the lag. */
  delays: number[];
  discoveryFrom: number;
  discoveryTo: number;
  validationFrom: number | null;
  validationTo: number | null;
  validationCount: number | null;
  foundAt: number;
  checkedAt: number;
}

export interface MiningOptions {
  now: number;
  zone: string;
  lagMinutes: number;
  leastCount: number;
  significance: number;
  /** The least time that a confirmation must span. */
  validationMs: number;
  known: Pattern[];
}

export interface MiningResult {
  eventsConsidered: number;
  comparisonsRun: number;
  candidatesFound: number;
  /** New candidates, and known ones that were checked again. */
  patterns: Pattern[];
}

const VERBS: Record<string, string> = {
  motion_detected: 'detected motion',
  battery_low: 'ran low on battery',
  outage: 'went down',
  recovery: 'came back',
  wet: 'detected water',
  dry: 'dried',
};

/** An event type is THING:WHAT. */
export const thingOf = (event: string) => event.slice(0, event.lastIndexOf(':'));

export function labelOf(event: string, name = thingOf(event)): string {
  const what = event.slice(event.lastIndexOf(':') + 1);
  return `${name} ${VERBS[what] ?? what.replaceAll('_', ' ')}`;
}
