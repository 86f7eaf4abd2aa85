import type { Command } from 'commander';

export const catalogCommands = (program: Command) => program;
