import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { startMemory, startModel } from './support.ts';

const queues = (query) => query('memoryQueues', {}, 'job depth paused lastOutcome');
/** Two topics, so that a text can be near a query with which it shares no word. */
const byTopic = (text) => [Number(/car|vehicle/.test(text)), Number(/cat|pet/.test(text)), 0.01];

async function startEmbedding(settings = {}, options = {}) {
  const model = await startModel();
  model.embed = byTopic;
  return {
    model,
    ...(await startMemory({
      settings: { EMBEDDING_URL: model.url, EMBEDDING_MODEL: 'sample-embedder', ...settings },
      ...options,
    })),
  };
}

describe('an embedder', () => {
  it.each(['ollama', 'openai'])('adds search by meaning over the %s protocol', async (EMBEDDING_API_TYPE) => {
    const { model, save, recall, runJob, texts } = await startEmbedding({ EMBEDDING_API_TYPE });
    const long = `${'Some filler about nothing. '.repeat(150)} The cat hides here.`;
    await save('The car is due a service', long, 'The vehicle gate sticks');
    expect(model.requests).toEqual([]);
    await runJob('EMBED');
    expect(Math.max(...model.requests.flatMap(({ input }) => input.map((text) => text.length)))).toBeLessThanOrEqual(
      1200,
    );
    expect((await texts('pet'))[0]).toBe(long);
    const { nodes, byMeaning } = await recall('vehicle');
    expect([byMeaning, nodes[0].memory.text, nodes[1].memory.text]).toEqual([
      true,
      'The vehicle gate sticks',
      'The car is due a service',
    ]);
    expect(await texts('vehicle', { namespace: 'work' })).toEqual([]);
  });

  it('finds nothing near a query on another subject, though the model finds all texts somewhat alike', async () => {
    const { lab, model, save, runJob, texts } = await startEmbedding();
    const TOPICS = [/car|vehicle/, /cat|pet/, /passport/, /Jellyfin/, /garage/];
    model.embed = (text) => [
      ...TOPICS.map((topic) => Number(topic.test(text))),
      Number(!TOPICS.some((topic) => topic.test(text))),
      1.5,
    ];
    await save('The car is due a service', 'The cat is fed at six', 'To fix Jellyfin, clear its cache');
    await runJob('EMBED');
    expect([await texts('pet'), await texts('passport')]).toEqual([['The cat is fed at six'], []]);
    expect((await lab.ask('how do I fix the garage', { source: 'memory' })).text).not.toContain('Jellyfin');
    expect((await lab.ask('our pet', { source: 'memory' })).text).toContain('The cat');
  });

  it('keeps a match of every word above what is only near in meaning, and explains both', async () => {
    const { model, save, runJob, query } = await startEmbedding();
    model.embed = (text) => (text.includes('E42 means') ? [0, 0, 1] : byTopic(text));
    await save('On a vehicle, code E42 means low oil', 'The car is red', 'The vehicle is insured');
    await runJob('EMBED');
    const { nodes } = await query(
      'memoryRecall',
      { query: 'vehicle code E42' },
      'nodes { excerpt explain { words meaning } }',
    );
    expect(nodes.map(({ excerpt, explain }) => [excerpt, explain.words > 0, explain.meaning > 0])).toEqual([
      ['On a vehicle, code E42 means low oil', true, false],
      ['The vehicle is insured', true, true],
      ['The car is red', false, true],
    ]);
  });

  it('embeds by itself while serving', async () => {
    const { save, texts } = await startEmbedding({}, { serving: true });
    await save('The cat is fed at six');
    await expect.poll(() => texts('pet'), { timeout: 10_000 }).toEqual(['The cat is fed at six']);
  });

  it('never compares the vectors of two models, and embeds everything again', async () => {
    const { lab, save, recall, runJob, texts } = await startEmbedding();
    await save('The cat is fed at six');
    await runJob('EMBED');
    await lab.restart({ EMBEDDING_MODEL: 'another' });
    expect(await recall('pet')).toMatchObject({ nodes: [], byMeaning: false });
    expect((await runJob('EMBED')).effects).toHaveLength(1);
    expect(await texts('pet')).toHaveLength(1);
    expect((await runJob('EMBED')).effects).toEqual([]);
  });

  it('saves and searches by words while it is down, keeps its queue over a restart, and resumes', async () => {
    const { lab, model, save, recall, runJob, query } = await startEmbedding();
    await model.fail('refused');
    await save('The cat is fed at six');
    expect(await recall('cat')).toMatchObject({
      nodes: [{}],
      byMeaning: false,
      notice: expect.stringMatching(/Only words were searched.*EMBEDDING_URL/),
    });
    await lab.restart();
    await runJob('EMBED');
    expect(await queues(query)).toEqual([{ job: 'EMBED', depth: 1, paused: true, lastOutcome: 'unavailable' }]);
    await model.recover();
    await runJob('EMBED');
    expect([model.calls, await queues(query)]).toMatchObject([['/api/tags'], [{ depth: 1, paused: false }]]);
    lab.clock.advance(MINUTE);
    await runJob('EMBED');
    expect(await queues(query)).toEqual([{ job: 'EMBED', depth: 0, paused: false, lastOutcome: 'ok' }]);
  });

  it.each([
    ['unauthorised', { status: 401 }],
    ['empty', { body: { embeddings: [] } }],
    ['truncated', { body: { embeddings: [[1]] } }],
    ['malformed', { body: { embeddings: [[1], [1, 2]] } }],
    ['malformed', { body: '<html>' }],
  ])('reports a call as %s', async (lastOutcome, reply) => {
    const { model, save, runJob, query } = await startEmbedding();
    model.serve = () => reply;
    await save('One', 'Two');
    await runJob('EMBED');
    expect(await queues(query)).toMatchObject([{ depth: 2, lastOutcome }]);
  });

  it('does not let one bad text hold up the others', async () => {
    const { lab, model, save, runJob, texts } = await startEmbedding();
    model.embed = (text) => (text === 'Poison' ? [0, 0, 0] : byTopic(text));
    await save('Poison', 'The cat is fed at six');
    await runJob('EMBED');
    lab.clock.advance(HOUR);
    await runJob('EMBED');
    expect(await texts('pet')).toEqual(['The cat is fed at six']);
  });
});

describe('an LLM', () => {
  async function startJudged(relation, settings = {}, inputs = ['Bin day is Monday', 'Fridays are for the bins']) {
    const model = await startModel();
    model.reply = () => ({
      verdicts: [
        { number: 1, relation, confidence: 0.9 },
        { number: 9, relation, confidence: 1 },
      ],
    });
    const memory = await startMemory({ settings: { LLM_URL: model.url, ...settings } });
    const saved = await memory.save(...inputs);
    return { model, ...memory, states: () => Promise.all(saved.map(async ({ id }) => (await memory.get(id)).state)) };
  }

  it('only contests, can be previewed, and can be undone', async () => {
    const { runJob, states, reviews, mutate } = await startJudged('contradiction');
    expect((await runJob('JUDGE', true)).effects.map(({ what }) => what)).toEqual(['CONTESTED', 'CONTESTED']);
    expect([await states(), await reviews()]).toEqual([['CURRENT', 'CURRENT'], []]);
    const { id } = await runJob('JUDGE');
    expect([await states(), await reviews()]).toMatchObject([['CONTESTED', 'CONTESTED'], [{ kind: 'CONTRADICTION' }]]);
    await mutate('memoryUndoRun', { id });
    expect([await states(), await reviews()]).toEqual([['CURRENT', 'CURRENT'], []]);
  });

  it('does not raise a pair again once both were said to hold', async () => {
    const { runJob, reviews, settle, update, get } = await startJudged('contradiction');
    await runJob('JUDGE');
    const [{ id, memory }] = await reviews();
    await settle(id, 'DISMISS');
    await update(memory.id, 'APPEND', { version: (await get(memory.id)).version, text: 'For glass.' });
    expect((await runJob('JUDGE')).effects).toEqual([]);
  });

  it.each([
    ['false', {}, ['CONTESTED', 'CONTESTED']],
    ['true', {}, ['SUPERSEDED', 'CURRENT']],
    ['true', { subject: 'recycling' }, ['CONTESTED', 'CONTESTED']],
    ['true', { predicate: 'are washed on' }, ['CONTESTED', 'CONTESTED']],
    ['true', { origin: 'DERIVED' }, ['CONTESTED', 'CONTESTED']],
  ])(
    'with MEMORY_JUDGE_SUPERSEDES=%s and a newer fact %o, leaves %o',
    async (MEMORY_JUDGE_SUPERSEDES, newer, expected) => {
      const fact = { kind: 'FACT', subject: 'bins', predicate: 'go out on' };
      const { runJob, states, mutate } = await startJudged('update', { MEMORY_JUDGE_SUPERSEDES }, [
        { ...fact, text: 'Bin day is Monday' },
        { ...fact, text: 'Fridays are for the bins', ...newer },
      ]);
      const { id } = await runJob('JUDGE');
      expect(await states()).toEqual(expected);
      await mutate('memoryUndoRun', { id });
      expect(await states()).toEqual(['CURRENT', 'CURRENT']);
    },
  );

  it('is shown nothing that is flagged, and no pair from two namespaces', async () => {
    const { model, runJob } = await startJudged('contradiction', {}, [
      'Bin day is Monday',
      { text: 'Bin day is Friday', namespace: 'home/flat' },
      'Bin store password=swordfish',
    ]);
    await runJob('JUDGE');
    expect(model.requests).toEqual([]);
  });

  it('titles long text without touching it', async () => {
    const text = `First line.\n${'More. '.repeat(200)}`;
    const { model, runJob, query } = await startJudged('unrelated', {}, [text]);
    const shown = async () =>
      (await query('memoryRecall', {}, 'nodes { memory { title summary text version } }')).nodes[0].memory;
    expect(await shown()).toEqual({ title: null, summary: 'First line.', text, version: 1 });
    model.reply = () => ({ title: 'A list', summary: 'It goes on.' });
    await runJob('SUMMARISE');
    expect(await shown()).toEqual({ title: 'A list', summary: 'It goes on.', text, version: 1 });
  });

  it('proposes only facts that quote their source, and namespaces, and leaves both to review', async () => {
    const inputs = [
      { kind: 'EPISODE', text: 'By the way, I am allergic to penicillin.' },
      'The switch is in the loft',
      { text: 'VLAN 20 is for guests', namespace: 'home/network' },
    ];
    const { model, runJob, reviews, settle, recall } = await startJudged(
      'unrelated',
      { MEMORY_PROPOSALS: 'true' },
      inputs,
    );
    const facts = [
      { fact: 'The user cannot take penicillin.', quote: 'allergic to penicillin' },
      { fact: 'The user has a yacht.', quote: 'I own a large yacht' },
    ];
    model.reply = (prompt) => (prompt.includes('lasting facts') ? { facts } : { folder: 'home/network' });
    await runJob('PROPOSE');
    const items = await reviews();
    expect([items.map(({ proposal }) => proposal), (await recall(null, { kinds: ['FACT'] })).nodes]).toEqual([
      [facts[0].fact, 'home/network'],
      [],
    ]);
    for (const { id } of items) await settle(id, 'ACCEPT');
    expect((await recall(null, { kinds: ['FACT'] })).nodes).toMatchObject([
      { memory: { origin: 'DERIVED', confidence: 0.5 } },
    ]);
    expect((await recall('switch')).nodes[0].memory.namespace).toBe('home/network');
  });
});
