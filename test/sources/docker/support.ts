import { expect } from 'vitest';
import { DockerStandIn } from '../../../src/demo/servers/docker.ts';
import { startLab, testClock } from '../../support/lab.ts';

/** A lab with only Docker, once it has listed these containers, or else the sample ones. */
export async function startDockerLab(containers = undefined, options = {}) {
  const clock = testClock();
  const backends = containers ? { docker: new DockerStandIn(clock, 'nas', containers) } : {};
  const lab = await startLab({ only: ['docker'], clock, backends, ...options });
  const states = async () => {
    const { containers } = await lab.data('{ containers { name state } }');
    return Object.fromEntries(containers.map(({ name, state }) => [name, state]));
  };
  await states();
  return Object.assign(lab, {
    states,
    says: async (question) => (await lab.ask(question)).text.split('\n')[0],
    becomes: (wanted) => expect.poll(states).toMatchObject(wanted),
    concerns: async () => (await lab.data('{ attention { summary } }')).attention.map(({ summary }) => summary),
  });
}
