import * as z from 'zod';
import { MINUTE } from '../clock.ts';
import { Backend } from '../network/backend.ts';
import { type BackendNames, statusProblem } from '../network/backend-problems.ts';
import type { HttpClient, HttpReply } from '../network/http.ts';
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
  apiSetting: string;
  key?: string;
}

const noSuchModel = ({ label, model, modelSetting }: ModelServerOptions) =>
  new Problem('MISCONFIGURED', `${label} has no model called ${model}.`, `Pull it, or correct ${modelSetting}.`);

function refusalOf(options: ModelServerOptions, { status, body }: HttpReply): Problem | undefined {
  const { label, api, model, urlSetting, modelSetting, apiSetting } = options;
  const said = body.toString();
  if (status === 404 && /model/i.test(said)) return noSuchModel(options);
  if (status === 404 && api === 'ollama') {
    const fix = `Check ${urlSetting}. For any server but Ollama, set ${apiSetting}=openai.`;
    return new Problem('MISCONFIGURED', `${label} does not answer as Ollama does (HTTP 404).`, fix);
  }
  const task = /does not support (chat|embeddings)/.exec(said)?.[1];
  if (!task) return undefined;
  const fix = `Check ${modelSetting} and ${urlSetting}.${task === 'chat' ? '' : ' llama-server needs --embeddings.'}`;
  return new Problem('MISCONFIGURED', `${label} does not offer ${task} with ${model}.`, fix);
}

/** An Ollama or OpenAI-compatible server. People enter its address with and without /v1. */
export function modelServer(http: HttpClient, options: ModelServerOptions): Backend {
  const headers: Record<string, string> = options.key ? { authorization: `Bearer ${options.key}` } : {};
  return new Backend(http, {
    ...options,
    url: options.url.replace(/\/v1$/, ''),
    headers,
    explain: (reply) => refusalOf(options, reply),
    // As long as Ollama itself waits for a model to load.
    timeoutMs: 5 * MINUTE,
  });
}

/** The Problem for a reply whose error status its caller allowed. */
export const problemWith = (options: ModelServerOptions, reply: HttpReply): Problem =>
  refusalOf(options, reply) ?? statusProblem(options, reply.status);

/** Lists the models, which loads none. Only Ollama's list can prove a name wrong: llama-server ignores names. */
export async function probeModel(server: Backend, options: ModelServerOptions, signal: AbortSignal): Promise<void> {
  if (options.api === 'openai')
    return void (await server.json('/v1/models', z.object({ data: z.array(z.unknown()) }), { signal }));
  const { models } = await server.json('/api/tags', z.object({ models: z.array(z.object({ name: z.string() })) }), {
    signal,
  });
  const wanted = options.model.toLowerCase();
  if (!models.some(({ name }) => [wanted, `${wanted}:latest`].includes(name.toLowerCase()))) throw noSuchModel(options);
}
