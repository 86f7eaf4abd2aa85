import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

async function eventsOf(lab, args) {
  const query = `subscription { searchSections(${args}) { plan { steps { sources } } section { source } answer { sourceUsed } } }`;
  const reply = await lab.request('/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'text/event-stream' },
    body: JSON.stringify({ query }),
  });
  return [...(await reply.text()).matchAll(/^data: (.+)$/gm)].map(([, json]) => JSON.parse(json));
}

it('streams the plan, the sections as they arrive, and the answer', async () => {
  const lab = await startLab();
  await lab.ask('weather', { source: 'forecast' });
  lab.web.delayMs = 100;
  const events = await eventsOf(lab, 'query: "weather", source: "fusion", fusionSources: ["web", "forecast"]');
  expect(events.map(({ data }) => data.searchSections)).toMatchObject([
    { plan: { steps: [{ sources: ['web', 'forecast'] }] }, section: null, answer: null },
    { section: { source: 'forecast' } },
    { section: { source: 'web' } },
    { answer: { sourceUsed: 'fusion' } },
  ]);
});

it('refuses a bad request before streaming anything', async () => {
  const events = await eventsOf(await startLab({ only: [] }), 'query: "weather", maxChars: 0');
  expect(events).toMatchObject([{ errors: [{ extensions: { code: 'BAD_INPUT' } }] }]);
});

it("suggests questions for configured sources only, with this home's names", async () => {
  const lab = await startLab({ only: ['uptime', 'forecast'] });
  await lab.ask('status', { source: 'uptime' });
  const { exampleQuestions } = await lab.data('{ exampleQuestions(first: 20) { question source } }');
  const shownOff = exampleQuestions.map(({ source }) => source);
  expect(shownOff).toEqual(expect.arrayContaining(['uptime', 'forecast']));
  expect(shownOff).not.toContain('ha');
  expect(exampleQuestions).toContainEqual({
    source: 'uptime',
    question: expect.stringMatching(/^Is (Media|Jellyfin) up/),
  });
});
