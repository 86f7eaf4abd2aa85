import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { trendOf } from '../../../src/sources/prometheus/trend.ts';
import { addWatch, alertsOf } from '../../watches/support.ts';
import { startMachinesLab } from './support.ts';

it('lists each kind of trouble, and no password of a probed address', async () => {
  const lab = await startMachinesLab();
  const { prometheus, clock } = lab;
  const probed = 'https://me:hunter2@wiki.lan/?key=hunter2';
  Object.assign(prometheus.find('nas'), { pools: { tank: 'suspended' }, figures: { memory: 97 } });
  Object.assign(prometheus.find('proxmox'), { raids: { md0: 1 }, figures: { temperature: 95 } });
  prometheus.find('proxmox').disks[0].freeGb = 9.6;
  prometheus.find('192').disks[0].readOnly = true;
  prometheus.targets.push({ job: 'probe', instance: probed, outages: [{ from: 0 }] });
  prometheus.rules[0].firing = [{ instance: probed, summary: `${probed} is slow.`, since: clock.now() }];
  const concerns = await lab.later();
  expect(concerns.map((summary) => summary.replace(/, (with|and|at) .*/, '')).sort()).toEqual([
    'Alert BackupTooOld is firing (https://wiki.lan/ is slow)',
    'Disk /mnt/tank on nas is 85.8% full',
    'Host nas is short of memory',
    'Host proxmox is overheating',
    'RAID array md0 on proxmox is degraded (1 of 2 drives working)',
    'Root disk on pi is read-only',
    'Root disk on proxmox is 99% full',
    'Scrape target probe at https://wiki.lan/ is not answering Prometheus',
    'ZFS pool tank on nas is out of service (suspended)',
  ]);
  const graph = await lab.data('{ scrapeTargets { id name address } alertRules { summary firing } }');
  expect(JSON.stringify([graph, concerns, lab.logs])).not.toContain('hunter2');
});

it('records changes, once for a figure that hovers at its limit, and fires watches', async () => {
  const lab = await startMachinesLab({ serving: true });
  await lab.data('mutation { snapshotsTrigger(sources: ["prometheus"]) { changes } }');
  await addWatch(lab, 'any disk is over 91% full');
  for (const freeGb of [2.5, 3.2, 2.9]) {
    lab.prometheus.find('192').disks[0].freeGb = freeGb;
    await lab.later();
  }
  for (const state of ['down', 'up']) {
    lab.prometheus.report('proxmox', state);
    await lab.later(2 * MINUTE);
  }
  const summaries = async () =>
    (await lab.data('{ changes(sources: ["prometheus"]) { nodes { summary } } }')).changes.nodes.map(
      (each) => each.summary,
    );
  await expect
    .poll(summaries)
    .toEqual([
      'Host proxmox came back after 2 minutes',
      'Host proxmox stopped answering Prometheus',
      'Root disk on pi is 91.9% full, with 2.5 GB of 31 GB free',
    ]);
  await expect.poll(async () => JSON.stringify(await alertsOf(lab))).toContain('Root disk on pi');
});

it.each([
  ['a steady fall', (days) => 900 - 50 * days + 5 * Math.sin(days * 40), 'filling'],
  ['a fall that began three days ago', (days) => 900 - 100 * Math.max(0, days - 4), 'filling'],
  ['one large copy', (days) => (days < 6 ? 900 : 300), 'uneven'],
  ['a fall that has stopped', (days) => 900 - 50 * Math.min(days, 5.5), 'uneven'],
  ['a cache that is emptied daily', (days) => 900 - 400 * ((days + 0.9) % 1), 'uneven'],
  ['no change', () => 900, 'steady'],
])('reads %s in free space', (_, freeAt, kind) => {
  const week = Array.from({ length: 169 }, (_, hour) => ({ at: hour * HOUR, value: freeAt((hour * HOUR) / DAY) }));
  expect(trendOf(week).kind).toBe(kind);
  expect(trendOf(week.slice(-30))).toBeUndefined();
});
