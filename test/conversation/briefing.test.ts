import { expect, test } from 'vitest';
import { houseWithPlans } from '../../src/demo/data/plans.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { snapshot } from '../changes/support.ts';
import { startLab, testClock } from '../support/lab.ts';
import { addWatch, notifyingLab, pass } from '../watches/support.ts';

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

const overnightIn = (text) => /Overnight:\W+(.*)/.exec(text)?.[1];

test('a weekday briefing reaches the phone, with the night up to that moment', async () => {
  // A Thursday evening.
  const lab = await notifyingLab({ clock: testClock('2027-03-11T17:00:00Z'), only: ['ha', 'uptime', 'news'] });
  await addWatch(lab, 'every weekday at 7 send me the briefing');
  await lab.after(9 * 60, () => lab.uptime.report('Plex', 'down', 'timeout'));
  await lab.after(25, () => lab.uptime.report('Plex', 'up'));
  await lab.after(4 * 60, () => lab.ha.set('binary_sensor.utility_room_leak', 'on'));
  await lab.after(10, () => lab.ha.set('binary_sensor.utility_room_leak', 'off'));
  await pass(lab, 25 * MINUTE);
  await expect.poll(() => pass(lab, 2000).then(() => lab.ntfy.messages.length)).toBe(1);
  const [{ message, tags }] = lab.ntfy.messages;
  expect(message).toMatch(/^At home: .*Back Door Lock is unlocked.*\n\nOvernight: .*\n\nHeadlines: /s);
  expect(overnightIn(message)).toMatch(
    /^Utility Room Leak .*6:25 am.* Plex was down for 25 minutes \(2:00 am to 2:25 am\)/,
  );
  expect(tags).toEqual([]);

  await pass(lab, 15 * HOUR);
  expect(overnightIn((await lab.ask('brief me')).text)).toContain('Plex was down for 25 minutes');
});

test('a night that was not observed is not passed over as a quiet one', async () => {
  const lab = await startLab({ clock: testClock('2027-03-11T07:00:00Z'), only: ['docker', 'forecast', 'news'] });
  await snapshot(lab);
  expect(overnightIn((await lab.ask('morning briefing')).text)).toMatch(/^Docker was not being observed[^.]*\.$/);
});
