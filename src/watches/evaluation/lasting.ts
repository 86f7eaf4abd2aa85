import { heldIn } from '../../history/aggregates.ts';
import type { Series } from '../../history/series.ts';
import { type Clause, statesOf } from '../../language/reading.ts';
import { amount } from '../../language/units.ts';
import { duration, plural } from '../../platform/text/phrasing.ts';
import type { Hit } from '../../sources/contract.ts';
import { figureOf, isIn } from '../../things/states.ts';
import type { Item } from '../../things/thing.ts';
import { measureAsked } from '../../things/wording/phrases.ts';
import type { Memo } from '../state.ts';
import { type CourseOf, hitOf } from './courses.ts';
import { found, type Judged } from './judged.ts';

type Last = NonNullable<Memo['last']>;

/**
 * A drift ends once it has stood still for the first share of its duration, or reversed by the second share of its
 * distance.
 */
const [MOST_STILL, MOST_BACK] = [1 / 2, 1 / 5];
const GONE = found('UNKNOWN', 'Some of what it follows has no reading.');

const snippetsOf = (hits: Hit[]) => hits.map(({ snippet }) => snippet).join(' ');
const yesOr = (hits: Hit[], otherwise: Judged) => (hits.length > 0 ? found('YES', snippetsOf(hits), hits) : otherwise);

/** Becoming unreachable is not a new reading. Nor is the same value after a restart of the backend. */
export function silent(items: Item[], { forMs }: CourseOf<'silence'>, memo: Memo | undefined, now: number): Judged {
  const last: Last = {};
  const hits = items.flatMap(({ thing, status: { known, brief, since = now, sinceIsExact, url } }) => {
    const before = memo?.last?.[thing.id];
    const isNew = !before || (known && (brief !== before.state || sinceIsExact));
    const own = isNew ? { state: brief, since } : before;
    last[thing.id] = own;
    return now - own.since >= forMs
      ? hitOf(thing, `${thing.name} has had no new reading for ${duration(now - own.since)}.`, url)
      : [];
  });
  return { ...yesOr(hits, items.length > 0 ? found('NO', 'It has a recent reading.') : GONE), memo: { last } };
}

export function drifted(
  items: Item[],
  clause: Clause,
  { direction, forMs }: CourseOf<'drift'>,
  memo: Memo | undefined,
  now: number,
): Judged {
  const [last, sign]: [Last, number] = [{}, direction === 'higher' ? 1 : -1];
  const hits = items.flatMap(({ thing, status }) => {
    const figure = figureOf(status, measureAsked(clause), now);
    if (!figure) return [];
    const { value: present, unit } = figure;
    const { since = now, from = present, value = present, movedAt = now } = memo?.last?.[thing.id] ?? {};
    const [step, way] = [sign * (present - value), sign * (value - from)];
    const hasEnded = way > 0 && (now - movedAt > forMs * MOST_STILL || -step > way * MOST_BACK);
    const isAfresh = hasEnded || way === 0;
    const own =
      step > 0
        ? { since: isAfresh ? now : since, from: isAfresh ? value : from, value: present, movedAt: now }
        : isAfresh
          ? { since: 0, from: present, value: present, movedAt: 0 }
          : { since, from, value, movedAt };
    last[thing.id] = own;
    const moved = `${sign > 0 ? 'risen' : 'fallen'} from ${amount(own.from, unit)} to ${amount(present, unit)}`;
    const hasLasted = own.since > 0 && own.movedAt - own.since >= forMs;
    return hasLasted ? hitOf(thing, `${thing.name} has ${moved} in ${duration(now - own.since)}.`, status.url) : [];
  });
  const isWhole = items.length > 0 && items.every(({ thing }) => last[thing.id]);
  return { ...yesOr(hits, isWhole ? found('NO', 'It has not kept moving for so long.') : GONE), memo: { last } };
}

/** Reports each change once. Time spent unreachable is ignored. */
export function changed(items: Item[], memo: Memo | undefined): Judged {
  const last: Last = { ...memo?.last };
  const hits = items.flatMap(({ thing, status: { known, brief, since = 0, url } }) => {
    const before = last[thing.id]?.state;
    if (!known || before === brief) return [];
    last[thing.id] = { state: brief, since };
    return before === undefined ? [] : hitOf(thing, `${thing.name} went from ${before} to ${brief}.`, url);
  });
  if (hits.length > 0) return { ...found('NO', snippetsOf(hits), hits), memo: { last }, once: 'FIRED' };
  const isWhole = items.length > 0 && items.every(({ status }) => status.known);
  return { ...(isWhole ? found('NO', 'It has not changed.') : GONE), memo: { last } };
}

/** Each thing's time in the clause's state since `from`, by its record. */
export function totalled(
  items: Item[],
  record: Series[],
  clause: Clause,
  { forMs }: CourseOf<'total'>,
  now: number,
): Judged {
  const [state] = statesOf(clause);
  const totals = items.flatMap(({ thing, status }) => {
    const series = record.find(({ id }) => id === thing.id);
    if (!series || !state) return [];
    const parts = [...heldIn(series, { from: series.from, to: now })].filter(([{ facts = {} }]) =>
      isIn({ facts }, state),
    );
    const ms = parts.reduce((sum, [, { from, to }]) => sum + to - from, 0);
    return { ms, hit: hitOf(thing, `${thing.name}: ${state} for ${duration(ms)} today.`, status.url) };
  });
  const rest =
    totals.length < items.length || items.length === 0
      ? found('UNKNOWN', 'No record is kept of it.')
      : found('NO', snippetsOf(totals.slice(0, 3).map(({ hit }) => hit)));
  return yesOr(
    totals.filter(({ ms }) => ms >= forMs).map(({ hit }) => hit),
    rest,
  );
}

/** `judged` says which are down, and `record` has their response times, which a failed check lacks. */
export function failing(judged: Judged, record: Series[], { atLeast }: CourseOf<'streak'>): Judged {
  const hits = judged.evidence.flatMap((hit) => {
    const { points = [] } = record.find(({ id }) => id === hit.subject?.id) ?? {};
    const count = points.length - 1 - points.findLastIndex(({ value }) => value !== null);
    return count >= atLeast ? { ...hit, snippet: `${hit.title} has failed ${plural(count, 'check')} in a row.` } : [];
  });
  return yesOr(hits, found('NO', `${judged.reason} It has not failed ${atLeast} checks in a row.`));
}
