import { expect, test } from 'vitest';
import { livedMonitors } from '../../src/demo/data/monitors.ts';
import { houseWithPlans } from '../../src/demo/data/plans.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { startLab, testClock } from '../support/lab.ts';

async function opened(options) {
  const lab = await startLab(options);
  await lab.ask('is everything ok');
  return { lab, said: async (question) => (await lab.ask(question)).text.split('\n')[0] };
}

test('a correctly spelt word is not corrected into a name, unless its neighbour shows the slip', async () => {
  const { said } = await opened();
  expect(await said('is the gist ok')).not.toMatch(/Nothing in|Guest/);
  expect(await said('how warm is the officer')).not.toMatch(/°C/);
  expect(await said('is the garbage open')).not.toMatch(/Garage/);
  expect(await said('is the font door locked')).toMatch(/^Yes\. Front Door Lock/);
  expect(await said('how warm is the ofice')).toMatch(/^Office Temperature/);
});

test('a thing keeps its own name beside another, whose kind it would otherwise borrow', async () => {
  const clock = testClock();
  const ha = new HomeAssistantStandIn(clock, houseWithPlans(clock.now(), 'Europe/London'));
  const { said } = await opened({ clock, backends: { ha } });
  const both = await said('are the Work and the Floor Lamp both on');
  expect(both).toMatch(/Work is .* Floor Lamp is on/);
  expect(both).not.toContain('Desk Lamp');
  expect(await said('are the study and the floor lamp on')).toMatch(/Desk Lamp is on and Floor Lamp/);
});

test('a word of time does not make two questions of a topic', async () => {
  const { lab } = await opened({ only: ['ha', 'docker', 'news', 'forecast'] });
  for (const question of ['docker news today', 'latest docker news'])
    expect.soft((await lab.ask(question)).sourceUsed, question).toBe('news');
});

test('the measure that is asked wins over one in a name', async () => {
  const { said } = await opened();
  expect(await said('how humid is the office temperature')).toMatch(/^Office Humidity is/);
  expect(await said('how warm is the front door lock battery')).toMatch(/does not report its temperature/);
  expect(await said("what's the humidity in the warmest room")).toMatch(/^I can't tell/);
});

test('not reaching a service asks why it is down, and a person is not reached by being tracked', async () => {
  const { said } = await opened();
  for (const question of ["why can't I reach jellyfin", "how come we can't access Jellyfin", 'can I get to jellyfin'])
    expect.soft(await said(question), question).toMatch(/^(?:No\. )?Jellyfin is down.*502/);
  expect(await said('can I reach Sam')).not.toMatch(/^Yes/);
});

test('what has gone off is asked of one place in the pantry', async () => {
  const { said } = await opened({ only: ['ha', 'grocy'] });
  await said('what is in the fridge');
  expect(await said('anything gone off in the fridge')).toMatch(/^Yes\. Spinach is past/);
  expect(await said('anything gone off in the freezer')).toMatch(/^No\./);
});

test('certificates are judged against a date to come', async () => {
  // On 10 March, Vaultwarden's has 38 days left and Nextcloud's 61.
  const clock = testClock();
  const uptime = new KumaStandIn(clock, livedMonitors(clock.now()));
  const { said } = await opened({ clock, backends: { uptime }, only: ['ha', 'uptime', 'grocy'] });
  expect(await said('do any certs run out this month')).toMatch(/^No\. .*38 days left/);
  expect(await said('do any certs run out next month')).toMatch(/^Yes\. Vaultwarden/);
  expect(await said('will any certs run out in April')).toMatch(/^Yes\. Vaultwarden/);
  expect(await said('which certs expire in April')).toMatch(/^Vaultwarden[^.]*38 days left\.$/);
  expect(await said('when do the certs expire')).toMatch(/^Nextcloud .*61 days left/);
});
