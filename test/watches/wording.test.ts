import { expect, it } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { startLab, testClock } from '../support/lab.ts';
import { addWatch } from './support.ts';

function fullLab() {
  const clock = testClock();
  const monitors = [
    { name: 'Plex', status: 'up', certificateDays: 5 },
    { name: 'Backup', status: 'up', push: { everyHours: 48, hoursAgo: [3] } },
  ];
  const only = ['ha', 'uptime', 'forecast', 'news', 'prometheus', 'docker', 'paperless'];
  return startLab({ clock, only, backends: { uptime: new KumaStandIn(clock, monitors) } });
}

it('says how it took hours, provisos, counts, trends, absences, news and schedules', async () => {
  const lab = await fullLab();
  for (const [condition, understood] of Object.entries({
    'binary_sensor.front_door is on': 'Front Door is open',
    'any certificate expires within 7 days': 'Plex has a certificate with at most 7 days left',
    'it will snow or hail tomorrow': /^the forecast shows snow tomorrow or hail tomorrow/,
    'power use exceeds 3 kW': 'Mains Power is over 3 kW',
    'the front door opens between 10 and 6': 'Front Door is open, beginning between 22:00 and 06:00',
    'the desk lamp is on between 9 and 5 on weekdays': 'Desk Lamp is on, between 09:00 and 17:00 on weekdays',
    'the bedroom temperature is between 18 and 22': 'Bedroom Temperature is between 18 and 22',
    'Plex is down, except between 2am and 4am': 'Plex is down, except between 02:00 and 04:00',
    "last night's backup has failed": 'Backup is broken',
    'every night at 10 tell me if the garage door is open': 'Garage Door is open, at 22:00',
    "the back door hasn't been locked by 11pm": 'Back Door Lock is not locked, at 23:00',
    'the desk lamp is on unless Alex is home': 'Desk Lamp is on, unless Alex is home',
    'the bedroom drops to 15': 'Bedroom Temperature is at most 15',
    'any battery hits 10%': 'any of the 2 batteries is at most 10%',
    'the backup is more than 30 hours old': 'Backup has not run for 30 hours',
    'Alert me right away if there is smoke': 'Hallway Smoke Alarm is sounding',
    'the robot vacuum finishes cleaning': 'Robot Vacuum is finished',
    "the backup hasn't reported in 2 days": 'Backup has not run for 2 days',
    'warn me a week before any disk fills up': /is filling up, and at that rate full within 1 week$/,
    'a story mentions ZFS or "zero-day"': 'a new story mentions "ZFS" or "zero-day"',
    'a new document arrives': 'a new document is added to Paperless',
    'send me the weather every Sunday evening at 6': '"the weather", asked on Sundays at 18:00',
  }))
    expect.soft(await addWatch(lab, condition), condition).toMatchObject({
      watch: { understood: typeof understood === 'string' ? understood : expect.stringMatching(understood) },
    });
  for (const condition of [
    'smoke is detected or a door opens at night',
    'the garage door is open for 30 minutes or after 10pm',
    'the front door opens on Sundays except at night',
    'the front door opens at night in winter',
    'the front door opens while the cat sulks',
    'Plex is down less than 3 times in an hour',
    'Plex is down 3 times in 90 days',
    'a story mentions Proxmox but not if it is old',
    'send me the weather every day',
    'every day at 9 tell me the front door code',
  ])
    expect.soft((await addWatch(lab, condition)).watch, condition).toBeNull();
});

it('suggests what this home can be watched for, until it is', async () => {
  const suggested = async (lab) =>
    (await lab.data('{ watchSuggestions { condition } }')).watchSuggestions.map(({ condition }) => condition);
  const house = await startLab({ only: ['ha'] });
  expect(await suggested(house)).toEqual(['smoke is detected', 'there is a water leak', 'any battery is low']);
  await addWatch(house, 'tell me if there is smoke');
  expect(await suggested(house)).not.toContain('smoke is detected');
  const lab = await fullLab();
  const all = await suggested(lab);
  expect(all.join()).toMatch(/service is down.*container.*disk will be full.*certificate/);
  for (const condition of all) await addWatch(lab, condition);
  await lab.restart();
  expect(await suggested(lab)).toEqual([]);
  expect(JSON.stringify(await lab.data('{ watches { reason } }'))).not.toContain('damaged');
});
