import { readFileSync } from 'node:fs';
import { type DocumentNode, Kind, parse, print, visit } from 'graphql';
import * as z from 'zod';
import type { Reading } from '../language/reading.ts';
import { readingSchema } from '../language/stored.ts';
import { orNull } from '../platform/network/schemas.ts';
import { packagePath } from '../platform/package.ts';
import { Problem } from '../platform/problem.ts';

export const CONTRACT_SDL = readFileSync(packagePath('schema/remote-source.graphql'), 'utf8');

/** Each object type's fields, with the named type of each. */
function fieldsOf({ definitions }: DocumentNode): Map<string, Map<string, string>> {
  const types = new Map<string, Map<string, string>>();
  for (const definition of definitions) {
    if (definition.kind !== Kind.OBJECT_TYPE_DEFINITION && definition.kind !== Kind.OBJECT_TYPE_EXTENSION) continue;
    const fields = types.get(definition.name.value) ?? new Map();
    for (const field of definition.fields ?? []) fields.set(field.name.value, print(field.type).replace(/\W/g, ''));
    types.set(definition.name.value, fields);
  }
  return types;
}

const CONTRACT = fieldsOf(parse(CONTRACT_SDL));
const ROOT_FIELDS = CONTRACT.get('Query') ?? new Map<string, string>();

/** For each root field of the contract that a schema has, the selection of all that it offers there. */
export function selectionsFor(sdl: string): Partial<Record<string, string>> {
  const offered = fieldsOf(parse(sdl));
  const shared = (type: string, theirs: string) =>
    [...(CONTRACT.get(type) ?? [])].flatMap(([field, fieldType]) => {
      const theirType = offered.get(theirs)?.get(field);
      return theirType ? [{ field, selection: selectionOf(fieldType, theirType) }] : [];
    });
  const selectionOf = (type: string, theirs: string): string =>
    CONTRACT.has(type)
      ? `{ ${shared(type, theirs)
          .map(({ field, selection }) => `${field} ${selection}`)
          .join(' ')} }`
      : '';
  return Object.fromEntries(shared('Query', 'Query').map(({ field, selection }) => [field, selection]));
}

/** Another Hearthgraph offers all of the contract, and also the states that a thing passed through unseen, and readings to store. */
export function ownSelections(): Partial<Record<string, string>> {
  const { sourceState = '', ...rest } = selectionsFor(CONTRACT_SDL);
  return {
    ...rest,
    sourceState: sourceState.replace(/}$/, `earlier ${sourceState} }`),
    sourceWatch: rest.sourceJudge?.replace(/}$/, 'reading refusal seenAt }'),
    sourceConcernsAt: rest.sourceConcerns?.replace(/}$/, 'seenAt }'),
  };
}

/** A remote schema as it is composed: without the contract, and without subscriptions, which are not relayed. */
export function composable(sdl: string): DocumentNode {
  const isLeftOut = (name: string) => name === 'Subscription' || (name !== 'Query' && CONTRACT.has(name));
  const prune = {
    leave: (node: { name: { value: string }; fields?: readonly unknown[] }) =>
      isLeftOut(node.name.value) || node.fields?.length === 0 ? null : undefined,
  };
  return visit(parse(sdl), {
    FieldDefinition: ({ name }) => (ROOT_FIELDS.has(name.value) ? null : undefined),
    OperationTypeDefinition: ({ operation }) => (operation === 'subscription' ? null : undefined),
    ObjectTypeDefinition: prune,
    ObjectTypeExtension: prune,
  });
}

const text = orNull(z.string());
const subjectFields = { id: text, type: text };

export const infoSchema = z.object({
  label: z.string().max(100),
  about: z.string().max(200),
  examples: z.array(z.string()).max(5000),
  private: orNull(z.boolean()),
  cacheSeconds: orNull(z.number()),
  everyMinutes: orNull(z.number().min(0.01)),
  names: orNull(z.array(z.object({ phrase: z.string(), kind: text, ...subjectFields }))),
});
export type Info = z.infer<typeof infoSchema>;

export const replySchema = z.object({
  text: z.string(),
  speech: text,
  empty: orNull(z.boolean()),
  incomplete: text,
  understood: text,
  unread: orNull(z.array(z.string())),
  results: orNull(
    z.array(z.object({ title: z.string(), snippet: text, url: text, troubled: orNull(z.boolean()), ...subjectFields })),
  ),
});
export type Reply = z.infer<typeof replySchema>;

export const judgementSchema = z.object({
  verdict: z.enum(['YES', 'NO', 'UNKNOWN']).catch('UNKNOWN'),
  understood: text,
  evidence: replySchema,
  reading: text,
  refusal: text,
  seenAt: text,
});

/** A reading travels as JSON in a string. */
export function readingIn(json: string): Reading {
  try {
    return readingSchema.parse(JSON.parse(json));
  } catch {
    throw new Problem(
      'BAD_INPUT',
      'The reading of a watch was not recognised.',
      'Run the same release on both servers.',
    );
  }
}

export const concernsSchema = z.object({
  concerns: z.array(
    z.object({
      name: z.string(),
      state: z.string(),
      summary: text,
      severity: z.enum(['CRITICAL', 'WARNING', 'NOTICE']).catch('WARNING'),
      kind: text,
      failure: z.enum(['lost', 'fault']).optional().catch(undefined),
      since: orNull(z.number()),
      url: text,
      ...subjectFields,
    }),
  ),
  incomplete: text,
  seenAt: text,
});

const stateSchema = z.object({
  key: z.string(),
  name: z.string(),
  state: z.string(),
  at: orNull(z.number()),
  facts: text,
  ...subjectFields,
});
export const statesSchema = z.array(stateSchema.extend({ earlier: z.array(stateSchema).nullish() }));
export type State = z.infer<typeof statesSchema>[number];
