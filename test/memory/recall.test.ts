import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { estimateTokens } from '../../src/platform/text/search-budget.ts';
import { indexTerms } from '../../src/platform/text/search-terms.ts';
import { startMemory } from './support.ts';

const thread = (name, occurredAt, ...lines) =>
  lines.map(([speaker, text]) => ({ kind: 'EPISODE', thread: name, occurredAt, speaker, text }));

const SYNTAX = [
  '"',
  "'",
  '*',
  '(',
  ')',
  ':',
  '^',
  '-',
  '+',
  '{',
  '}',
  '\0',
  '\\',
  '%',
  ' AND ',
  ' OR ',
  ' NOT ',
  'NEAR(',
  'terms:',
  ' ',
  'disk',
  'in 99999 years',
];
const anyString = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.array(fc.constantFrom(...SYNTAX)).map((parts) => parts.join('')),
);

describe('words', () => {
  it('matches identifiers whole and by their parts, and unspaced text by pairs', async () => {
    const { save, texts } = await startMemory();
    const notes = [
      'sda1 is failing',
      'sdb1 is new',
      'Printer at 10.0.0.5',
      'Camera at 10.0.5.0',
      'open-webui needs a GPU',
      'Written in C++',
      'Vitamin C',
      '冷蔵庫のフィルターを交換した',
      'We bought a café table',
      'To be or not to be',
    ];
    await save(...notes);
    const expected = {
      sda1: 0,
      sda: 0,
      '10.0.0.5': 2,
      '10.0.5.0': 3,
      webui: 4,
      OpenWebUI: 4,
      'c++': 5,
      フィルター: 7,
      庫: 7,
      buy: 8,
      cafe: 8,
      'to be': 9,
    };
    for (const [query, index] of Object.entries(expected))
      expect([query, (await texts(query))[0]]).toEqual([query, notes[index]]);
  });

  it('takes any string as a text, a query and a question', async () => {
    const { trySave, recall, lab } = await startMemory();
    const property = fc.asyncProperty(anyString, async (text) => {
      const { memories } = await trySave(text);
      expect(memories).toHaveLength(text.trim() === '' ? 0 : 1);
      if (indexTerms(text).length > 0)
        expect((await recall(text, { first: 100 })).nodes.map(({ memory }) => memory.id)).toContain(memories[0].id);
      else await recall(text);
      await lab.data('query ($text: String!) { plan(query: $text) { condition } }', { text: `where is my ${text}` });
    });
    await fc.assert(property, { seed: 7, numRuns: 80 });
    expect((await recall('a-'.repeat(50_000))).support).toBeDefined();
  }, 60_000);
});

describe('ranking', () => {
  it('finds a reply by its question, unless the question is hidden', async () => {
    const { save, texts, update } = await startMemory();
    const [question] = await save(
      ...thread('a', null, ['Ann', 'Which grout did you pick?'], ['Bo', 'The charcoal one.']),
    );
    expect(await texts('grout')).toContain('The charcoal one.');
    await update(question.id, 'FORGET');
    expect(await texts('grout')).toEqual([]);
  });

  it('favours the speaker and the date that a query names, and filters by neither', async () => {
    const { save, texts } = await startMemory();
    await save(
      ...thread('a', '2026-05-04T10:00:00Z', ['Ann', 'I planted beans']),
      ...thread('b', '2026-09-20T10:00:00Z', ['Bo', 'I planted kale']),
    );
    const [beans, kale] = ['I planted beans', 'I planted kale'];
    expect(await texts('what did Ann plant')).toEqual([beans, kale]);
    expect(await texts('what did Bo plant')).toEqual([kale, beans]);
    expect(await texts('what was planted on 3 May 2026')).toEqual([beans, kale]);
    expect(await texts('what was planted in September')).toEqual([kale, beans]);
  });

  it('lets age break a tie, and no more', async () => {
    const { save, texts, lab } = await startMemory();
    await save('Boiler pressure valve leaks', 'Shed roof leaks');
    lab.clock.advance(900 * DAY);
    await save('Boiler service booked', 'Shed door leaks');
    expect((await texts('boiler valve'))[0]).toBe('Boiler pressure valve leaks');
    expect(await texts('shed')).toEqual(['Shed door leaks', 'Shed roof leaks']);
  });

  it('explains a score as the product of its factors', async () => {
    const { save, query } = await startMemory();
    await save(...thread('a', null, ['Ann', 'Is the oven fixed?']));
    const [{ score, explain }] = (
      await query(
        'memoryRecall',
        { query: 'Ann oven' },
        'nodes { score explain { words speaker date turn freshness trust } }',
      )
    ).nodes;
    expect(explain).toMatchObject({ speaker: 2, freshness: 1 });
    expect(Object.values(explain).reduce((product, factor) => product * factor)).toBeCloseTo(score);
  });

  it('filters before it cuts off, in a store that takes several slices to read', async () => {
    const { save, texts, lab } = await startMemory();
    const crowd = Array.from({ length: 2500 }, (_, index) => ({ text: `fuse fuse ${index}` }));
    await lab.data('mutation ($crowd: [MemoryInput!]!) { memorySave(memories: $crowd) { userErrors { message } } }', {
      crowd,
    });
    const text = 'A long note that mentions the fuse just once, in passing';
    await save({ text, tags: ['#Garage'], namespace: 'home/garage', kind: 'FACT', occurredAt: '2020-01-01T00:00:00Z' });
    for (const filter of [
      { tag: 'garage' },
      { namespace: 'home/garage' },
      { kinds: ['FACT'] },
      { until: '2021-01-01' },
    ]) {
      expect(await texts('fuse', filter)).toEqual([text]);
    }
  });

  it('says how well a reply is supported', async () => {
    const { save, recall } = await startMemory();
    await save('The car needs new tyres', 'The car is blue');
    expect(await recall('car tyres')).toMatchObject({ support: 'GOOD', unmatched: [], byMeaning: false });
    expect(await recall('car insurance renewal')).toMatchObject({
      support: 'WEAK',
      unmatched: ['insurance', 'renewal'],
    });
    expect(await recall('piano')).toMatchObject({ support: 'NONE', nodes: [] });
  });

  it('keeps to a token budget, shows the passage that matches, and pages through the rest', async () => {
    const { save, recall } = await startMemory();
    const padding = 'Nothing of interest here. '.repeat(200);
    await save(...Array.from({ length: 12 }, (_, index) => `${padding}The gasket is size ${index}. ${padding}`));
    const seen = [];
    for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage; ) {
      const { nodes, pageInfo } = await recall(
        'gasket',
        { tokenBudget: 150, after: page.endCursor },
        'pageInfo { hasNextPage endCursor }',
      );
      expect(estimateTokens(nodes.map(({ excerpt }) => excerpt).join(''))).toBeLessThan(150);
      seen.push(...nodes.map(({ excerpt }) => /^…The gasket is size (\d+)/.exec(excerpt)[1]));
      page = pageInfo;
    }
    expect(seen.map(Number).sort((a, b) => a - b)).toEqual([...Array(12).keys()]);
  });
});
