// Loaded on first use, since the readers are as large as the rest of the dashboard.
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { sendContents } from '../../../endpoints/memory-import.ts';
import { readFiles } from '../../../formats/notes/read-files.ts';
import { DashboardMemoryZoneDocument } from '../../../generated/operations.ts';
import { Problem } from '../../../platform/problem.ts';
import { request } from '../graph/http.ts';

async function run<Data, Variables>(document: TypedDocumentNode<Data, Variables>, variables: Variables): Promise<Data> {
  const { data, trouble } = await request(document, variables);
  if (data && !trouble) return data;
  throw new Problem('BAD_INPUT', trouble?.message ?? 'The server gave no answer.', 'Import it again to add the rest.');
}

/** Imports a folder's files, or files that were chosen one by one. Returns the lines of the report. */
export async function upload(chosen: File[]): Promise<string[]> {
  const folder = chosen[0]?.webkitRelativePath.split('/')[0] || undefined;
  const files = chosen.map((file) => ({
    path: folder ? file.webkitRelativePath.slice(folder.length + 1) : file.name,
    bytes: file.size,
    changedAt: file.lastModified,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  }));
  const { health } = await run(DashboardMemoryZoneDocument, {});
  return sendContents(run, await readFiles({ folder, files }, health.timeZone));
}
