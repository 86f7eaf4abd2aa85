import type { Command } from 'commander';

export const dataCommands = (program: Command) => program;
