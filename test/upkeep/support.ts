import { closeSync, openSync, readdirSync, readFileSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/** Overwrites the first page of a table, in a file that no server holds. */
export function damageTable(path, table) {
  const database = new Sqlite(path);
  const page = database.prepare('select rootpage from sqlite_master where name = ?').pluck().get(table);
  const size = database.pragma('page_size', { simple: true });
  database.close();
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(size, 'x'), 0, size, (page - 1) * size);
  closeSync(file);
}

/** The files under a folder that hold some text, in their bytes or their name. */
export const filesWith = (folder, text) =>
  readdirSync(folder, { recursive: true }).filter((name) => {
    const path = join(folder, name);
    return name.includes(text) || (statSync(path).isFile() && readFileSync(path).includes(text));
  });

export const backUp = async (lab) => (await lab.data('mutation { backupCreate { path } }')).backupCreate.path;

/** Runs a command on a lab's data folder, where it finds no server. */
export const settingsOf = ({ environment }) => ({ DATA_DIR: environment.DATA_DIR, PORT: '0' });
