import { isUtf8 } from 'node:buffer';

const ASSIGNMENT = /^(?:export\s+|set\s+|\$env:|-\s+)?([a-z_][\w.-]*)\s*(?:=|:(?=\s|$))(.*)$/is;
/** Compose reads a bare name as "pass this one through". */
const NOTHING = /^(#.*|;.*|-{3,}|(export\s+)?\w*)$/s;
const CLOSING_QUOTE: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’' };
const ESCAPES: Record<string, string> = { n: '\n', '"': '"', '\\': '\\', $: '$' };

/** Text as editors save it: UTF-8, UTF-16 with or without its mark, or Windows's own code page. */
export function decodeText(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  return new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'windows-1252').decode(bytes);
}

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
export function parseEnvFile(bytes: Buffer, outer: Lookup): { values: Record<string, string>; mistakes: string[] } {
  const values: Record<string, string> = {};
  const mistakes: string[] = [];
  const lines = decodeText(bytes)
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
    } catch (error) {
      mistakes.push(`${place}: ${name} ${(error as Error).message}.`);
    }
  }
  return { values, mistakes };
}
