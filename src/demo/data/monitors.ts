import type { SampleMonitor } from '../servers/kuma.ts';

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
