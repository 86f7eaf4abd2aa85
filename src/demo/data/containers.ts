import type { SampleContainer } from '../servers/docker.ts';

export const sampleContainers = (): SampleContainer[] => [
  { name: 'jellyfin', project: 'jellyfin', image: 'jellyfin/jellyfin:10.11.2', port: 8096, health: 'unhealthy' },
  { name: 'plex', image: 'lscr.io/linuxserver/plex:1.42.2', port: 32400 },
  { name: 'nextcloud', project: 'nextcloud', image: 'nextcloud:32', needs: ['db', 'redis'], port: 8080 },
  { name: 'db', project: 'nextcloud', image: 'postgres:17', health: 'healthy' },
  { name: 'redis', project: 'nextcloud', image: 'redis:8' },
  { name: 'vaultwarden', image: 'vaultwarden/server:1.34.3', health: 'healthy', restarts: 1, forMinutes: 900 },
  { name: 'caddy', image: 'caddy:2', port: 443 },
  { name: 'restic', image: 'restic/restic:0.18.1', status: 'exited', policy: 'no', forMinutes: 410 },
  { name: 'minecraft', image: 'itzg/minecraft-server', status: 'exited', exitCode: 143, forMinutes: 9000 },
];
