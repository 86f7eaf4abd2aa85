import { existsSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { KiwixStandIn } from '../../src/demo/servers/kiwix.ts';
import { LlmStandIn } from '../../src/demo/servers/llm.ts';
import { trainingPath } from '../../src/search/planning/training.ts';
import { PrivacyClassifier } from '../../src/search/privacy/classifier.ts';
import { sampleSource, startPlanningLab } from './support.ts';

const WAY_OUT = 'say "search the web for …"';

/** With no books, every question that may fall back to the web does. */
const startEmptyLab = (options) => startPlanningLab({ backends: { kiwix: new KiwixStandIn([]) }, ...options });

async function askEveryWay(lab, question) {
  for (const source of ['auto', 'fusion', 'kiwix', 'news']) await lab.ask(question, { source });
}

it('keeps questions about the household from the web, by routing, fallback and fusion', async () => {
  const lab = await startEmptyLab();
  for (const question of [
    'what medication does Alex take',
    'Sam salary',
    'sam salary',
    'when does the cleaner come',
    'can I take ibuprofen with my sertraline',
    'if we have between 2 and 6 eggs, tell me',
    'how do I help Alex with the debt',
    'what did the roofer want for the chimney',
    'what is the pH of the aquarium',
    'how thick is the ice on the lake',
    'Alex broke the vase, and how do you glue it',
    'who is quill@example.org',
    'best bakery near 12 Quillon Road',
    'I have epilepsy can I learn to dive',
    'wann kommt morgen die Putzfrau',
    'когда придёт уборщица',
    `what is a fair reply to this ${'and so the letter goes on '.repeat(8)}`,
  ])
    await askEveryWay(lab, question);
  expect(lab.web.queries).toEqual([]);
});

it('knows the household by first and whole names, with or without capitals', async () => {
  const terms = [{ phrase: 'Ada Quillon', kind: 'person' }];
  const lab = await startEmptyLab({ added: [sampleSource('folk', ['who is in'], { vocabulary: () => terms })] });
  for (const question of ['best novels by Ada Quillon', 'ada taekwondo', 'best novels by Ada Palmer'])
    await lab.ask(question, { source: 'kiwix' });
  expect(lab.web.queries).toEqual(['best novels by Ada Palmer']);
});

it('sends general questions on, though they have words of the home', async () => {
  const lab = await startEmptyLab();
  const questions = [
    'who designed the Sydney Opera House',
    'how do I descale my kettle',
    'why is my rhubarb wilting',
    'quietest ceiling fan',
    'how thick is the ice in Antarctica',
    'who is Sam Altman',
    'how does a reverse proxy work',
  ];
  for (const question of questions) await lab.ask(question);
  expect(lab.web.queries).toEqual(questions);
});

it.each([
  ['auto', undefined],
  ['fusion', undefined],
  ['kiwix', undefined],
  ['auto', ['web']],
])('says how to send a question that stayed, when the source is %s among %j', async (source, only) => {
  const lab = await startEmptyLab(only && { only });
  for (const question of ['Sam salary', 'when does the cleaner come']) {
    const { text, speech } = await lab.ask(question, { source });
    expect(text).toContain(WAY_OUT);
    expect(speech).toContain('search the web for');
  }
});

it('offers no web search where there is none', async () => {
  const lab = await startEmptyLab({ only: ['kiwix', 'ha'] });
  expect((await lab.ask('Sam salary')).text).not.toContain('web');
  expect((await lab.ask('search the web for Sam salary')).text).toContain('SEARXNG_URL');
});

it('searches the web when told to, without the words that told it', async () => {
  const lab = await startEmptyLab();
  const table = [
    ['search the web for Sam salary', 'Sam salary'],
    ['Search the web for when does the cleaner come', 'when does the cleaner come'],
    ['search the web for is the garage door open', 'is the garage door open'],
    ['search the web for what did I note about gutters', 'what did I note about gutters'],
    ['search the web for my sertraline and my ibuprofen, is it safe', 'my sertraline and my ibuprofen, is it safe'],
    ['ok, please search online for my hearing', 'my hearing'],
    ['look up my landlord on the web', 'my landlord'],
  ];
  for (const [question] of table) await lab.ask(question);
  expect(lab.web.queries).toEqual(table.map(([, sent]) => sent));
});

it('takes nothing else for a request to search', async () => {
  const lab = await startEmptyLab();
  for (const question of ['check the internet connection', 'look up whether Plex is online', 'is web search down'])
    await lab.ask(question);
  expect(lab.web.queries).toEqual([]);
  await lab.ask('is the garage open and search the web for usb hubs');
  await lab.ask('search the web for ssd prices and are the doors locked');
  expect(lab.web.queries).toEqual(['usb hubs', 'ssd prices']);
});

it('answers from a saved note, and not from the web', async () => {
  const lab = await startEmptyLab();
  const table = [
    ['The best fertiliser for Quillon roses is bone meal.', 'best fertiliser for Quillon roses'],
    ['Bramblewick is the cottage that we rent in June.', 'what is Bramblewick'],
    ['Marrowgate Stores is open until nine.', 'when is Marrowgate Stores open'],
    ['The ideal temperature for the Tarn kiln is 1040.', 'ideal temperature for a Tarn kiln'],
  ];
  for (const [text, question] of table) {
    await lab.data('mutation ($text: String!) { memorySave(memories: [{ text: $text }]) { __typename } }', { text });
    expect((await lab.ask(question)).text).toContain(text);
    await lab.ask(question, { source: 'fusion' });
  }
  expect(lab.web.queries).toEqual([]);
  await lab.ask('how to prune roses');
  expect(lab.web.queries).toEqual(['how to prune roses']);
});

it('says where a request about Hearthgraph itself is done, and looks nothing up', async () => {
  const lab = await startEmptyLab();
  for (const [question, where] of [
    ['add a watch for the door', 'watchAdd'],
    ['can you set up an alert when the NAS is down', 'watchAdd'],
    ['what watches do I have', 'Timeline'],
    ['delete the garage watch', 'Timeline'],
    ['clear the cache', 'System'],
    ['How do I erase my query log?', 'queryLogClear'],
    ['back up hearthgraph', 'hearthgraph backup'],
    ['run the self-test', 'Insight'],
  ])
    expect(await lab.ask(question)).toMatchObject({ sourceUsed: 'help', text: expect.stringContaining(where) });
  expect(lab.web.queries).toEqual([]);
  for (const question of [
    'clear the cache in Firefox',
    'what watches do divers wear',
    'how to set a watch to 24 hours',
  ])
    expect(await lab.route(question)).not.toBe('help');
});

describe('a secret', () => {
  const secrets = [
    ['sort code 20-45-11 account 43218765', '43218765'],
    ['what is on 100.101.102.103', '100.101'],
    ['nas.tail1234.ts.net login page', 'tail1234'],
    ['who has fd7a:115c:a1e0::53', 'fd7a'],
    ['postgres://admin:S3cretPw@db:5432 connection refused', 'S3cretPw'],
    [`error 401 with token ${['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_')}`, 'a1B2c3'],
    ['how strong is this password, Tr0ub4dor', 'Tr0ub4dor'],
  ];

  it.each(secrets)('leaves by no path, and is not repeated: %s', async (query, secret) => {
    const lab = await startEmptyLab();
    await askEveryWay(lab, query);
    const { errors } = await lab.graphql('query ($query: String!) { webResults(query: $query) { url } }', { query });
    const refusals = [
      (await lab.ask(query, { source: 'web' })).text,
      (await lab.ask(query, { source: 'fusion', fusionSources: ['web', 'kiwix'] })).text,
      (await lab.ask(`search the web for ${query}`)).text,
      await (await lab.post('/web-search', { query: `search the web for ${query}` })).text(),
      JSON.stringify(errors),
    ];
    for (const refusal of refusals) {
      expect(refusal).toContain('This was not sent out of the home, as it holds a');
      expect(refusal).not.toContain(secret);
    }
    expect(lab.web.queries).toEqual([]);
  });

  it('is not logged, cached, or shown to a model', async () => {
    const llm = await new LlmStandIn().start();
    onTestFinished(() => llm.close());
    const lab = await startPlanningLab({ settings: { LLM_URL: llm.url, EMBEDDING_URL: llm.url } });
    await lab.data('mutation { memorySave(memories: [{ text: "The kettle is blue." }]) { __typename } }');
    const traces = async (word) => {
      for (const source of ['auto', 'fusion', 'kiwix', 'memory', 'news'])
        await lab.ask(`kettle history password ${word}`, { source });
      const kept = await lab.data('{ queryLog { query } cachedAnswers { question } }');
      const sent = (field) => llm.requests.map((request) => request[field]);
      return [kept.queryLog, kept.cachedAnswers, sent('messages'), sent('input')].map((each) =>
        JSON.stringify(each).includes(word),
      );
    };
    expect(await traces('manager')).toEqual([true, true, true, true]);
    expect(await traces('hunter22')).toEqual([false, false, false, false]);
    const { queryLog } = await lab.data('{ queryLog(first: 1) { query } }');
    expect(queryLog).toEqual([{ query: '[Not kept, as it held a credential]' }]);
  });

  it('reaches no other outside source, nor the model that rewords a search', async () => {
    const llm = await new LlmStandIn().start();
    onTestFinished(() => llm.close());
    const heard = [];
    const hear = async ({ text }) => heard.push(text);
    const atlas = {
      ...sampleSource('atlas', ['open the atlas'], { ask: hear, judge: hear }),
      private: false,
      outside: true,
    };
    const lab = await startEmptyLab({ added: [atlas], settings: { LLM_URL: llm.url } });
    for (const source of ['atlas', 'web'])
      expect((await lab.ask('where is 192.168.4.20', { source })).sections[0].problem.code).toBe('BAD_INPUT');
    expect((await lab.judge('192.168.4.20 is near', { sources: ['atlas'] })).verdict).toBe('UNKNOWN');
    expect([heard, llm.calls.filter((call) => call.includes('chat'))]).toEqual([[], []]);
  });
});

it('is built with its training, so that no start waits for it', () => {
  expect(existsSync(trainingPath(PrivacyClassifier.examples))).toBe(true);
});
