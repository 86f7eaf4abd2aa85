import type { Series } from '../../history/series.ts';
import { type Clause, statesOf } from '../../language/reading.ts';
import { amount, converted, isWithin } from '../../language/units.ts';
import type { Course } from '../../language/watches/course.ts';
import { duration, plural } from '../../platform/text/phrasing.ts';
import type { Hit } from '../../sources/contract.ts';
import { figureOf, isIn } from '../../things/states.ts';
import type { Item, Thing } from '../../things/thing.ts';
import { measureAsked } from '../../things/wording/phrases.ts';
import { lengthInWords } from '../editing/wording.ts';
import type { Memo } from '../state.ts';
import { found, type Judged } from './judged.ts';
import { idOf } from './standing.ts';

export type CourseOf<Type> = Extract<Course, { type: Type }>;

/** The things for which it holds. A condition about no thing, such as rain, counts as one. */
const heldIn = ({ verdict, culprits }: Judged) => (verdict !== 'YES' ? [] : culprits.length > 0 ? culprits : ['']);

const only = (judged: Judged, ids: string[]): Judged => ({
  ...judged,
  culprits: ids.filter(Boolean),
  evidence: judged.evidence.filter((hit) => ids.includes(idOf(hit)) || ids.includes('')),
});

/** "A door opens at night" is not about one that was opened in the afternoon. With no memo, the watch is new. */
export function sinceOnset(judged: Judged, memo: Memo | undefined, counts: boolean): Judged {
  if (judged.verdict === 'UNKNOWN') return { ...judged, memo };
  const all = heldIn(judged);
  const held = counts && memo ? all.filter((id) => memo.held?.includes(id)) : all;
  const fresh = all.filter((id) => !held.includes(id));
  if (all.length === 0) return { ...judged, memo: { held } };
  if (fresh.length > 0) return { ...only(judged, fresh), memo: { held } };
  return { ...found('NO', `${judged.reason} That began earlier.`), memo: { held } };
}

/** With no memo, the hold starts now. */
export function lasted(judged: Judged, memo: Memo | undefined, { forMs }: CourseOf<'held'>, now: number): Judged {
  if (judged.verdict === 'UNKNOWN') return { ...judged, memo: { began: memo?.began } };
  const starts = heldIn(judged).map((id) => [id, memo?.began?.[id] ?? now] as const);
  const ids = starts.filter(([, since]) => now - since >= forMs).map(([id]) => id);
  const [dueAt] = starts
    .map(([, since]) => since + forMs)
    .filter((at) => at > now)
    .sort((one, other) => one - other);
  const waiting = starts.length > 0 ? found('NO', `${judged.reason} That has not lasted long enough.`) : judged;
  return { ...(ids.length > 0 ? only(judged, ids) : waiting), memo: { began: Object.fromEntries(starts), dueAt } };
}

/** Each thing is counted by itself: three services that fail once each are not one that keeps failing. */
export function counted(
  judged: Judged,
  memo: Memo | undefined,
  course: CourseOf<'count'>,
  now: number,
  counts: boolean,
): Judged {
  const held = judged.verdict === 'UNKNOWN' ? (memo?.held ?? []) : heldIn(judged);
  const begun = memo && counts ? held.filter((id) => !memo.held?.includes(id)) : [];
  const earlier = new Map(memo?.onsets?.map((each) => [each.id, each]));
  const onsets = [...new Set([...earlier.keys(), ...begun])]
    .map((id) => ({
      id,
      hit: judged.evidence.find((hit) => begun.includes(id) && idOf(hit) === id) ?? earlier.get(id)?.hit,
      times: [...(earlier.get(id)?.times ?? []), ...(begun.includes(id) ? [now] : [])]
        .filter((at) => Math.abs(now - at) < course.withinMs)
        .slice(-10 * course.atLeast),
    }))
    .filter(({ times }) => times.length > 0);
  const often = onsets.filter(({ times }) => times.length >= course.atLeast);
  const within = course.sinceMidnight ? 'today' : `within ${lengthInWords(course.withinMs)}`;
  const inWords = ({ hit, times }: (typeof onsets)[number]) =>
    `${hit ? `${hit.title}: it` : 'It'} has happened ${plural(times.length, 'time')} ${within}.`;
  const outcome =
    often.length > 0
      ? found(
          'YES',
          often.map(inWords).join(' '),
          often.flatMap(({ hit }) => hit ?? []),
        )
      : judged.verdict === 'UNKNOWN'
        ? judged
        : found('NO', onsets.slice(0, 3).map(inWords).join(' ') || `It has not been seen to happen ${within}.`);
  return { ...outcome, memo: { held, onsets } };
}

export const hitOf = (
  { name, type, id }: Pick<Thing, 'name' | 'type' | 'id'>,
  snippet: string,
  url: string | null = null,
): Hit => ({
  ...{ title: name, snippet, url },
  subject: { type, id },
});

/** By thing: each value of its figure, and until when it stood. */
export type Samples = Map<string, Array<{ value: number; until: number }>>;

/** Readings closer together than this share of the window are kept only as their highest and lowest. */
const SLICES = 200;

/** Compares a figure with its lowest or highest within the window. It adds the present value to `samples`. */
export function trended(
  items: Item[],
  clause: Clause,
  course: CourseOf<'trend'>,
  samples: Samples,
  now: number,
): Judged {
  const { direction, by, withinMs } = course;
  const sliceOf = (at: number) => Math.floor((at * SLICES) / withinMs);
  const moves = items.flatMap(({ thing, status }) => {
    const figure = figureOf(status, measureAsked(clause), now);
    const value = figure ? converted(figure, by.unit) : undefined;
    if (!figure || value === undefined) return [];
    const all = samples.get(thing.id) ?? [];
    const last = all.at(-1);
    if (last) last.until = now;
    if (last?.value !== value) all.push({ value, until: now });
    const latest = all.filter(({ until }) => sliceOf(until) === sliceOf(now)).map((each) => each.value);
    const kept = all.filter(
      (each, at) =>
        Math.abs(now - each.until) <= withinMs &&
        (sliceOf(each.until) !== sliceOf(now) ||
          at === all.length - 1 ||
          [Math.min(...latest), Math.max(...latest)].includes(each.value)),
    );
    samples.set(thing.id, kept);
    const values = kept.map((each) => each.value);
    const [lowest, highest] = [Math.min(...values), Math.max(...values)];
    const isRise = direction === 'different' ? value - lowest >= highest - value : direction === 'higher';
    const from = isRise ? lowest : highest;
    const unit = by.unit && by.unit !== '°' ? by.unit : figure.unit;
    const said =
      measureAsked(clause) === 'restarts'
        ? `restarted ${plural(value - from, 'time')}`
        : `${isRise ? 'rose' : 'fell'} from ${amount(from, unit)} to ${amount(value, unit)}`;
    const isEnough = isWithin({ value: Math.abs(value - from), unit: null }, { ...by, unit: undefined });
    return [{ isEnough, hit: hitOf(thing, `${thing.name} ${said} within ${lengthInWords(withinMs)}.`, status.url) }];
  });
  const hits = moves.filter(({ isEnough }) => isEnough).map(({ hit }) => hit);
  if (hits.length > 0) return found('YES', hits.map(({ snippet }) => snippet).join(' '), hits);
  if (moves.length < items.length || items.length === 0)
    return found('UNKNOWN', 'Some of what it follows has no reading.');
  return found('NO', `No such change has been seen within ${lengthInWords(withinMs)}.`);
}

/** When the missing event last happened. It may also have happened before the record begins. */
function lastIn({ points, to, recordFrom }: Series, clause: Clause): number | undefined {
  const [state] = statesOf(clause);
  const at = points.findLastIndex(({ facts = {} }) => state && isIn({ facts }, state) === true);
  if (at < 0) return recordFrom ?? points[0]?.at;
  return points[at]?.isEvent ? points[at].at : (points[at + 1]?.at ?? to);
}

/** With "any", one thing's absence is enough. */
export function lastHappened(all: Series[], clause: Clause): number | undefined {
  const times = all.flatMap((series) => lastIn(series, clause) ?? []);
  if (times.length === 0) return undefined;
  return clause.quantifier === 'any' ? Math.min(...times) : Math.max(...times);
}

/** Reports each of a job's runs once. Runs before the watch began are not reported. */
export function ran(all: Series[], memo: Memo | undefined, names: string): Judged {
  const reports = all.flatMap(({ points }) => points.filter(({ facts }) => facts?.reported).map(({ at }) => at));
  const lastAt = Math.max(memo?.lastAt ?? 0, ...reports);
  return memo && lastAt > (memo.lastAt ?? 0)
    ? { ...found('NO', `${names} reported a run.`), memo: { lastAt }, once: 'FIRED' }
    : { ...found('NO', 'No new run has been reported.'), memo: { lastAt } };
}

/**
 * Judges an absence. `judged` is the verdict on the negated clause, and `recall` asks history about unobserved time.
 */
export async function absent(
  judged: Judged,
  memo: Memo | undefined,
  { since, now, names }: { since: number; now: number; names: string },
  recall: () => Promise<number | undefined>,
): Promise<Judged> {
  if (judged.verdict === 'UNKNOWN') return { ...judged, memo };
  if (judged.verdict === 'NO') return { ...judged, memo: { held: [] } };
  // It was happening when last judged, so it ended just now.
  const seen = memo?.held ? now : Math.min(memo?.lastAt ?? 0, now);
  const recorded = seen > since ? undefined : await recall();
  const lastAt = Math.max(seen, recorded ?? 0) || now;
  const reason = `${names}: none for ${lastAt <= since ? 'at least ' : ''}${duration(now - lastAt)}.`;
  return { ...(lastAt <= since ? { ...judged, reason } : found('NO', reason)), memo: { lastAt } };
}
