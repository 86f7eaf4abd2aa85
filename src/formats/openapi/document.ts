import { parse as parseExactly } from 'lossless-json';
import { refusal } from '../../platform/problem.ts';
import { isObject, type Json } from './json.ts';

export const MAX_DOCUMENT_BYTES = 24 * 1024 * 1024;
const MAX_DEPTH = 128;
const MAX_VALUES = 3_000_000;
const FIX = 'Correct it, and add it again.';

export const tooLarge = (what: string) =>
  refusal(`${what} is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB.`, 'Split it, or leave out its examples.');

export function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** An integer that JavaScript would round is kept as its digits. */
const isTooLong = (digits = '') => /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));

/** Counts values as aliases would expand them, which also ends an alias that contains itself. */
function bound(document: unknown): void {
  let values = 0;
  const path: string[] = [];
  const visit = (value: unknown) => {
    if (++values > MAX_VALUES || path.length > MAX_DEPTH) {
      const fault = values > MAX_VALUES ? 'expands to too many values' : `is nested over ${MAX_DEPTH} levels deep`;
      throw refusal(`The description ${fault}, at ${path.slice(0, 6).join('.')}.`, 'Use $ref for repeated parts.');
    }
    if (typeof value !== 'object' || value === null) return;
    for (const key of Object.keys(value)) {
      path.push(key);
      visit((value as Json)[key]);
      path.pop();
    }
  };
  visit(document);
}

async function parseYaml(text: string): Promise<unknown> {
  const { parseAllDocuments, visit } = await import('yaml');
  const documents = parseAllDocuments(text, { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    const pasted = text.search(/^```|(?<=:)\u00A0|^ *\u00A0/m);
    const fault = text[pasted] === '`' ? 'a Markdown fence is around it' : 'a no-break space stands for a space';
    const isCause = pasted >= 0 && pasted <= error.pos[1];
    const [offset, cause] = isCause ? [pasted, fault] : [error.pos[0], error.message];
    throw refusal(`The description is broken at ${placeOf(text, offset)}: ${cause}.`, FIX);
  }
  for (const document of documents)
    visit(document, {
      Scalar(_, node) {
        if (isTooLong(node.source)) node.value = node.source;
      },
    });
  try {
    return documents.map((document) => document.toJS({ maxAliasCount: 10_000 })).find((value) => value !== null);
  } catch (failure) {
    throw refusal(`The description's aliases cannot be expanded: ${(failure as Error).message}.`, FIX);
  }
}

/** JSON as people edit it, with comments and trailing commas, is read as a JavaScript expression and never run. */
async function parseLooseJson(text: string): Promise<unknown> {
  const { parseExpression } = await import('@babel/parser');
  const plain = (node: Json): unknown => {
    if (node.type === 'ObjectExpression')
      return Object.fromEntries(
        node.properties.map((each: Json) => [each.key.name ?? each.key.value, plain(each.value)]),
      );
    if (node.type === 'ArrayExpression') return node.elements.map(plain);
    if (node.type === 'UnaryExpression' && node.operator === '-') return -node.argument.value;
    if (isTooLong(node.extra?.raw)) return node.extra.raw;
    if (node.type.endsWith('Literal')) return node.value ?? null;
    throw Object.assign(new Error('Unexpected token'), { pos: node.start });
  };
  try {
    return plain(parseExpression(text));
  } catch (error) {
    // YAML's flow style also starts with a brace.
    if (/^\s*\{\s*\w/.test(text)) return parseYaml(text);
    if (error instanceof RangeError) throw refusal(`The description is nested over ${MAX_DEPTH} levels deep.`, FIX);
    const { pos = 0, message } = error as Error & { pos?: number };
    const fault = pos >= text.trimEnd().length ? 'it ends too soon' : message.replace(/\.? \(\d+:\d+\)$/, '');
    throw refusal(`The description is broken at ${placeOf(text, pos)}: ${fault}.`, FIX);
  }
}

async function parse(text: string): Promise<unknown> {
  if (!/^\s*(?:[{[]|\/[/*])/.test(text)) return parseYaml(text);
  try {
    // The exact parser is several times slower, and few descriptions need it.
    if (!/[\s:,[]-?\d{16}/.test(text)) return JSON.parse(text);
    return parseExactly(text, null, {
      parseNumber: (digits) => (isTooLong(digits) ? digits : Number(digits)),
      onDuplicateKey: ({ newValue }) => newValue,
    });
  } catch {
    return parseLooseJson(text);
  }
}

export async function readDocument(text: string): Promise<unknown> {
  const document = await parse(text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n'));
  bound(document);
  return document;
}

/** Reads JSON or YAML, and insists that it is an API description. */
export async function readDescription(text: string): Promise<Json> {
  const wanted = 'Give an OpenAPI 3 or Swagger 2 description, in JSON or YAML.';
  if (text.trim() === '') throw refusal('The description is empty.', wanted);
  if (/^\s*</.test(text)) throw refusal('That is a web page or XML, not an API description (line 1).', wanted);
  if (/^type Query\b[^:]{0,200}\{/m.test(text))
    throw refusal('That is a GraphQL schema, and only our own is indexed.', wanted);
  const document = await readDocument(text);
  if (!isObject(document) || !(document.openapi ?? document.swagger))
    throw refusal('That is not an API description: its top level has no `openapi` or `swagger` field.', wanted);
  if (!/^[23](\.|$)/.test(String(document.openapi ?? document.swagger).trim()))
    throw refusal('The version in its `openapi` or `swagger` field is not supported.', wanted);
  return document;
}
