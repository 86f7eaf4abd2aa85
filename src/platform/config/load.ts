import { readFileSync } from 'node:fs';
import { decodeText } from '../text/decoding.ts';
import { ILLEGIBLE, parseEnvFile } from './env-file.ts';
import type { Setting, SettingGroup, Values } from './setting.ts';

export type Environment = Record<string, string | undefined>;

export interface Declaration {
  name?: string;
  settings?: SettingGroup;
  check?(settings: Values<SettingGroup>): string[];
}

export interface Config {
  of<Group extends SettingGroup>(group: Group): Values<Group>;
  /** Remarks to log once, which are not errors. */
  notes: string[];
}

export class ConfigError extends Error {
  constructor(readonly mistakes: string[]) {
    super(`Please correct these settings:\n${mistakes.map((mistake) => `  - ${mistake}`).join('\n')}`);
  }
}

const upperCased = (environment: Environment): Environment =>
  Object.fromEntries(Object.entries(environment).map(([name, value]) => [name.toUpperCase(), value]));

/** The variables of a .env file, if there is one. */
export function readEnvFile(file = '.env'): Environment {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // Python's virtual environments are often folders of this name.
    if (code === 'ENOENT' || code === 'EISDIR') return {};
    throw new ConfigError([`${file} could not be read (${code}). Check its permissions.`]);
  }
  const outer = upperCased(process.env);
  const { values, mistakes } = parseEnvFile(decodeText(bytes), (name) => outer[name]);
  if (mistakes.length > 0) throw new ConfigError(mistakes);
  return values;
}

/** The process's variables, over those of a .env file. */
export const readEnvironment = (file?: string): Environment => ({ ...readEnvFile(file), ...upperCased(process.env) });

/** Addresses can hold passwords, so they may come from NAME_FILE too. */
const readsFromFile = (name: string, { secret }: Setting<unknown>) => Boolean(secret) || name.endsWith('_URL');

/** A setting's text, from its variable or from the file that NAME_FILE names. */
function textOf(name: string, declared: Setting<unknown>, given: Environment): string | undefined {
  const text = given[name]?.trim();
  const path = readsFromFile(name, declared) && given[`${name}_FILE`]?.trim();
  // `docker run --env-file` and compose's list form pass quotes on. In a secret they may be meant.
  if (!path) return declared.secret ? text : text?.replace(/^(["'])(.*)\1$/s, '$2').trim();
  if (text && declared.secret) throw new ConfigError([`${name} and ${name}_FILE are both set. Keep one.`]);
  let stored: string;
  try {
    stored = decodeText(readFileSync(path)).trim();
  } catch (error) {
    throw new ConfigError([
      `${name}_FILE names a file that could not be read (${(error as NodeJS.ErrnoException).code}).`,
    ]);
  }
  if (!stored) throw new ConfigError([`${name}_FILE names an empty file.`]);
  if (ILLEGIBLE.test(stored)) throw new ConfigError([`${name}_FILE names a file that is not UTF-8. Save it as UTF-8.`]);
  return stored;
}

/** Reads every declared setting, and reports all mistakes together. */
export function loadConfig(environment: Environment, declarations: Declaration[]): Config {
  const given = upperCased(environment);
  const values: Record<string, unknown> = {};
  const mistakes = new Set<string>();
  const notes = new Set<string>();
  for (const { settings = {}, check } of declarations) {
    let readable = true;
    for (const [name, declared] of Object.entries(settings)) {
      const { about, fallback, ignored, parse, secret } = declared;
      let text: string | undefined;
      try {
        text = textOf(name, declared, given);
        if (text && ignored) notes.add(`${name} has no effect: ${about}`);
        values[name] = text ? parse(text) : fallback;
      } catch (error) {
        // Addresses can hold passwords, and coordinates say where the home is.
        const shown = secret || /URL|ITUDE/.test(name) ? '' : `, not "${text}"`;
        const found =
          error instanceof ConfigError ? error.mistakes : [`${name} must be ${(error as Error).message}${shown}.`];
        for (const mistake of found) mistakes.add(mistake);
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
