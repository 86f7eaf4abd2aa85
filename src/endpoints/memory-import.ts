// Sends what was read from files to the server, and words the outcome. The command and the Memory page share it.
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { fieldsOf } from '../formats/notes/fields.ts';
import { filingName } from '../formats/notes/filing.ts';
import type { Contents } from '../formats/notes/read-files.ts';
import { fewOf } from '../formats/notes/read-files.ts';
import type { MemoryPageOutcome } from '../generated/operations.ts';
import {
  MemoryFoldersDocument,
  MemoryImportLinesDocument,
  MemoryImportPagesDocument,
  MemoryKeepTurnsDocument,
} from '../generated/operations.ts';
import { plural } from '../platform/text/phrasing.ts';
import { withinBudget } from '../platform/text/search-budget.ts';
import { accepted } from './memory-text.ts';

const BATCH = 500;
const BATCH_CHARACTERS = 2_000_000;

type Run = <Result, Variables>(document: TypedDocumentNode<Result, Variables>, variables: Variables) => Promise<Result>;

export interface Destination {
  namespace?: string;
  /** The folder that Markdown is filed under, and where it is on the machine that read it. */
  folder?: { name: string; place?: string; wasImportedFromThere?: boolean };
  withErased?: boolean;
}

function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let from = 0; from < items.length; ) {
    const batch = withinBudget(
      items.slice(from, from + BATCH),
      BATCH_CHARACTERS,
      (item) => JSON.stringify(item).length,
    );
    yield batch;
    from += batch.length;
  }
}

async function sendRecords(run: Run, { records }: Contents): Promise<string[]> {
  const memories = records.filter(({ value }) => fieldsOf(value).record === 'memory');
  const details = records.filter(({ value }) => fieldsOf(value).record !== 'memory');
  const leftOut: string[] = [];
  let added = 0;
  const batches = [...batchesOf(memories.concat(details))];
  async function send(batch: Contents['records'], dryRun = false) {
    const [lines, lineNumbers] = [batch.map(({ value }) => JSON.stringify(value)), batch.map(({ number }) => number)];
    return accepted((await run(MemoryImportLinesDocument, { lines, lineNumbers, dryRun })).memoryImport);
  }
  // Each batch is added whole or not at all, so a fault in a later one must be found before the first is added.
  if (batches.length > 1) for (const batch of batches) await send(batch, true);
  for (const batch of batches) {
    const outcome = await send(batch);
    leftOut.push(...outcome.leftOut);
    added += outcome.added;
  }
  const known = memories.length - added - leftOut.length;
  return [`Imported ${plural(added, 'memory', 'memories')}; ${known} were here already.`, ...leftOut];
}

async function sendTurns(run: Run, { turns }: Contents, { namespace }: Destination): Promise<string[]> {
  let [added, erased] = [0, 0];
  for (const batch of batchesOf(turns)) {
    const memories = batch.map((turn) => ({ ...turn, namespace, kind: 'EPISODE' as const, origin: 'IMPORT' as const }));
    const { results } = accepted((await run(MemoryKeepTurnsDocument, { memories })).memorySave);
    erased += results.filter(({ memory }) => memory.state === 'ERASED').length;
    added += results.filter(({ created }) => created).length;
  }
  return [
    `Imported ${plural(added, 'turn')}; ${turns.length - added - erased} were here already.`,
    ...(erased > 0 ? [`Left out ${plural(erased, 'turn')} that had been erased here.`] : []),
  ];
}

async function sendPages(run: Run, { pages, folder: whole }: Contents, destination: Destination): Promise<string[]> {
  const { namespace, withErased } = destination;
  const known = whole && !destination.folder ? (await run(MemoryFoldersDocument, {})).memoryFolders : [];
  const folder = destination.folder ?? { name: whole ? filingName(whole.normalize(), pages, known) : '' };
  const isNumbered = known.length > 0 && folder.name !== whole?.normalize();
  const byName = !destination.folder?.wasImportedFromThere;
  const paths = whole === undefined ? undefined : pages.map(({ path }) => path);
  const results: Array<{ path: string; outcome: MemoryPageOutcome; remark: string | null }> = [];
  let gone: Array<{ id: string; path: string }> = [];
  for (const batch of batchesOf(pages)) {
    const variables = { folder: folder.name, place: folder.place, namespace, withErased, byName, paths, pages: batch };
    const outcome = accepted((await run(MemoryImportPagesDocument, variables)).memoryImportPages);
    results.push(...outcome.results);
    gone = outcome.gone;
  }
  const count = (wanted: MemoryPageOutcome) => results.filter(({ outcome }) => outcome === wanted).length;
  const updated = results.flatMap(({ path, outcome }) => (outcome === 'UPDATED' ? path : []));
  const changes = [
    updated.length > 0 && `updated ${updated.length}`,
    count('MOVED') > 0 && `followed ${count('MOVED')} to a new name`,
  ].filter(Boolean);
  const remarks = new Map<string, string[]>();
  for (const { path, outcome, remark } of results) {
    const line = `${outcome === 'LEFT_OUT' ? 'Left out' : 'Note on'} \n: ${remark}`;
    if (remark) remarks.set(line, [...(remarks.get(line) ?? []), path]);
  }
  return [
    `${[`Imported ${plural(count('ADDED'), 'note')}`, ...changes].join(', ')}; ${count('UNCHANGED')} were here already.`,
    ...(isNumbered ? [`They are filed under ${folder.name}, apart from the other folder of that name.`] : []),
    ...(byName && updated.length > 0
      ? [
          `Taken for edits: ${fewOf(updated)}. If this is another folder, revert their notes, and import it under another name.`,
        ]
      : []),
    ...[...remarks].map(([line, named]) => line.replace('\n', () => fewOf(named))),
    ...gone.map(({ id, path }) => `${path} was deleted or emptied. Its note stays until you forget it: ${id}`),
  ];
}

/** After an interruption, the same import picks up the rest. Returns the lines of its report. */
export const sendContents = async (run: Run, contents: Contents, destination: Destination = {}): Promise<string[]> => [
  ...(contents.records.length > 0 ? await sendRecords(run, contents) : []),
  ...(contents.pages.length > 0 ? await sendPages(run, contents, destination) : []),
  ...(contents.turns.length > 0 ? await sendTurns(run, contents, destination) : []),
  ...contents.remarks,
];
