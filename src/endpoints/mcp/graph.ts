import * as z from 'zod';
import type { Query, Run } from '../../gateway/graph.ts';
import {
  ContainerHistoryForToolsDocument,
  EntityHistoryForToolsDocument,
  FindContainersForToolsDocument,
  FindEntitiesForToolsDocument,
  FindHostsForToolsDocument,
  FindMonitorsForToolsDocument,
  HostHistoryForToolsDocument,
  MonitorHistoryForToolsDocument,
  ReadContainerForToolsDocument,
  ReadEntityForToolsDocument,
  ReadHostForToolsDocument,
  ReadMonitorForToolsDocument,
} from '../../generated/operations.ts';
import { Problem, toProblem } from '../../platform/problem.ts';
import { hasKeywordsOf } from '../../platform/text/words.ts';
import { defineTool, type ToolSet } from './tool.ts';

const MOST_CHARACTERS = 8000;
const MOST_FOUND = 25;
const MOST_POINTS = 48;

/** The query for each type of thing, by its id's prefix. A device's id has none of the other prefixes. */
const SORTS = [
  ['service:', ReadMonitorForToolsDocument, MonitorHistoryForToolsDocument],
  ['container:', ReadContainerForToolsDocument, ContainerHistoryForToolsDocument],
  ['host:', ReadHostForToolsDocument, HostHistoryForToolsDocument],
] as const;
const DEVICE = ['', ReadEntityForToolsDocument, EntityHistoryForToolsDocument] as const;

/** Models send null or a blank for what they leave out. */
const withoutBlanks = (input: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== ''));

function bounded(text: string, advice: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  const notice = `Incomplete: this is only the start of ${text.length} characters. ${advice}\n`;
  return notice + text.slice(0, MOST_CHARACTERS - notice.length);
}

/** A source that fails is named, so that its things are not taken to be absent. */
async function listed(what: string, find: () => Promise<string[]>): Promise<string[]> {
  try {
    const lines = await find();
    const more = lines.length > MOST_FOUND ? [`More ${what}s match. Add a word.`] : [];
    return [...lines.slice(0, MOST_FOUND), ...more];
  } catch (error) {
    const problem = toProblem(error);
    if (problem.code === 'INTERNAL') throw error;
    return problem.code === 'NOT_CONFIGURED' ? [] : [`The ${what}s could not be searched: ${problem.text}`];
  }
}

async function findThings(query: string, run: Run): Promise<string> {
  const isWanted = hasKeywordsOf(query);
  const found = await Promise.all([
    listed('service', async () => {
      return ((await run(FindMonitorsForToolsDocument, {})).monitors ?? [])
        .filter(({ name, tags }) => isWanted(['service monitor', name, ...tags].join(' ')))
        .map(({ id, name, status }) => `service:${id} | ${name} | ${status.toLowerCase()}`);
    }),
    listed('container', async () =>
      ((await run(FindContainersForToolsDocument, {})).containers ?? [])
        .filter(({ name, engine, project }) => isWanted(['docker container', name, engine, project].join(' ')))
        .map(({ id, name, state }) => `container:${id} | ${name} | ${state.toLowerCase()}`),
    ),
    listed('host', async () =>
      ((await run(FindHostsForToolsDocument, {})).hosts ?? [])
        .filter(({ name, addresses }) => isWanted(['host machine server', name, ...addresses].join(' ')))
        .map(({ id, name, state }) => `host:${id} | ${name} | ${state.toLowerCase()}`),
    ),
    listed('device', async () => {
      const { homeEntities } = await run(FindEntitiesForToolsDocument, { query, first: MOST_FOUND + 1 });
      return (homeEntities?.nodes ?? []).map(({ id, name, display, room }) =>
        [id, name, display, ...(room ? [room.name] : [])].join(' | '),
      );
    }),
  ]);
  return found.flat().join('\n') || 'Nothing has all of those words. Try fewer.';
}

async function readThing(named: string, asked: { hours?: number; measure?: string }, run: Run): Promise<string> {
  const [prefix, present, document] = SORTS.find(([each]) => named.startsWith(each)) ?? DEVICE;
  const id = named.slice(prefix.length);
  const { thing } = await run<{ thing: { name: string; measures: string[] } | null }, { id: string }>(present, { id });
  if (!thing) throw new Problem('BAD_INPUT', 'Nothing has that id.', 'Get one from thing_find.');
  if (asked.measure && !thing.measures.includes(asked.measure))
    throw new Problem(
      'BAD_INPUT',
      `${thing.name} has no such measure.`,
      `It has: ${thing.measures.join(', ') || 'none'}.`,
    );
  const history = await run(document, { id, ...asked, points: MOST_POINTS }).then(
    (past) => past.thing?.history ?? 'None is kept.',
    (error) => {
      const problem = toProblem(error);
      if (problem.code === 'INTERNAL' || problem.code === 'BAD_INPUT') throw error;
      return `It could not be read: ${problem.text}`;
    },
  );
  return JSON.stringify({ ...thing, history }, (_, value) =>
    typeof value === 'number' ? Number(value.toFixed(3)) : (value ?? undefined),
  );
}

interface TypeRef {
  kind: string;
  name: string | null;
  ofType?: TypeRef;
}

interface Described {
  fields: Array<{ name: string; type: TypeRef; args: Array<{ name: string }> }> | null;
  enumValues: Array<{ name: string }> | null;
  possibleTypes: Array<{ name: string }> | null;
}

const DESCRIBE = `query ($name: String!) { __type(name: $name) {
  fields { name args { name } type { kind name ofType { kind name ofType { kind name ofType { kind name } } } } }
  enumValues { name }
  possibleTypes { name }
} }`;

const typeName = ({ kind, name, ofType }: TypeRef): string =>
  !ofType ? (name ?? '') : kind === 'LIST' ? `[${typeName(ofType)}]` : typeName(ofType);

/** The whole schema would fill a small model's context, so it is read one type at a time. */
async function describeType(name: string, query: Query): Promise<string> {
  const type = (await query(DESCRIBE, { name })).data?.__type as Described | null | undefined;
  if (!type) throw new Problem('BAD_INPUT', 'There is no such type.', 'Begin with Query.');
  const fields = type.fields?.map(
    ({ name, args, type }) =>
      `${name}${args.length > 0 ? `(${args.map((each) => each.name).join(', ')})` : ''}: ${typeName(type)}`,
  );
  return (fields ?? (type.enumValues ?? type.possibleTypes)?.map((each) => each.name) ?? ['It has no fields.']).join(
    '\n',
  );
}

export const graphTools: ToolSet = {
  instructions:
    'Try search first. For exact figures, use thing_find and thing_read. Times are UTC, and nothing is known of the time in a gap.',
  tools: [
    defineTool({
      name: 'thing_find',
      readOnly: true,
      describe: () =>
        'Finds devices, services, containers and hosts by words of their name, kind or room. Gives each id and state.',
      input: z.object({ query: z.string().max(200).default('') }),
      repairInput: withoutBlanks,
      call: async ({ query }, run) => bounded(await findThings(query, run), 'Add a word.'),
    }),
    defineTool({
      name: 'thing_read',
      readOnly: true,
      describe: () => 'Reads one thing, with its history over the last hours (24 by default).',
      input: z.object({
        id: z.string(),
        hours: z.coerce.number().optional(),
        measure: z.string().optional().describe('One of its measures'),
      }),
      repairInput: withoutBlanks,
      call: async ({ id, ...asked }, run) => bounded(await readThing(id, asked, run), 'Ask for fewer hours.'),
    }),
    defineTool({
      name: 'graph_query',
      readOnly: true,
      describe: () => "Runs a GraphQL query. Send only a type's name, such as Query, to list its fields.",
      input: z.object({ query: z.string() }),
      async call({ query: text }, _, query) {
        if (/^\w+$/.test(text.trim()))
          return bounded(await describeType(text.trim(), query), 'Query __type for the rest.');
        const { data, errors = [] } = await query(text);
        const messages = [
          ...new Set(errors.map(({ message, extensions }) => [message, extensions?.fix].filter(Boolean).join(' '))),
        ];
        if (!data)
          throw new Problem(
            'BAD_INPUT',
            bounded(messages.join(' '), 'Mend these first.'),
            "Send a type's name to list its fields.",
          );
        // Errors come first, so that cutting never hides one.
        const reply = JSON.stringify({ errors: messages.length > 0 ? messages : undefined, data });
        return bounded(reply, 'Select fewer fields, or pass a smaller `first`.');
      },
    }),
  ],
};
