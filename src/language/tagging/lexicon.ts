import type { Form, Range } from '../reading.ts';
import { UNITS_BY_PHRASE } from '../units.ts';
import { FILLER, HINTS } from '../words/filler.ts';
import {
  FORM_WORDS,
  IDIOMS,
  MARK_WORDS,
  type Mark,
  OPERATOR_WORDS,
  OR_BEYOND_WORDS,
  PRONOUN_WORDS,
  QUANTIFIER_WORDS,
  VERB_WORDS,
} from '../words/grammar.ts';
import {
  ADJECTIVES,
  DEGREE_WORDS,
  DETAIL_WORDS,
  type Degree,
  type Detail,
  MEASURE_WORDS,
  type Measure,
} from '../words/measures.ts';
import { PhraseTable } from '../words/phrase-table.ts';
import { STATE_WORDS, type State, WEAK_STATE_WORDS } from '../words/states.ts';
import { phrases } from '../words/table.ts';

export type Operator = keyof typeof OPERATOR_WORDS;
export type Direction = 'higher' | 'lower';

/** What a word or phrase does in a sentence. */
export type Meaning =
  | { is: Mark | 'filler' | 'hint' | 'unknown' | 'time' | 'who' }
  /** `known` is false for a word that neither this home nor homes in general have. */
  | { is: 'name'; known: boolean }
  | { is: 'form'; form: Form }
  | { is: 'verb'; tense: keyof typeof VERB_WORDS }
  | { is: 'quantifier'; quantifier: keyof typeof QUANTIFIER_WORDS; of?: 'thing' | 'person' }
  | { is: 'state'; state: State; weak?: boolean }
  | { is: 'measure'; measure: Measure }
  | { is: 'detail'; detail: Detail }
  | { is: 'value'; detail: Detail }
  | { is: 'adjective' | 'comparative' | 'superlative'; measure?: Measure; direction: Direction }
  | { is: 'degree'; degree: Degree }
  | { is: 'operator' | 'orBeyond'; operator: Operator }
  | { is: 'number'; value: number }
  | { is: 'unit'; unit: string }
  /** `bare` if it had no operator, and `share` if it was said as "half" or the like. */
  | { is: 'range'; range: Range; measure?: Measure; bare?: boolean; share?: boolean };

function build(): Map<string, Meaning> {
  const lexicon = new Map<string, Meaning>();
  const add = (list: string, meaning: Meaning) => {
    for (const phrase of phrases(list)) lexicon.set(phrase, meaning);
  };
  const addAll = <Key extends string>(table: Partial<Record<Key, string>>, meaningOf: (key: Key) => Meaning) => {
    for (const [key, list] of Object.entries(table)) add(list as string, meaningOf(key as Key));
  };
  // Where two lists have a phrase, the later one decides.
  add(FILLER, { is: 'filler' });
  add(HINTS, { is: 'hint' });
  add('who, whom', { is: 'who' });
  addAll(OPERATOR_WORDS, (operator) => ({ is: 'operator', operator }));
  addAll(OR_BEYOND_WORDS, (operator) => ({ is: 'orBeyond', operator }));
  addAll(MARK_WORDS, (is) => ({ is }));
  addAll(FORM_WORDS, (form) => ({ is: 'form', form }));
  addAll(VERB_WORDS, (tense) => ({ is: 'verb', tense }));
  addAll(QUANTIFIER_WORDS, (quantifier) => ({ is: 'quantifier', quantifier }));
  addAll(PRONOUN_WORDS, (key) => {
    const [quantifier, of] = key.split(' ') as ['all' | 'any' | 'none', 'thing' | 'person'];
    return { is: 'quantifier', quantifier, of };
  });
  addAll(STATE_WORDS, (state) => ({ is: 'state', state }));
  addAll(WEAK_STATE_WORDS, (state) => ({ is: 'state', state, weak: true }));
  addAll(MEASURE_WORDS, (measure) => ({ is: 'measure', measure }));
  addAll(DETAIL_WORDS, (detail) => ({ is: 'detail', detail }));
  addAll(DEGREE_WORDS, (degree) => ({ is: 'degree', degree }));
  for (const [phrase, unit] of UNITS_BY_PHRASE) lexicon.set(phrase, { is: 'unit', unit });
  for (const [measure, direction, list] of ADJECTIVES)
    for (const forms of phrases(list))
      for (const [index, is] of (['adjective', 'comparative', 'superlative'] as const).entries())
        lexicon.set(forms.split(' ')[index] ?? '-', { is, measure, direction });
  return lexicon;
}

export const LEXICON: ReadonlyMap<string, Meaning> = build();

/** Each idiom, with the plainer words that it stands for. */
export const PLAINER = new PhraseTable(IDIOMS);
