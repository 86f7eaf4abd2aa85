import { listOf } from '../../platform/text/phrasing.ts';
import type { Fact } from '../../things/status.ts';
import type { Item } from '../../things/thing.ts';
import type { SourcedItem } from './home-snapshot.ts';
import type * as say from './wordings.ts';

/** The right answer. A null verdict is "can't tell". With no value, the wordings must only agree with each other. */
export type Expected =
  | { form: 'whether'; value?: boolean | null }
  | { form: 'count'; value?: number }
  | { form: 'which'; value?: string[] }
  | { form: 'figure'; value: number };

/** One thing to ask, in several wordings. */
export interface Check {
  /** What tells it from other checks of its recipe. */
  key: string[];
  wordings: say.Wording[];
  expected: Expected;
  /** The things that it depends on, and their state as a clause: "Desk Lamp is on". */
  items: Item[];
  because: string;
}

type Pick = <T>(choices: T[]) => T | undefined;

export interface Home {
  all: SourcedItem[];
  /** Those that people ask about, and that have a name of their own. */
  named: SourcedItem[];
  pick: Pick;
  now: number;
}

export const isPlain = ({ thing }: Item) => !thing.background && !thing.members && !thing.repeats?.length;
export const the = ({ thing: { name, kinds } }: Item) =>
  kinds.includes('person') || kinds.includes('service') || /^the\b|['’]s\b/i.test(name) ? name : `the ${name}`;
export const standing = (items: Item[], now: number) =>
  listOf(items.map(({ thing, status }) => `${thing.name} is ${status.words(now)}`));

/** Undefined where the fact does not apply, and for a jammed lock, which is neither locked nor unlocked. */
const factOf = ({ status: { facts } }: Item, fact: Fact) =>
  fact === 'locked' && facts.locked === false && !facts.unlocked ? undefined : facts[fact];

/** A state or its opposite, in one of the ways to say each, and whether a thing is in it. */
export function stateFrom({ fact, yes, no }: say.StateWords, pick: Pick) {
  const wanted = pick([true, false]);
  const [word = '', opposite = ''] = (wanted ? [yes, no] : [no, yes]).map(pick);
  const holds = (item: Item) => {
    const value = factOf(item, fact);
    return typeof value === 'boolean' ? value === wanted : value;
  };
  return { key: `${fact} ${wanted}`, word, opposite, holds };
}
