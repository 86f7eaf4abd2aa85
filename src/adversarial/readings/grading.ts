import type { Item } from '../../things/thing.ts';
import { flagged, type Outcome } from '../checks.ts';
import type { Check } from './check.ts';
import { idOf } from './home-snapshot.ts';
import type { Wording } from './wordings.ts';

export interface Reply {
  wording: Wording;
  outcome: Outcome;
}

const QUOTED_CHARS = 160;

/** Longest first, so that "Desk Lamp 2" does not also name Desk Lamp. */
function namedIn(line: string, items: Item[]): string[] {
  let rest = line;
  return items
    .toSorted((one, other) => other.thing.name.length - one.thing.name.length)
    .flatMap((item) => {
      const before = rest;
      rest = rest.replaceAll(item.thing.name, '');
      return rest === before ? [] : idOf(item);
    });
}

/** What the answer says, in the form of the expected value. Undefined if it gave none. */
function valueIn({ wording, outcome }: Reply, { expected, items }: Check): unknown {
  const line = outcome.lead;
  if (expected.form === 'whether')
    return /^(?:Yes|No)\./.test(line) ? line.startsWith('Yes') !== !!wording.opposite : undefined;
  if (!outcome.understood) return undefined;
  if (expected.form === 'which') {
    // Answers also list things that have no reading.
    const silent = items.filter(({ status }) => !status.known).map(idOf);
    return [...new Set([...namedIn(line, items), ...outcome.listed])].filter((id) => !silent.includes(id)).sort();
  }
  const unnamed = expected.form === 'figure' ? line.replaceAll(items[0]?.thing.name ?? '', '') : line;
  const numbers = (unnamed.match(/-?\d+(?:\.\d+)?/g) ?? []).map(Number);
  if (expected.form === 'count') return /^\d/.test(line) ? numbers[0] : undefined;
  // Answers round to two decimals.
  return numbers.some((number) => Math.abs(number - expected.value) <= 0.0051) ? expected.value : numbers[0];
}

function quoted({ wording, outcome }: Reply): string {
  const line = outcome.lead;
  const answer = line.length > QUOTED_CHARS ? `${line.slice(0, QUOTED_CHARS).toWellFormed()}…` : line;
  return `“${wording.text}” was answered “${answer}”`;
}

/** The worst fault among the answers to one check, and the reply that shows it. */
export function faultIn(check: Check, replies: Reply[]): { reply: Reply; reason: string } | undefined {
  const { expected, because, items } = check;
  const crashed = replies.find(({ outcome }) => outcome.crash);
  if (crashed) return { reply: crashed, reason: flagged('crash', crashed.outcome.crash ?? '') };

  const given = replies.filter((reply) => valueIn(reply, check) !== undefined);
  const [first] = given;
  const differingFrom = (value: unknown) => given.find((reply) => String(valueIn(reply, check)) !== String(value));
  const wrong = expected.value === undefined ? undefined : differingFrom(expected.value);
  if (wrong) return { reply: wrong, reason: flagged('wrong_answer', `${quoted(wrong)} In fact, ${because}.`) };
  const odd = first && differingFrom(valueIn(first, check));
  if (odd) return { reply: odd, reason: flagged('answers_disagree', `${quoted(odd)} But ${quoted(first)}`) };

  if (expected.value === undefined || expected.value === null) return undefined;
  // "The lock is locked, but its door is open" withholds a Yes for a stated reason, which is not a fault.
  const isCautious = ({ outcome: { understood, listed } }: Reply) =>
    understood && listed.some((id) => !items.some((item) => idOf(item) === id));
  const declined = replies.find((reply) => !given.includes(reply) && !isCautious(reply));
  const other = first ? ` Asked “${first.wording.text}”, it could tell.` : '';
  return (
    declined && {
      reply: declined,
      reason: flagged('not_answered', `${quoted(declined)} In fact, ${because}.${other}`),
    }
  );
}
