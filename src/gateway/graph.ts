import { readFileSync } from 'node:fs';
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { type DocumentNode, type ExecutionResult, type GraphQLSchema, getOperationAST, Kind, validate } from 'graphql';
import { compileQuery, isCompiledQuery } from 'graphql-jit';
import type { GraphContext } from '../platform/graph/context.ts';
import { buildSubgraph } from '../platform/graph/subgraph.ts';
import type { Module, Services } from '../platform/module.ts';
import { packagePath } from '../platform/package.ts';
import { Problem } from '../platform/problem.ts';
import { OFFER_SUFFIX } from '../remote/endpoint.ts';
import { remote } from '../remote/index.ts';
import { sourceSet } from '../sources/source-set.ts';
import { problemOf } from './errors.ts';

/** Runs a typed operation for one caller, and throws its first error as a Problem. This is all that a face needs. */
export type Run = <Result, Variables>(
  document: TypedDocumentNode<Result, Variables>,
  variables: Variables,
) => Promise<Result>;

/** Runs a query that a caller wrote, within the limits of `/graphql`. Anything but a query is refused. */
export type Query = (text: string, variables?: Record<string, unknown>) => Promise<ExecutionResult>;

type Execute = (variables: unknown, context: GraphContext) => ExecutionResult | Promise<ExecutionResult>;

export function dataOf<Result>({ data, errors }: ExecutionResult): Result {
  if (errors?.[0]) throw problemOf(errors[0]);
  return data as Result;
}

/** The subgraphs and the supergraph over them. Each is built on first use. */
export class Graph {
  private readonly subgraphs = new Map<string, GraphQLSchema>();
  private readonly executors = new WeakMap<DocumentNode, Execute>();
  private readonly soleSubgraphs = new WeakMap<DocumentNode, GraphQLSchema | undefined>();
  /** The subgraph of each root field, such as `query.search`, known without building any. */
  private readonly owners: Record<string, string> = JSON.parse(
    readFileSync(packagePath('schema/operation-owners.json'), 'utf8'),
  );
  private stitched?: { composed?: string; schema: Promise<GraphQLSchema> };

  constructor(
    private readonly modules: Module[],
    readonly services: Services,
  ) {}

  /** A subgraph that runs in this process. */
  subgraph(name: string): GraphQLSchema | undefined {
    const module = this.modules.find((each) => each.name === name && each.subgraph);
    if (!module || this.services.running(remote)?.endpointOf(name)) return undefined;
    const schema = this.subgraphs.get(name) ?? buildSubgraph(module, this.modules, () => this.services.use(module));
    this.subgraphs.set(name, schema);
    return schema;
  }

  /** The schema through which a main server elsewhere asks a source that runs here. */
  offer(name: string): (() => Promise<GraphQLSchema>) | undefined {
    const source = name.endsWith(OFFER_SUFFIX)
      ? this.services.use(sourceSet).get(name.slice(0, -OFFER_SUFFIX.length))
      : undefined;
    return (
      source && (async () => (await import('../remote/offer.ts')).offerSource(source, this.services.platform.clock))
    );
  }

  /** Stitched again whenever a remote subgraph has joined or changed. */
  supergraph(): Promise<GraphQLSchema> {
    const remotes = this.services.running(remote);
    const composed = remotes?.supergraphSdl;
    if (!this.stitched || this.stitched.composed !== composed) {
      const sdl = composed ?? readFileSync(packagePath('schema/supergraph.graphql'), 'utf8');
      const locate = (name: string) => remotes?.endpointOf(name) ?? this.subgraph(name);
      this.stitched = { composed, schema: import('./supergraph.ts').then(({ stitch }) => stitch(sdl, locate)) };
    }
    return this.stitched.schema;
  }

  onRecomposed(listener: () => void): void {
    this.services.running(remote)?.recomposed.add(listener);
  }

  /** The one local subgraph that can answer the whole operation, if there is one. It spares the gateway's work. */
  schemaFor(document: DocumentNode): GraphQLSchema | undefined {
    if (!this.soleSubgraphs.has(document)) this.soleSubgraphs.set(document, this.findSoleSubgraph(document));
    return this.soleSubgraphs.get(document);
  }

  runAs(context: GraphContext): Run {
    return async (document, variables) => dataOf(await this.execute(document, variables, context));
  }

  queryAs(context: GraphContext): Query {
    return async (text, variables) => {
      const { Operations } = await import('./operations.ts');
      const operations = new Operations(
        (document) => this.schemaFor(document) ?? this.supergraph(),
        this.services.platform.log,
      );
      const prepared = await operations.prepare(text);
      if ('errors' in prepared) return prepared;
      if (prepared.type !== 'query')
        throw new Problem('BAD_INPUT', `A ${prepared.type} cannot be run here.`, 'Send a query.');
      return (await operations.run(prepared, variables, { ...context })) as ExecutionResult;
    };
  }

  execute(document: DocumentNode, variables: unknown, context: GraphContext): ReturnType<Execute> {
    let execute = this.executors.get(document);
    if (!execute) {
      execute = this.compiled(document) ?? this.federated(document);
      this.executors.set(document, execute);
    }
    return execute(variables, context);
  }

  private findSoleSubgraph(document: DocumentNode): GraphQLSchema | undefined {
    const operation = getOperationAST(document);
    const fields =
      operation?.selectionSet.selections.map((each) => (each.kind === Kind.FIELD ? each.name.value : '')) ?? [];
    const owners = new Set(fields.map((field) => this.owners[`${operation?.operation}.${field}`]));
    const schema = owners.size === 1 ? this.subgraph([...owners][0] ?? '') : undefined;
    return schema && validate(schema, document).length === 0 ? schema : undefined;
  }

  /** Skipping the gateway is safe because access is checked inside the subgraphs. */
  private compiled(document: DocumentNode): Execute | undefined {
    const schema = this.schemaFor(document);
    const compiled = schema && compileQuery(schema, document);
    if (!compiled || !isCompiledQuery(compiled)) return undefined;
    return (variables, context) => compiled.query(undefined, context, variables as Record<string, unknown>);
  }

  private federated(document: DocumentNode): Execute {
    return async (variableValues, contextValue) => {
      const [{ execute }, schema] = await Promise.all([import('@graphql-tools/executor'), this.supergraph()]);
      return (await execute({ schema, document, variableValues, contextValue })) as ExecutionResult;
    };
  }
}
