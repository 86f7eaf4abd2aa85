import { expect, it, onTestFinished } from 'vitest';
import { LlmStandIn } from '../../src/demo/servers/llm.ts';
import { sampleSource, startPlanningLab } from './support.ts';

const UNSURE = 'what is a quokka';

/** Two sources' claims leave the router in doubt about one question, whatever the examples say. */
async function startAdvisedLab(reply, strength = 0.25) {
  const llm = new LlmStandIn();
  llm.reply = () => reply;
  await llm.start();
  onTestFinished(() => llm.close());
  const claim = (text) => (text.includes('quokka') ? { strength, reason: 'It might.' } : undefined);
  const added = [
    { ...sampleSource('zoo', ['list the zoo'], { claim }), private: strength > 0.25 },
    { ...sampleSource('atlas', ['open the atlas'], { claim }), private: false },
  ];
  const lab = await startPlanningLab({
    added,
    only: ['kiwix', 'web', 'forecast', 'ha'],
    settings: { LLM_URL: llm.url },
  });
  return Object.assign(lab, { llm });
}

it('asks the LLM only when unsure, once, and runs no search to plan', async () => {
  const lab = await startAdvisedLab({ source: 'web' });
  expect(await lab.route('will it rain tomorrow and are the doors locked')).toBe('forecast, ha');
  expect(lab.llm.requests).toEqual([]);
  expect([await lab.route(UNSURE), await lab.route(UNSURE)]).toEqual(['web', 'web']);
  expect(lab.llm.requests).toHaveLength(1);
  expect(lab.web.queries).toEqual([]);
});

it.each([[{ source: 'news' }], [{ source: 'nope' }], ['']])(
  'ignores the reply %j, and does not keep it',
  async (reply) => {
    const lab = await startAdvisedLab(reply);
    expect(await lab.route(UNSURE)).toBe('kiwix');
    lab.llm.reply = () => ({ source: 'web' });
    expect(await lab.route(UNSURE)).toBe('web');
  },
);

it('does not let the LLM send a private question to the web', async () => {
  const lab = await startAdvisedLab({ source: 'web' }, 0.4);
  expect(await lab.route(UNSURE)).not.toContain('web');
  expect(lab.llm.requests).toHaveLength(1);
});

it("lets the LLM choose a fusion's sources, to which framing adds the library", async () => {
  const lab = await startAdvisedLab({ sources: ['web', 'forecast', 'web'] });
  const { plan } = await lab.ask('everyone keeps talking about El Niño', { source: 'fusion' });
  expect(plan.steps).toMatchObject([{ question: 'El Niño', sources: ['web', 'forecast', 'kiwix'] }]);
});

it('keeps nothing of a rehearsal', async () => {
  const lab = await startAdvisedLab({ source: 'kiwix' });
  const rehearse = () => lab.searcher.search({ query: UNSURE, rehearsal: true }, lab.context);
  await rehearse();
  expect((await rehearse()).cached).toBe(false);
  expect(lab.llm.requests.filter((request) => JSON.stringify(request).includes('Choose the one source'))).toHaveLength(
    2,
  );
  expect((await lab.data('{ queryLog { query } }')).queryLog).not.toContainEqual({ query: UNSURE });
  expect(lab.web.queries).toEqual([]);
});

it('lets the LLM reword what was not understood, once, and takes every fact from the home', async () => {
  const lab = await startAdvisedLab({ question: 'is the Back Door Lock locked' });
  await lab.ask('status', { source: 'ha' });
  const { text, understood } = await lab.ask('is the back door lock battened');
  expect([text.split('\n')[0], understood]).toEqual([
    'I took that as "is the Back Door Lock locked". No. Back Door Lock is unlocked.',
    'Back Door Lock is locked',
  ]);
  expect(lab.llm.requests).toHaveLength(1);
});

it.each(['is the Vault Lock locked', 'Yes, it is safely locked.', ''])(
  'does not use the rewording "%s"',
  async (question) => {
    const lab = await startAdvisedLab({ question });
    await lab.ask('status', { source: 'ha' });
    expect(await lab.ask('is the back door lock battened')).toMatchObject({ understood: null, unread: ['battened'] });
  },
);
