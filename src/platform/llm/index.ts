import type * as z from 'zod';
import { SECOND } from '../clock.ts';
import { setting } from '../config/setting.ts';
import { defineModule } from '../module.ts';
import { tooSlow, toProblem } from '../problem.ts';
import { collapseSpace } from '../text/html.ts';
import { secretIn } from '../text/secrets.ts';
import { InFlight, untilAborted, within } from '../waiting.ts';
import { ModelCalls } from './calls.ts';
import { ChatModel } from './chat.ts';
import { DecisionCache } from './decisions.ts';

export { ChatModel } from './chat.ts';

const LABEL = 'The LLM server';
/** The share of an answer's remaining time that a model may take. The rest is for the sources. */
const TIME_SHARE = 0.4;
const LONGEST_CALL_MS = 10 * SECOND;

export interface Choice<T> {
  kind: 'source' | 'reading' | 'fusion_sources' | 'books' | 'disambig_candidates' | 'altquery';
  /** What is being decided on, usually the question. With `kind`, it keys the cache. */
  subject: string;
  prompt: string;
  schema: z.ZodType<T>;
  question: { signal: AbortSignal; deadline: number; rehearsal: boolean };
}

export interface Llm {
  chat?: ChatModel;
  decisions: DecisionCache;
  /** The model's validated choice, or nothing if there is no model, it fails or is slow, or the subject holds a secret. Never throws. */
  decide<T>(choice: Choice<T>): Promise<T | undefined>;
}

export const llm = defineModule({
  name: 'llm',
  settings: {
    LLM_URL: setting.url('An Ollama or OpenAI-compatible server, asked only when the router is unsure.'),
    LLM_MODEL: setting.text('The model to ask.', 'qwen3:8b'),
    LLM_API_TYPE: setting.choice("The server's protocol: ollama or openai.", ['ollama', 'openai'], 'ollama'),
    LLM_API_KEY: setting.secret("The server's key, if it needs one."),
    LLM_KEEP_ALIVE: setting.text('How long Ollama keeps the model loaded.', '5m'),
    LLM_CONNECTION_POOL_SIZE: setting.ignored('connections are kept as they are needed.'),
    ROUTING_CACHE_MAX_SIZE: setting.integer("The most of the model's decisions that are kept.", 1000, { min: 0 }),
    ROUTING_CACHE_TTL_SECONDS: setting.integer('How long a decision is kept.', 3600, { min: 0 }),
  },
  start({ settings, http, clock, log }): Llm {
    const { LLM_URL: url, LLM_API_TYPE: api, LLM_MODEL: model, LLM_API_KEY: key, LLM_KEEP_ALIVE: keepAlive } = settings;
    const names = { label: LABEL, urlSetting: 'LLM_URL', credentials: 'LLM_API_KEY', modelSetting: 'LLM_MODEL' };
    const chat = url
      ? new ChatModel(http, { ...names, apiSetting: 'LLM_API_TYPE', url, api, model, key, keepAlive })
      : undefined;
    const decisions = new DecisionCache(
      clock,
      settings.ROUTING_CACHE_MAX_SIZE,
      settings.ROUTING_CACHE_TTL_SECONDS * SECOND,
    );
    const inFlight = new InFlight<unknown>();
    const late = () => tooSlow(LABEL);
    const calls = new ModelCalls(LONGEST_CALL_MS, late);

    async function decide<T>({ kind, subject, prompt, schema, question }: Choice<T>): Promise<T | undefined> {
      if (!chat || secretIn(subject)) return undefined;
      const cacheKey = `${kind}:${collapseSpace(subject.toLowerCase())}`;
      const kept = decisions.get(cacheKey);
      // Checked again, because the sources or books that it names may be gone.
      if (kept && schema.safeParse(kept.value).success) return kept.value as T;
      // The call outlives a caller that gives up, so that a model that had to load is of use the next time.
      const decided = inFlight.share(cacheKey, undefined, () =>
        calls.run((signal) => chat.json(prompt, schema, signal)),
      );
      decided.then(
        (value) => question.rehearsal || decisions.set(cacheKey, value),
        (error) => log.warn(toProblem(error).text),
      );
      const patience = within((question.deadline - clock.now()) * TIME_SHARE, late, () => decided);
      return untilAborted(patience as Promise<T>, question.signal).catch(() => undefined);
    }

    return { chat, decisions, decide };
  },
});
