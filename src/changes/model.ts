import type { SubjectRef } from '../platform/graph/kit.ts';
import { CHANGE_KINDS, type ChangeDraft } from '../sources/observation.ts';
import type { changeRows } from './tables.ts';

export type Change = typeof changeRows.$inferSelect;
export type Kind = ChangeDraft['kind'];
export type Importance = ChangeDraft['importance'];

export const ALL_KINDS = Object.keys(CHANGE_KINDS) as Kind[];

/** A change from before this journal began. */
export interface PastChange extends ChangeDraft {
  source: string;
  key: string;
  name: string;
  subject: SubjectRef | null;
  at: number;
}

/** `to` is exclusive. */
export interface Period {
  from: number;
  to: number;
}

/** Every part that is given must match. */
export interface ChangeFilter extends Partial<Period> {
  sources?: string[] | null;
  kinds?: Kind[] | null;
  importances?: Importance[] | null;
  keys?: string[];
  subject?: SubjectRef;
}

export const subjectOf = ({ subjectType: type, subjectId: id }: Change): SubjectRef | null =>
  type && id ? { type, id } : null;

export const newestFirst = (one: Change, other: Change) => other.at - one.at || other.id - one.id;

export const matches = (change: Change, { sources, kinds, importances }: ChangeFilter) =>
  (sources?.includes(change.source) ?? true) &&
  (kinds?.includes(change.kind) ?? true) &&
  (importances?.includes(change.importance) ?? true);
