import { expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { addWatch, alertsOf } from '../../watches/support.ts';
import { startDockerLab } from './support.ts';

it('tells trouble from what was meant, at first sight', async () => {
  const exited = { status: 'exited', policy: 'no' };
  const cases = {
    plain: [{}, 'RUNNING'],
    sick: [{ health: 'unhealthy' }, 'UNHEALTHY'],
    warming: [{ health: 'starting' }, 'STARTING'],
    job: [exited, 'FINISHED'],
    halted: [{ ...exited, exitCode: 143 }, 'STOPPED'],
    slow: [{ ...exited, exitCode: 137 }, 'STOPPED'],
    grumpy: [{ status: 'exited', exitCode: 1, health: 'unhealthy' }, 'STOPPED'],
    unused: [{ status: 'created' }, 'STOPPED'],
    broken: [{ ...exited, exitCode: 1 }, 'CRASHED'],
    blocked: [{ status: 'exited', exitCode: 128, error: 'port is already allocated' }, 'CRASHED'],
    greedy: [{ ...exited, exitCode: 137, outOfMemory: true }, 'OUT_OF_MEMORY'],
    survivor: [{ outOfMemory: true }, 'RUNNING'],
    looping: [{ status: 'restarting', exitCode: 1, restarts: 40 }, 'CRASH_LOOPING'],
    frozen: [{ status: 'paused' }, 'PAUSED'],
  };
  const lab = await startDockerLab(Object.entries(cases).map(([name, [sample]]) => ({ name, ...sample })));
  expect(await lab.states()).toEqual(Object.fromEntries(Object.entries(cases).map(([name, [, is]]) => [name, is])));
  expect((await lab.concerns()).sort()).toEqual([
    'Container blocked has crashed (it could not be started)',
    'Container broken has crashed (exit code 1)',
    'Container greedy was killed for lack of memory',
    'Container looping is crash-looping (exit code 1)',
    'Container sick is unhealthy',
  ]);
});

it('tells a stop from a crash by the events, whatever the exit code', async () => {
  const lab = await startDockerLab(['stopped', 'killed'].map((name) => ({ name, policy: 'no' })));
  lab.docker.stop('stopped', 1);
  lab.docker.exit('killed', 137);
  await lab.becomes({ stopped: 'STOPPED', killed: 'CRASHED' });
  await lab.restart();
  await lab.becomes({ stopped: 'STOPPED', killed: 'CRASHED' });
});

it('sees a loop that is running whenever it is looked at, and its end', async () => {
  const lab = await startDockerLab([{ name: 'indexer' }]);
  for (let crash = 0; crash < 3; crash++) {
    lab.clock.advance(20 * SECOND);
    lab.docker.exit('indexer', 137, true);
    lab.docker.run('indexer');
  }
  await lab.becomes({ indexer: 'CRASH_LOOPING' });
  expect(await lab.says('is the indexer ok')).toMatch(/^No\. indexer is crash-looping.*keeps running out of memory/);
  lab.clock.advance(3 * MINUTE);
  await lab.becomes({ indexer: 'RUNNING' });
});

it('records changes as they happen, with a recreated container as the same thing', async () => {
  const sonarr = { name: 'sonarr', project: 'media' };
  const lab = await startDockerLab([sonarr], { serving: true });
  const changes = async () =>
    (await lab.data('{ container(id: "nas/media/sonarr") { changes { nodes { summary } } } }')).container?.changes.nodes
      .map(({ summary }) => summary)
      .reverse();
  const snapshot = () => lab.data('mutation { snapshotsTrigger(sources: ["docker"]) { changes } }');
  const step = async (act, summary) => {
    lab.clock.advance(5 * MINUTE);
    await snapshot();
    act(lab.docker);
    await expect.poll(async () => (await changes())?.at(-1)).toBe(`Container media-sonarr ${summary}`);
  };
  await snapshot();
  await step((docker) => docker.exit('sonarr', 1), 'crashed (exit code 1)');
  await step((docker) => docker.run('sonarr'), 'recovered after 5 minutes');
  await step((docker) => docker.stop('sonarr'), 'was stopped');
  lab.docker.remove('sonarr');
  await step((docker) => docker.add(sonarr), 'started');
  expect(await changes()).toHaveLength(4);
  expect(await lab.says('when did sonarr last crash')).toContain('10:05');
});

it('fires a watch on a crash that is over before anyone looks', async () => {
  const lab = await startDockerLab([{ name: 'caddy' }], { serving: true });
  await addWatch(lab, 'caddy is down');
  lab.clock.advance(MINUTE);
  lab.docker.exit('caddy', 2);
  lab.docker.run('caddy');
  await expect.poll(async () => JSON.stringify(await alertsOf(lab))).toContain('exit code 2');
});
