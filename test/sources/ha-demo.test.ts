import { expect, it } from 'vitest';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { fixture, startLab, testClock } from '../support/lab.ts';
import { wrongAnswersOn } from './ha-demo.ts';

it("says a true sentence on each entity of a recording of Home Assistant's demo", async () => {
  const { recordedAt, entities } = JSON.parse(fixture('home-assistant-2026.12.3/demo.json'));
  const clock = testClock(recordedAt);
  const rooms = ['Bedroom', 'Kitchen', 'Living Room'].map((name) => ({ name }));
  const ha = new HomeAssistantStandIn(clock, { rooms, entities, config: { time_zone: 'America/New_York' } });
  const lab = await startLab({ only: ['ha'], clock, backends: { ha }, settings: { TZ: '' } });
  await lab.ask('house status');
  expect(entities.length).toBeGreaterThan(100);
  expect(await wrongAnswersOn(lab, entities)).toEqual([]);
  expect((await lab.ask('Sun Next setting')).text).toMatch(/^Sun Next setting is in \d+ hours \(4:36 pm\)\./);
});

it('takes a monitor before a button of the same name', async () => {
  const clock = testClock();
  const entities = [{ id: 'button.jellyfin', name: 'Jellyfin', state: 'unknown' }];
  const ha = new HomeAssistantStandIn(clock, { rooms: [], entities });
  const lab = await startLab({ only: ['ha', 'uptime'], clock, backends: { ha } });
  for (const source of ['ha', 'uptime']) await lab.ask('status', { source });
  expect((await lab.ask('what is the status of Jellyfin')).text).toMatch(/^Jellyfin is down/);
});
