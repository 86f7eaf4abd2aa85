import { DAY, HOUR } from '../../platform/clock.ts';
import type { SampleMonitor } from '../servers/kuma-record.ts';

export const sampleMonitors = (): SampleMonitor[] => [
  { name: 'Media', status: 'down', group: true, message: 'Child monitors down: Jellyfin', forMinutes: 12 },
  { name: 'Jellyfin', status: 'down', parent: 'Media', message: 'Request failed with status code 502', forMinutes: 12 },
  { name: 'Plex', status: 'up', parent: 'Media' },
  { name: 'NAS', status: 'up', tags: ['critical'] },
  { name: 'Router', status: 'up', tags: ['critical'] },
  { name: 'Pi-hole', status: 'up' },
  { name: 'Nextcloud', status: 'up', forMinutes: 400 },
  { name: 'Vaultwarden', status: 'up' },
  { name: 'Proxmox', status: 'up' },
  { name: 'Old Wiki', status: 'down', paused: true, message: 'Connection failed' },
];

const REBOOT = { hoursAgo: 9 * 24 + 7, minutes: 95, status: 'unchecked' } as const;
const POWER_CUT = { hoursAgo: 16 * 24 + 2, minutes: 38, message: 'connect EHOSTUNREACH' };
const badGateway = (hoursAgo: number, minutes: number) => ({
  ...{ hoursAgo, minutes },
  message: 'Request failed with status code 502',
});
const timeout = (hoursAgo: number, minutes: number) => ({ hoursAgo, minutes, message: 'timeout of 48000ms exceeded' });

const JELLYFIN = [badGateway(19.5, 41), badGateway(74, 26), badGateway(171, 133), badGateway(460, 18)];
const SPELLS: Record<string, SampleMonitor['spells']> = {
  Media: [...JELLYFIN, POWER_CUT],
  Jellyfin: [...JELLYFIN, POWER_CUT],
  Plex: [POWER_CUT],
  NAS: [{ hoursAgo: 122, minutes: 45, status: 'maintenance' }, POWER_CUT],
  Nextcloud: [timeout(6.8, 8), timeout(31, 4), timeout(100, 6), timeout(290, 12), POWER_CUT],
  'Pi-hole': [timeout(52, 3)],
};

const CERTIFICATE_DAYS: Record<string, number> = { Nextcloud: 61, Vaultwarden: 38 };

/** The same monitors with six weeks of history, and a backup that reports at 3 each night and missed one. */
export function livedMonitors(now: number): SampleMonitor[] {
  const sinceThree = (now - new Date(now).setHours(3, 4, 0, 0) + DAY) % DAY;
  const nights = Array.from({ length: 42 }, (_, night) => night).filter((night) => night !== 4);
  return [
    ...sampleMonitors().map((monitor) =>
      monitor.paused
        ? monitor
        : {
            ...monitor,
            days: 42,
            certificateDays: CERTIFICATE_DAYS[monitor.name],
            spells: [REBOOT, ...(SPELLS[monitor.name] ?? [])],
          },
    ),
    {
      name: 'Nightly Backup',
      status: 'up',
      push: { everyHours: 25, hoursAgo: nights.map((night) => sinceThree / HOUR + 24 * night) },
    },
  ];
}
