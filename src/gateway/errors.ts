import { GraphQLError } from 'graphql';
import { PROBLEM_CODES, Problem, type ProblemCode, toProblem } from '../platform/problem.ts';

type ReportedError = Pick<GraphQLError, 'message'> &
  Partial<Pick<GraphQLError, 'extensions' | 'originalError' | 'path'>>;

/** The Problem behind a GraphQL error, whether it was thrown here or came over the wire. */
export function problemOf(error: ReportedError): Problem {
  if (error.originalError instanceof Problem) return error.originalError;
  const { code, fix } = error.extensions ?? {};
  if (typeof fix === 'string' && String(code) in PROBLEM_CODES)
    return new Problem(code as ProblemCode, error.message, fix);
  // With no path, execution never began: the variables did not fit.
  if (!error.path) return new Problem('BAD_INPUT', error.message, 'Correct the request.');
  return toProblem(error.originalError ?? error);
}

/** A new error with only the original's place in the operation. */
export const reworded = (
  error: GraphQLError | undefined,
  message: string,
  extensions: Record<string, unknown>,
): GraphQLError =>
  Object.assign(new GraphQLError(message, { path: error?.path, extensions }), { locations: error?.locations });
