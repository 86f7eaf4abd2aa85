import type * as z from 'zod';

/** One mistake in a request, in the form that Mnemolis's clients know from FastAPI. */
export interface Detail {
  type: string;
  loc: Array<string | number>;
  msg: string;
  input: unknown;
  ctx?: { error: string };
}

const MAX_DETAILS = 20;
const ECHOED_CHARS = 1000;

/** The input, unless it is too long or too deeply nested to send back. */
function echoOf(input: unknown): unknown {
  try {
    return JSON.stringify(input).length <= ECHOED_CHARS ? input : null;
  } catch {
    return null;
  }
}

export class InvalidRequest extends Error {
  readonly detail: Detail[];

  constructor(detail: Detail[]) {
    super('Invalid request');
    this.detail = detail.slice(0, MAX_DETAILS).map((each) => ({ ...each, input: echoOf(each.input) }));
  }
}

const WRONG_TYPE: Record<string, [type: string, msg: string]> = {
  string: ['string_type', 'Input should be a valid string'],
  array: ['list_type', 'Input should be a valid list'],
  object: ['model_attributes_type', 'Input should be a JSON object, sent as application/json'],
  int: ['int_parsing', 'Input should be a valid integer'],
  number: ['int_parsing', 'Input should be a valid integer'],
  boolean: ['bool_parsing', 'Input should be true or false'],
};

function detailOf(issue: z.core.$ZodIssue, place: string, whole: unknown): Detail {
  const path = issue.path as Array<string | number>;
  const loc = [place, ...path];
  const input = path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], whole);
  if (input === undefined) return { type: 'missing', loc, msg: 'Field required', input: whole ?? null };
  if (issue.code === 'too_big' && typeof input === 'string') {
    return {
      type: 'string_too_long',
      loc,
      msg: `String should have at most ${issue.maximum} characters`,
      input: input.slice(0, 100),
    };
  }
  const [type, msg] = (issue.code === 'invalid_type' && WRONG_TYPE[issue.expected]) || ['value_error', issue.message];
  return { type, loc, msg, input };
}

export function validate<T>(schema: z.ZodType<T> | undefined, place: 'body' | 'query', value: unknown): T | undefined {
  const parsed = schema?.safeParse(value);
  if (parsed?.error) throw new InvalidRequest(parsed.error.issues.map((issue) => detailOf(issue, place, value)));
  return parsed?.data;
}

export function parseJson(text: string): unknown {
  try {
    return text === '' ? undefined : JSON.parse(text.startsWith('\uFEFF') ? text.slice(1) : text);
  } catch (error) {
    const { message } = error as Error;
    const offset = Number(/position (\d+)/.exec(message)?.[1] ?? 0);
    throw new InvalidRequest([
      { type: 'json_invalid', loc: ['body', offset], msg: 'JSON decode error', input: {}, ctx: { error: message } },
    ]);
  }
}
