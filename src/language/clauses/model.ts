import type { Clause, Form, Subject } from '../reading.ts';
import type { Names } from '../tagging/names.ts';
import type { Tag, TagOf } from '../tagging/tagging.ts';

export interface Setting {
  text: string;
  form: Form;
  names: Names;
}

/** The partial clause between two conjunctions. In "the front and back doors", the first is only "the front". */
export interface Draft
  extends Pick<
    Clause,
    'quantifier' | 'tests' | 'filter' | 'measure' | 'detail' | 'unit' | 'aggregate' | 'among' | 'byRoom' | 'rooms'
  > {
  subject?: Subject;
  /** It says "everything" or "anything", and so takes no subject from a neighbour. */
  isOfAll: boolean;
  hasVerb: boolean;
  /** Its state stands before its noun: "open windows". */
  isAttributive: boolean;
  comparative?: Pick<TagOf<'comparative'>, 'measure' | 'direction'>;
  /** A negation that no test has used. */
  negated: boolean;
  unread: Tag[];
}
