import * as z from 'zod';
import { LOCALE_HEADER, type Locale } from '../platform/locale.ts';
import { Backend, validated } from '../platform/network/backend.ts';
import type { HttpClient } from '../platform/network/http.ts';
import { PROBLEM_CODES, Problem, type ProblemCode } from '../platform/problem.ts';
import { cut } from '../platform/text/phrasing.ts';

const errorSchema = z.object({
  message: z.string(),
  path: z.array(z.union([z.string(), z.number()])).optional(),
  extensions: z.object({ code: z.unknown().optional(), fix: z.unknown().optional() }).optional(),
});
const resultSchema = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(errorSchema).optional(),
});

/** Where another Hearthgraph offers a subgraph's source, beside the subgraph itself. */
export const OFFER_SUFFIX = '.source';

export interface RemoteResult {
  data?: Record<string, unknown> | null;
  errors: Array<{ problem: Problem; path?: Array<string | number> }>;
}

/** A GraphQL server elsewhere. It gets its own key, and never a caller's. */
export class Endpoint {
  private readonly backend: Backend;

  constructor(
    http: HttpClient,
    readonly name: string,
    readonly url: string,
    readonly key: string | undefined,
    /** Given only for another Hearthgraph, which words its answers by it. */
    readonly locale?: Locale,
  ) {
    const names = {
      label: `the remote subgraph ${name}`,
      urlSetting: 'REMOTE_SUBGRAPHS',
      credentials: 'REMOTE_SUBGRAPH_KEYS',
    };
    const headers = { accept: 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    this.backend = new Backend(http, { ...names, url, headers });
  }

  async execute(query: string, variables: unknown, signal?: AbortSignal): Promise<RemoteResult> {
    const { data, errors = [] } = await this.backend.json('', resultSchema, {
      json: { query, variables },
      headers: this.locale && { [LOCALE_HEADER]: this.locale.shared },
      signal,
      allow: [400],
      repeatable: /^\s*(query\b|\{)/.test(query),
    });
    return { data, errors: errors.map((error) => ({ problem: this.problemOf(error), path: error.path })) };
  }

  /** The operation's one field, validated. */
  async read<T>(query: string, schema: z.ZodType<T>, variables: unknown, signal?: AbortSignal): Promise<T> {
    const { data, errors } = await this.execute(query, variables, signal);
    if (errors[0]) throw errors[0].problem;
    return validated(this.backend.options, schema, Object.values(data ?? {})[0]);
  }

  private problemOf({ message, extensions: { code, fix } = {} }: z.infer<typeof errorSchema>): Problem {
    const said = cut(this.key ? message.replaceAll(this.key, '…') : message, 300, '…');
    if (typeof fix === 'string' && Object.hasOwn(PROBLEM_CODES, String(code)))
      return new Problem(code as ProblemCode, said, fix);
    return new Problem(
      'BACKEND_ERROR',
      `The remote subgraph ${this.name} failed: ${said.replace(/\.?$/, '.')}`,
      'See its log.',
    );
  }
}
