import { MAX_TEXT_BYTES, MOST_TAGS } from '../../formats/notes/limits.ts';
import type { SubjectRef } from '../../platform/graph/kit.ts';
import { refusal } from '../../platform/problem.ts';
import type { Kind, Origin } from '../enums.ts';
import { warningFor } from '../guard/guard.ts';
import { FIRST_CONFIDENCE, type Memory, RULES } from '../model.ts';
import { readDefinition } from '../recall/definitions.ts';
import { digestOf, identityOf, shortId } from '../store/derived-fields.ts';
import { ownNamespace, type Viewer } from '../store/viewer.ts';
import { isDocument } from './sections.ts';

const LONGEST_LABEL = 300;

type Optional<T> = { [Name in keyof T]?: T[Name] | null };
type Labels = Record<
  'title' | 'author' | 'sourceRef' | 'speaker' | 'thread' | 'name' | 'context' | 'namespace',
  string
>;
type Triple = Record<'subject' | 'predicate' | 'object', string>;
type Numbers = Record<'position' | 'occurredAt' | 'validFrom' | 'validTo' | 'expiresAt', number>;
type Lists = Record<'tags' | 'supersedes' | 'derivedFrom' | 'comments', string[]> & { about: SubjectRef[] };

export type MemoryInput = { text: string } & Optional<
  Labels & Triple & Numbers & Lists & { kind: Kind; origin: Origin; pinned: boolean; singleValued: boolean }
>;

export function checkedText(text: string): string {
  if (text.trim() === '') throw refusal('The text is empty.', 'Say what to remember.');
  const bytes = Buffer.byteLength(text);
  if (bytes <= MAX_TEXT_BYTES) return text.toWellFormed();
  throw refusal(`The text has ${bytes} bytes.`, `Keep it to ${MAX_TEXT_BYTES}, or save it in parts.`);
}

export function label(field: string, value: string | null | undefined): string | null {
  if (!value) return null;
  if (value.length <= LONGEST_LABEL) return value.toWellFormed().trim() || null;
  throw refusal(`\`${field}\` has ${value.length} characters.`, `Keep it to ${LONGEST_LABEL}.`);
}

export const cleanTag = (tag: string) => label('tags', tag)?.replace(/^#/, '').normalize('NFC').toLowerCase() ?? '';

export function checkedTags(tags: string[] | null | undefined): string {
  if (!tags) return '[]';
  if (tags.length > MOST_TAGS) throw refusal(`There are ${tags.length} tags.`, `Keep to ${MOST_TAGS}.`);
  return JSON.stringify([...new Set(tags.map(cleanTag).filter(Boolean))]);
}

function nameOf(input: MemoryInput, kind: Kind): string | null {
  if (!RULES[kind].named) return null;
  const name =
    label('name', input.name) ??
    label('title', input.title) ??
    (kind === 'TERM' ? readDefinition(input.text)?.name : null);
  if (name) return name;
  const fix = kind === 'TERM' ? 'Word it as "the big box is the NAS", or give it a name.' : 'Give it one.';
  throw refusal(`A ${kind.toLowerCase()} needs a name.`, fix);
}

/** A checked memory, not yet in the store. */
export function draft(input: MemoryInput, viewer: Viewer, now: number): Memory {
  const kind = input.kind ?? 'NOTE';
  const origin = input.origin ?? (viewer.operator ? 'USER' : 'AGENT');
  if (origin === 'USER' && !viewer.operator)
    throw refusal("Only an operator's key saves as the user.", 'Leave `origin` out.');
  const occurredAt = input.occurredAt ?? input.validFrom ?? now;
  const author = label('author', input.author) ?? viewer.author;
  const memory: Memory = {
    seq: 0,
    id: shortId(),
    kind,
    namespace: ownNamespace(viewer, input.namespace),
    state: 'CURRENT',
    origin,
    author,
    occurredAt,
    recordedAt: now,
    validFrom: input.validFrom ?? Math.min(occurredAt, now, input.validTo ?? now),
    validTo: input.validTo ?? null,
    expiresAt: input.expiresAt ?? null,
    lastUsedAt: null,
    pinned: Number(input.pinned ?? false),
    withheld: 0,
    confidence: FIRST_CONFIDENCE[origin],
    stability: RULES[kind].halfLife ?? null,
    speaker: label('speaker', input.speaker),
    thread: label('thread', input.thread),
    position: input.position ?? null,
    sourceRef: label('sourceRef', input.sourceRef),
    name: nameOf(input, kind),
    context: label('context', input.context),
    subject: label('subject', input.subject),
    predicate: label('predicate', input.predicate),
    object: label('object', input.object),
    singleValued: Number(input.singleValued ?? false),
    warning: null,
    version: 1,
    action: 'SAVE',
    changedBy: author,
    changedAt: now,
    reason: null,
    digest: null,
    identity: null,
    size: 0,
    traits: 0,
    title: label('title', input.title),
    headline: null,
    summary: null,
    tags: checkedTags(input.tags),
    text: checkedText(input.text),
  };
  if (memory.singleValued && !(kind === 'FACT' && memory.subject && memory.predicate)) {
    throw refusal('Only a fact with a subject and a predicate can be single-valued.', 'Give both, and the kind FACT.');
  }
  if (isDocument(memory) && !viewer.operator)
    throw refusal('That `sourceRef` is kept for the files that an operator imports.', 'Use another.');
  if (memory.validTo !== null && memory.validTo < memory.validFrom)
    throw refusal('`validTo` is before `validFrom`.', 'Swap them.');
  memory.warning = warningFor(memory);
  memory.digest = digestOf(memory);
  memory.identity = identityOf(memory);
  return memory;
}
