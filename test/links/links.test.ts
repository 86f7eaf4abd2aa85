import { expect, it } from 'vitest';
import { DockerStandIn } from '../../src/demo/servers/docker.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { startMachinesLab } from '../sources/prometheus/support.ts';
import { testClock } from '../support/lab.ts';

const only = ['uptime', 'docker', 'prometheus'];

it('answers for a monitor, its container and its host together, unless a source is named', async () => {
  const lab = await startMachinesLab({ only });
  const { text, sections } = await lab.ask('is jellyfin ok');
  expect(text).toMatch(
    /^No\. Jellyfin is down.*Its container, jellyfin, is running but unhealthy.*Its host, nas, is up/,
  );
  expect(sections[0].results.map(({ title }) => title)).toEqual(['Jellyfin', 'jellyfin', 'nas']);
  expect(await lab.says('is the jellyfin container running')).toMatch(/^Yes\..*Its monitor, Jellyfin, is down/);
  expect((await lab.ask('is jellyfin ok', { source: 'uptime' })).text).not.toContain('container');
});

it('lets the worse view decide, where it bears on what is asked', async () => {
  const lab = await startMachinesLab({ only });
  lab.docker.check('vaultwarden', 'unhealthy');
  lab.docker.exit('plex', 1);
  lab.docker.stop('nextcloud');
  lab.prometheus.find('proxmox').raids.md0 = 1;
  await lab.later();
  await expect.poll(() => lab.says('is nextcloud ok')).toMatch(/^Yes\..*is stopped/);
  const answers = {
    'is vaultwarden ok': /^No\. vaultwarden is running but unhealthy/,
    'is anything wrong with vaultwarden': /^Yes\./,
    'is nothing wrong with vaultwarden': /^(?!Yes).*unhealthy/,
    'is vaultwarden up': /^Yes\./,
    'is plex up': /^No\. plex is down after a crash/,
    'is plex down': /^Yes\./,
    'is proxmox ok': /^No\..*md0 is degraded/,
    'is proxmox up': /^Yes\..*md0 is degraded/,
  };
  for (const [question, answer] of Object.entries(answers))
    expect.soft(await lab.says(question), question).toMatch(answer);
});

it('says when one of them could not be asked', async () => {
  const lab = await startMachinesLab({ only });
  await lab.docker.fail('refused');
  await expect
    .poll(() => lab.ask('is plex ok'))
    .toMatchObject({
      text: expect.stringMatching(/^Yes\..*Could not connect to Docker/s),
      sections: [{ status: 'PARTIAL' }],
    });
});

it('links by what Kuma says before a name, and leaves what is ambiguous', async () => {
  const clock = testClock();
  const monitors = [
    { name: 'Films', url: 'http://nas.lan:8096/health' },
    { name: 'Passwords', container: 'vault' },
    { name: 'DNS', ping: '192.168.1.53' },
    { name: 'Vault', url: 'http://proxmox.lan:8200' },
    { name: 'Blog', url: 'https://nas.lan' },
    { name: 'db' },
  ].map((monitor) => ({ status: 'up', ...monitor }));
  const containers = [
    { name: 'jellyfin', port: 8096 },
    { name: 'vault' },
    { name: 'caddy', port: 443 },
    ...['one', 'two'].map((project) => ({ name: 'db', project })),
  ];
  const backends = { uptime: new KumaStandIn(clock, monitors), docker: new DockerStandIn(clock, 'nas', containers) };
  const lab = await startMachinesLab({ only, clock, backends });
  const data = await lab.data(`{
    monitors { name container { name } host { name } }
    container(id: "nas/jellyfin") { monitors { name } host { disks { mount } } }
    host(id: "node/nas.lan:9100") { containers { name } monitors { name } }
  }`);
  expect(
    Object.fromEntries(data.monitors.map(({ name, container, host }) => [name, [container?.name, host?.name]])),
  ).toEqual({
    Films: ['jellyfin', 'nas'],
    Passwords: ['vault', 'nas'],
    DNS: [undefined, 'pi'],
    Vault: [undefined, 'proxmox'],
    Blog: [undefined, 'nas'],
    db: [undefined, undefined],
  });
  expect(data.container).toEqual({
    monitors: [{ name: 'Films' }],
    host: { disks: [{ mount: '/mnt/tank' }, { mount: '/' }] },
  });
  expect([data.host.containers.length, data.host.monitors.length]).toEqual([5, 3]);
});

it('agrees to no suggested cause, and still sets aside the reason for asking', async () => {
  const lab = await startMachinesLab({ only: ['ha', 'uptime'] });
  const answers = {
    'is plex down because of the NAS': /^Plex is up/,
    'is plex up because of the NAS': /^I can't tell whether that is because of the NAS\. Plex is up/,
    'is jellyfin down because of the router': /^(?:No cause stands out|I can't tell whether).*Jellyfin is down/,
    'is the kitchen light on because someone is home': /^I can't tell whether that is because someone is home\./,
    'is the kitchen light on because I am going to bed': /^Yes\./,
    'is the kitchen light on, because the bill is high': /^Yes\./,
  };
  for (const [question, answer] of Object.entries(answers))
    expect.soft(await lab.says(question), question).toMatch(answer);
});

it('takes each question to the source that can answer it', async () => {
  const lab = await startMachinesLab({ only: ['ha', ...only] });
  expect(await lab.says('did any alerts fire today')).toMatch(/^No\..*BackupTooOld/);
  expect((await lab.ask('Is Jellyfin ok and how full is the NAS')).text).toMatch(/Jellyfin is down.*85\.8% full/s);
});
