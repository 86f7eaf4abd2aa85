import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { LlmStandIn } from '../../src/demo/servers/llm.ts';
import { clientOf, startLab } from '../support/lab.ts';

const FIELDS = 'id text kind namespace state version origin confidence stability validFrom validTo warning title';

/** GraphQL literals, in which a word in capitals is an enum value. */
const literal = (value) =>
  JSON.stringify(value)
    .replace(/"(\w+)":/g, '$1:')
    .replace(/"([A-Z_]{3,})"/g, '$1');
const argumentsOf = (values) => (Object.keys(values).length > 0 ? `(${literal(values).slice(1, -1)})` : '');

/** Memory's operations for one client. `client` is looked up on each call, so that it survives a restart. */
export function memoryOf(client) {
  const mutate = async (field, values, selection = '') =>
    (await client.data(`mutation { result: ${field}${argumentsOf(values)} { ${selection} userErrors { message } } }`))
      .result;
  const query = async (field, values, selection) =>
    (await client.data(`{ result: ${field}${argumentsOf(values)} { ${selection} } }`)).result;
  const trySave = async (...inputs) => {
    const document = `mutation ($memories: [MemoryInput!]!) { memorySave(memories: $memories) {
      memories { ${FIELDS} } results { created superseded { id } similar { id } } userErrors { message } } }`;
    return (
      await client.data(document, {
        memories: inputs.map((input) => (typeof input === 'string' ? { text: input } : input)),
      })
    ).memorySave;
  };
  const save = async (...inputs) => {
    const { memories, userErrors } = await trySave(...inputs);
    if (userErrors.length > 0) throw new Error(userErrors[0].message);
    return memories;
  };
  const recall = async (text, filters = {}, selection = 'support unmatched byMeaning notice') => {
    const document = `query ($query: String) { memoryRecall(query: $query, ${literal(filters).slice(1, -1)}) {
      nodes { excerpt score memory { ${FIELDS} } } ${selection} } }`;
    return (await client.data(document, { query: text })).memoryRecall;
  };
  return {
    mutate,
    query,
    trySave,
    save,
    recall,
    texts: async (text, filters) => (await recall(text, filters)).nodes.map(({ memory }) => memory.text),
    get: (id, selection = FIELDS) => query('memory', { id }, selection),
    update: (id, action, rest = {}) => mutate('memoryUpdate', { id, action, ...rest }, `memory { ${FIELDS} }`),
    reviews: async () =>
      (await query('memoryReviews', {}, 'nodes { id kind proposal memory { id } other { id } }')).nodes,
    settle: (id, decision, rest = {}) => mutate('memorySettle', { id, decision, ...rest }, 'memories { id state }'),
    runJob: async (job, dryRun = false) =>
      (await mutate('memoryRunJob', { job, dryRun }, 'run { id effects { memoryId what } }')).run,
    async exported() {
      const lines = [];
      for (let after = ''; after !== null; ) {
        const page = await query('memoryExport', { after }, 'lines endCursor');
        lines.push(...page.lines);
        after = page.endCursor;
      }
      return lines;
    },
  };
}

export async function startMemory(options = {}) {
  const lab = await startLab({ only: [], ...options });
  return { lab, ...memoryOf(lab) };
}

export function withKey(lab, key) {
  const client = clientOf(lab.url, { 'x-api-key': key });
  return { ...client, ...memoryOf(client) };
}

export async function startModel() {
  const model = await new LlmStandIn().start();
  onTestFinished(() => model.close());
  return model;
}

/** The files of the live store that hold this text. */
export const filesHolding = (folder, text) =>
  readdirSync(folder).filter((file) => file.startsWith('memory.db') && readFileSync(join(folder, file)).includes(text));

export const refusalOf = ({ userErrors }) => userErrors[0]?.message;
