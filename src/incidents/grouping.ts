import { MINUTE } from '../platform/clock.ts';
import { file, type Group, LAG_MS, type Link, type Trouble } from './model.ts';

/** What outlived the failure of something that it needs for this long did not fail because of it. */
const SPREAD_MS = 12 * MINUTE;
const BLIP_MS = 4 * MINUTE;
const SLACK_MS = MINUTE;
const LEAST_AT_ONE_ADDRESS = 3;
const LEAST_PRECEDENTS = 2;
const USUALLY = 0.75;

export interface Knowledge {
  linksFrom(key: string): Link[];
  /** The things at each address that nothing is known to have. */
  unowned: Map<string, string[]>;
  /** When its earlier troubles began, but for those that had a known cause, or came when it was unsteady. */
  startsBefore(trouble: Trouble): number[];
}

/** A reason to put two troubles together. Only one that `explains` can make the second a cause. */
interface Bond {
  effect: Trouble;
  other: Trouble;
  links: Link[];
  explains: boolean;
}

const endOf = ({ to }: Trouble) => to ?? Number.MAX_SAFE_INTEGER;
/** What fails every few minutes coincides with anything, so it joins nothing until it has stayed down. */
const isBlip = ({ isUnsteady, from, to }: Trouble, now: number) => isUnsteady && (to ?? now) - from < BLIP_MS;
const endTogether = (one: Trouble, other: Trouble) => Math.abs(endOf(one) - endOf(other)) <= LAG_MS;
const named = ({ key, name }: Trouble) => ({ key, name });
const bond = (effect: Trouble, other: Trouble, basis: Link['basis'], times?: number): Bond => ({
  ...{ effect, other, explains: basis === 'POWER' || basis === 'SAME' },
  links: [{ from: named(effect), to: named(other), basis, times }],
});

/** Whether the times allow that one followed from the other. */
function mayFollow(effect: Trouble, cause: Trouble): boolean {
  const delayMs = effect.from - cause.from;
  if (delayMs < -LAG_MS && !cause.beganUnseen) return false;
  if (delayMs > SPREAD_MS && !cause.isPowerCut && !effect.beganUnseen) return false;
  if (effect.from - SLACK_MS > endOf(cause) || cause.from - SLACK_MS > endOf(effect)) return false;
  // What worked again long before the other was back did not need it.
  if (cause.isLost && cause.to !== null && endOf(effect) < cause.to - LAG_MS) return false;
  return !(effect.isUnsteady || cause.isUnsteady) || endTogether(effect, cause);
}

const coincide = (one: Trouble, other: Trouble) =>
  one.key !== other.key && mayFollow(one, other) && mayFollow(other, one) && !one.isUnsteady && !other.isUnsteady;

/** The nearest troubles among all that a thing needs. The way leads through what is well or unseen, but joins none of it. */
function* upstream(effect: Trouble, byKey: Map<string, Trouble[]>, { linksFrom }: Knowledge): Generator<Bond> {
  const ways = new Map<string, Link[]>([[effect.key, []]]);
  for (const [key, links] of ways) {
    const other = key === effect.key ? undefined : byKey.get(key)?.find((each) => mayFollow(effect, each));
    if (other) yield { effect, other, links, explains: true };
    if (other && links.at(-1)?.basis !== 'SAME') continue;
    for (const link of linksFrom(key)) if (!ways.has(link.to.key)) ways.set(link.to.key, [...links, link]);
  }
}

function* ofPower(troubles: Trouble[]): Generator<Bond> {
  for (const cut of troubles.filter(({ isPowerCut }) => isPowerCut))
    for (const effect of troubles) {
      if (effect.isPowerCut && coincide(effect, cut)) yield bond(effect, cut, 'SAME');
      // What was lost well before the mains, or was back long before it, had another cause.
      const isWithin = effect.from >= cut.from - 2 * SLACK_MS && (cut.to === null || endOf(effect) >= cut.to - LAG_MS);
      if (effect.isLost && isWithin && mayFollow(effect, cut)) yield bond(effect, cut, 'POWER');
    }
}

/** A host that nothing watches is itself in trouble when all of several things on it are lost. */
function* ofSharedHosts(byKey: Map<string, Trouble[]>, { unowned }: Knowledge): Generator<Bond> {
  for (const [first = '', ...rest] of unowned.values())
    for (const one of rest.length + 1 < LEAST_AT_ONE_ADDRESS ? [] : (byKey.get(first) ?? [])) {
      const others = rest.flatMap((key) => byKey.get(key)?.find((each) => each.isLost && coincide(one, each)) ?? []);
      if (others.length === rest.length) yield* others.map((other) => bond(other, one, 'SHARED_HOST'));
    }
}

/** Failing together does not tell which is the cause: both may need a third thing. */
function* ofHistory(troubles: Trouble[], { startsBefore }: Knowledge, areJoined: (...both: Trouble[]) => boolean) {
  const pasts = troubles
    .map((trouble) => ({ trouble, starts: startsBefore(trouble) }))
    .filter(({ starts }) => starts.length >= LEAST_PRECEDENTS);
  for (const [at, one] of pasts.entries())
    for (const other of pasts.slice(0, at)) {
      if (areJoined(one.trouble, other.trouble) || !coincide(one.trouble, other.trouble)) continue;
      if (!endTogether(one.trouble, other.trouble)) continue;
      const times = one.starts.filter((start) => other.starts.some((each) => Math.abs(each - start) <= LAG_MS)).length;
      if (times >= LEAST_PRECEDENTS && times >= USUALLY * Math.max(one.starts.length, other.starts.length))
        yield bond(one.trouble, other.trouble, 'HISTORY', times);
    }
}

/** The thing that explains most of the others, and twice as many as anything that it does not explain. */
function causeAmong(troubles: Trouble[], bonds: Bond[]): string | null {
  const effects = new Map<string, string[]>();
  for (const { effect, other, explains } of bonds) if (explains) file(effects, other.key, effect.key);
  const reaches = troubles.map(({ key }) => {
    const reach = new Set([key]);
    for (const each of reach) for (const effect of effects.get(each) ?? []) reach.add(effect);
    return { key, reach };
  });
  const [top, ...rest] = reaches.sort((one, other) => other.reach.size - one.reach.size);
  if (!top || top.reach.size <= troubles.length / 2) return null;
  const explainsMore = rest.some(({ key, reach }) => top.reach.has(key) && !reach.has(top.key));
  const hasRival = rest.some(({ key, reach }) => !top.reach.has(key) && 2 * reach.size > top.reach.size);
  // Things that need each other are one thing only if they are the same.
  const isCircular = bonds.some(
    ({ effect, other, links }) =>
      effect.key === top.key &&
      top.reach.has(other.key) &&
      links.some(({ basis }) => basis === 'NOTE' || basis === 'OWNER' || basis === 'BACKEND'),
  );
  return explainsMore && !hasRival && !isCircular ? top.key : null;
}

/** Pure: sorts troubles into those that belong together. Being at the same time is needed for that, and never enough. */
export function grouped(all: Trouble[], knowledge: Knowledge, now: number): Group[] {
  const troubles = all.toSorted((one, other) => one.from - other.from);
  const byKey = new Map<string, Trouble[]>();
  const lasting = troubles.filter((trouble) => !isBlip(trouble, now));
  for (const trouble of lasting) file(byKey, trouble.key, trouble);
  const groupOf = new Map(troubles.map((trouble) => [trouble, { troubles: [trouble], bonds: [] as Bond[] }]));
  const join = (found: Iterable<Bond>) => {
    for (const each of found) {
      const [one, other] = [each.effect, each.other]
        .flatMap((trouble) => groupOf.get(trouble) ?? [])
        .sort((first, second) => second.troubles.length - first.troubles.length);
      if (!one || !other) continue;
      one.bonds.push(each);
      if (one === other) continue;
      for (const trouble of other.troubles) groupOf.set(trouble, one);
      one.troubles.push(...other.troubles);
      one.bonds.push(...other.bonds);
    }
  };
  for (const trouble of lasting) join(upstream(trouble, byKey, knowledge));
  join(ofPower(lasting));
  join(ofSharedHosts(byKey, knowledge));
  join(ofHistory(lasting, knowledge, (one, other) => groupOf.get(one) === groupOf.get(other)));
  return [...new Set(groupOf.values())].map(({ troubles: own, bonds }) => {
    const inOrder = own.sort((one, other) => one.from - other.from);
    const links = bonds.flatMap((each) => each.links);
    return {
      troubles: inOrder,
      links: [...new Map(links.map((link) => [[link.from.key, link.to.key].sort().join('\n'), link])).values()],
      causeKey: causeAmong([...new Map(inOrder.map((each) => [each.key, each])).values()], bonds),
    };
  });
}
