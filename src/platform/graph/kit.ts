import SchemaBuilder, { type ObjectRef } from '@pothos/core';
import type { ProblemDetails } from '../problem.ts';
import { PROBLEM_CODES, Problem } from '../problem.ts';
import type { GraphContext } from './context.ts';
import type { LoadEntity } from './federation.ts';

interface Types {
  Context: GraphContext;
  DefaultFieldNullability: false;
  Scalars: {
    ID: { Input: string; Output: string };
    DateTime: { Input: number; Output: number };
  };
}

type SchemaTypes = PothosSchemaTypes.ExtendDefaultTypes<Types>;
export type Ref<Shape> = ObjectRef<SchemaTypes, Shape>;

/** Names an entity of any subgraph. */
export interface SubjectRef {
  type: string;
  id: string;
}

function parseDateTime(value: unknown): number {
  const at = typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value) ? Date.parse(value) : Number.NaN;
  if (Number.isNaN(at))
    throw new Problem('BAD_INPUT', 'That is not a date and time.', 'Write it as 2026-01-31T08:05:00Z.');
  return at;
}

/** A Pothos builder for one subgraph, with the types that subgraphs share. Each is added on first use. */
export class SubgraphKit {
  readonly builder = new SchemaBuilder<Types>({ defaultFieldNullability: false });
  /** How each joinable type is loaded, by its name. */
  readonly loaders = new Map<string, LoadEntity>();
  private readonly made = new Map<string, unknown>();

  constructor(
    readonly entityTypes: string[],
    readonly thingTypes: string[],
  ) {
    this.builder.queryType({ description: 'Everything that can be read.' });
    this.builder.scalarType('DateTime', {
      description: 'An instant in ISO 8601, such as 2026-01-31T08:05:00.000Z.',
      serialize: (at) => new Date(at).toISOString(),
      parseValue: parseDateTime,
    });
  }

  /** The builder, with the Mutation type in place. */
  get mutations() {
    this.once('Mutation', () => this.builder.mutationType({ description: 'Everything that can be changed.' }));
    return this.builder;
  }

  /** The builder, with the Subscription type in place. */
  get subscriptions() {
    this.once('Subscription', () =>
      this.builder.subscriptionType({ description: 'Everything that can be followed live.' }),
    );
    return this.builder;
  }

  /** An enum from a table of values and their descriptions. */
  enum<Value extends string>(name: string, description: string, values: Record<Value, string>) {
    const described = Object.entries<string>(values).map(([value, about]) => [value, { value, description: about }]);
    return this.builder.enumType(name, {
      description,
      values: Object.fromEntries(described) as Record<string, { value: Value }>,
    });
  }

  /** Makes a type joinable by `id`. `load` should go through a loader of loaders.ts. */
  entity<Shape extends { id: string }>(ref: Ref<Shape>, load: LoadEntity<Shape>): void {
    this.loaders.set(ref.name, load);
  }

  /** Another subgraph's entity, known here by its key alone. Add fields to it with `builder.objectField`. */
  stub(type: string): Ref<{ id: string }> {
    return this.once(type, () => {
      const ref = this.builder.objectRef<{ id: string }>(type);
      ref.implement({ fields: (t) => ({ id: t.exposeID('id') }) });
      this.entity(ref, (id) => ({ id }));
      return ref;
    });
  }

  /** The union of every entity. Its resolvers return a `SubjectRef`. */
  get subject() {
    return this.once('Subject', () =>
      this.builder.unionType('Subject', {
        description: 'A thing with an identity of its own, whose fields come from the subgraph that owns it.',
        types: this.entityTypes.map((type) => this.stub(type)),
        resolveType: (subject) => (subject as SubjectRef).type,
      }),
    );
  }

  /** Its resolvers return a problem's `details`. */
  get problem() {
    return this.once('Problem', () => {
      const Code = this.enum('ProblemCode', 'The kind of a failure.', PROBLEM_CODES);
      return this.builder.objectRef<ProblemDetails>('Problem').implement({
        description: 'A failure, with what to do about it.',
        extensions: { shareable: true },
        fields: (t) => ({
          code: t.expose('code', { type: Code, description: 'The kind of failure.' }),
          message: t.exposeString('message', { description: 'What went wrong.' }),
          fix: t.exposeString('fix', { description: 'What to do about it.' }),
        }),
      });
    });
  }

  once<T>(name: string, make: () => T): T {
    if (!this.made.has(name)) this.made.set(name, make());
    return this.made.get(name) as T;
  }
}

/** Options for a field that names the server's files or widens what agents may do. */
export const forCommandLine = (description: string) => ({
  description: `${description} Only the command line on the server can use it.`,
  extensions: { commandLineOnly: true },
});
