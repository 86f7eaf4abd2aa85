import type { Moment } from '../sources/trail.ts';
import type { Inventory, Status } from './thing.ts';

const unknown = (record: object) => Object.fromEntries(Object.keys(record).map((key) => [key, null]));

/** The things as far as they are known at another source's missed turn: of one that has changed since, nothing is. */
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
