import { z } from 'zod';
import { type Problem, toProblem } from '../../platform/problem.ts';

/** Mnemolis's timestamps have whole seconds. */
export const timestamp = (at: string) => at.replace(/\.\d+Z$/, 'Z');

export const oneDecimal = (value: number) => Math.round(value * 10) / 10;

/** A whole number in a query string. */
export const wholeNumber = z.preprocess(
  (text) => (typeof text === 'string' && /^\s*[+-]?\d+(\.0+)?\s*$/.test(text) ? Number(text) : text),
  z.int(),
);

/** For routes that are 200 while their backend is down. A refusal or a fault of our own is still an error. */
export function backendProblem(error: unknown): Problem {
  const problem = toProblem(error);
  if (problem.code === 'FORBIDDEN' || problem.code === 'INTERNAL') throw problem;
  return problem;
}
