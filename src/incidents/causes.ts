import { type Bond, file, type GroupingContext, type Link, type Trouble } from './model.ts';
import { isAlongside, mayFollow } from './timing.ts';

const LEAST_NEIGHBOURS = 2;

/** The thing that explains most of the others, and twice as many as anything that it does not explain. */
function suspectAmong(troubles: Trouble[], bonds: Bond[]) {
  const effects = new Map<string, string[]>();
  for (const { effect, other, explains } of bonds) if (explains) file(effects, other.key, effect.key);
  const reaches = troubles.map(({ key }) => {
    const reach = new Set([key]);
    for (const each of reach) for (const effect of effects.get(each) ?? []) reach.add(effect);
    return { key, reach };
  });
  const [top, ...rest] = reaches.sort((one, other) => other.reach.size - one.reach.size);
  if (!top || top.reach.size <= troubles.length / 2) return undefined;
  const explainsMore = rest.some(({ key, reach }) => top.reach.has(key) && !reach.has(top.key));
  const hasRival = rest.some(({ key, reach }) => !top.reach.has(key) && 2 * reach.size > top.reach.size);
  // With a circular dependency there is no cause, unless both ends are the same thing.
  const isCircular = bonds.some(
    ({ effect, other, links }) =>
      effect.key === top.key &&
      top.reach.has(other.key) &&
      links.some(({ basis }) => basis === 'NOTE' || basis === 'OWNER' || basis === 'BACKEND'),
  );
  return explainsMore && !hasRival && !isCircular ? top : undefined;
}

/** The likely cause of a group. There is none if other, unexplained troubles at the time suggest a deeper cause. */
export function causeAmong(group: Trouble[], bonds: Bond[], all: Trouble[], { machines, unowned }: GroupingContext) {
  const suspect = suspectAmong([...new Map(group.map((each) => [each.key, each])).values()], bonds);
  if (!suspect) return null;
  const { key, reach } = suspect;
  // A trouble with an unknown start is assumed to have begun with the rest.
  const start = { from: Math.min(...group.map(({ from }) => from)), beganUnseen: false };
  const own = group.filter((each) => each.key === key).map((each) => (each.beganUnseen ? { ...each, ...start } : each));
  if (own.some(({ isPowerCut }) => isPowerCut)) return key;
  const rest = all.filter((other) => !reach.has(other.key));
  const alongside = rest.filter((other) => own.some((one) => isAlongside(one, other)));
  const leading = rest.filter((other) => own.some((one) => mayFollow(one, other)));
  // A container and its monitor are one thing, which may depend on anything else that failed.
  const isOfOneThing = ({ basis, to }: Link) => basis === 'SAME' || (basis === 'HOST' && !machines.has(to.key));
  if (bonds.every(({ explains, links }) => !explains || links.every(isOfOneThing)))
    return leading.some(({ isSerious }) => isSerious) ? null : key;
  // If another machine failed too, suspect the network or the power. If its neighbours did, suspect an unmonitored
  // host.
  if ([...leading, ...alongside].some((other) => machines.has(other.key))) return null;
  const neighbours = new Set([...unowned.values()].filter((keys) => keys.includes(key)).flat());
  return alongside.filter((other) => neighbours.has(other.key)).length >= LEAST_NEIGHBOURS ? null : key;
}
