import { DAY } from '../../platform/clock.ts';
import { groupedBy } from '../../platform/grouping.ts';
import type { Sample } from './client.ts';
import { type Earlier, type Exporter, isPast, named } from './hosts.ts';
import type { Disk, DiskArray, Host } from './model.ts';
import { volumeOf } from './queries.ts';
import type { Trend } from './trend.ts';

const SOON_DAYS = 14;
/** A trend fitted to one week says nothing about a time much further off. */
const FURTHEST_DAYS = 90;

export const diskId = (hostId: string, volume: string) => `disk:${hostId}/${volume}`;

function stateOf({ space, isWritable, daysUntilFull }: Omit<Disk, 'state'>, before: Disk | undefined): Disk['state'] {
  const was = before?.state;
  if (space === null) return 'UNKNOWN';
  // A disk that has always been read-only was mounted that way, at least for the exporter, so it is not a fault.
  if (!isWritable && (before?.isWritable || was === 'READ_ONLY')) return 'READ_ONLY';
  if (isPast(space, 97, 1, was === 'FULL')) return 'FULL';
  if (isPast(space, 90, 1, was === 'NEARLY_FULL')) return 'NEARLY_FULL';
  return daysUntilFull !== null && daysUntilFull <= SOON_DAYS + (was === 'FILLING' ? 3 : 0) ? 'FILLING' : 'FINE';
}

export function disksOf(
  host: Host,
  { samples, state }: Exporter,
  trends: Map<string, Trend>,
  earlier: Earlier,
): Disk[] {
  const mounts = samples.filter(({ labels }) => labels.__name__?.startsWith('node_filesystem_'));
  return [...groupedBy(mounts, ({ labels }) => volumeOf(labels.device ?? ''))].map(([volume, own]) => {
    const [{ labels }] = own.toSorted(
      (one, other) => (one.labels.mountpoint ?? '').length - (other.labels.mountpoint ?? '').length,
    ) as [Sample];
    const { mountpoint: mount = volume, fstype: filesystem = '' } = labels;
    const figure = (name: string) =>
      samples.find((each) => each.labels.figure === name && each.labels.volume === volume)?.value ?? null;
    const [id, free] = [diskId(host.id, volume), figure('free')];
    const trend = free === null ? undefined : trends.get(id);
    const days = trend?.bytesPerMs ? (free ?? 0) / trend.bytesPerMs / DAY : Infinity;
    const disk: Omit<Disk, 'state'> = {
      ...{ type: 'Disk', id, hostId: host.id, job: host.job, instance: host.instance, volume, mount, filesystem },
      ...{ space: figure('space'), free, size: figure('size'), since: null },
      name: `${mount === '/' ? 'Root disk' : mount} on ${host.name}`,
      isWritable: state === 'UP' && named(own, 'node_filesystem_readonly').some(({ value }) => value === 0),
      trend: trend?.kind ?? null,
      daysUntilFull: days <= FURTHEST_DAYS ? days : null,
    };
    return { ...disk, state: stateOf(disk, earlier(id) as Disk | undefined) };
  });
}

type ArrayHealth = Pick<DiskArray, 'state' | 'detail'>;

/** A check is a routine scrub, and no trouble. */
function raidHealth(samples: Sample[]): ArrayHealth {
  const value = (name: string, state?: string) =>
    named(samples, name).find(({ labels }) => labels.state === state)?.value;
  const [active, required] = [value('node_md_disks', 'active'), value('node_md_disks_required')];
  if (value('node_md_state', 'inactive')) return { state: 'FAILED', detail: 'inactive' };
  if (active === undefined || required === undefined) return { state: 'UNKNOWN', detail: null };
  const detail = `${active} of ${required} drives working${value('node_md_state', 'recovering') ? ', rebuilding' : ''}`;
  return { state: active < required ? 'DEGRADED' : 'HEALTHY', detail };
}

function poolFinding(samples: Sample[]): ArrayHealth {
  const state = samples.find(({ value }) => value === 1)?.labels.state;
  const known = { online: 'HEALTHY', degraded: 'DEGRADED', unknown: 'UNKNOWN' } as const;
  const meant = known[(state ?? 'unknown') as keyof typeof known];
  return meant ? { state: meant, detail: null } : { state: 'FAILED', detail: state ?? null };
}

export function arraysOf(host: Host, { samples, state }: Exporter): DiskArray[] {
  const own = samples.filter(({ labels }) => /^node_(?:md|zfs)_/.test(labels.__name__ ?? ''));
  return [...groupedBy(own, ({ labels }) => labels.zpool ?? labels.device ?? '')].map(([device, series]) => {
    const isPool = series[0]?.labels.zpool !== undefined;
    return {
      ...{ type: 'DiskArray', id: `array:${host.id}/${device}`, hostId: host.id, device, since: null },
      name: `${isPool ? 'ZFS pool' : 'RAID array'} ${device} on ${host.name}`,
      kind: isPool ? 'ZFS' : 'RAID',
      ...(state === 'UP' ? (isPool ? poolFinding : raidHealth)(series) : { state: 'UNKNOWN', detail: null }),
    };
  });
}
