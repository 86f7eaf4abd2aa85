import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Found by walking up, because this file runs both from src/ and from a bundle in dist/.
function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** The path of a file that ships with the package. */
export const packagePath = (...parts: string[]) => join(root, ...parts);

export const version: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
