import type { Json } from '../formats/openapi/json.ts';
import { refusal } from '../platform/problem.ts';

/** The source that holds our own GraphQL schema. */
export const OWN_SOURCE = 'hearthgraph';
export const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'TRACE'];

export const CALLABLE_KINDS = {
  HTTP: 'An operation of an OpenAPI or Swagger description.',
  GRAPHQL: "A field of Hearthgraph's own schema.",
  SYMBOL: 'A public name of a TypeScript or Python library.',
} as const;

export const SOURCE_KINDS = {
  SELF: "Hearthgraph's own schema.",
  DOCUMENT: 'A description that was given directly.',
  URL: 'A description at an address.',
  HOST: 'A host on which a description is looked for.',
  DIRECTORY: 'An entry of an API directory.',
  PATH: 'A local description, library file or package folder.',
} as const;

/** How a value is written in a URL, a header or a form. What is left out is OpenAPI's default for its place. */
export interface Style {
  /** One of OpenAPI's styles, or `json` for a value that is sent as JSON. */
  style?: string;
  /** What joins a list's items into one value. Without it, the name is repeated. */
  separator?: string;
  explode?: boolean;
}

/** Where a credential goes, and what stands before it. */
export interface Login {
  in: string;
  name: string;
  prefix: string;
}

export interface Parameter extends Style {
  name: string;
  in: string;
  required: boolean;
  description: string;
  schema: Json;
}

/** An operation's inputs and outputs. Schemas keep their references, which are resolved on request. */
export interface HttpDetail {
  parameters: Parameter[];
  body?: { mediaType: string; required: boolean; schema: Json; styles?: Record<string, Style>; example?: string };
  responses: Array<{ status: string; description: string; schema?: Json }>;
  /** The headers and query parameters that carry credentials. */
  credentials: string[];
  login?: Login;
  /** What its server puts before every path, such as /api. */
  basePath?: string;
}

/** What a card is made from. */
export interface Outline {
  kind: keyof typeof CALLABLE_KINDS;
  /** Unique within its source, and the same after re-indexing. */
  key: string;
  name: string;
  signature: string;
  method?: string;
  path?: string;
  language?: string;
  summary: string;
  requiredInputs: string[];
  responseFields: string[];
  auth: string[];
  deprecated: boolean;
}

export interface Detail {
  description: string;
  http?: HttpDetail;
  /** The declaration of a field or symbol, and an example of its use. */
  code?: { declaration: string; usage: string; uses: string[] };
}

export interface Callable extends Outline {
  id: string;
  source: string;
}

export interface Entry {
  outline: Outline;
  detail: Detail;
  /** Further words to find it by: tags, input names and their values. */
  keywords: string;
}

/** What a parser makes of a source. */
export interface Parsed {
  title: string | null;
  version: string | null;
  entries: Entry[];
  /** What references point at. */
  definitions: Map<string, Json>;
  warnings: string[];
}

export interface Origin {
  name: string;
  kind: keyof typeof SOURCE_KINDS;
  location: string | null;
}

export interface CatalogSource extends Origin {
  title: string | null;
  version: string | null;
  hash: string;
  callableCount: number;
  indexedAt: number;
  checkedAt: number;
  error: string | null;
  warnings: string[];
}

export interface Changes {
  added: number;
  changed: number;
  removed: number;
}

export function checkedName(given: string): string {
  const name = given.trim().toLowerCase();
  if (/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,63}$/u.test(name)) return name;
  throw refusal('That name cannot be used.', 'Use up to 64 letters, digits, dots and dashes, such as immich.');
}
