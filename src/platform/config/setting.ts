/** One environment variable. `parse` gets trimmed text that is not blank, and throws what it expected instead. */
export interface Setting<T> {
  about: string;
  fallback: T;
  parse(text: string): T;
  secret?: boolean;
  /** Accepted for the sake of existing compose files, and noted in the log. */
  ignored?: boolean;
}

export type SettingGroup = Record<string, Setting<unknown>>;
export type Values<Group extends SettingGroup> = { [Name in keyof Group]: Group[Name]['fallback'] };

/** A setting with a default always has a value. */
type Defaulted<T, Fallback> = Setting<undefined extends Fallback ? T | undefined : T>;

function define<T, Fallback>(about: string, fallback: Fallback | undefined, parse: (text: string) => T) {
  return { about, fallback, parse } as Defaulted<T, Fallback>;
}

export function parseUrl(text: string): string {
  const address = /^[a-z][a-z\d+.-]*:\/\//i.test(text) ? text : `http://${text}`;
  const url = !/\s/.test(text) && URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error('an http or https address, such as http://nas:8080');
  url.search = url.hash = '';
  return url.href.replace(/\/+$/, '');
}

export function parseZone(text: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: text }).resolvedOptions().timeZone;
  } catch {
    throw new Error('a time zone name, such as Europe/Berlin');
  }
}

interface Range {
  min?: number;
  max?: number;
}

function parseNumber(text: string, { min = 0, max = Number.POSITIVE_INFINITY }: Range, whole: boolean): number {
  // In a whole number a comma or a point can only mark thousands, and "1,000" must not be read as 1.
  const shape = whole ? /^[+-]?\d+(\.0)?$/ : /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
  const plain = text.replace('−', '-');
  const value = shape.test(plain) ? Number(plain.replace(',', '.')) : Number.NaN;
  if (value >= min && value <= max) return value;
  const range = Number.isFinite(max) ? `from ${min} to ${max}` : `of at least ${min}`;
  throw new Error(`a ${whole ? 'whole ' : ''}number ${range}, with no unit or thousands separator`);
}

function parseFlag(text: string): boolean {
  if (/^(true|t|yes|y|on|1)$/i.test(text)) return true;
  if (/^(false|f|no|n|off|0)$/i.test(text)) return false;
  throw new Error('true or false');
}

export const splitList = (text: string) =>
  text
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);

export const setting = {
  custom: define,
  text: <F extends string | undefined = undefined>(about: string, fallback?: F) =>
    define<string, F>(about, fallback, String),
  secret: (about: string): Setting<string | undefined> => ({ about, fallback: undefined, parse: String, secret: true }),
  url: <F extends string | undefined = undefined>(about: string, fallback?: F) =>
    define<string, F>(about, fallback, parseUrl),
  zone: (about: string) => define<string, undefined>(about, undefined, parseZone),
  flag: (about: string, fallback: boolean) => define<boolean, boolean>(about, fallback, parseFlag),
  list: (about: string): Setting<string[]> => ({ about, fallback: [], parse: splitList }),
  number: <F extends number | undefined>(about: string, fallback: F, range: Range = {}) =>
    define<number, F>(about, fallback, (text) => parseNumber(text, range, false)),
  integer: (about: string, fallback: number, range: Range = { min: 1 }) =>
    define<number, number>(about, fallback, (text) => parseNumber(text, range, true)),
  choice: <const T extends string, F extends T | undefined = undefined>(about: string, choices: T[], fallback?: F) =>
    define<T, F>(about, fallback, (text) => {
      const choice = choices.find((name) => name.toLowerCase() === text.toLowerCase());
      if (!choice) throw new Error(`one of ${choices.join(', ')}`);
      return choice;
    }),
  ignored: (why: string): Setting<undefined> => ({
    about: why,
    fallback: undefined,
    parse: () => undefined,
    ignored: true,
  }),
};
