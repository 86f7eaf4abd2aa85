import type * as z from 'zod';
import { SECOND } from '../clock.ts';
import { type Problem, tooSlow } from '../problem.ts';
import { within } from '../waiting.ts';
import { type BackendNames, badReply, networkProblem, statusProblem } from './backend-problems.ts';
import type { HttpClient, HttpReply, HttpRequest } from './http.ts';

export interface BackendOptions extends BackendNames {
  url: string;
  /** Where people reach it, when that differs from where we do. */
  publicUrl?: string;
  timeoutMs?: number;
  headers?: Record<string, string>;
  /** What a refusal means for this backend, where the usual meaning of its status would mislead. */
  explain?(reply: HttpReply): Problem | undefined;
}

type QueryValue = string | number | boolean | undefined;

export interface Call extends HttpRequest {
  query?: Record<string, QueryValue | QueryValue[]>;
  json?: unknown;
  /** Statuses outside 2xx that the caller deals with. */
  allow?: number[];
}

export function withoutCredentials(address: string): string {
  const url = new URL(address);
  url.username = url.password = '';
  return url.href.replace(/\/$/, '');
}

/** Checks a backend's data at the border. */
export function validated<T>(names: BackendNames, schema: z.ZodType<T>, data: unknown): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const path = parsed.error.issues[0]?.path.join('.');
  throw badReply(names, path ? `unexpected ${path}` : 'unexpected shape');
}

/** One HTTP backend: the place where every way of failing becomes a Problem. */
export class Backend {
  /** The base of links for people. */
  readonly publicUrl: string;

  constructor(
    private readonly http: HttpClient,
    readonly options: BackendOptions,
  ) {
    this.publicUrl = withoutCredentials(options.publicUrl ?? options.url);
  }

  async send(path: string, { query = {}, json, allow = [], ...request }: Call = {}): Promise<HttpReply> {
    const { label, timeoutMs = 10 * SECOND, explain } = this.options;
    const url = new URL(this.options.url + path);
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values].flat()) if (value !== undefined) url.searchParams.append(name, String(value));
    }
    const posted = json === undefined ? undefined : { method: 'POST', body: JSON.stringify(json) };
    const contentType = posted && { 'content-type': 'application/json' };
    const headers = { 'accept-encoding': 'gzip, deflate', ...contentType, ...this.options.headers, ...request.headers };
    const reply = await within(
      timeoutMs,
      () => tooSlow(label),
      (timeout) => {
        const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
        return this.http.send(url, { ...posted, ...request, headers, signal });
      },
    ).catch((error) => {
      throw request.signal?.aborted ? tooSlow(label) : networkProblem(this.options, error);
    });
    if (reply.status < 300 || allow.includes(reply.status)) return reply;
    throw explain?.(reply) ?? statusProblem(this.options, reply.status);
  }

  async json<T>(path: string, schema: z.ZodType<T>, call?: Call): Promise<T> {
    return this.parse(await this.send(path, call), schema);
  }

  /** Ignores the content type, which several backends get wrong. */
  parse<T>(reply: HttpReply, schema: z.ZodType<T>): T {
    let data: unknown;
    try {
      data = JSON.parse(reply.body.toString());
    } catch {
      throw badReply(this.options, 'not JSON');
    }
    return validated(this.options, schema, data);
  }
}
