import { hash, randomInt } from 'node:crypto';
import { type Memory, RULES } from '../model.ts';

const ID_LETTERS = 'abcdefghjkmnpqrstuvwxyz23456789';
const ID_LENGTH = 10;

export function shortId(): string {
  let id = '';
  while (id.length < ID_LENGTH) id += ID_LETTERS[randomInt(ID_LETTERS.length)];
  return id;
}

export const normalised = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .replace(/[.!]$/, '');

const keyOf = (memory: Memory, ...parts: Array<string | number | null>) =>
  hash('sha256', JSON.stringify([memory.kind, memory.namespace, ...parts]), 'base64url').slice(0, 20);
const loosely = (...parts: Array<string | null>) => parts.map((part) => (part ? normalised(part) : ''));

/** A memory's natural key. Facts that share one are successive values of the same thing. */
export function identityOf(memory: Memory): string | null {
  const { kind, name, context, subject, predicate, thread, position, sourceRef } = memory;
  if (RULES[kind].named) return keyOf(memory, ...loosely(name, context));
  if (memory.singleValued) return keyOf(memory, ...loosely(subject, predicate));
  if (!RULES[kind].passing) return null;
  if (kind === 'EPISODE' && thread !== null && position !== null && sourceRef === null)
    return keyOf(memory, thread, position);
  return sourceRef === null ? null : keyOf(memory, sourceRef);
}

export const digestOf = (memory: Memory) =>
  RULES[memory.kind].sameByText ? keyOf(memory, ...loosely(memory.text, memory.name, memory.context)) : null;

const markOf = (...parts: unknown[]) =>
  hash('sha256', JSON.stringify(parts).normalize('NFKC'), 'base64url').slice(0, 12);

/** What a stub keeps of a file's path, so that no import brings the file back. */
export const fileMark = ({ sourceRef }: Memory) => markOf('file', sourceRef);

/** Like `fileMark` for imported text, which is then recognised under any file name or namespace. */
export const textMark = ({ kind, speaker, text, occurredAt, recordedAt }: Memory) =>
  markOf(kind, speaker, text, kind === 'EPISODE' && occurredAt !== recordedAt && occurredAt);

/** Bits of `traits`, which ranking reads without the text. */
export const ASKS = 1;
export const TELLS_WHEN = 2;

const TIME_WORDS =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|(?:last|next|this|past) (?:night|week|weekend|month|year|spring|summer|autumn|fall|winter|mon|tues?|wed|thurs?|fri|sat|sun)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december|(?:19|20)\d\d|(?:days|weeks|months|years))\b/i;

export const traitsOf = (text: string) =>
  (text.trimEnd().endsWith('?') ? ASKS : 0) | (TIME_WORDS.test(text) ? TELLS_WHEN : 0);

export const tagsOf = ({ tags }: Pick<Memory, 'tags'>): string[] => (tags === '[]' ? [] : JSON.parse(tags));

/** Everything by which it can be found. */
export function searchableText(memory: Memory): string {
  const { title, name, context, speaker, subject, predicate, object, text } = memory;
  const labels = [name, context, speaker, subject, predicate, object].filter((label) => label && !text.includes(label));
  return [title, ...labels, ...tagsOf(memory), text].join(' ');
}
