import { DAY } from '../clock.ts';

const WEEKS_KEPT = 4;
const MONTHS_KEPT = 6;

interface Dated {
  at: number;
}

interface Rule {
  latest: number;
  /** Also keep the last copy of each of the latest weeks and months that have one. */
  spaced: boolean;
  trustedNow: number;
}

const weekOf = ({ at }: Dated) => Math.floor(at / (7 * DAY));
const monthOf = ({ at }: Dated) => new Date(at).toISOString().slice(0, 7);

function surplusAmong<Copy extends Dated>(newestFirst: Copy[], { latest, spaced }: Rule): Copy[] {
  const lastOfEach = (periodOf: (copy: Dated) => unknown, most: number) =>
    newestFirst
      .filter((copy, index) => index === 0 || periodOf(copy) !== periodOf(newestFirst[index - 1] ?? copy))
      .slice(0, most);
  const older = spaced ? [...lastOfEach(weekOf, WEEKS_KEPT), ...lastOfEach(monthOf, MONTHS_KEPT)] : [];
  return newestFirst.slice(Math.max(1, latest)).filter((copy) => !older.includes(copy));
}

/**
 * The copies that rotation may remove. Those dated after `trustedNow` are counted separately, so that copies dated by a
 * wrong clock push out no others. One with no date stays.
 */
export function surplusOf<Copy extends Dated>(copies: Copy[], rule: Rule): Copy[] {
  const newestFirst = copies.filter(({ at }) => !Number.isNaN(at)).sort((a, b) => b.at - a.at);
  return [true, false].flatMap((doubted) =>
    surplusAmong(
      newestFirst.filter(({ at }) => at > rule.trustedNow + DAY === doubted),
      rule,
    ),
  );
}
