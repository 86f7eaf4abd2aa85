import { type Clause, isOfNow, type Range, type Test } from '../../language/reading.ts';
import { dimensionOf } from '../../language/units.ts';
import type { Measure } from '../../language/words/measures.ts';
import type { Status } from '../../things/status.ts';
import type { Part } from './model.ts';
import { inBytes, memoryInGib, memoryInWords } from './wording.ts';

const USES = /^(?:use|using|usage|consum)/;

const isBytes = (test: Test) => 'range' in test && dimensionOf(test.range.unit) === 'data';
export const asksOfBytes = ({ tests }: Clause) => tests.some(isBytes);

/** "More RAM" and "the most used space" weigh bytes, since equal shares of two sizes are not equal amounts. */
export const weighsBytes = (clause: Clause) =>
  Boolean(clause.amount && (clause.than || clause.aggregate)) && clause.tests.length === 0 && isOfNow(clause);

/** The figure that such a clause weighs. */
export function weighed({ measure, amount }: Clause): Measure | undefined {
  if (amount === 'used') return measure === 'free' ? 'space' : measure;
  return measure === 'memory' ? 'ram' : measure === 'cpu' ? 'cores' : measure;
}

/** The figure of a range that was said with no "over", "under" or "exactly". */
const bareFigure = ({ label }: Range) => (/^\d/.test(label) ? Number.parseFloat(label) : undefined);

/** Whoever has 900 GB free has 500 GB free. */
export function orMore(range: Range): Range {
  const atLeast = bareFigure(range);
  return atLeast === undefined ? range : { atLeast, unit: range.unit, label: `at least ${range.label}` };
}

/** Says which figure an amount of bytes is held against. Where it may be the size or the use, only the facts are told. */
export function withBytesPlaced(clause: Clause, spare: Measure | undefined): Clause {
  const { subjects, measure: said, quantifier, tense, time } = clause;
  const isUse = said === 'space' || subjects.some(({ hints }) => hints.some((hint) => USES.test(hint)));
  const measure = spare ?? said ?? 'space';
  const tests = clause.tests.map((test): Test => {
    if (!('range' in test) || !isBytes(test)) return test;
    // A gigabyte of memory is 2³⁰ bytes.
    const isMemory = measure === 'memory' || measure === 'spare';
    const range = isMemory && test.range.unit === 'GB' ? { ...test.range, unit: 'GiB' } : test.range;
    if (spare) return { ...test, measure, range: orMore(range) };
    const isPlain = measure === 'size' || (isUse && bareFigure(range) === undefined);
    return isPlain ? { ...test, measure, range } : { opinion: range.label, negated: test.negated };
  });
  // A host has room if one of its disks has.
  const isOfAny = spare === 'free' && quantifier === 'unsaid' && subjects.every(({ plurals }) => plurals.length === 0);
  return {
    ...{ ...clause, measure, tests, quantifier: isOfAny ? 'any' : quantifier },
    tense: spare && tense === 'future' && !time ? 'present' : tense,
  };
}

/** A part's status with what it uses in bytes, where it is otherwise a share. */
export function statusInBytes(status: Status, part: Part, { measure }: Clause): Status {
  if (part.type === 'Disk') {
    const used = part.size === null || part.free === null ? null : inBytes(part.size - part.free);
    return { ...status, measures: { ...status.measures, space: used } };
  }
  if (part.type !== 'Host') return status;
  const gib = memoryInGib(part);
  const [memory, spare, ram] = [gib?.used, gib?.free, gib?.size].map((value) =>
    value === undefined ? null : { value, unit: 'GiB' },
  );
  return {
    ...status,
    words:
      gib && (measure === 'memory' || measure === 'spare') ? () => memoryInWords(`${gib.used} GiB`, gib) : status.words,
    measures: { ...status.measures, memory, spare, ram },
  };
}
