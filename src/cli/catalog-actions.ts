import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Profile, Profiles } from '../catalog/calling/profiles.ts';
import { copyOf } from '../catalog/indexing/reading.ts';
import { refusal } from '../catalog/model.ts';
import { Store } from '../catalog/store.ts';
import { detailText, hitsText, outcomeText, sourcesText } from '../endpoints/catalog-text.ts';
import { accepted } from '../endpoints/memory-text.ts';
import {
  type CallableKind,
  CatalogAddForToolsDocument,
  CatalogRefreshForToolsDocument,
  CatalogRemoveForToolsDocument,
} from '../generated/operations.ts';
import { generalSettings } from '../platform/config/general.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { splitList } from '../platform/config/setting.ts';
import { Storage } from '../platform/storage/storage.ts';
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
    {
      inProcess: 'path' in origin,
    },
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

/** Profiles are not in the graph, so that nothing on the network can set one. */
async function withProfiles(work: (profiles: Profiles) => string | Promise<string>) {
  const environment = readEnvironment();
  if (serverOf(environment).named)
    throw refusal(
      'Profiles are set on the machine that the server runs on.',
      'Run this there, without HEARTHGRAPH_URL.',
    );
  const storage = new Storage(loadConfig(environment, [{ settings: generalSettings }]).of(generalSettings).DATA_DIR);
  try {
    print(await work(new Profiles(new Store(storage.open('catalog').$client))));
  } finally {
    storage.close();
  }
}

function profileLine({ name, source, baseUrl, methods, operations, credential }: Profile): string {
  const only = operations.length > 0 ? `, only ${operations.join(', ')}` : '';
  const secret = credential ? `, with ${credential.as} from ${credential.env ?? credential.file}` : '';
  return `${name}: ${methods.join(', ')} of ${source} at ${baseUrl}${only}${secret}`;
}

export function addProfile(
  name: string,
  baseUrl: string,
  options: Options<
    'source' | 'methods' | 'operations' | 'auth' | 'secretEnv' | 'secretFile',
    'forIndexing' | 'replace'
  >,
) {
  const {
    source = name,
    methods = '',
    operations = '',
    auth,
    secretEnv: env,
    secretFile,
    forIndexing = false,
  } = options;
  const credential =
    auth || env || secretFile ? { as: auth ?? 'bearer', env, file: secretFile && resolve(secretFile) } : undefined;
  const profile = {
    name,
    source,
    baseUrl,
    methods: splitList(methods),
    operations: splitList(operations),
    credential,
    forIndexing,
  };
  return withProfiles(async (profiles) => profileLine(await profiles.save(profile, options.replace)));
}

export const listProfiles = () =>
  withProfiles(({ all }) => all.map(profileLine).join('\n') || 'There are no profiles, so nothing can be called.');

export const removeProfile = (name: string) =>
  withProfiles((profiles) => profiles.remove(name).then(() => `Removed the profile ${name}.`));
