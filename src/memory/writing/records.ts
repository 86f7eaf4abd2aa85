// The lines of an export: how one is written, and how it is read back.

import * as z from 'zod';
import { orNull } from '../../platform/network/schemas.ts';
import { pacer } from '../../platform/pacing.ts';
import { Problem, refusal } from '../../platform/problem.ts';
import { KINDS, LINK_TYPES, ORIGINS, REVIEW_KINDS, STATES } from '../enums.ts';
import type { Memory } from '../model.ts';
import { tagsOf } from '../store/derived-fields.ts';
import { cleanNamespace } from '../store/viewer.ts';
import { checkedText } from './drafting.ts';

const oneOf = <Name extends string>(table: Record<Name, string>) => z.enum(Object.keys(table) as [Name, ...Name[]]);
const id = z.string().regex(/^[\w-]{1,40}$/);
const words = orNull(z.string());
/** Other tools write a space for the T, and no colon in the offset. */
const time = z
  .string()
  .transform((text) => text.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))
  .pipe(z.iso.datetime({ offset: true }))
  .transform((text) => Date.parse(text));
const flag = z.boolean().default(false).transform(Number);

const versioned = {
  version: z.int().positive(),
  action: z.string(),
  changedBy: z.string(),
  changedAt: time,
  reason: words,
  text: z.string(),
  title: words,
  tags: z
    .array(z.string())
    .default([])
    .transform((tags) => JSON.stringify(tags)),
  namespace: z.string(),
  state: oneOf(STATES),
  pinned: flag,
  confidence: z.number().min(0).max(1),
  validTo: orNull(time),
  expiresAt: orNull(time),
};

const recordSchema = z.discriminatedUnion('record', [
  z.object({
    record: z.literal('memory'),
    id,
    ...versioned,
    kind: oneOf(KINDS),
    origin: oneOf(ORIGINS),
    author: z.string(),
    occurredAt: time,
    recordedAt: time,
    validFrom: time,
    lastUsedAt: orNull(time),
    withheld: flag,
    singleValued: flag,
    stability: orNull(z.number().positive()),
    position: orNull(z.int32()),
    ...{ speaker: words, thread: words, sourceRef: words, name: words, context: words },
    ...{ identity: words, digest: words },
    ...{ subject: words, predicate: words, object: words, warning: words, headline: words, summary: words },
  }),
  z.object({ record: z.literal('version'), memoryId: id, ...versioned }),
  z.object({ record: z.literal('link'), fromId: id, type: oneOf(LINK_TYPES), toType: z.string(), toId: z.string() }),
  z.object({
    record: z.literal('review'),
    id,
    kind: oneOf(REVIEW_KINDS),
    memoryId: id,
    otherId: orNull(id),
    reason: z.string(),
    proposal: words,
    confidence: orNull(z.number()),
    raisedBy: z.string(),
    raisedAt: time,
    settledAt: orNull(time),
    outcome: words,
  }),
]);
export type Entry = z.infer<typeof recordSchema>;

/** Times in ISO 8601, flags as booleans, and nothing that is null or that an import works out again. */
export function lineOf(record: Entry['record'], row: object): string {
  const fields = Object.entries(row).flatMap(([name, value]) => {
    if (value === null || ['rowid', 'seq', 'size', 'traits'].includes(name)) return [];
    if (['identity', 'digest'].includes(name) && (row as Memory).state !== 'ERASED') return [];
    if (name === 'tags') return [[name, tagsOf({ tags: value })]];
    if (['pinned', 'withheld', 'singleValued'].includes(name)) return [[name, Boolean(value)]];
    return [[name, /At$|^valid/.test(name) ? new Date(value).toISOString() : value]];
  });
  return JSON.stringify({ record, ...Object.fromEntries(fields) });
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw refusal('It is not JSON.', 'Each line must hold one record of an export.');
  }
}

/** Reads one line of an export. Its refusals name the line. */
export function readRecord(line: string, number: number): Entry {
  try {
    const { data, error } = recordSchema.safeParse(parsed(line));
    if (error)
      throw refusal(
        `\`${error.issues[0]?.path.join('.')}\` is wrong (${error.issues[0]?.message}).`,
        'Correct it, or export again.',
      );
    if (data.record === 'memory' && data.state !== 'ERASED') checkedText(data.text);
    return 'namespace' in data ? { ...data, namespace: cleanNamespace(data.namespace) } : data;
  } catch (error) {
    throw error instanceof Problem ? refusal(`Line ${number}: ${error.message}`, error.fix) : error;
  }
}

export async function readRecords(lines: string[], numbers: number[]): Promise<Entry[]> {
  const [entries, pace] = [[] as Entry[], pacer()];
  for (const [index, line] of lines.entries()) {
    if (line.trim()) entries.push(readRecord(line, numbers[index] ?? index + 1));
    await pace();
  }
  return entries;
}
