import type { SubjectRef } from '../platform/graph/kit.ts';

export const SEVERITIES = {
  CRITICAL: 'Act now.',
  WARNING: 'It should be seen to.',
  NOTICE: 'It can wait.',
} as const;

/** A certificate with this many days left, or fewer, is a concern. */
export const CERTIFICATE_NOTICE_DAYS = 14;

/** Something that needs attention. */
export interface Concern {
  /** What is the matter, in capitals: "SMOKE", "DOWN". */
  kind: string;
  severity: keyof typeof SEVERITIES;
  /** One line with no full stop: "Back Door Lock is unlocked". */
  summary: string;
  /** The same in two parts, for lists: "Back Door Lock" and "unlocked". */
  name: string;
  state: string;
  subject: SubjectRef | null;
  url: string | null;
  since: number | null;
  /** Set when the thing itself has failed: it is out of reach, or it reports a fault. */
  failure?: 'lost' | 'fault';
  /** The mains has failed, which can take anything down. */
  powerCut?: boolean;
}
