import type { Focus } from '../../sources/contract.ts';
import type { Evaluation } from '../answer.ts';
import type { Finding } from '../finding.ts';
import type { Inventory } from '../inventory.ts';
import type { Item } from '../thing.ts';

const MOST_KEPT = 12;

/** The things that an answer names: the open windows, the doors that are not locked, the warmest room. */
function singledOut(finding: Finding): Item[] {
  if (finding.type === 'missing') return [];
  if (finding.type === 'ranking') return finding.ranked.slice(0, 1);
  if (finding.type !== 'test' || finding.named?.some(Boolean)) return finding.items;
  const isOfAll = finding.form === 'whether' && finding.quantifier !== 'any' && finding.quantifier !== 'none';
  return isOfAll && finding.verdict !== 'YES' ? [...finding.no, ...finding.unknown] : finding.yes;
}

/** What "it", "they" and "the other one" would mean after this answer. */
export function focusOf(evaluations: Evaluation[], { index }: Inventory): Focus | undefined {
  const findings = evaluations.at(-1)?.findings ?? [];
  const [finding] = findings;
  if (!finding || finding.type === 'concerns' || finding.type === 'report') return undefined;
  const items = findings.flatMap(singledOut).slice(0, MOST_KEPT);
  const [subject, another] = finding.clause.subjects;
  const isOne = subject?.definite && subject.words.length === 1 && subject.plurals.length === 0 && !another;
  const kin = items.length === 1 ? index.ofKinds(items[0]?.thing.kinds.slice(0, 1) ?? []) : [];
  const isMixed =
    finding.type === 'test' && finding.quantifier === 'unsaid' && finding.yes.length > 0 && finding.no.length > 0;
  return {
    things: items.map(({ thing, status }) => ({ name: thing.name, state: status.isFigure ? undefined : status.brief })),
    others:
      kin.length > MOST_KEPT
        ? []
        : kin.flatMap((thing) => (thing === items[0]?.thing || thing.background ? [] : thing.name)),
    wasDenied: finding.verdict === 'NO' || isMixed,
    choices:
      isOne && subject.head && isMixed && findings.length === 1 && evaluations.length === 1
        ? finding.items.map(({ thing }) => thing.name)
        : undefined,
  };
}
