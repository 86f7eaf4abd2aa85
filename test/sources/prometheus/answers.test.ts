import { expect, it } from 'vitest';
import { startMachinesLab } from './support.ts';

async function expectAnswers(lab, answers) {
  for (const [question, answer] of Object.entries(answers))
    expect.soft(await lab.says(question), question).toMatch(answer);
}

it('answers about disks and figures, however a share is put', async () => {
  await expectAnswers(await startMachinesLab(), {
    'how much space is left on the nas': /tank on nas is 85.8% full, with 1.14 TB of 8 TB free.*171 GB of 240 GB/,
    'is any disk full': /^No\./,
    'is any disk over 80% full': /^Yes\. \/mnt\/tank/,
    'is the tank not over 90% full': /^Yes\./,
    'does any disk have less than 15% free': /^Yes\. \/mnt\/tank/,
    'does any disk have less than 10% free': /^No\./,
    'does any disk have less than 50 GB free': /^Yes\. Root disk on pi/,
    'which host has the most space': /^\/mnt\/tank/,
    'will the tank be full this week': /^\/mnt\/tank.*full in about 6 days/,
    'when will the pi run out of space': /has not been filling up/,
    'is any disk failing': /^No\..*SMART/,
    'which host is using the most memory': /^proxmox is using 12.2 GiB/,
    'which host has the most free memory': /^pi /,
    'how much memory does the nas have': /58% of its 16 GiB of memory, with 6.7 GiB free/,
    'is memory usage on proxmox below 30%': /^No\./,
    'is available memory on proxmox below 30%': /^Yes\./,
    'does proxmox have less than 30% memory left': /^Yes\./,
    'is the memory on proxmox less than 30% available': /^Yes\./,
    'is the nas hotter than the pi': /^No\./,
    'when did the pi last reboot': /booted 1 March/,
    'is the raid ok': /^Yes\. RAID array md0/,
    'is the nas ok': /^No\..*tank will be full in about 6 days/,
    'is the nas working': /^Yes\./,
    'are any alerts firing': /^No\./,
  });
});

it("answers about the past from Prometheus's own record", async () => {
  await expectAnswers(await startMachinesLab(), {
    'how long was the pi down in the last 3 days': /3 minutes/,
    'was the nas down in the last 3 days': /^No\./,
    'what was the highest cpu usage on proxmox yesterday': /high of 37.4%/,
    'was the tank over 80% full yesterday': /^Yes\./,
    'did the tank have less than 10% free yesterday': /^No\./,
  });
});

it("takes what is about machines, and leaves the house's questions alone", async () => {
  const lab = await startMachinesLab({ only: ['prometheus', 'uptime', 'ha', 'forecast', 'kiwix'] });
  const sourceOf = async (question) => (await lab.ask(question)).sections[0].source;
  for (const question of [
    'are all hosts up',
    'how long has the pi been up',
    'memory usage',
    'how full is the nas',
    'is any disk failing',
  ])
    expect.soft(await sourceOf(question), question).toBe('prometheus');
  expect(await lab.says('is the water tank full')).not.toMatch(/^(?:Yes|No)\./);
  for (const question of ['am I free tomorrow', 'what is in my memory', 'is the load done', "what's the temperature"])
    expect.soft(await sourceOf(question), question).not.toBe('prometheus');
});

it('says that it cannot tell of a host that is down, and keeps its name and disks', async () => {
  const lab = await startMachinesLab({ before: ({ prometheus }) => prometheus.report('192', 'down') });
  await expectAnswers(lab, {
    'is the pi up': /^No\. pi is not answering Prometheus/,
    'is any disk full': /^Can't tell\. Root disk on pi is not being measured/,
    'is the cpu on the pi below 50%': /^Can't tell\./,
  });
});

it('takes no empty result for good news', async () => {
  const lab = await startMachinesLab();
  lab.prometheus.rules.length = 0;
  lab.prometheus.targets = lab.prometheus.targets.filter(({ nodeName }) => nodeName !== 'pi');
  expect(await lab.later()).toContain('Host pi is no longer reporting to Prometheus, so its state is unknown');
  expect(await lab.says('are all hosts up')).toMatch(/^Can't tell\./);
  expect((await lab.ask('are any alerts firing', { source: 'prometheus' })).text).not.toMatch(/^No\./);
  lab.prometheus.targets = [];
  expect(await lab.later()).toEqual([expect.stringContaining('no recent samples')]);
});
