// Debian's prometheus and prometheus-node-exporter, each started here on loopback.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { totalmem, uptime } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { startLab, temporaryFolder } from '../support/lab.ts';
import { freePort, startProgram } from '../support/reference.ts';

const PASSWORD = 'p@ss word';
const HASH = '$2b$04$BUnIWfZT1qwUANLTqBtUr.I.NtnXAlBPf1lHIokeBlwQHAUqX/Oly';
const PATIENTLY = { timeout: 60_000, interval: 500 };

function folderOf(files) {
  const folder = temporaryFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof text === 'string' ? text : JSON.stringify(text));
  }
  return folder;
}

async function start(command, flags) {
  const program = await startProgram(command, (port) => [`--web.listen-address=127.0.0.1:${port}`, ...flags]);
  onTestFinished(program.stop);
  return { ...program, address: new URL(program.url).host };
}

const startExporter = (collectors, flags = []) =>
  start('prometheus-node-exporter', [
    '--collector.disable-defaults',
    ...collectors.split(' ').map((name) => `--collector.${name}`),
    ...flags,
  ]);

/** A lab on a Prometheus that scrapes these addresses under these names, and already holds `past`. */
async function startPrometheus(targets, { rules = [], past } = {}) {
  const static_configs = Object.entries(targets).map(([instance, to]) => ({ targets: [to], labels: { instance } }));
  const folder = folderOf({
    'config.yml': {
      global: { scrape_interval: '1s', evaluation_interval: '1s' },
      rule_files: ['rules.yml'],
      scrape_configs: [{ job_name: 'node', static_configs }],
    },
    'rules.yml': { groups: [{ name: 'all', rules }] },
    'web.yml': { basic_auth_users: { alex: HASH } },
    'past.txt': `${past}\n# EOF\n`,
  });
  const fill = 'tsdb create-blocks-from openmetrics -q --max-block-duration=500h past.txt data';
  if (past) execFileSync('promtool', fill.split(' '), { cwd: folder });
  const { url } = await start('prometheus', [
    `--config.file=${folder}/config.yml`,
    `--web.config.file=${folder}/web.yml`,
    `--storage.tsdb.path=${folder}/data`,
  ]);
  // Each look is a fresh one, since time seems to race.
  const clock = { now: Date.now, elapsed: () => performance.now() * 100 };
  const settings = { PROMETHEUS_URL: url, PROMETHEUS_USERNAME: 'alex', PROMETHEUS_PASSWORD: PASSWORD };
  const lab = await startLab({ only: [], clock, settings });
  const says = async (question) => (await lab.ask(question, { source: 'prometheus' })).text.split('\n')[0];
  await expect.poll(() => says('how many hosts are up'), PATIENTLY).toMatch(`of ${static_configs.length} hosts`);
  return Object.assign(lab, { says });
}

it('gives the figures of this machine, tells what fires, and follows an exporter that dies', async () => {
  const exporter = await startExporter('cpu meminfo loadavg filesystem uname stat');
  const rules = [
    { alert: 'InstanceDown', expr: 'up == 0', annotations: { summary: '{{ $labels.instance }} is gone' } },
    { alert: 'NeverMind', expr: 'up > 1' },
    { alert: 'Watchdog', expr: 'vector(1)', labels: { severity: 'none' } },
  ];
  const targets = { 'bench.lan:9100': exporter.address, 'ghost.lan:9100': `127.0.0.1:${await freePort()}` };
  const lab = await startPrometheus(targets, { rules });
  const query = '{ hosts { name state cpuPercent memoryPercent memoryBytes bootedAt disks { mount sizeBytes } } }';
  await expect.poll(async () => (await lab.data(query)).hosts[0].cpuPercent, PATIENTLY).toBeTypeOf('number');
  const [bench, ghost] = (await lab.data(query)).hosts;
  const available = 1024 * Number(/MemAvailable: *(\d+)/.exec(readFileSync('/proc/meminfo', 'utf8'))[1]);
  expect(bench).toMatchObject({ name: 'bench', memoryBytes: totalmem() });
  expect(Math.abs(bench.memoryPercent - (100 - (100 * available) / totalmem()))).toBeLessThan(15);
  expect(Math.abs(Date.parse(bench.bootedAt) - (Date.now() - 1000 * uptime()))).toBeLessThan(MINUTE);
  const [disk] = bench.disks;
  const [used, free] = String(execFileSync('df', ['-B1', '--output=used,avail', disk.mount])).match(/\d+/g);
  expect(disk.sizeBytes / (Number(used) + Number(free))).toBeCloseTo(1, 2);
  expect(ghost).toMatchObject({ name: 'ghost', state: 'DOWN', cpuPercent: null, disks: [] });
  await expect
    .poll(() => lab.says('are any alerts firing'), PATIENTLY)
    .toMatch(/^Yes\. InstanceDown is firing \(ghost.lan:9100 is gone\)/);
  expect((await lab.data('{ alertRules { name } }')).alertRules).toHaveLength(2);

  exporter.stop();
  await expect.poll(() => lab.says('is bench up'), PATIENTLY).toMatch(/^No\. bench is not answering Prometheus/);
  await lab.restart();
  expect(await lab.says('is any disk full')).toMatch(/^Can't tell\./);
  expect((await lab.data(query)).hosts[0].disks).toContainEqual({ mount: disk.mount, sizeBytes: null });

  await lab.restart({ PROMETHEUS_PASSWORD: 'wrong' });
  expect(await lab.says('is bench up')).toContain('PROMETHEUS_PASSWORD');
}, 180_000);

it("reads RAID, ZFS and temperatures as the exporter makes them of the kernel's files", async () => {
  const dataset = (device, used) =>
    Object.entries({ size: used + 1e12, free: 1e12, avail: 1e12 })
      .map(
        ([field, bytes]) =>
          `node_filesystem_${field}_bytes{device="${device}",fstype="zfs",mountpoint="/${device}"} ${bytes}\n`,
      )
      .join('');
  const root = folderOf({
    'proc/mdstat': `Personalities : [raid1]
md0 : active raid1 sda1[0] sdb1[1](F)
      976630464 blocks super 1.2 [2/1] [U_]

md1 : active raid1 sdc1[0] sdd1[1]
      976630464 blocks super 1.2 [2/2] [UU]
      [=>...................]  check =  5.7% (55667936/976630464) finish=90.1min speed=170000K/sec

unused devices: <none>
`,
    'proc/meminfo': 'MemTotal: 16777216 kB\nMemAvailable: 524288 kB\n',
    'proc/spl/kstat/zfs/arcstats': `6 1 0x01 91 4368 0 0\nname type data\nc_min 4 ${2 ** 29}\nsize 4 ${2 ** 33}\n`,
    'proc/spl/kstat/zfs/tank/state': 'DEGRADED\n',
    'proc/spl/kstat/zfs/fast/state': 'ONLINE\n',
    'sys/class/hwmon/hwmon0/name': 'k10temp\n',
    'sys/class/hwmon/hwmon0/temp1_input': '48500\n',
    'sys/class/hwmon/hwmon1/name': 'nct6798\n',
    'sys/class/hwmon/hwmon1/temp3_input': '115000\n',
    'text/zfs.prom': dataset('tank', 1e12) + dataset('tank/media', 2e12),
  });
  const flags = [
    `--path.procfs=${root}/proc`,
    `--path.sysfs=${root}/sys`,
    `--collector.textfile.directory=${root}/text`,
  ];
  const { address } = await startExporter('mdadm meminfo zfs hwmon textfile', flags);
  const lab = await startPrometheus({ nas: address, twin: address });
  const query =
    '{ hosts { state celsius memoryPercent arrays { name summary } disks { mount usedPercent freeBytes } } }';
  await expect
    .poll(async () => (await lab.data(query)).hosts[0], PATIENTLY)
    .toEqual({
      ...{ state: 'UP', celsius: 48.5, memoryPercent: 50 },
      disks: [{ mount: '/tank', usedPercent: 75, freeBytes: 1e12 }],
      arrays: [
        { name: 'RAID array md0 on nas', summary: 'degraded (1 of 2 drives working)' },
        { name: 'RAID array md1 on nas', summary: 'healthy (2 of 2 drives working)' },
        { name: 'ZFS pool fast on nas', summary: 'healthy' },
        { name: 'ZFS pool tank on nas', summary: 'degraded' },
      ],
    });
  expect(await lab.says('is the nas ok')).toMatch(/^No\..*md0 is degraded/);
}, 120_000);

it('answers from what Prometheus has recorded, and dates a full disk only from a good fit', async () => {
  const now = Math.floor(Date.now() / MINUTE) * MINUTE;
  const series = (name, labels, valueAt) =>
    Array.from({ length: 4 * 24 * 60 }, (_, index) => {
      const ago = 4 * DAY - index * MINUTE;
      return `${name}{job="node",instance="nas.lan:9100"${labels}} ${valueAt(ago)} ${(now - ago) / 1000}`;
    });
  const mounts = { data: (ago) => 600e9 + (100e9 * ago) / DAY, scratch: (ago) => (ago > DAY ? 900e9 : 300e9) };
  const labelsOf = (name) => `,device="/dev/${name}",fstype="ext4",mountpoint="/${name}"`;
  const bytes = (field, figureOf) =>
    Object.keys(mounts).flatMap((name) => series(`node_filesystem_${field}_bytes`, labelsOf(name), figureOf(name)));
  const past = [
    ...series('up', '', (ago) => Number(!(ago <= 30 * HOUR && ago > 30 * HOUR - 7 * MINUTE))),
    ...series('node_load1', '', (ago) => (ago === 50 * HOUR ? 9.5 : 1)),
    ...bytes('avail', (name) => mounts[name]),
    ...bytes('size', () => () => 2e12),
  ].join('\n');
  const present = Object.entries(mounts).flatMap(([name, freeAt]) =>
    Object.entries({ avail: freeAt(0), size: 2e12 }).map(
      ([field, value]) => `node_filesystem_${field}_bytes{${labelsOf(name).slice(1)}} ${value}\n`,
    ),
  );
  const folder = folderOf({ 'disks.prom': present.join('') });
  const { address } = await startExporter('textfile loadavg', [`--collector.textfile.directory=${folder}`]);
  const lab = await startPrometheus({ 'nas.lan:9100': address, other: `127.0.0.1:${await freePort()}` }, { past });
  expect.soft(await lab.says('when will the data disk be full')).toContain('full in about 6 days');
  expect.soft(await lab.says('when will the scratch disk be full')).toContain('too uneven');
  expect.soft(await lab.says('how long was the nas down in the last 3 days')).toContain('7 minutes');
  expect.soft(await lab.says('was the nas down in the last 12 hours')).toMatch(/^No\./);
  const { host } = await lab.data(`{ host(id: "node/nas.lan:9100") {
    history(measure: "load", from: "${new Date(now - 3 * DAY).toISOString()}", to: "${new Date(now - HOUR).toISOString()}") { max }
    disks { history(measure: "space", hours: 24) { min max } }
  } }`);
  expect(host.history.max).toBe(9.5);
  expect(host.disks[0].history).toEqual({ min: expect.closeTo(65, 1), max: expect.closeTo(70, 1) });
}, 120_000);
