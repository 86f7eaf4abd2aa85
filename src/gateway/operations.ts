import { setImmediate as nextTurn } from 'node:timers/promises';
import { normalizedExecutor } from '@graphql-tools/executor';
import {
  type DocumentNode,
  type ExecutionResult,
  type GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  type OperationTypeNode,
  validate,
} from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import type { GraphContext } from '../platform/graph/context.ts';
import type { Log } from '../platform/log.ts';
import { toProblem } from '../platform/problem.ts';
import { problemOf, reworded } from './errors.ts';
import { parseWithinLimits, refusal, startCounting } from './limits.ts';
import { subscribeSharing } from './shared-events.ts';

/** Compiling costs more than it saves on an operation that is sent once. */
const USES_BEFORE_COMPILING = 3;
/** A long replay must leave room for other requests. */
const EVENTS_PER_TURN = 100;
const KEPT_CHARS = 200_000;

export type Outcome = ExecutionResult | AsyncIterableIterator<ExecutionResult>;
type Variables = Record<string, unknown> | null | undefined;

export interface Prepared {
  schema: GraphQLSchema;
  document: DocumentNode;
  operationName?: string;
  type: OperationTypeNode;
  rootFields: string[];
  /** What its root fields take from its budget. */
  cost: number;
  uses: number;
  compiled?: CompiledQuery;
}

export interface Refused {
  errors: readonly GraphQLError[];
}

export const isStream = (outcome: object): outcome is AsyncIterableIterator<ExecutionResult> =>
  Symbol.asyncIterator in outcome;

const isSubgraph = (schema: GraphQLSchema) => schema.getType('_Service') !== undefined;

/** Runs a client's operation, whichever transport brought it: limits, validation, error masking. */
export class Operations {
  private readonly prepared = new LRUCache<string, Promise<Prepared | Refused>>({
    max: 200,
    maxSize: KEPT_CHARS,
    sizeCalculation: (_, key) => key.length,
  });

  constructor(
    private readonly schemaFor: (document: DocumentNode) => GraphQLSchema | Promise<GraphQLSchema>,
    private readonly log: Log,
  ) {}

  prepare(query: string, operationName?: string | null): Promise<Prepared | Refused> {
    const key = `${operationName?.length ?? 0} ${operationName ?? ''}${query}`;
    let prepared = this.prepared.get(key);
    if (!prepared) {
      prepared = this.check(query, operationName || undefined).catch((error) => {
        this.prepared.delete(key);
        return { errors: [this.masked(error)] };
      });
      this.prepared.set(key, prepared);
    }
    return prepared;
  }

  async run(operation: Prepared, variables: Variables, context: GraphContext): Promise<Outcome> {
    const { schema, document, operationName, type } = operation;
    try {
      if (++operation.uses === USES_BEFORE_COMPILING && type === 'query') this.compile(operation);
      const overrun = startCounting(context, operation.cost, type);
      const execute = type === 'subscription' && !isSubgraph(schema) ? subscribeSharing : normalizedExecutor;
      const outcome = (await (operation.compiled
        ? operation.compiled.query(undefined, context, variables)
        : execute({ schema, document, operationName, variableValues: variables, contextValue: context }))) as Outcome;
      if (isStream(outcome)) return this.maskedStream(outcome, context);
      return overrun() ?? this.maskedResult(outcome);
    } catch (error) {
      return { errors: [this.masked(error)] };
    }
  }

  /** Only against a subgraph: the gateway's resolvers need the ordinary executor. */
  compile(operation: Prepared): void {
    const { schema, document, operationName, type } = operation;
    if (operation.compiled || type === 'subscription' || !isSubgraph(schema)) return;
    const compiled = compileQuery(schema, document, operationName);
    if (isCompiledQuery(compiled)) operation.compiled = compiled;
  }

  private async check(query: string, operationName?: string): Promise<Prepared | Refused> {
    const { document, measures } = parseWithinLimits(query);
    const schema = await this.schemaFor(document);
    const errors = validate(schema, document);
    if (errors.length > 0) return { errors };
    const chosen = getOperationAST(document, operationName);
    const measure = chosen && measures.get(chosen);
    if (!chosen || !measure) throw refusal('It is not clear which operation to run.', 'Name one in `operationName`.');
    return { schema, document, operationName, type: chosen.operation, ...measure, uses: 0 };
  }

  /** Not a generator, whose `return` would wait for the next event before it let go of the source. */
  private maskedStream(
    stream: AsyncIterableIterator<ExecutionResult>,
    context: GraphContext,
  ): AsyncIterableIterator<ExecutionResult> {
    const source = stream[Symbol.asyncIterator]();
    const finished = { done: true, value: undefined } as const;
    let failed = false;
    let ended = false;
    let count = 0;
    const masked: AsyncIterableIterator<ExecutionResult> = {
      [Symbol.asyncIterator]: () => masked,
      next: async () => {
        if (++count % EVENTS_PER_TURN === 0) await nextTurn();
        try {
          const overrun = startCounting(context);
          const step = failed || ended ? finished : await source.next();
          if (step.done) return finished;
          return { done: false, value: overrun() ?? this.maskedResult(step.value) };
        } catch (error) {
          failed = true;
          return { done: false, value: { errors: [this.masked(error, true)] } };
        }
      },
      return: async () => {
        if (!ended) source.return?.().catch((error) => this.masked(error, true));
        ended = true;
        return finished;
      },
    };
    return masked;
  }

  private maskedResult(result: ExecutionResult): ExecutionResult {
    return result.errors ? { ...result, errors: result.errors.map((error) => this.masked(error)) } : result;
  }

  /** Problems and mistakes in the operation are shown as they are. Anything else is logged and hidden. */
  private masked(error: unknown, running = false): GraphQLError {
    // Compiled operations report errors of a class of their own, which only has the same shape.
    const reported = error instanceof Error && 'locations' in error ? (error as GraphQLError) : undefined;
    const { message = '', path = [], extensions, originalError } = reported ?? {};
    if (reported && !reported.path && !running) {
      const { http, ...shown } = extensions ?? {};
      return reworded(reported, message, shown);
    }
    const problem = reported ? problemOf({ message, extensions, originalError, path }) : toProblem(error);
    if (problem.code === 'INTERNAL') this.log.error({ err: problem.cause }, 'A resolver failed.');
    return reworded(reported, problem.message, problem.extensions);
  }
}
