import { randomUUID } from 'node:crypto';
import { isObject, type Json } from '../../formats/openapi/json.ts';
import { refusal } from '../../platform/problem.ts';
import type { HttpDetail } from '../model.ts';
import { flatten, isFile, type Resolve } from '../schemas.ts';
import { jsonOf, pairsOf, textsOf } from './styles.ts';
import { isXml, xmlOf } from './xml.ts';

const FILE_FORM =
  'Give a file as {"filename": "a.pdf", "contentType": "application/pdf", "base64": "…"}, or with "text".';

export interface Body {
  type: string;
  bytes: Buffer;
  /** For the preview. A file is shown by its name and size. */
  shown: string;
}

/** Content always comes with the call. No file of the server's is ever read. */
function fileOf(given: unknown, usualType = 'application/octet-stream') {
  const { filename = 'file', contentType = usualType, base64, text } = isObject(given) ? given : { text: given };
  const isBase64 = typeof base64 === 'string' && !/[^\w+/=\s-]/.test(base64);
  if (isBase64 === (typeof text === 'string') || (!isBase64 && base64 !== undefined))
    throw refusal('A file needs either `base64` or `text`.', FILE_FORM);
  if (!/^[\w.+-]+\/[\w.+-]+(?:;[ -~]*)?$/.test(contentType))
    throw refusal('A file needs a `contentType` such as image/png.', FILE_FORM);
  const bytes = isBase64 ? Buffer.from(base64, 'base64') : Buffer.from(text);
  return {
    filename: String(filename),
    type: String(contentType),
    bytes,
    shown: `<${filename}, ${bytes.length} bytes>`,
  };
}

/** As browsers escape a name, so that it cannot end its header. */
const quoted = (name: string) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

function multipart(fields: Json, takesFile: (name: string) => boolean, boundary: string): Body {
  const chunks: Array<Buffer | string> = [];
  const shown: Json = { ...fields };
  const add = (name: string, head: string, content: Buffer | string) =>
    chunks.push(
      `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${head}\r\n\r\n`,
      content,
      '\r\n',
    );
  for (const [name, value] of Object.entries(fields).filter(([, each]) => each !== null)) {
    if (!takesFile(name)) {
      for (const text of textsOf(value)) add(name, '', text);
      continue;
    }
    const files = [value].flat().map((each) => fileOf(each));
    for (const { filename, type, bytes } of files)
      add(name, `; filename=${quoted(filename)}\r\nContent-Type: ${type}`, bytes);
    shown[name] = files.map((file) => file.shown).join(' ');
  }
  const bytes = Buffer.concat([...chunks, `--${boundary}--\r\n`].map((chunk) => Buffer.from(chunk)));
  return { type: `multipart/form-data; boundary=${boundary}`, bytes, shown: jsonOf(shown) };
}

export const takesFile = (schema: unknown, resolve: Resolve) => {
  const field = flatten(schema, resolve);
  return isFile(field) || isFile(flatten(field.items, resolve));
};

/** Encodes a checked value as the operation takes it. */
export function bodyOf(
  value: unknown,
  { mediaType, schema, styles = {} }: NonNullable<HttpDetail['body']>,
  resolve: Resolve,
  boundary: string = randomUUID(),
): Body {
  const { properties = {} } = flatten(schema, resolve);
  const asText = (type: string, text: string) => ({ type, bytes: Buffer.from(text), shown: text });
  if (/json|^\*\/\*$/.test(mediaType))
    return asText(mediaType.includes('*') ? 'application/json' : mediaType, jsonOf(value));
  if (/^multipart\/form-data/i.test(mediaType) && isObject(value))
    return multipart(value, (name) => takesFile(properties[name], resolve), boundary);
  if (/x-www-form-urlencoded/i.test(mediaType) && isObject(value)) {
    const pairs = Object.entries(value).flatMap(([name, each]) =>
      each === null ? [] : pairsOf(name, each, styles[name] ?? { style: isObject(each) ? 'json' : 'form' }),
    );
    return asText(mediaType, pairs.join('&'));
  }
  const isGivenFile =
    isObject(value) && ['base64', 'text'].some((key) => key in value && !(isXml(mediaType) && key in properties));
  if (isXml(mediaType) && !isGivenFile && (isObject(value) || Array.isArray(value)))
    return asText(mediaType.replace('*+', ''), xmlOf(value, schema, resolve));
  if (!isGivenFile && (/^multipart/i.test(mediaType) || typeof value !== 'string'))
    throw refusal(
      `A body of type ${mediaType} cannot be built from that.`,
      'JSON, XML, forms, text and files can be sent.',
    );
  const file = fileOf(value, mediaType);
  return typeof value === 'string' ? asText(file.type, value) : file;
}
