import { type Homelab, type Outage, type Sensor, type Spell, simulate } from './simulator.ts';

const [HOMES, OUTAGES_EACH] = [50, 10];
const TOGETHER_MS = 5 * 60_000;

export interface Found {
  members: Sensor[];
  cause?: Sensor;
}

/** Given a homelab, it is shown each outage in turn, and gives the incidents that it made of it. */
export type Method = (homelab: Homelab) => (outage: Outage) => Found[];

/** The baseline: troubles that begin within five minutes of each other are one, and the first is the cause. */
export const timingAlone: Method =
  () =>
  ({ spells }) => {
    const runs: Spell[][] = [];
    for (const spell of spells.toSorted((one, other) => one.from - other.from)) {
      const last = runs.at(-1)?.at(-1);
      if (last && spell.from - last.from <= TOGETHER_MS) runs.at(-1)?.push(spell);
      else runs.push([spell]);
    }
    return runs.map((run) => {
      const members = [...new Set(run.map(({ sensor }) => sensor))];
      return { members, cause: members.length > 1 ? members[0] : undefined };
    });
  };

/** Scores 500 outages, in the homelabs of 50 seeds from this one on. Each figure is a share. */
export function score(method: Method, firstSeed: number, homes = HOMES) {
  const counts = { outages: 0, known: 0, named: 0, wrong: 0, unrelated: 0, merged: 0, seenFirst: 0 };
  for (let seed = firstSeed; seed < firstSeed + homes; seed++) {
    const homelab = simulate(seed, OUTAGES_EACH);
    const find = method(homelab);
    for (const outage of homelab.outages) {
      const { cause, fallen, spells, isLinkKnown } = outage;
      const found = find(outage);
      const ofOutage = found.filter(({ members }) => members.some(({ part }) => fallen.has(part)));
      const others = ofOutage.filter((each) => each.cause && each.cause.part !== cause);
      const unrelated = new Set(spells.flatMap(({ role, sensor }) => (role === 'unrelated' ? sensor.part : [])));
      const isMerged = (part: unknown) =>
        found.some(
          ({ members }) => members.some((each) => each.part === part) && members.some((each) => each.part !== part),
        );
      counts.outages++;
      counts.seenFirst += Number(outage.isCauseSeenFirst);
      counts.known += Number(isLinkKnown);
      counts.named += Number(isLinkKnown && ofOutage.some((each) => each.cause?.part === cause));
      counts.wrong += Number(others.length > 0);
      counts.unrelated += unrelated.size;
      counts.merged += [...unrelated].filter(isMerged).length;
    }
  }
  return {
    counts,
    named: counts.named / counts.known,
    wrong: counts.wrong / counts.outages,
    merged: counts.merged / counts.unrelated,
  };
}
