import type { Spoken } from '../../language/talk/last.ts';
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
  if (finding.type !== 'test') return finding.items;
  const picks = finding.quantifier === 'any' && finding.yes.length > 0 && finding.clause.subjects.length === 1;
  if (finding.named?.some(Boolean) && !picks) return finding.items;
  const isOfAll = finding.form === 'whether' && finding.quantifier !== 'any' && finding.quantifier !== 'none';
  return isOfAll && finding.verdict !== 'YES' ? [...finding.no, ...finding.unknown] : finding.yes;
}

/** The thing that a figure is named after: the Dishwasher, for "Dishwasher Power". */
function ownerOf(name: string, inventory: Inventory): string | undefined {
  const start = name.slice(0, Math.max(0, name.lastIndexOf(' ')));
  if (!start) return undefined;
  const isOwner = (other: Item['thing']) => other.name === start && !inventory.statusOf(other).isFigure;
  return inventory.index.withName(start)?.some(isOwner) ? start : ownerOf(start, inventory);
}

function spoken({ thing, status }: Item, inventory: Inventory): Spoken {
  const { name, room, kinds } = thing;
  const device = status.isFigure ? ownerOf(name, inventory) : undefined;
  return { name, room, kinds, device, state: status.isFigure ? undefined : status.brief };
}

/** The rest of its kind. Beside the Pool Pump, those are the pumps, and not every switch. */
function kinOf({ thing }: Item, { index }: Inventory): string[] {
  const [kind] = thing.kinds;
  if (!kind) return [];
  const isKin = (other: Item['thing']) => other !== thing && !other.background && other.kinds.includes(kind);
  const noun = index.namesOf(thing)[0]?.at(-1) ?? '';
  const namesakes = index.lookUp([noun]).filter((other) => isKin(other) && index.isCalled(other, noun));
  const alike = namesakes.length > 0 ? namesakes : index.ofKinds([kind]).filter(isKin);
  return alike.length > MOST_KEPT ? [] : alike.map(({ name }) => name);
}

/** What "it", "they" and "the other one" would mean after this answer. */
export function focusOf(evaluations: Evaluation[], inventory: Inventory): Focus | undefined {
  const findings = evaluations.at(-1)?.findings ?? [];
  const [finding] = findings;
  if (!finding || finding.type === 'concerns' || finding.type === 'report') return undefined;
  const items = findings.flatMap(singledOut).slice(0, MOST_KEPT);
  const [subject, another] = finding.clause.subjects;
  const isOne = subject?.definite && subject.words.length === 1 && subject.plurals.length === 0 && !another;
  const [first, second] = items;
  const runnersUp =
    finding.type === 'ranking'
      ? finding.ranked.slice(1, MOST_KEPT)
      : finding.type === 'comparison'
        ? finding.right.slice(0, MOST_KEPT)
        : [];
  const isMixed =
    finding.type === 'test' && finding.quantifier === 'unsaid' && finding.yes.length > 0 && finding.no.length > 0;
  return {
    things: items.map((item) => spoken(item, inventory)),
    runnersUp: runnersUp.map((item) => spoken(item, inventory)),
    measure: finding.clause.measure ?? (first?.status.isFigure ? first.status.main : undefined),
    others: first && !second ? kinOf(first, inventory) : [],
    wasDenied: finding.verdict === 'NO' || isMixed,
    choices:
      isOne && subject.head && isMixed && findings.length === 1 && evaluations.length === 1
        ? finding.items.map(({ thing }) => thing.name)
        : undefined,
  };
}
