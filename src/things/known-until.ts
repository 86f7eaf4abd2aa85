import type { Moment } from '../sources/trail.ts';
import type { Inventory } from './inventory.ts';
import type { Status } from './status.ts';

const unknown = (record: object) => Object.fromEntries(Object.keys(record).map((key) => [key, null]));

/** The inventory at the time of another source's missed transition. Things that have changed since are unknown. */
export function knownUntil<Things extends Inventory>(inventory: Things, moment: Moment | undefined): Things {
  const time = moment?.missedAt;
  if (time === undefined || moment?.isOwnTurn) return inventory;
  const { statusOf } = inventory;
  const then = (status: Status): Status =>
    (status.since ?? 0) > time
      ? { ...status, known: false, facts: unknown(status.facts), measures: unknown(status.measures) }
      : status;
  return Object.assign(inventory, { statusOf: (thing) => then(statusOf(thing)) } satisfies Partial<Inventory>);
}
