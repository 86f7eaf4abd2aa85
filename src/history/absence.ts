import type { PastReading } from '../language/past/read.ts';
import { DAY, MINUTE } from '../platform/clock.ts';
import type { Question } from '../sources/contract.ts';
import type { Inventory } from '../things/inventory.ts';
import type { HistorySupplier } from './series.ts';
import { stateTimeline, together } from './spells.ts';
import { TimeWording } from './wording.ts';

const LONGEST_AGO_MS = 30 * DAY;
/** A phone that drops off the network for a while has not gone out. */
const SHORTEST_MS = 15 * MINUTE;

/** Resolves "while we were out" to the last time that nobody was home. With several people, "I" is ambiguous. */
export async function withAbsence(
  reading: PastReading,
  { history, zone }: { history: HistorySupplier; zone: string },
  { index }: Inventory,
  { now, signal }: Question,
): Promise<PastReading> {
  const { vagueTime, period } = reading;
  const people = vagueTime?.isAbsence ? index.ofKinds(['person']).filter(({ background }) => !background) : [];
  if (!vagueTime || people.length === 0 || (people.length > 1 && /\b(?:i|my)\b/.test(vagueTime.written)))
    return reading;
  const span = { from: period?.from ?? now - LONGEST_AGO_MS, to: Math.min(period?.to ?? Infinity, now + 1) };
  const all = await history({ ...span, ids: people.map(({ id }) => id) }, signal).catch(() => []);
  const isOut = all.map((series) =>
    stateTimeline(series, span, ({ facts }) => (typeof facts?.home === 'boolean' ? !facts.home : null)),
  );
  const absences = together(isOut, span, 'all').spells.filter(({ heldMs }) => heldMs >= SHORTEST_MS);
  const last = absences.at(-1);
  if (!last || all.length < people.length || (period ? absences.length > 1 : !last.isEntered)) return reading;
  const moments = new TimeWording(now, zone);
  const isSince = vagueTime.written.startsWith('since') || last.to > now;
  const label = isSince
    ? `since everyone left (${moments.of(last.from)})`
    : `while nobody was home (${moments.of(last.from)} to ${moments.of(last.to)})`;
  const [from, to] = [last.from, isSince ? now + 1 : last.to];
  return { ...reading, vagueTime: undefined, period: { from, to, label, rest: '' } };
}
