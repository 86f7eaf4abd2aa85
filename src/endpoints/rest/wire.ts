import * as z from 'zod';
import { MINUTE } from '../../platform/clock.ts';
import { type Problem, toProblem } from '../../platform/problem.ts';

/** Mnemolis's timestamps have whole seconds. */
export const timestamp = <At extends string | null>(at: At) => (at?.replace(/\.\d+Z$/, 'Z') ?? null) as At;

export const oneDecimal = (value: number) => Math.round(value * 10) / 10;

export const minutesBetween = (from: string, to: string) => oneDecimal((Date.parse(to) - Date.parse(from)) / MINUTE);

/** A whole number in a query string. */
export const wholeNumber = z.preprocess(
  (text) => (typeof text === 'string' && /^\s*[+-]?\d+(\.0+)?\s*$/.test(text) ? Number(text) : text),
  z.int(),
);

/** As in Mnemolis, a `limit` out of range is brought into it. */
export const limitOf = (fallback: number) =>
  wholeNumber.default(fallback).transform((limit) => Math.min(1000, Math.max(1, limit)));

/** For routes that are 200 while their backend is down. A refusal or a fault of our own is still an error. */
export function backendProblem(error: unknown): Problem {
  const problem = toProblem(error);
  if (problem.code === 'FORBIDDEN' || problem.code === 'INTERNAL') throw problem;
  return problem;
}
