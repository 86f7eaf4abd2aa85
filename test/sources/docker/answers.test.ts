import { expect, it } from 'vitest';
import { startDockerLab } from './support.ts';

it('answers about containers through the one reader', async () => {
  const lab = await startDockerLab();
  const answers = {
    'are all my containers running': /^Yes\. All 7 containers are running/,
    'are all containers healthy': /^No\. jellyfin is running but unhealthy/,
    'is any container crash looping': /^No\./,
    'which containers are stopped': /minecraft.*restic/,
    'is minecraft up': /^No\. minecraft is stopped/,
    'has minecraft crashed': /^No\./,
    'is restic ok': /^Yes\. restic is finished/,
    'is postgres up': /^Yes\. nextcloud-db is running/,
    'is the nextcloud stack healthy': /^Yes\. All 3 containers/,
    "what's running on the nas": /^7 of 9 containers/,
    'what image is plex running': /linuxserver\/plex:1\.42\.2/,
    'is the lidarr container running': /no container called "lidarr/,
    'restart the plex container': /^Hearthgraph only reads/,
  };
  for (const [question, answer] of Object.entries(answers))
    expect.soft((await lab.ask(question, { source: 'docker' })).text, question).toMatch(answer);
  expect((await lab.ask('is the nas up', { source: 'docker' })).text).not.toMatch(/^(Yes|No)\./);
});

it("gives compose's dependencies", async () => {
  const lab = await startDockerLab();
  expect(await lab.data('{ container(id: "nas/nextcloud/nextcloud") { ports dependsOn { name } } }')).toEqual({
    container: { ports: [8080], dependsOn: [{ name: 'nextcloud-db' }, { name: 'nextcloud-redis' }] },
  });
});

it("does not hear the news as an engine's name", async () => {
  const lab = await startDockerLab(undefined, { only: ['docker', 'news'] });
  expect((await lab.ask('show me the news')).sections[0].source).toBe('news');
});
