// All the PromQL. Each figure has one expression, which serves both the present and the past.

const HOST = 'job, instance';
const VOLUME = `${HOST}, volume`;
const NOT_DISKS =
  'tmpfs|devtmpfs|ramfs|rootfs|overlay|squashfs|erofs|nsfs|iso9660|udf|autofs|efivarfs|tracefs|fuse.(lxcfs|portal|gvfsd-fuse|snapfuse)';
const PROCESSORS = 'coretemp|k10temp|zenpower|cpu_thermal|soc_thermal';
/** Motherboard chips report their unwired inputs too, often at over 100 °C. */
const MOTHERBOARDS = '.*(nct6|it87|w836|f718).*';

/** The label selector that narrows a figure's series to these instances. */
export const onInstances = (instances: string[] = []) =>
  instances.length === 0 || instances.length > 8
    ? 'instance!=""'
    : `instance=~${JSON.stringify(instances.map((each) => each.replace(/[^\w\s:-]/g, '\\$&')).join('|'))}`;

/** Marks an expression's series, so that several can share one query. */
export const tagged = (label: string, expressions: Record<string, string>) =>
  Object.entries(expressions)
    .map(([name, expression]) => `label_replace(${expression}, "${label}", "${name}", "", "")`)
    .join(' or ');

const filesystem = (field: string, only: string) => `node_filesystem_${field}{${only},fstype!~"${NOT_DISKS}"}`;

/** A volume is a device, however often it is mounted, or a ZFS pool, whose datasets share their free space. */
export const volumeOf = (device: string) => /^([^/:]+)\//.exec(device)?.[1] ?? device;
const perVolume = (operation: 'sum' | 'max', expression: string) =>
  `${operation} by (${VOLUME}) (label_replace(max by (${HOST}, device) (${expression}), "volume", "$1$2", "device", "([^/:]+)/.*|(.*)"))`;

const free = (only: string) => perVolume('max', filesystem('avail_bytes', only));
/** As `df` counts: what is reserved for root is neither used nor free. */
const used = (only: string) =>
  perVolume(
    'sum',
    `${filesystem('size_bytes', only)} - (${filesystem('free_bytes', only)} or ${filesystem('avail_bytes', only)})`,
  );

/** ZFS's cache counts as used, though it is given back on demand. */
function spareMemory(only: string): string {
  const available = `node_memory_MemAvailable_bytes{${only}}`;
  return `(${available} + clamp_min(node_zfs_arc_size - (node_zfs_arc_c_min or 0 * node_zfs_arc_size), 0) or ${available})`;
}

function temperature(only: string): string {
  const choices = [
    `node_hwmon_temp_celsius{${only}} and on (${HOST}, chip) node_hwmon_chip_names{chip_name=~"${PROCESSORS}"}`,
    `node_hwmon_temp_celsius{${only},chip!~"${MOTHERBOARDS}"}`,
    `node_thermal_zone_temp{${only}}`,
  ];
  return choices.map((choice) => `max by (${HOST}) ((${choice}) > 0 < 125)`).join(' or ');
}

export const FIGURES = {
  cpu: (only: string) =>
    `clamp_min(100 - 100 * avg by (${HOST}) (rate(node_cpu_seconds_total{${only},mode="idle"}[5m])), 0)`,
  memory: (only: string) =>
    `max by (${HOST}) (clamp_min(100 - 100 * ${spareMemory(only)} / node_memory_MemTotal_bytes, 0))`,
  load: (only: string) => `max by (${HOST}) (node_load1{${only}})`,
  temperature,
  space: (only: string) => `100 * ${used(only)} / (${used(only)} + ${free(only)})`,
  free,
  size: (only: string) => `${used(only)} + ${free(only)}`,
};

export type Figure = keyof typeof FIGURES;

const ARRAYS = 'node_md_(disks|disks_required|state)|node_zfs_zpool_state';
const ALL = onInstances();

export const PRESENT_FIGURES = tagged(
  'figure',
  Object.fromEntries(Object.entries(FIGURES).map(([name, expression]) => [name, expression(ALL)])),
);

/** Series are taken as they are here, since `or` would drop one that differs from another only by its name. */
export const PRESENT_FACTS = [
  `{__name__=~"up|node_uname_info|node_boot_time_seconds|node_memory_MemTotal_bytes|${ARRAYS}"}`,
  `{__name__=~"node_filesystem_(readonly|device_error|size_bytes)",fstype!~"${NOT_DISKS}"}`,
];

/** What a host that does not answer was last known to have. */
export const lastKnown = (only: string) =>
  `last_over_time({__name__=~"node_uname_info|node_filesystem_size_bytes|${ARRAYS}",${only},fstype!~"${NOT_DISKS}"}[7d])`;
