import type { Command } from 'commander';

export const changesCommand = (program: Command) => program;
