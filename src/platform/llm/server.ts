import { z } from 'zod';
import { Backend } from '../backend.ts';
import type { BackendNames } from '../backend-problems.ts';
import { MINUTE } from '../clock.ts';
import type { HttpClient, HttpReply } from '../http.ts';
import { Problem, type ProblemCode, toProblem } from '../problem.ts';

export type ModelApi = 'ollama' | 'openai';
export type ModelOutcome = 'unavailable' | 'unauthorised' | 'timed_out' | 'empty' | 'truncated' | 'malformed';

const OUTCOME_BY_CODE: Partial<Record<ProblemCode, ModelOutcome>> = {
  UNAUTHORIZED: 'unauthorised',
  TIMEOUT: 'timed_out',
  BAD_REPLY: 'malformed',
};

/** How a call to a model failed. */
export class ModelFailure extends Problem {
  constructor(
    readonly outcome: ModelOutcome,
    { code, message, fix }: Pick<Problem, 'code' | 'message' | 'fix'>,
  ) {
    super(code, message, fix);
  }

  static from(error: unknown): ModelFailure {
    if (error instanceof ModelFailure) return error;
    const problem = toProblem(error);
    return new ModelFailure(OUTCOME_BY_CODE[problem.code] ?? 'unavailable', problem);
  }
}

export interface ModelServerOptions extends BackendNames {
  url: string;
  api: ModelApi;
  model: string;
  modelSetting: string;
  key?: string;
}

const noSuchModel = ({ label, model, modelSetting }: ModelServerOptions) =>
  new Problem('MISCONFIGURED', `${label} has no model called ${model}.`, `Pull it, or correct ${modelSetting}.`);

/** An Ollama or OpenAI-compatible server. People enter its address with and without /v1. */
export function modelServer(http: HttpClient, options: ModelServerOptions): Backend {
  const explain = ({ status, body }: HttpReply) =>
    status === 404 && /model/i.test(body.toString()) ? noSuchModel(options) : undefined;
  const headers: Record<string, string> = options.key ? { authorization: `Bearer ${options.key}` } : {};
  return new Backend(http, {
    ...options,
    url: options.url.replace(/\/v1$/, ''),
    headers,
    explain,
    timeoutMs: 2 * MINUTE,
  });
}

/** Lists the models, which loads none. Only Ollama's list can prove a name wrong: llama-server ignores names. */
export async function probeModel(server: Backend, options: ModelServerOptions, signal: AbortSignal): Promise<void> {
  if (options.api === 'openai')
    return void (await server.json('/v1/models', z.object({ data: z.array(z.unknown()) }), { signal }));
  const { models } = await server.json('/api/tags', z.object({ models: z.array(z.object({ name: z.string() })) }), {
    signal,
  });
  if (!models.some(({ name }) => name === options.model || name === `${options.model}:latest`))
    throw noSuchModel(options);
}
