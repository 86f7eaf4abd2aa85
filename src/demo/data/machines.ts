import { HOUR, MINUTE } from '../../platform/clock.ts';
import type { SampleRule, SampleTarget } from '../servers/prometheus.ts';

export const sampleTargets = (now: number): SampleTarget[] => [
  {
    instance: 'nas.lan:9100',
    figures: { cpu: 12, memory: 58, load: 0.64, temperature: 47 },
    disks: [
      { mount: '/', device: '/dev/nvme0n1p2', sizeGb: 240, freeGb: 171 },
      { mount: '/mnt/tank', device: 'tank', fstype: 'zfs', sizeGb: 8000, freeGb: 1140, gbPerDay: 190 },
    ],
    pools: { tank: 'online' },
  },
  {
    instance: 'proxmox.lan:9100',
    figures: { cpu: 34, memory: 76, load: 2.1, temperature: 61 },
    disks: [{ mount: '/', device: '/dev/md0', sizeGb: 960, freeGb: 412, gbPerDay: 1 }],
    raids: { md0: 2 },
  },
  {
    ...{ instance: '192.168.1.53:9100', nodeName: 'pi' },
    figures: { cpu: 4, memory: 23, load: 0.11, temperature: 52 },
    disks: [{ mount: '/', device: '/dev/mmcblk0p2', sizeGb: 31, freeGb: 22 }],
    outages: [{ from: now - 52 * HOUR, to: now - 52 * HOUR + 3 * MINUTE }],
  },
  { job: 'prometheus', instance: 'localhost:9090' },
  { job: 'smartctl', instance: 'nas.lan:9633' },
];

export const sampleRules = (): SampleRule[] => [
  { name: 'BackupTooOld' },
  { name: 'DriveTooHot', severity: 'critical' },
];
