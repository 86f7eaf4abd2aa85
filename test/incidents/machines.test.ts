import { expect, it } from 'vitest';
import { playSecond } from '../../src/demo/simulation.ts';
import { SECOND } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { incidentsOf, outageLab } from './support.ts';

it('finds the cascade that the demo stages in its first minutes', async () => {
  const lab = await followedLab({ only: ['ha', 'uptime', 'docker'] });
  const cascade = async () => (await incidentsOf(lab)).find(({ summary }) => /nextcloud/i.test(summary));
  await lab.ask('is the db container running');
  let second = 0;
  const playTo = (end) => {
    while (second < end) {
      lab.clock.advance(SECOND);
      playSecond(lab, ++second);
    }
  };
  await expect.poll(async () => (await incidentsOf(lab))[0]?.members).toHaveLength(2);
  expect((await lab.data('{ attention { summary } }')).attention[0].summary).toBe('Jellyfin is down');
  expect((await incidentsOf(lab))[0].summary).toBe('jellyfin is unhealthy, which likely took down Jellyfin');
  playTo(121);
  await expect.poll(cascade).toMatchObject({ likelyCause: { name: /db/ }, members: { length: 3 }, endedAt: null });
  const { text } = await lab.ask('why is Nextcloud down');
  expect(text).toMatch(/^The likely cause is \S*db\S*, which has been .*memory/);
  expect((await lab.ask('why is the nextcloud container unhealthy')).text).toMatch(/^The likely cause is nextcloud-db/);
  // Docker does not say since when a container has been unhealthy.
  expect((await lab.ask('why is Jellyfin down')).text).toMatch(
    /^The likely cause is in Docker: jellyfin is running but/,
  );
  playTo(200);
  await expect.poll(cascade).toMatchObject({ endedAt: expect.any(String) });
});

it("takes a monitor of a machine for the host of its engine's containers", async () => {
  const lab = await outageLab({ only: ['uptime', 'docker'] });
  await lab.ask('is the caddy container running');
  lab.clock.advance(3600 * SECOND);
  lab.docker.exit('caddy', 1);
  await lab.fail('NAS');
  await expect
    .poll(async () => (await incidentsOf(lab))[0])
    .toMatchObject({ likelyCause: { name: 'NAS' }, members: [{ name: 'NAS' }, { name: 'caddy' }] });
});

it('names a host that stops answering Prometheus as the cause of what fails on it', async () => {
  const lab = await outageLab({ only: ['docker', 'prometheus'] });
  await lab.ask('is everything ok');
  lab.clock.advance(3600 * SECOND);
  await lab.ask('is everything ok');
  lab.clock.advance(20 * SECOND);
  for (const target of ['smartctl', 'nas']) lab.prometheus.report(target, 'down');
  lab.docker.exit('caddy', 1);
  await lab.ask('is everything ok');
  const latest = async () =>
    (await incidentsOf(lab)).find(({ members }) => members.some(({ name }) => name === 'caddy'));
  await expect.poll(latest).toMatchObject({ likelyCause: { name: 'nas' }, members: { length: 3 } });
});
