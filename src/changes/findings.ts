import { tooSlow } from '../platform/problem.ts';
import type { Survey } from './digest.ts';
import type { Thing } from './history.ts';
import type { Inquiry } from './inquiry.ts';
import { type Change, type Kind, newestFirst } from './model.ts';
import type { Naming } from './names.ts';
import type { Surveyor } from './surveyor.ts';
import { type Moments, Tallies, thingId } from './tally.ts';
import { type Happening, sourcesOf } from './topics.ts';

/** States in which a thing reports nothing, so that its silence proves nothing. */
const MUTE = /^(unreachable|paused|in maintenance)/;
const MUTING: Kind[] = ['DEVICE_LOST', 'DEVICE_BACK', 'SERVICE_STATUS'];

/** A stay in the state asked about. `from` is null if it began before the record did, and `to` while it lasts. */
export interface Spell {
  name: string;
  state: string;
  from: number | null;
  to: number | null;
}

/** What the journal says to an inquiry, as plain JSON. */
export interface Findings extends Survey {
  form: Inquiry['form'];
  ofState: boolean;
  plain: boolean;
  pointed: boolean;
  /** How the happening is worded, if one was asked about. */
  doing: string | null;
  sort: string | null;
  names: string[];
  strangers: string[];
  /** How often it happened in the period, and the latest time. */
  count: number;
  latest: Change | null;
  /** Only if the first time was asked for. */
  first: Change | null;
  /** The count for each name, highest first. */
  shares: Array<[name: string, count: number]>;
  /** How much of the period was spent in that state, added up over the things. */
  spentMs: number;
  /** The stays that were under way when the period began, services first. */
  carried: Spell[];
  /** Things asked about that were not reporting for some of the period. */
  mute: string[];
  /** Whether anything observed can do what was asked about. */
  observable: boolean;
  /** Those that could have seen it; empty for all. */
  sources: string[];
}

interface Means {
  surveyor: Surveyor;
  everything: Thing[];
  now: number;
  isLate(): boolean;
  when: Moments;
}

const leadsInto = ({ kinds, into }: Happening, change: Change) =>
  kinds.includes(change.kind) && (into?.test(change.after ?? '') ?? true);

/** Whether a thing can have changes of these kinds. A topic is the first word of its kinds; services have none. */
const canHave = ({ topic }: Thing, kinds: Kind[] | undefined) =>
  kinds?.some((kind) => (topic ? kind.startsWith(topic.toUpperCase()) : ['OUTAGE', 'RECOVERY'].includes(kind))) ?? true;

export async function investigate(
  inquiry: Inquiry,
  { things: named, strangers }: Naming,
  { surveyor, everything, now, isLate, when }: Means,
): Promise<Findings> {
  const { form, period, happening, ofState, plain, wantsFirst } = inquiry;
  const isNamed = named.length > 0;
  const ids = new Set(named.map(thingId));
  // A name outranks a sort: "Door Bell Server" may go down, though doors do not.
  const fitsSort = !isNamed || named.some((thing) => canHave(thing, inquiry.kinds));
  const kinds = fitsSort ? inquiry.kinds : happening?.kinds;
  const candidates = (isNamed ? named : everything).filter((thing) => canHave(thing, kinds));
  const related = kinds && [
    ...kinds,
    ...(happening?.endedBy ?? []).filter((_, index) => kinds.includes(happening?.kinds[index] as Kind)),
  ];
  const tallies = new Tallies();
  const end = Math.min(period.to, now);
  const found = { count: 0, latest: null as Change | null, first: null as Change | null, spentMs: 0 };
  const shares = new Map<string, number>();
  const subjects = new Set(happening && !happening.endedBy ? candidates.map(({ subjectId }) => subjectId) : []);
  const concerned = isNamed ? named : everything.filter(({ subjectId }) => subjects.has(subjectId));
  const mute = new Set(concerned.filter(({ state }) => MUTE.test(state)).map(({ name }) => name));
  // Reading backwards from now, this holds each thing that was in the state at the moment reached.
  const spells = new Map<string, Spell>(
    candidates
      .filter(({ state }) => happening?.into?.test(state))
      .map((thing) => [thingId(thing), { name: thing.name, state: thing.state, from: thing.since, to: null }]),
  );
  const spend = (from: number, to: number | null) => {
    found.spentMs += Math.max(0, Math.min(to ?? end, end) - Math.max(from, period.from));
  };

  function visit(change: Change, count = 1): void {
    const id = thingId(change);
    if (isNamed && !ids.has(id)) return;
    const inPeriod = change.at < period.to;
    if (isNamed && inPeriod && MUTING.includes(change.kind)) mute.add(change.name);
    if (related && !related.includes(change.kind)) return;
    if (inPeriod) tallies.add(change, count);
    if (inPeriod && (!happening || leadsInto(happening, change))) {
      found.count += count;
      shares.set(change.name, (shares.get(change.name) ?? 0) + count);
      if (!found.latest || newestFirst(change, found.latest) < 0) found.latest = change;
      if (wantsFirst) found.first = change;
    }
    const ended = spells.get(id);
    if (ended) spend(change.at, ended.to);
    spells.delete(id);
    if (change.before && happening?.into?.test(change.before)) {
      const from = change.durationMs === null ? null : change.at - change.durationMs;
      spells.set(id, { name: change.name, state: change.before, from, to: change.at });
    }
  }

  const scope = isNamed ? { keys: named.map(({ key }) => key) } : { kinds: related };
  const isAnswered = (change: Change) => {
    visit(change);
    return form === 'when' && !wantsFirst && found.latest !== null;
  };
  // A state is traced back from how things stand now, so that must be read even if the period ended earlier.
  const filter = { ...scope, from: period.from, to: happening?.into ? undefined : period.to };
  const needsEach = isNamed || form === 'when' || wantsFirst || happening?.into;
  const reached = await (needsEach
    ? surveyor.each(filter, isAnswered, isLate)
    : surveyor.eachCounted({ ...period, kinds: related }, visit, isLate));
  if (reached !== undefined && reached >= period.to) throw tooSlow('The change journal');
  const covered = { ...period, from: reached ?? period.from };
  const carried = [...spells.values()].filter(({ from }) => (from ?? 0) < period.to);
  for (const { from, to } of carried) spend(Math.max(from ?? 0, covered.from), to);
  const sources = isNamed ? [...new Set(named.map(({ source }) => source))] : kinds && sourcesOf(kinds);
  return {
    ...surveyor.complete(tallies, covered, reached === undefined ? inquiry.label : `since ${when(reached)}`, sources),
    ...found,
    form,
    ofState,
    plain,
    pointed: inquiry.pointed,
    shares: [...shares].sort(([, one], [, other]) => other - one),
    sort: inquiry.sort,
    doing: happening?.doing ?? null,
    names: [...new Set((isNamed && candidates.length > 0 ? candidates : named).map(({ name }) => name))],
    observable: happening ? candidates.length > 0 : !isNamed || named.some(({ topic }) => topic !== 'device'),
    strangers,
    carried: carried.sort((one, other) => Number(other.state === 'down') - Number(one.state === 'down')),
    mute: [...mute],
    sources: sources ?? [],
  };
}
