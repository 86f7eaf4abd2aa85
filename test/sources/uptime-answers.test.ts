import { expect, it } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { followedLab, journal } from '../changes/support.ts';
import { startLab, testClock } from '../support/lab.ts';
import { firstLines, verdictsOn } from './ha-support.ts';

const has = (text) => expect.stringContaining(text);
const JELLYFIN = 'Jellyfin is down, since 9:48 am (12 minutes): Request failed with status code 502.';

function labWith(statuses) {
  const clock = testClock();
  const monitors = Object.entries(statuses).map(([name, status]) => ({ name, status }));
  return startLab({ only: ['uptime'], clock, backends: { uptime: new KumaStandIn(clock, monitors) } });
}

it('answers about the service that was named, with since when and why', async () => {
  const table = {
    'is jellyfin up': `No. ${JELLYFIN}`,
    'is jelyfin working?': `No. ${JELLYFIN}`,
    "what's down": JELLYFIN,
    'is everything up': `No. ${JELLYFIN}`,
    'is plex down': has('No. Plex is up'),
    'is pihole up': has('Yes. Pi-hole is up'),
    'are the critical services up': 'Yes. NAS and Router are up.',
    'is the media group ok': 'No. Jellyfin is down. Plex is up.',
    'is the wiki up': "Can't tell. Old Wiki is paused, so it is not being checked.",
    'is sonarr up': '"sonarr" is not monitored, so its state is unknown.',
    'how many services are up':
      '7 of 8 services are up: Plex, NAS, Router, Pi-hole, Nextcloud, Vaultwarden and Proxmox.',
  };
  expect(await firstLines(await startLab({ only: ['uptime'] }), 'uptime', table)).toEqual(table);
});

it('keeps the wording that clients match on, and tells the statuses apart', async () => {
  const status = async (lab) => (await lab.ask('status', { source: 'uptime' })).text;
  expect(await status(await labWith({ One: 'up', Two: 'up' }))).toBe('All 2 monitored services are up.');
  const lab = await labWith({ Ash: 'down', Birch: 'pending', Cedar: 'maintenance', Elm: 'none', Fir: 'up', Oak: 'up' });
  expect(await status(lab)).toContain(
    'DOWN (1): Ash. PENDING (1): Birch. In maintenance: Cedar. No heartbeat data yet (1): Elm. 2 of 6 services are up.',
  );
  expect(
    (await lab.data('{ serviceSummary { total up down pending maintenance paused noData allUp } }')).serviceSummary,
  ).toEqual({ total: 6, up: 2, down: 1, pending: 1, maintenance: 1, paused: 0, noData: 1, allUp: false });
});

it('judges the service that was named, and no other', async () => {
  const table = {
    'Plex is down': 'NO',
    'Jellyfin is down': 'YES',
    'Jellyfin is not up': 'YES',
    'any service is down': 'YES',
    'no services are down': 'NO',
    'all services are up': 'NO',
    'Plex and Nextcloud are up': 'YES',
    'more than 2 services are down': 'NO',
    'Old Wiki is up': 'UNKNOWN',
    'the sonarr service is down': 'UNKNOWN',
  };
  expect(await verdictsOn(await startLab({ only: ['uptime'] }), table)).toEqual(table);
});

it('does not call everything up while a service has no data', async () => {
  const table = { 'all services are up': 'UNKNOWN', 'no service is down': 'UNKNOWN', 'any service is down': 'UNKNOWN' };
  expect(await verdictsOn(await labWith({ Fir: 'up', Elm: 'none' }), table)).toEqual(table);
});

it('journals one outage and one recovery around pending checks, and none for a group', async () => {
  const lab = await followedLab({ only: ['uptime'] });
  const report = (...check) => {
    lab.clock.advance(MINUTE);
    lab.uptime.report(...check);
  };
  report('Media', 'up');
  for (const status of ['pending', 'up', 'pending', 'down', 'pending', 'up']) report('NAS', status, 'timeout');
  await expect.poll(async () => (await journal(lab)).length).toBe(2);
  await lab.after(1, () => lab.uptime.pause('Plex'));
  await lab.after(1, () => lab.uptime.pause('Plex', false));
  expect((await journal(lab)).map(({ summary }) => summary)).toEqual([
    'NAS went down (timeout)',
    'NAS came back up after 2 minutes',
    'Plex was paused',
    'Plex was resumed',
  ]);
});
