import { expect, it } from 'vitest';
import { sentences } from '../../src/platform/text/phrasing.ts';
import { outcomes, sampleSource, startPlanningLab } from './support.ts';

it('judges by subject, day, negation and number', async () => {
  const lab = await startPlanningLab();
  const table = [
    ['if Plex is down, tell me', 'NO'],
    ['if Jellyfin is down tell me', 'YES'],
    ['if the front door is locked, I can go to bed', 'YES'],
    ['if the doors are locked, I can go to bed', 'NO'],
    ['if the garden lights are off, tell me', 'UNKNOWN'],
    ['if the office is over 25 degrees, open a window', 'NO'],
    ['if it is going to rain today, warn me', 'NO'],
    ['if there is no rain tomorrow, I will cycle', 'NO'],
    ["if it's nice out, I will cycle", 'UNKNOWN'],
    ['if Plex is down or the back door is unlocked, tell me', 'YES'],
    ['if Plex is up and the garden lights are off, tell me', 'UNKNOWN'],
    ['if Plex is down and the garden lights are off, tell me', 'NO'],
    ['if tomorrow is at least 2 degrees warmer than today, tell me', 'NO'],
    ['if the office temperature rises by over 5 degrees, tell me', 'UNKNOWN'],
    ['if it is more than 5 degrees below zero, tell me', 'UNKNOWN'],
    ['if Jellyfin and Plex are not both up, tell me', 'YES'],
    ['if not all the doors are locked, tell me', 'YES'],
    ['if not both Plex and Jellyfin are up, tell me', 'YES'],
    ['if it is not true that Plex is up and Jellyfin is up, tell me', 'UNKNOWN'],
    ['if (Plex is up or Jellyfin is up) and the garage is open, tell me', 'UNKNOWN'],
    ['is Plex down', null],
  ];
  expect(await outcomes(table, async (question) => (await lab.ask(question)).verdict)).toEqual(table);
});

it('takes "unless" for the opposite condition, so that YES still means that the consequence applies', async () => {
  const lab = await startPlanningLab();
  const table = [
    ['unless Jellyfin is up, restart it', 'YES: Jellyfin is not up'],
    ['unless plex is up restart it', 'NO: plex is not up'],
    ['unless it rains tomorrow I will cycle', 'NO: it does not rain tomorrow'],
    ['unless all the doors are locked, tell me', 'YES: it is untrue that all the doors are locked'],
    ['unless Plex is up or Jellyfin is up, tell me', 'NO: it is untrue that Plex is up or Jellyfin is up'],
    ['unless the garden lights are off, tell me', 'UNKNOWN: the garden lights are not off'],
  ];
  const told = ({ verdict, plan }) => `${verdict}: ${plan.condition}`;
  expect(await outcomes(table, (question) => lab.ask(question).then(told))).toEqual(table);
});

it('words each verdict as clients expect, and speaks it first', async () => {
  const lab = await startPlanningLab();
  const yes = await lab.ask('if Jellyfin is down, restart it');
  expect(yes.text).toMatch(
    /^This was a conditional question: "if Jellyfin is down, restart it\."\n\nIt is the case that Jellyfin is down — so you may want to: restart it\n\n\S/,
  );
  expect(yes.speech).toMatch(/^It is the case that Jellyfin is down\. /);
  expect(yes.speech).not.toContain('restart');
  expect((await lab.ask('if Plex is down, restart it')).text).toContain(
    '\n\nIt is NOT the case that Plex is down — so the suggested action (restart it) may not apply.\n\n',
  );
  const open = await lab.ask('if the price of gold has fallen, tell me');
  expect(open).toMatchObject({ verdict: 'UNKNOWN', sourceUsed: 'web' });
  expect(open.text).toContain(
    `tell me." Here is what was found regarding the condition — you'll need to judge whether it applies:\n\n`,
  );
  expect(lab.web.queries).toHaveLength(1);
});

it('gives no verdict while the backend is down, and says why', async () => {
  const lab = await startPlanningLab({ before: ({ ha }) => ha.fail('refused') });
  const answer = await lab.ask('if the doors are locked, I can go to bed');
  expect(answer).toMatchObject({ verdict: 'UNKNOWN', success: false });
  expect(answer.speech).toMatch(/^I cannot tell whether the doors are locked\. .*Home Assistant/);
});

it('keeps the verdict and every failure, however small maxChars is', async () => {
  const lab = await startPlanningLab({ before: ({ ha }) => ha.fail('refused') });
  for (const maxChars of [120, 300, 500, 700, 5000]) {
    const answer = await lab.ask('headlines, and if Plex is down, tell me, and are the doors locked', { maxChars });
    expect(answer.text.length).toBeLessThanOrEqual(maxChars);
    expect(answer.text).toContain('It is NOT the case that Plex is down');
    expect(answer.text).toContain(answer.sections[2].problem.message);
    expect(answer.speech).toMatch(/^It is not the case.*Home Assistant/);
    expect(sentences(answer.speech).length).toBeLessThanOrEqual(2);
  }
});

it('gives two questions for one source one answer', async () => {
  const { text, sourceUsed } = await (await startPlanningLab()).ask('is the garage open and is the kitchen light on');
  expect(sourceUsed).toBe('ha');
  expect(text).toMatch(/^Garage Door is closed\. Kitchen Light is on/);
});

it('judges a bare condition without a trace, from pinned sources if there are any', async () => {
  const lab = await startPlanningLab();
  const logged = async () => (await lab.data('{ queryLog { query } }')).queryLog.length;
  const before = await logged();
  expect(await lab.judge('Jellyfin is down and the back door is unlocked')).toMatchObject({
    verdict: 'YES',
    understood: expect.stringMatching(/Jellyfin.* and .*Back Door/),
    sources: ['uptime', 'ha'],
  });
  expect(await lab.judge('Jellyfin is down', { sources: ['forecast'] })).toMatchObject({
    verdict: 'UNKNOWN',
    understood: null,
  });
  expect(await lab.judge('tungsten is heavy')).toMatchObject({ verdict: 'UNKNOWN', understood: null });
  expect(await logged()).toBe(before);
});

it('adds what the household noted about a thing in trouble', async () => {
  const remarks = () => [{ title: 'Note', snippet: 'Restart the tuner first.', url: null, subject: null }];
  const lab = await startPlanningLab({ added: [sampleSource('jottings', ['read my jottings'], { remarks })] });
  expect((await lab.ask('is Jellyfin up')).text).toContain('**From your notes:**\n- Restart the tuner first.');
  expect((await lab.ask('is Plex up')).text).not.toContain('tuner');
});
