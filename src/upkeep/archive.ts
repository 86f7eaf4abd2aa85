// Runs in the backup worker and in commands, so it knows nothing of the running app.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import Sqlite from 'better-sqlite3';
import { create, extract } from 'tar';
import { version } from '../platform/package.ts';
import { Problem, toProblem } from '../platform/problem.ts';
import { DATABASE_SUFFIXES, EXPENDABLE } from '../platform/storage/files.ts';
import { damaged, isCorruption, isSound, lost, refuseNewer } from '../platform/storage/problems.ts';
import { DatabaseRegister } from '../platform/storage/register.ts';
import { MANIFEST } from '../platform/storage/stray-backups.ts';
import { storedNames, WORKSPACE } from './files.ts';

const FORMAT = 1;
/** All pages in one step, so that a write elsewhere cannot make the copy start over. */
const IN_ONE_STEP = { progress: () => 2 ** 31 - 1 };

/** The library's own 16 MB would be inflated whole, into some 100 MB. */
const maxReadSize = 256 * 1024;
/** Under half the time of the usual level, for a file that is a tenth larger. */
const gzip = { level: 1 };

export interface Manifest {
  format: number;
  version: string;
  createdAt: string;
  /** Each file's SHA-256. */
  files: Record<string, string>;
}

const unfit = (why: string) =>
  new Problem('BAD_INPUT', `The archive cannot be used: ${why}.`, 'Nothing was changed. Try another backup.');

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

async function digestsIn(folder: string): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const name = relative(folder, path).replaceAll('\\', '/');
    if (entry.isFile() && name !== MANIFEST) digests[name] = await digestOf(path);
  }
  return digests;
}

/** Runs work in a folder that is removed afterwards. It lies in `parent`, so that files can be renamed out of it. */
export async function inScratch<T>(parent: string, work: (scratch: string) => Promise<T>): Promise<T> {
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const scratch = await mkdtemp(join(parent, '.scratch-'));
  return work(scratch).finally(() => rm(scratch, { recursive: true, force: true }));
}

/** Every database's read begins before the first copy, so that all are of the same moment. Returns the damaged ones. */
async function copyDatabases(names: string[], from: string, to: string): Promise<string[]> {
  const databases = names.map((name) => ({ name, client: new Sqlite(join(from, name), { fileMustExist: true }) }));
  const unreadable = new Set<string>();
  const noting = (name: string) => (error: unknown) => {
    if (!isCorruption(error)) throw error;
    unreadable.add(name);
  };
  const beginRead = async (client: Sqlite.Database) => client.exec('BEGIN; SELECT count(*) FROM sqlite_master');
  try {
    await Promise.all(databases.map(({ name, client }) => beginRead(client).catch(noting(name))));
    for (const { name, client } of databases.filter((each) => !unreadable.has(each.name)))
      await client.backup(join(to, name), IN_ONE_STEP).catch(noting(name));
  } finally {
    for (const { client } of databases) client.close();
  }
  return names.filter((name) => unreadable.has(name) || !isSound(join(to, name)));
}

/** Unpacks plain files only. Links and paths that lead out of the folder are dropped. */
export function unpack(file: string, into: string): void {
  const filter = (_: string, entry: object) => 'type' in entry && (entry.type === 'File' || entry.type === 'Directory');
  try {
    // In one go, because the streaming form is still writing files when it reports a failure.
    extract({ file, cwd: into, sync: true, strict: true, filter, preserveOwner: false, maxReadSize });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOSPC') throw toProblem(error);
    throw unfit(code === 'ENOENT' ? `there is no file ${file}` : 'it is not a whole .tar.gz file');
  }
}

function checkDatabase(folder: string, name: string): void {
  const client = new Sqlite(join(folder, name));
  try {
    if (client.pragma('quick_check', { simple: true }) !== 'ok') throw unfit(`${name} is damaged`);
    refuseNewer(client, name.replace(/\.db$/, ''));
  } catch (error) {
    throw error instanceof Problem ? error : unfit(`${name} is damaged`);
  } finally {
    client.close();
  }
}

/** Unpacks a backup, and proves that it is whole and that this release can open it. */
export async function unpackVerified(file: string, into: string): Promise<Manifest> {
  unpack(file, into);
  const manifest: Manifest | undefined = await readFile(join(into, MANIFEST), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (!manifest?.files)
    throw new Problem(
      'BAD_INPUT',
      'That is not a Hearthgraph backup.',
      'For a Mnemolis backup, use `hearthgraph import`.',
    );
  if (manifest.format !== FORMAT) throw unfit(`Hearthgraph ${manifest.version} made it, in a newer format`);
  const digests = await digestsIn(into);
  const wrong = Object.keys({ ...manifest.files, ...digests }).find((name) => digests[name] !== manifest.files[name]);
  if (wrong) throw unfit(`${wrong} is missing or was altered`);
  for (const name of await storedNames(into)) if (name !== WORKSPACE) checkDatabase(into, name);
  return manifest;
}

/**
 * Writes a consistent backup of a data folder that may be in use. It gets its name only once it has been verified.
 * A damaged cache or log is left out. Any other database that is damaged or gone fails it, so it displaces no good one.
 */
export async function writeArchive(
  folder: string,
  file: string,
  now: number,
  foundDamaged: (name: string) => unknown,
): Promise<void> {
  const gone = new DatabaseRegister(folder).lost();
  if (gone.length > 0) throw lost(gone);
  const write = async (scratch: string) => {
    const [contents, proof, packed] = [join(scratch, 'contents'), join(scratch, 'proof'), join(scratch, 'packed')];
    await Promise.all([mkdir(contents), mkdir(proof)]);
    const stored = await storedNames(folder);
    const unsound = await copyDatabases(
      stored.filter((name) => name !== WORKSPACE),
      folder,
      contents,
    );
    for (const each of unsound) {
      const name = basename(each, '.db');
      await foundDamaged(name);
      if (!EXPENDABLE.includes(name)) throw damaged(name);
      for (const suffix of DATABASE_SUFFIXES) await rm(join(contents, each + suffix), { force: true });
    }
    const names = stored.filter((name) => !unsound.includes(name));
    if (names.includes(WORKSPACE)) await cp(join(folder, WORKSPACE), join(contents, WORKSPACE), { recursive: true });
    const manifest: Manifest = {
      format: FORMAT,
      version,
      createdAt: new Date(now).toISOString(),
      files: await digestsIn(contents),
    };
    await writeFile(join(contents, MANIFEST), JSON.stringify(manifest, null, 2));
    await writeFile(packed, '', { mode: 0o600 });
    await create({ file: packed, cwd: contents, gzip, portable: true, maxReadSize }, [MANIFEST, ...names]);
    await rm(contents, { recursive: true });
    await unpackVerified(packed, proof);
    await rename(packed, file);
  };
  await inScratch(dirname(file), write).catch((error) => {
    throw toProblem(error);
  });
}
