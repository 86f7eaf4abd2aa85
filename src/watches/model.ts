import type { Caller } from '../platform/caller.ts';
import { capitalised } from '../platform/text/phrasing.ts';
import type { AlertKind, WATCH_STATUSES } from './enums.ts';
import type { alertRows, deliveryRows, watchRows } from './tables.ts';

export type Watch = typeof watchRows.$inferSelect;
export type Alert = typeof alertRows.$inferSelect;
export type Delivery = typeof deliveryRows.$inferSelect;

/** The `watchId` of the alerts that the server raises about itself. */
export const NO_WATCH = 0;

export function statusOf({ paused, standing: { verdict, firing } }: Watch): keyof typeof WATCH_STATUSES {
  if (paused) return 'PAUSED';
  if (verdict === 'YES') return firing ? 'FIRING' : 'HOLDING';
  return verdict === 'NO' ? 'CLEAR' : 'UNKNOWN';
}

/** What its owner is shown. Alerts give `understood` alone. */
export const readingOf = ({ understood, leftOut }: Pick<Watch, 'understood'> & Partial<Pick<Watch, 'leftOut'>>) =>
  leftOut ? `${understood} (left out as a remark: ${leftOut})` : understood;

const HEADLINES: Record<Exclude<AlertKind, 'ANSWERED'>, string> = {
  FIRED: 'Alert',
  SPREAD: 'Alert',
  CLEARED: 'Cleared',
  UNJUDGEABLE: 'Cannot be checked',
  JUDGEABLE: 'Checked again',
};

/** A watch's words may hold nicknames from its key's part of memory, so a confined key sees only those within its own. */
export const isWithin = ({ namespace }: Pick<Watch, 'namespace'>, { namespace: own }: Pick<Caller, 'namespace'>) =>
  own === undefined || `${namespace ?? ''}/`.startsWith(`${own}/`);

export const titleOf = ({ kind, understood }: Alert) =>
  kind === 'ANSWERED' ? capitalised(understood) : `${HEADLINES[kind]}: ${understood}`;
