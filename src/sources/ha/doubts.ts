import { type Finding, sentenceOf } from './finding.ts';
import type { Home } from './home.ts';
import { itemOf } from './items.ts';
import type { KindName } from './kinds.ts';
import { holdsFor } from './predicates.ts';
import type { HouseClause } from './question.ts';
import { APPLIANCE } from './roles.ts';
import { type Selection, select } from './select.ts';

/**
 * Good news about locks or windows, held against what stands open beside them: a bolt can be thrown while its door is
 * open, and a contact sensor of no stated sort may be on a window.
 */
export function withDoubts(
  home: Home,
  clause: HouseClause,
  { kind }: Selection,
  finding: Finding,
  now: number,
): Finding {
  const { predicate, negated, subject } = clause;
  const isLocks = kind === 'lock' && subject.kind !== 'lock' && (predicate === 'locked' || predicate === 'unlocked');
  const isWindows = kind === 'window' && (predicate === 'closed' || predicate === 'open');
  const claimsSafe = (predicate === 'locked' || predicate === 'closed') !== negated;
  const isAllWell = claimsSafe ? finding.verdict === 'YES' : finding.count === 0 && finding.verdict !== 'UNKNOWN';
  if (!(isLocks || isWindows) || !isAllWell || clause.exceptions?.length) return finding;
  const beside: KindName = isLocks ? 'door' : 'contact';
  const found = select(home, { ...clause, predicate: 'open', subject: { ...subject, kind: beside, kindWords: [] } });
  const open = found.kind === beside && !found.loose ? found.entities.filter(({ name }) => !APPLIANCE.test(name)) : [];
  const items = open
    .filter((each) => holdsFor('open', each, home) === 'YES')
    .map((each) => itemOf(home, each, {}, now));
  if (items.length === 0) return finding;
  const note = isLocks ? '' : ' Home Assistant does not say whether that is a door or a window.';
  return {
    ...finding,
    verdict: 'UNKNOWN',
    gist: [...finding.gist, `But ${sentenceOf(items)}${note}`],
    items: [...items, ...finding.items],
  };
}
