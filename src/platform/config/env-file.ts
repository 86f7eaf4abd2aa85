const ASSIGNMENT = /^(?:export\s+|set\s+|\$env:|-\s+)?([a-z_][\w.-]*)\s*(?:=|:(?=\s|$))(.*)$/is;
/** Compose reads a bare name as "pass this one through". */
const NOTHING = /^(#.*|;.*|-{3,}|(export\s+)?\w*)$/s;
const CLOSING_QUOTE: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’' };
const ESCAPES: Record<string, string> = { n: '\n', '"': '"', '\\': '\\', $: '$' };

/** The marks of text in another encoding. A password with one would fail for no visible reason. */
export const ILLEGIBLE = /[\uFFFD\0]/;

type Lookup = (name: string) => string | undefined;

function expanded(text: string, lookup: Lookup, escapes: boolean): string {
  return text.replace(/\\([n"\\$])|\$\{(\w+)(?::?-([^}]*))?\}/g, (whole, escaped, name, fallback) => {
    if (escaped) return escapes ? (ESCAPES[escaped] ?? whole) : whole;
    const value = lookup(name.toUpperCase()) || fallback;
    if (value === undefined)
      throw new Error('refers to a variable that is not set. Set that, or put the value in single quotes');
    return value;
  });
}

/** A `#` starts a comment only after a space, so that one inside a password stays. */
function unquoted(name: string, text: string): string {
  const comment = /^#(\s|$)|\s#/.exec(text);
  if (!comment) return text.trim();
  if (/PASSWORD|TOKEN|SECRET|KEY/.test(name) && /^\s#\S/.test(text.slice(comment.index)))
    throw new Error('has a # that may be part of it. Put the value in single quotes, or a space after the #');
  return text.slice(0, comment.index).trim();
}

/** Reads a value, and takes from `following` the further lines that a quoted one runs over. */
function readValue(name: string, text: string, following: string[], lookup: Lookup): string {
  let rest = text.trimStart();
  const close = CLOSING_QUOTE[rest[0] ?? ''];
  if (!close) return expanded(unquoted(name, text), lookup, false);
  const inside = close === '"' ? '(?:\\\\.|[^"\\\\])*' : `[^${close}]*`;
  const quoted = new RegExp(`^.(${inside})${close}\\s*(?:#.*)?$`, 's');
  while (!quoted.test(rest)) {
    if (following.length === 0 || ASSIGNMENT.test(following[0] ?? ''))
      throw new Error('has a quote that is not closed, or text after it');
    rest += `\n${following.shift()}`;
  }
  const value = quoted.exec(rest)?.[1] ?? '';
  return close === '"' ? expanded(value, lookup, true) : value;
}

/** Reads a .env file. Mistakes give their line and never its text, which may be a secret. */
export function parseEnvFile(file: string, outer: Lookup): { values: Record<string, string>; mistakes: string[] } {
  if (file.includes('\0')) return { values: {}, mistakes: ['.env is not UTF-8 text. Save it as UTF-8.'] };
  const values: Record<string, string> = {};
  const mistakes: string[] = [];
  const lines = file
    .replace(/[\uFEFF\u200B]/g, '')
    .replaceAll('\x1A', '')
    .split(/\r*\n|\r/);
  const total = lines.length;
  while (lines.length > 0) {
    const line = lines.shift()?.trim() ?? '';
    const place = `Line ${total - lines.length} of .env`;
    const [, written, text = ''] = ASSIGNMENT.exec(line) ?? [];
    const name = written?.toUpperCase();
    try {
      if (name) values[name] = readValue(name, text, lines, (other) => outer(other) ?? values[other]);
      else if (!NOTHING.test(line)) mistakes.push(`${place} is not NAME=value. Start it with # if it is a comment.`);
      if (name && ILLEGIBLE.test(values[name] ?? ''))
        throw new Error('has a character that is not UTF-8. Save the file as UTF-8');
    } catch (error) {
      mistakes.push(`${place}: ${name} ${(error as Error).message}.`);
    }
  }
  return { values, mistakes };
}
