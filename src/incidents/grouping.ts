import { causeAmong } from './causes.ts';
import { type Bond, file, type Group, type GroupingContext, LAG_MS, type Link, type Trouble } from './model.ts';
import { coincide, endOf, endTogether, isBlip, mayFollow, SLACK_MS } from './timing.ts';

const LEAST_AT_ONE_ADDRESS = 3;
const LEAST_PRECEDENTS = 2;
const USUALLY = 0.75;

const named = ({ key, name }: Trouble) => ({ key, name });
const bond = (effect: Trouble, other: Trouble, basis: Link['basis'], times?: number): Bond => ({
  ...{ effect, other, explains: basis === 'POWER' || basis === 'SAME' },
  links: [{ from: named(effect), to: named(other), basis, times }],
});

/** The nearest troubles among a thing's dependencies. The search passes through healthy and unobserved things. */
function* upstream(
  effect: Trouble,
  byKey: Map<string, Trouble[]>,
  { linksFrom, machines }: GroupingContext,
): Generator<Bond> {
  const ways = new Map<string, Link[]>([[effect.key, []]]);
  for (const [key, links] of ways) {
    const other = key === effect.key ? undefined : byKey.get(key)?.find((each) => mayFollow(effect, each));
    if (other) yield { effect, other, links, explains: true };
    if (other && links.at(-1)?.basis !== 'SAME') continue;
    // A host that stayed up passed no failure on to what runs on it.
    const isSound = links.at(-1)?.basis === 'HOST' && machines.has(key) && !byKey.has(key);
    for (const link of linksFrom(key))
      if (!ways.has(link.to.key) && (!isSound || link.basis === 'SAME')) ways.set(link.to.key, [...links, link]);
  }
}

function* ofPower(troubles: Trouble[], { linksFrom, machines }: GroupingContext): Generator<Bond> {
  const failed = new Set(troubles.map(({ key }) => key));
  const hasPower = ({ key }: Trouble) => {
    const hosts = linksFrom(key).filter(({ basis, to }) => basis === 'HOST' && machines.has(to.key));
    return hosts.length > 0 && !hosts.some(({ to }) => failed.has(to.key));
  };
  for (const cut of troubles.filter(({ isPowerCut }) => isPowerCut))
    for (const effect of troubles) {
      if (effect.isPowerCut && coincide(effect, cut)) yield bond(effect, cut, 'SAME');
      // A thing lost well before the power cut, or back long before its end, had another cause.
      const isWithin = effect.from >= cut.from - 2 * SLACK_MS && (cut.to === null || endOf(effect) >= cut.to - LAG_MS);
      if (effect.isLost && isWithin && !hasPower(effect) && mayFollow(effect, cut)) yield bond(effect, cut, 'POWER');
    }
}

/** Infers that an unmonitored host failed when several things run on it and all of them are lost. */
function* ofSharedHosts(byKey: Map<string, Trouble[]>, { unowned }: GroupingContext): Generator<Bond> {
  for (const [first = '', ...rest] of unowned.values())
    for (const one of rest.length + 1 < LEAST_AT_ONE_ADDRESS ? [] : (byKey.get(first) ?? [])) {
      const others = rest.flatMap((key) => byKey.get(key)?.find((each) => each.isLost && coincide(one, each)) ?? []);
      if (others.length === rest.length) yield* others.map((other) => bond(other, one, 'SHARED_HOST'));
    }
}

/** A history of failing together does not show which is the cause: both may depend on a third thing. */
function* ofHistory(
  troubles: Trouble[],
  { startsBefore }: GroupingContext,
  areJoined: (...both: Trouble[]) => boolean,
) {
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

/**
 * Groups related troubles, with no side effects. Overlapping in time is necessary, but never enough. Troubles in `over`
 * join no group, but still count when naming a cause.
 */
export function grouped(all: Trouble[], over: Trouble[], knowledge: GroupingContext, now: number): Group[] {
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
  join(ofPower(lasting, knowledge));
  join(ofSharedHosts(byKey, knowledge));
  join(ofHistory(lasting, knowledge, (one, other) => groupOf.get(one) === groupOf.get(other)));
  const ofTheTime = [...lasting, ...over.filter((trouble) => !isBlip(trouble, now))];
  return [...new Set(groupOf.values())].map(({ troubles: own, bonds }) => {
    const inOrder = own.sort((one, other) => one.from - other.from);
    const links = bonds.flatMap((each) => each.links);
    return {
      troubles: inOrder,
      links: [...new Map(links.map((link) => [[link.from.key, link.to.key].sort().join('\n'), link])).values()],
      causeKey: causeAmong(inOrder, bonds, ofTheTime, knowledge),
    };
  });
}
