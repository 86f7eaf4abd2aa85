import * as z from 'zod';
import type { Claim, Reading } from './reading.ts';
import { FORM_WORDS } from './words/grammar.ts';
import { DETAIL_WORDS, MEASURE_WORDS } from './words/measures.ts';
import { STATE_WORDS } from './words/states.ts';

/**
 * Watches store readings. A field, a state or a measure may be added within a version. To rename or remove one, or to
 * change what it means, raise this, and convert the older readings where watches are loaded.
 */
export const READING_VERSION = 1;

const keysOf = <Key extends string>(table: Record<Key, unknown>) => Object.keys(table) as Key[];
const [state, measure, detail] = [
  z.enum(keysOf(STATE_WORDS)),
  z.enum(keysOf(MEASURE_WORDS)),
  z.enum(keysOf(DETAIL_WORDS)),
];
const words = z.array(z.string());
const [bound, negated] = [z.number().optional(), z.boolean()];

const range = z.object({
  totalOf: z.string().optional(),
  ...{ above: bound, atLeast: bound, below: bound, atMost: bound },
  unit: z.string().optional(),
  label: z.string(),
});

export { range as rangeSchema };

const subject = z.object({
  ...{ words, hints: words, plurals: words, shared: words.optional(), ids: words.optional() },
  head: z.string().optional(),
  written: z.string(),
  definite: z.boolean(),
  state: state.optional(),
});

const test = z.union([
  z.object({ negated, state }),
  z.object({ negated, range, measure: measure.optional() }),
  z.object({ negated, detail, words }),
  z.object({ negated, opinion: z.string() }),
]);

const comparison = z.object({
  direction: z.enum(['higher', 'lower', 'same', 'different']),
  subject: subject.optional(),
  measure: measure.optional(),
  state: state.optional(),
  by: range.optional(),
  negated,
});

const clause = z.object({
  subjects: z.array(subject),
  except: z.array(subject),
  quantifier: z.union([
    z.enum(['all', 'any', 'none', 'not all', 'only', 'unsaid']),
    z.object({ count: range }),
    z.object({ share: range }),
  ]),
  tests: z.array(test),
  filter: test.optional(),
  measure: measure.optional(),
  detail: detail.optional(),
  unit: z.string().optional(),
  aggregate: z.enum(['max', 'min', 'mean', 'total']).optional(),
  than: comparison.optional(),
  among: subject.optional(),
  tense: z.enum(['present', 'past', 'future']),
  time: z.string().optional(),
  by: z.string().optional(),
  place: z.string().optional(),
  withinMs: bound,
  covered: words.optional(),
  about: z.array(z.object({ type: z.string(), id: z.string() })).optional(),
});

type Checked = { all: Checked[] } | { any: Checked[] } | z.infer<typeof clause>;
// This type fails to compile if the reader can make a claim that the schema rejects, which would stop a stored watch
// from loading.
const claim: z.ZodType<Claim extends Checked ? Checked : never> = z.lazy(() =>
  z.union([z.object({ all: z.array(claim).min(1) }), z.object({ any: z.array(claim).min(1) }), clause]),
);

const reading = z.object({ form: z.enum(keysOf(FORM_WORDS)), claim, unread: words });

/** Validates a reading from disk or from another server, and returns it unchanged. */
export const readingSchema = z.custom<Reading>((value) => reading.safeParse(value).success, 'It is not a reading.');
