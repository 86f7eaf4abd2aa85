import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import type { SettingGroup, Values } from './setting.ts';

export type Environment = Record<string, string | undefined>;

interface Declaration {
  settings?: SettingGroup;
  check?(settings: Values<SettingGroup>): string[];
}

export interface Config {
  of<Group extends SettingGroup>(group: Group): Values<Group>;
  /** What the operator should hear once, though nothing is wrong. */
  notes: string[];
}

export class ConfigError extends Error {
  constructor(readonly mistakes: string[]) {
    super(`Please correct these settings:\n${mistakes.map((mistake) => `  - ${mistake}`).join('\n')}`);
  }
}

const upperCased = (environment: Environment): Environment =>
  Object.fromEntries(Object.entries(environment).map(([name, value]) => [name.toUpperCase(), value]));

/** The process's variables, over those of a .env file. */
export function readEnvironment(file = '.env'): Environment {
  return { ...upperCased(existsSync(file) ? parse(readFileSync(file)) : {}), ...upperCased(process.env) };
}

/** Reads every declared setting, and reports all mistakes together. */
export function loadConfig(environment: Environment, declarations: Declaration[]): Config {
  const given = upperCased(environment);
  const values: Record<string, unknown> = {};
  const mistakes = new Set<string>();
  const notes = new Set<string>();
  for (const { settings = {}, check } of declarations) {
    let readable = true;
    for (const [name, { about, fallback, ignored, parse, secret }] of Object.entries(settings)) {
      const text = given[name]?.trim();
      if (text && ignored) notes.add(`${name} has no effect: ${about}`);
      try {
        values[name] = text ? parse(text) : fallback;
      } catch (error) {
        // Addresses can hold passwords, and coordinates say where the home is.
        const shown = secret || /URL|ITUDE/.test(name) ? '' : `, not "${text}"`;
        mistakes.add(`${name} must be ${(error as Error).message}${shown}.`);
        readable = false;
      }
    }
    if (readable) for (const mistake of check?.(values) ?? []) mistakes.add(mistake);
  }
  if (mistakes.size > 0) throw new ConfigError([...mistakes]);
  return {
    notes: [...notes],
    of: <Group extends SettingGroup>(group: Group) =>
      Object.fromEntries(Object.keys(group).map((name) => [name, values[name]])) as Values<Group>,
  };
}
