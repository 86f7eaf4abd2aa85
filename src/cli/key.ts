import type { Command } from 'commander';
import { ownKeyPath, readOwnKey } from '../gateway/own-key.ts';
import { accessSettings, keysAreSet } from '../platform/config/access.ts';
import { generalSettings } from '../platform/config/general.ts';
import { loadConfig, readEnvironment } from '../platform/config/load.ts';
import { Problem } from '../platform/problem.ts';
import { print } from './terminal.ts';

function printKey(): void {
  const settings = { ...generalSettings, ...accessSettings };
  const values = loadConfig(readEnvironment(), [{ settings }]).of(settings);
  if (keysAreSet(values))
    throw new Problem(
      'BAD_INPUT',
      'Keys are set in the settings, so the server uses none of its own.',
      'Take one from API_KEYS, AGENT_API_KEYS or READ_API_KEYS.',
    );
  const key = readOwnKey(values.DATA_DIR);
  if (!key)
    throw new Problem(
      'BAD_INPUT',
      `There is no key at ${ownKeyPath(values.DATA_DIR)}. A server makes one once other machines can reach it, and needs none before.`,
      'If yours asks for one, run this in its folder or container, or set DATA_DIR.',
    );
  print(key);
}

export const keyCommand = (program: Command) =>
  program.command('key').description("print the operator's key that the server made").action(printKey);
