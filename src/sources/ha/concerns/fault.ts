import type { Concern } from '../../concern.ts';

/** Most urgent first. */
export const CONCERN_KINDS = {
  SMOKE: 'Smoke, gas or carbon monoxide is detected.',
  WET: 'A leak sensor is wet.',
  ALARM: 'An alarm is triggered, or about to be.',
  ON_BATTERY: 'A UPS is running on its battery.',
  JAMMED: 'A lock is jammed.',
  UNLOCKED: 'A lock is not locked.',
  OPEN: 'A door, gate or window is open.',
  PROBLEM: 'A device reports a fault.',
  DISK_FULL: 'A disk is nearly full.',
  CERTIFICATE: 'A certificate is about to expire, or has.',
  UNREACHABLE: 'A device is not responding, or one that guards the house has no reading.',
  LOW_BATTERY: 'A battery is low.',
} as const;

/** A fault's kind, its severity, and the entity's state in words. */
export type Fault = [keyof typeof CONCERN_KINDS, Concern['severity'], state: string];
