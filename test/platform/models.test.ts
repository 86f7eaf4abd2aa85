import { expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { MINUTE } from '../../src/platform/clock.ts';
import { startMemory, startModel } from '../memory/support.ts';
import { startLlmLab } from '../support/llm.ts';

const FINE = z.object({ fine: z.boolean() });

/** Holds the model's load until the returned function is called. */
function holdLoad(model) {
  let finish;
  const loaded = new Promise((resolve) => {
    finish = resolve;
  });
  model.load = () => loaded;
  return finish;
}

async function startChat(settings = {}) {
  const model = await startModel();
  model.reply = () => ({ fine: true });
  return { model, ...(await startLlmLab({ settings: { LLM_URL: model.url, ...settings } })) };
}

it('lets a chat model finish loading, however long after the question, and cuts other calls short', async () => {
  const { model, decide, decided } = await startChat();
  const finishLoading = holdLoad(model);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const asked = [decide('first', FINE), decide('second', FINE)];
  await expect.poll(() => model.requests).toHaveLength(2);
  await vi.advanceTimersByTimeAsync(3 * MINUTE);
  vi.useRealTimers();
  expect(await Promise.all(asked)).toEqual([undefined, undefined]);
  finishLoading();
  await expect.poll(decided).toEqual(['source:first']);
  expect(model.load).toBeUndefined();
});

it('lets an embedder finish loading, and searches by meaning as soon as it has', async () => {
  const model = await startModel();
  const { save, runJob, recall } = await startMemory({ settings: { EMBEDDING_URL: model.url } });
  await save('The cat is fed at six');
  await runJob('EMBED');
  const finishLoading = holdLoad(model);
  expect(await recall('cat')).toMatchObject({ nodes: [{}], notice: expect.stringContaining('Only words') });
  finishLoading();
  await expect.poll(() => recall('fed')).toMatchObject({ byMeaning: true, notice: null });
  expect(model.load).toBeUndefined();
});

it('embeds a log that has more tokens than llama-server takes, and the notes beside it', async () => {
  const model = await startModel();
  const { save, runJob } = await startMemory({ settings: { EMBEDDING_URL: model.url, EMBEDDING_API_TYPE: 'openai' } });
  await save('The cat is fed at six', '10.0.0.1:80, '.repeat(90));
  expect((await runJob('EMBED')).effects).toHaveLength(2);
});

it.each([
  [z.object({ fine: z.boolean(), parts: z.array(z.object({ name: z.string() })) }), true],
  [z.object({ fine: z.boolean(), parts: z.array(z.object({ name: z.string().optional() })) }), false],
])('sends a schema that OpenAI accepts, strict where it can be (%#)', async (schema, strict) => {
  const { model, decide } = await startChat({ LLM_API_TYPE: 'openai' });
  model.reply = () => ({ fine: true, parts: [] });
  expect(await decide('anything', schema)).toEqual({ fine: true, parts: [] });
  expect(model.requests).toMatchObject([{ response_format: { json_schema: { strict } } }]);
});

it("ignores the case of a model's name, as Ollama does", async () => {
  expect(await (await startChat({ LLM_MODEL: 'Qwen3:8B' })).health()).toBe('ok');
  expect(await (await startChat({ LLM_MODEL: 'qwen3' })).health()).toMatch(/no model called qwen3/);
});

it.each([
  ['openai', 401, 'Invalid API Key', /refused access.*LLM_API_KEY/],
  ['openai', 400, 'Unsupported parameter', /did not accept the request/],
  ['ollama', 400, '"qwen3:8b" does not support chat', /does not offer chat with qwen3:8b.*LLM_MODEL/],
  ['ollama', 404, 'File Not Found', /LLM_API_TYPE=openai/],
  ['ollama', 500, 'model requires more system memory', /failed \(HTTP 500\)/],
])('is unwell while %s lists its models and answers calls with %i %s', async (LLM_API_TYPE, status, error, problem) => {
  const { model, health, decide } = await startChat({ LLM_API_TYPE });
  const { serve } = model;
  model.serve = (asked) => (asked.body ? { status, body: { error } } : serve(asked));
  await decide('anything', FINE);
  expect(await health()).toMatch(problem);
  model.serve = serve;
  expect(await health()).toBe('ok');
});
