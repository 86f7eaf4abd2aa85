import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { detailText, hitsText, outcomeText, sourcesText } from '../endpoints/catalog-text.ts';
import { accepted } from '../endpoints/memory-text.ts';
import { copyOf } from '../formats/openapi/local-file.ts';
import type { Run } from '../gateway/graph.ts';
import {
  type CallableKind,
  CatalogAddForToolsDocument,
  type CatalogProfileLineFragment,
  CatalogProfileListDocument,
  CatalogProfileRemoveDocument,
  CatalogProfileSaveDocument,
  CatalogRefreshForToolsDocument,
  CatalogRemoveForToolsDocument,
} from '../generated/operations.ts';
import { readEnvironment } from '../platform/config/load.ts';
import { splitList } from '../platform/config/setting.ts';
import { refusal } from '../platform/problem.ts';
import { decodeText } from '../platform/text/decoding.ts';
import { plural } from '../platform/text/phrasing.ts';
import { serverOf, withGraph } from './client.ts';
import type { Options } from './lazy-action.ts';
import { print } from './terminal.ts';

const LOOKS_LIKE_PATH = /^[./~\\]|^[a-z]:\\|^[^:]*\.(json|ya?ml|[cm]?ts|pyi?)$/i;

async function originOf(from: string, { discover, directory }: Options<never, 'discover' | 'directory'>) {
  if (directory) return { directory: from };
  if (from === '-') return { document: decodeText(await buffer(process.stdin)) };
  if (!existsSync(from)) {
    if (LOOKS_LIKE_PATH.test(from))
      throw refusal(`There is no file at ${from}.`, 'Check the path, or start an address with http://.');
    return { url: from, discover };
  }
  if (!serverOf(readEnvironment()).named) return { path: resolve(from) };
  // A server elsewhere cannot read this machine's files, so it gets a copy.
  if (statSync(from).isFile() && !/\.([cm]?ts|pyi?)$/i.test(from)) return { document: await copyOf(from) };
  throw refusal(
    'A library is indexed on the machine that the server runs on.',
    'Run this there, without HEARTHGRAPH_URL.',
  );
}

export async function add(name: string, from: string, options: Options<never, 'discover' | 'directory' | 'replace'>) {
  const origin = await originOf(from, options);
  const { catalogAdd } = await withGraph(
    (run) => run(CatalogAddForToolsDocument, { name, replace: options.replace, ...origin }),
    { inProcess: 'path' in origin },
  );
  print(outcomeText(catalogAdd));
}

export const list = async () => print(await withGraph(sourcesText));

export async function search(
  words: string[],
  options: Options<'source' | 'kind' | 'method' | 'language' | 'auth' | 'after'>,
) {
  const kind = options.kind?.toUpperCase() as CallableKind | undefined;
  print(await withGraph((run) => hitsText(run, { ...options, kind, query: words.join(' ') }, '--after')));
}

export const show = async (words: string[], { template, curl }: Options<never, 'template' | 'curl'>) =>
  print(await withGraph((run) => detailText(run, [words.join(' ')], curl ? 'curl' : template ? 'template' : 'slice')));

export const refresh = async (name: string) =>
  print(outcomeText((await withGraph((run) => run(CatalogRefreshForToolsDocument, { name }))).catalogRefresh));

export async function remove(name: string) {
  const { removed } = accepted((await withGraph((run) => run(CatalogRemoveForToolsDocument, { name }))).catalogRemove);
  print(`Removed ${name} and its ${plural(removed, 'callable')}.`);
}

async function withProfiles<T>(work: (run: Run) => Promise<T>): Promise<T> {
  if (serverOf(readEnvironment()).named)
    throw refusal(
      'Profiles are set on the machine that the server runs on.',
      'Run this there, without HEARTHGRAPH_URL.',
    );
  return withGraph(work, { inProcess: true, only: ['catalog'] });
}

function profileLine({ name, source, baseUrl, methods, operations, credential }: CatalogProfileLineFragment): string {
  const only = operations.length > 0 ? `, only ${operations.join(', ')}` : '';
  const secret = credential ? `, with ${credential.as} from ${credential.env ?? credential.file}` : '';
  return `${name}: ${methods.join(', ')} of ${source} at ${baseUrl}${only}${secret}`;
}

export async function addProfile(
  name: string,
  baseUrl: string,
  options: Options<
    'source' | 'methods' | 'operations' | 'auth' | 'secretEnv' | 'secretFile',
    'forIndexing' | 'replace'
  >,
) {
  const { source = name, methods = '', operations = '', secretFile } = options;
  const profile = {
    ...options,
    name,
    source,
    baseUrl,
    methods: splitList(methods),
    operations: splitList(operations),
    secretFile: secretFile && resolve(secretFile),
  };
  print(profileLine((await withProfiles((run) => run(CatalogProfileSaveDocument, profile))).catalogProfileSave));
}

export async function listProfiles() {
  const { catalogProfileDetails } = await withProfiles((run) => run(CatalogProfileListDocument, {}));
  print(catalogProfileDetails?.map(profileLine).join('\n') || 'There are no profiles, so nothing can be called.');
}

export async function removeProfile(name: string) {
  await withProfiles((run) => run(CatalogProfileRemoveDocument, { name }));
  print(`Removed the profile ${name}.`);
}
