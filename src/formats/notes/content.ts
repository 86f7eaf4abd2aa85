// What was said in one message, whose content may be a string, blocks, or runs of styled text.
import { type Fields, first, isFields, textOf } from './fields.ts';

const DEEPEST = 8;
const MACHINERY = /tool|function|thinking|reasoning|thought|editable_context|execution|tether|token_budget/;

export interface Content {
  words: string;
  /** It also held thinking, a tool's call or its result. */
  hasMachinery: boolean;
  hasAttachment: boolean;
}

const typeOf = (block: Fields) => textOf(block.type ?? block.content_type) ?? 'text';

export const isMachinery = (block: Fields) => MACHINERY.test(typeOf(block)) || block.thought === true;

/** Whether this is an inline run, such as a bold word or a link, and not a block that makes its own paragraph. */
const isRun = (each: unknown) =>
  isFields(each) &&
  typeof each.text === 'string' &&
  !isMachinery(each) &&
  (!/text$|transcription/.test(typeOf(each)) || 'style' in each || 'marks' in each);

export function readContent(content: unknown): Content {
  const found = { hasMachinery: false, hasAttachment: false };
  function wordsOf(value: unknown, depth: number): string {
    if (typeof value === 'string' || typeof value === 'number') return String(value);
    if (Array.isArray(value) && depth < DEEPEST)
      return value
        .map((each) => wordsOf(each, depth + 1))
        .filter(Boolean)
        .join(value.some(isRun) ? '' : '\n');
    if (!isFields(value) || depth >= DEEPEST) return '';
    if (isMachinery(value)) {
      found.hasMachinery = true;
      return '';
    }
    const inner = first(value, 'text', 'parts', 'content', 'elements', 'value');
    if (inner === undefined && !('text' in value)) found.hasAttachment = true;
    const words = wordsOf(inner, depth + 1);
    if (typeOf(value) === 'strikethrough') return `~~${words}~~`;
    return typeof value.href === 'string' && value.href !== words ? `${words} (${value.href})` : words;
  }
  return { words: wordsOf(content, 0), ...found };
}

const TAGS = 'think|thinking|thoughts?|reasoning';
/**
 * Matches a model's thinking. A tag in backticks is only being mentioned, and an unclosed one means a truncated reply.
 */
const THINKING = new RegExp(
  [
    `(?<!\`)<(${TAGS})>[^]*?</\\1>`,
    `^\\s*<(?:${TAGS})>[^]*`,
    // Some chat templates supply the opening tag, so only the closing one appears.
    `^(?![^]*<(?:${TAGS})>)[^]*?(?<!\`)</(?:${TAGS})>`,
    '<details[^>]{0,40} type="(?:reasoning|tool_calls|code_interpreter)"[^]*?(?:</details>|$)',
    '<\\|begin_of_thought\\|>[^]*?(?:<\\|end_of_thought\\|>|$)',
    '\\[THINK\\][^]*?\\[/THINK\\]|◁think▷[^]*?◁/think▷',
  ]
    .map((pattern) => `(?:${pattern})\\s*`)
    .join('|'),
  'gi',
);

export const withoutThinking = (reply: string) => reply.replace(THINKING, '');
