#!/usr/bin/env node
import { Command } from 'commander';
import { ConfigError } from '../platform/config/load.ts';
import { version } from '../platform/package.ts';
import { Problem } from '../platform/problem.ts';
import { askCommand } from './ask.ts';
import { catalogCommands } from './catalog.ts';
import { changesCommand } from './changes.ts';
import { dataCommands } from './data.ts';
import { demoCommand } from './demo.ts';
import { doctorCommand } from './doctor.ts';
import { keyCommand } from './key.ts';
import { mcpCommands } from './mcp.ts';
import { memoryCommands } from './memory.ts';
import { serveCommand } from './serve.ts';
import { tuneV8 } from './v8.ts';
import { watchCommands } from './watch.ts';

tuneV8();

const commands = [
  serveCommand,
  demoCommand,
  askCommand,
  doctorCommand,
  keyCommand,
  mcpCommands,
  changesCommand,
  watchCommands,
  memoryCommands,
  catalogCommands,
  dataCommands,
];

const program = new Command('hearthgraph')
  .description('One plain question in, one honest answer out.')
  .version(version);
for (const addCommand of commands) addCommand(program);
// Set last, so that the commands do not inherit it.
program.showHelpAfterError('To ask a question: hearthgraph ask "…". For the commands: hearthgraph --help');

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof Problem) console.error(error.text, ...(error.cause ? ['\n', error.cause] : []));
  else console.error(error instanceof ConfigError ? error.message : error);
  process.exit(1);
}
