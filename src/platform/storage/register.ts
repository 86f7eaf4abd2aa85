import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { databasesIn, EXPENDABLE } from './files.ts';
import { readJson, tryWriteJson } from './small-files.ts';

/** The databases that every server made before the register existed. */
const FIRST_DATABASES = ['adversarial', 'catalog', 'changes', 'memory', 'patterns', 'upkeep', 'watches'];

const filesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

/** The databases that a folder with no register is known to have had: those that are there, or left a trace. */
function tracesIn(folder: string): string[] {
  const wasBackedUp = filesIn(join(folder, 'backups')).some((file) =>
    /^hearthgraph-(daily|manual|download)-/.test(file),
  );
  return [
    ...databasesIn(folder),
    ...FIRST_DATABASES.filter((name) => wasBackedUp || existsSync(join(folder, `${name}.db-wal`))),
    ...(filesIn(join(folder, 'memory-snapshots')).length > 0 ? ['memory'] : []),
  ];
}

/** Which databases a folder should hold, so that one that has vanished is not taken for one that is yet to be made. */
export class DatabaseRegister {
  private readonly path: string;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'databases.json');
  }

  /** Read each time, since a command may add to it beside the server. */
  names(): string[] {
    const saved = readJson<unknown>(this.path);
    return Array.isArray(saved) ? saved : this.set(tracesIn(this.folder));
  }

  set(all: string[]): string[] {
    const names = [...new Set(all)].filter((name) => !EXPENDABLE.includes(name)).sort();
    tryWriteJson(this.path, names);
    return names;
  }

  /** Those whose file is gone or has no bytes. */
  lost(): string[] {
    return this.names().filter((name) => !statSync(join(this.folder, `${name}.db`), { throwIfNoEntry: false })?.size);
  }
}
