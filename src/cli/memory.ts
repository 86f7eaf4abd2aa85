import type { Command } from 'commander';

export const memoryCommands = (program: Command) => program;
