// Every call to a model, against running servers. Set the LLM's or the embedder's settings, with REAL_ before each.
// Any small model will do: this checks that replies are usable, and not that they are wise.
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { sampleBooks } from '../../src/demo/data/books.ts';
import { KiwixStandIn } from '../../src/demo/servers/kiwix.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { lending, startCatalog } from '../catalog/support.ts';
import { startMemory } from '../memory/support.ts';
import { sampleSource, startPlanningLab } from '../search/support.ts';
import { startLlmLab } from '../support/llm.ts';

const settingsOf = (prefix) =>
  Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      name.startsWith(`REAL_${prefix}`) ? [[name.replace('REAL_', ''), value]] : [],
    ),
  );
const [chat, embedding] = [settingsOf('LLM_'), settingsOf('EMBEDDING_')];
const SLOW = { timeout: 6 * MINUTE };
const PATIENT = { timeout: 5 * MINUTE, interval: 500 };
const isOllama = (api = 'ollama') => api === 'ollama';

/** Makes Ollama's next call pay for loading the model. */
async function unload(url, model) {
  await fetch(`${url}/api/generate`, { method: 'POST', body: JSON.stringify({ model, keep_alive: 0 }) });
  const loaded = async () => (await (await fetch(`${url}/api/ps`)).json()).models.map(({ name }) => name);
  await expect.poll(loaded, PATIENT).not.toContainEqual(expect.stringContaining(model));
}

describe.skipIf(!chat.LLM_URL)('a chat model', SLOW, () => {
  const start = (settings, options) => startLlmLab({ settings: { ...chat, ...settings }, ...options });
  const YES_OR_NO = z.object({ answer: z.boolean() });

  it.runIf(isOllama(chat.LLM_API_TYPE))('is loaded by a question that does not wait for it', async () => {
    await unload(chat.LLM_URL, chat.LLM_MODEL);
    const { lab, decided } = await start({}, { only: ['forecast', 'news', 'uptime'] });
    await lab.ask('is there anything to know today', { source: 'fusion', deadlineMs: 500 });
    expect(decided()).toEqual([]);
    await expect.poll(decided, PATIENT).toEqual([expect.stringMatching(/^fusion_sources:/)]);
  });

  it('chooses a source', async () => {
    const claim = () => ({ strength: 0.25, reason: 'It might.' });
    const added = ['zoo', 'atlas'].map((name) => ({
      ...sampleSource(name, [`open the ${name}`], { claim }),
      private: false,
    }));
    const lab = await startPlanningLab({ added, only: ['kiwix', 'web'], settings: chat });
    await lab.plan('what is a quokka');
    await expect
      .poll(() => lab.get('/cache/routing').then(JSON.stringify), PATIENT)
      .toContain('source:what is a quokka');
  });

  it('chooses the sense of a word', async () => {
    const { lab, decided } = await start({}, { only: ['kiwix'] });
    await lab.ask('what is mercury', { source: 'kiwix' });
    await expect.poll(decided, PATIENT).toContainEqual(expect.stringMatching(/^disambig_candidates:/));
  });

  it('chooses among books', async () => {
    const [sample] = sampleBooks();
    const books = Array.from({ length: 12 }, (_, index) => ({ ...sample, id: `book${index}`, name: `book${index}` }));
    const { lab, decided } = await start({}, { only: ['kiwix'], backends: { kiwix: new KiwixStandIn(books) } });
    await lab.ask('how often should I feed my sourdough starter', { source: 'kiwix' });
    await expect.poll(decided, PATIENT).toContainEqual(expect.stringMatching(/^books:/));
  });

  it('rewords a web search', async () => {
    const { lab, decided } = await start({}, { only: ['web'] });
    await lab.ask('best way to cool a small server rack', { source: 'web' });
    // A rewording that strays or repeats the search is turned down, after it has been read.
    const isSettled = () => decided().length > 0 || lab.logs.some((line) => line.includes('reply was malformed'));
    await expect.poll(isSettled, PATIENT).toBe(true);
  });

  it.each([
    ['JUDGE', ['Bin day is Monday', 'Bin day is Friday']],
    [
      'SUMMARISE',
      ['The boiler was serviced in March, and the engineer replaced its pump and bled the radiators. '.repeat(7)],
    ],
    ['PROPOSE', [{ kind: 'EPISODE', text: 'By the way, I am allergic to penicillin.' }]],
    ['PROPOSE', ['The switch is in the loft', { text: 'VLAN 20 is for guests', namespace: 'home/network' }]],
  ])("does memory's job %s (%#)", async (job, memories) => {
    const { save, runJob, query } = await startMemory({ settings: { ...chat, MEMORY_PROPOSALS: 'true' } });
    await save(...memories);
    await runJob(job);
    expect(await query('memoryQueues', {}, 'job depth lastOutcome')).toContainEqual({
      job,
      depth: 0,
      lastOutcome: 'ok',
    });
  });

  it('is well, and with Ollama whatever the case of its name', async () => {
    const { health, chat: model } = await start({ LLM_MODEL: chat.LLM_MODEL.toUpperCase() });
    expect(await model.json('Is water wet?', YES_OR_NO)).toHaveProperty('answer');
    expect(await health()).toBe('ok');
  });

  it.runIf(isOllama(chat.LLM_API_TYPE))('is unwell under a wrong name', async () => {
    expect(await (await start({ LLM_MODEL: 'absent' })).health()).toMatch(/no model called absent/);
  });

  it.runIf(isOllama(chat.LLM_API_TYPE) && embedding.EMBEDDING_URL === chat.LLM_URL)(
    'is unwell as an embedder',
    async () => {
      const { health, decide } = await start({ LLM_MODEL: embedding.EMBEDDING_MODEL });
      await decide('Is water wet?', YES_OR_NO);
      expect(await health()).toMatch(/does not offer chat/);
    },
  );

  it.runIf(chat.LLM_API_KEY)('is unwell once a wrong key has been refused', async () => {
    const { health, decide } = await start({ LLM_API_KEY: 'wrong' });
    await decide('Is water wet?', YES_OR_NO);
    expect(await health()).toMatch(/refused access.*LLM_API_KEY/);
  });
});

describe.skipIf(!embedding.EMBEDDING_URL)('an embedder', SLOW, () => {
  const NOTES = [
    'The car is due a service in May',
    'The cat is fed at six',
    'To fix Jellyfin, clear its transcode cache',
    'The stopcock is under the kitchen sink',
  ];
  async function start(notes = NOTES) {
    const memory = await startMemory({ settings: embedding });
    await memory.save(...notes);
    expect((await memory.runJob('EMBED')).effects).toHaveLength(notes.length);
    return memory;
  }

  it('finds a note that shares no word with the query, and none on another subject', async () => {
    const { lab, texts } = await start();
    expect((await texts('vehicle maintenance'))[0]).toBe(NOTES[0]);
    expect((await lab.ask('when does our kitten eat', { source: 'memory' })).text).toContain(NOTES[1]);
    expect(await texts('passport renewal')).toEqual([]);
    expect((await lab.ask('how do I fix the garage door', { source: 'memory' })).text).not.toContain('Jellyfin');
  });

  it('takes logs, long text, other scripts and emoji', async () => {
    const odd = [
      '10.0.0.1:80, '.repeat(300),
      'A long story. '.repeat(500),
      '冷蔵庫のセンサー'.repeat(200),
      '🔥'.repeat(700),
    ];
    const { recall } = await start([...NOTES, ...odd]);
    await expect.poll(() => recall(odd[0]), PATIENT).toMatchObject({ byMeaning: true, notice: null });
  });

  it.runIf(isOllama(embedding.EMBEDDING_API_TYPE))('is loaded by a question that does not wait for it', async () => {
    const { lab, recall } = await start();
    await unload(embedding.EMBEDDING_URL, embedding.EMBEDDING_MODEL);
    expect((await lab.ask('cat', { source: 'memory', deadlineMs: 200 })).text).toContain('Only words');
    await expect.poll(() => recall('kitten'), PATIENT).toMatchObject({ byMeaning: true, notice: null });
  });

  it("finds an API's operation by its meaning", async () => {
    const lab = await startCatalog({ serving: true, settings: embedding });
    await lab.add('lending', lending());
    await expect.poll(async () => (await lab.search('prizes'))[0], PATIENT).toBe('GET /authors/{id}/awards');
  });
});
