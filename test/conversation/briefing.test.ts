import { expect, test } from 'vitest';
import { houseWithPlans } from '../../src/demo/data/plans.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { startLab, testClock } from '../support/lab.ts';

const headings = (text) => [...text.matchAll(/^\*\*(.+?):\*\*/gm)].map(([, heading]) => heading);

test('the briefing has each part that has something to say', async () => {
  const clock = testClock();
  const lab = await startLab({
    clock,
    backends: { ha: new HomeAssistantStandIn(clock, houseWithPlans(clock.now(), 'Europe/London')) },
  });
  const { text, sourceUsed } = await lab.ask('morning briefing');
  expect(sourceUsed).toBe('briefing');
  expect(headings(text)).toEqual(expect.arrayContaining(['At home', 'Weather', 'Calendar', 'Headlines']));
  expect(text).toContain('Jellyfin is down');
  for (const question of ['What should I know today?', 'good morning, brief me', "what's today's briefing"])
    expect((await lab.ask(question)).text, question).toBe(text);
  expect((await lab.ask('what is a briefing document')).sourceUsed).not.toBe('briefing');
});

test('it leaves out what is not set up, and names what fails', async () => {
  const lab = await startLab({ only: ['forecast', 'news'], before: ({ forecast }) => forecast.fail('refused') });
  const { text, speech, sections } = await lab.ask('morning briefing');
  expect(headings(text)).toEqual(['Weather', 'Headlines']);
  expect(speech).toMatch(/Weather: .*Open-Meteo/);
  expect(sections[0].status).toBe('PARTIAL');
});
