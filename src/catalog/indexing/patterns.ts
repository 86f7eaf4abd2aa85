import { createContext, Script } from 'node:vm';
import RandExp from 'randexp';
import type { Json } from '../../formats/openapi/json.ts';
import { sampleText } from '../samples.ts';

const MAX_WAIT_MS = 500;
const MOST_CHARS = 200;

/** A pattern is untrusted code, and only a `vm` script can be stopped while it runs. */
const RUN = new Script('work()');
const context = createContext();
const found = new Map<string, string | undefined>();

function generated(pattern: string, { minLength = 1 }: Json): string[] {
  const maker = new RandExp(pattern);
  maker.defaultRange.subtract(32, 47);
  return [0, Math.min(minLength, MOST_CHARS)].map((repeats) => {
    maker.randInt = (least, most) => Math.min(least + repeats, most);
    return maker.gen();
  });
}

/** Text that fits a schema's `pattern`, if any can be found. */
export function sampleForPattern(schema: Json): string | undefined {
  const { pattern, format, example, minLength = 1, maxLength = MOST_CHARS } = schema;
  const key = JSON.stringify([pattern, format, example, minLength, maxLength]);
  const fits = (text: unknown) =>
    typeof text === 'string' && text.length >= minLength && text.length <= maxLength && new RegExp(pattern).test(text);
  context.work = () => [sampleText(schema)].find(fits) ?? [...generated(pattern, schema), example].find(fits);
  try {
    if (!found.has(key)) found.set(key, undefined).set(key, RUN.runInContext(context, { timeout: MAX_WAIT_MS }));
  } catch {
    // It is in another dialect, or too slow.
  }
  return found.get(key);
}
