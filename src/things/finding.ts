import type { NamedSeries } from '../history/series.ts';
import type { Clause, Form, Quantifier, Subject } from '../language/reading.ts';
import type { Quantity } from '../language/units.ts';
import type { Concern } from '../sources/concern.ts';
import type { Hit, Verdict } from '../sources/contract.ts';
import type { Doubt, Item } from './thing.ts';

export interface Measured extends Item {
  figure: Quantity;
}

export interface Sorted {
  yes: Item[];
  no: Item[];
  unknown: Item[];
}

export type Outcome =
  /** No thing matches the subject. `others` are of the same kind, and one may be what was meant. */
  | { type: 'missing'; subject?: Subject; others: Item[] }
  /** The things exist, but do not report what was asked. */
  | { type: 'unreported' }
  /** The clause asks for what the present state cannot give. */
  | { type: 'unsupported'; why: string }
  | { type: 'facts' }
  | { type: 'since' }
  | ({ type: 'test'; quantifier: Quantifier; others?: Sorted; doubt?: Doubt & { items: Item[] } } & Sorted)
  | { type: 'rooms'; quantifier: Exclude<Quantifier, 'only'>; rooms: Record<Verdict, string[]> }
  | { type: 'ranking'; ranked: Measured[]; silent: Item[] }
  | { type: 'sum'; figure: Quantity; ranked: Measured[]; silent: Item[] }
  | { type: 'comparison'; left: Measured[]; right: Measured[]; silent: Item[] }
  | { type: 'counts'; left: Sorted; right: Sorted }
  | { type: 'concerns'; concerns: Concern[]; place?: string }
  /** What a source worked out by itself, such as energy from statistics. */
  | { type: 'report'; sentences: string[]; hits: Hit[]; understood?: string; series?: NamedSeries[] };

/** The answer to one clause, before it is put into words. */
export type Finding = Outcome & {
  clause: Clause;
  form: Form;
  /** The things that it is about, and those that the clause left out. */
  items: Item[];
  excepted?: Item[];
  /** Absent when the clause claims nothing that could be true or false. */
  verdict?: Verdict;
  /** Each subject's things, where it named particular ones. */
  named?: Array<string[] | undefined>;
  /** How well the things suit what was asked, 0 being best. */
  rank?: number;
};

export const isAnswered = ({ type }: Finding) => type !== 'missing' && type !== 'unreported' && type !== 'unsupported';
