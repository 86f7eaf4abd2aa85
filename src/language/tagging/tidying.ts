import { PLACING, SHUTTING } from '../clauses/figures.ts';
import type { Draft } from '../clauses/model.ts';
import type { Form, Test } from '../reading.ts';
import type { State } from '../words/states.ts';
import { said, type Tag } from './tagging.ts';

/** Merges tests that say the same thing, and drops those that only name a figure. */
export function tidied(draft: Draft, tags: Tag[], form: Form): Draft {
  const { tests, measure } = draft;
  const has = (state: State) => tests.some((test) => 'state' in test && test.state === state);
  const ranged = tests.find((test) => 'range' in test && test.measure !== 'age');
  // "Is the alarm set" asks for no set point.
  if (
    measure === 'setpoint' &&
    (form === 'whether' || /^alarm/.test(draft.subject?.head ?? '')) &&
    tests.length === 0 &&
    !draft.comparative &&
    tags.some((tag) => said(tag) === 'set')
  )
    return { ...draft, measure: undefined, tests: [{ state: 'armed', negated: draft.negated }], negated: false };
  if (tests.some((test) => 'detail' in test))
    return {
      ...draft,
      measure: measure === 'setpoint' ? undefined : measure,
      detail: undefined,
      tests: tests.filter((test) => !('state' in test && test.state === 'on')),
    };
  // In "open more than half" and "on at 50 percent", the figure makes the state redundant.
  if (ranged && 'range' in ranged) {
    const isImplied = (test: Test) =>
      'state' in test &&
      (ranged.measure === 'position'
        ? [...PLACING, ...SHUTTING].includes(test.state)
        : /^(?:up|down)$/.test(test.state) ||
          (/^(?:on|running)$/.test(test.state) &&
            ranged.range.below === undefined &&
            ranged.range.atMost === undefined));
    const negated = ranged.negated || tests.some((test) => isImplied(test) && test.negated);
    return {
      ...draft,
      tests: tests.flatMap((test) => (test === ranged ? { ...test, negated } : isImplied(test) ? [] : test)),
    };
  }
  if (measure === 'battery' && (has('dead') || has('empty')))
    return { ...draft, tests: tests.map((test) => ('state' in test ? { ...test, state: 'low' } : test)) };
  const isOpinion =
    measure &&
    measure !== 'battery' &&
    measure !== 'certificate' &&
    measure !== 'age' &&
    (has('low') || has('fine') || has('in trouble') || has('up') || has('down'));
  return isOpinion
    ? {
        ...draft,
        tests: tests.map((test) => ('state' in test ? { opinion: test.state, negated: test.negated } : test)),
      }
    : draft;
}
