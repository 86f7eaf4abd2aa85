import type { Range } from '../reading.ts';
import { DEGREES } from '../tagging/amounts.ts';
import { is, said, type Tag, type TagOf } from '../tagging/tagging.ts';
import { dimensionOf } from '../units.ts';
import type { Measure } from '../words/measures.ts';
import type { State } from '../words/states.ts';
import { asksSize } from './grades.ts';

export const PLACING: State[] = ['open', 'up', 'out'];
export const SHUTTING: State[] = ['closed', 'down'];

export const isOfAir = (measure?: Measure) => measure === 'temperature' || measure === 'humidity';

export function measureIn(tags: Tag[]): { measure?: Measure; named: Tag[] } {
  const measures = tags.filter((tag) => is(tag, 'measure'));
  if (asksSize(tags)) return { measure: 'size', named: measures };
  // Volts and amps are separate figures of a battery, not its charge level.
  if (tags.some((tag) => is(tag, 'unit') && /^[VA]$/.test(tag.unit))) return { named: measures };
  const isTarget = measures.some(({ measure }) => measure === 'setpoint') || tags.some((tag) => is(tag, 'set'));
  // "Battery temperature" is a temperature, and "the temperature of the battery" too.
  const main = measures.find((tag) => tag.measure !== 'setpoint' && !is(tags[tags.indexOf(tag) + 1], 'measure'));
  const graded = tags.find(
    (tag) => is(tag, 'adjective', 'comparative', 'superlative', 'range') && tag.measure && tag.measure !== 'age',
  );
  // "How much is the house using" implies power.
  const isDrawn =
    said(tags[0]) === 'how much' &&
    is(tags[1], 'verb') &&
    /^(?:using|drawing|pulling|consuming)$/.test(said(tags.at(-1)));
  // "Responding in 2 seconds" is a response time, and "responding for 2 hours" is not.
  const isTimed =
    tags.some((tag) => is(tag, 'state') && /^(?:respond|answer)/.test(said(tag))) &&
    tags.some((tag) => is(tag, 'range') && dimensionOf(tag.range.unit) === 'time') &&
    !tags.some((tag) => is(tag, 'for') || said(tag) === 'been');
  const grade = graded && 'measure' in graded ? graded.measure : undefined;
  // In "how humid is the attic temperature", the second measure is part of a name.
  const isAsked = said(tags[tags.indexOf(graded as Tag) - 1]) === 'how' && [grade, main?.measure].some(isOfAir);
  const measure = (isAsked ? grade : undefined) ?? main?.measure ?? (isDrawn ? 'power' : isTimed ? 'response' : grade);
  const named = measures.filter(
    (tag) => tag.measure !== measure && tag.measure !== 'setpoint' && !(isTarget && isOfAir(tag.measure)),
  );
  return { measure: isTarget && (!measure || isOfAir(measure)) ? 'setpoint' : measure, named };
}

/** "Fully open" is a position, and "completely off" is just off. */
export function degreeTest(
  tag: TagOf<'degree'>,
  states: State[],
  measure?: Measure,
): { range: Range; measure?: Measure } | undefined {
  const range = DEGREES[tag.degree];
  if (tag.degree === 'dimmed') return { range, measure: 'brightness' };
  if (states.some((state) => PLACING.includes(state)) && !measure) return { range, measure: 'position' };
  if (states.some((state) => SHUTTING.includes(state)) && !measure) {
    const closing = {
      half: range,
      partly: range,
      mostly: { below: 50, unit: '%', label: 'under 50%' },
      quarter: DEGREES.threeQuarters,
      threeQuarters: DEGREES.quarter,
    };
    return tag.degree === 'full' ? undefined : { range: closing[tag.degree], measure: 'position' };
  }
  return tag.degree === 'full' && states.some((state) => state !== 'on' && state !== 'running') && !measure
    ? undefined
    : { range, measure };
}
