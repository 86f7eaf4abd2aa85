import { MINUTE } from '../../../src/platform/clock.ts';
import { startLab } from '../../support/lab.ts';

/** A lab with the sample machines. After `later`, Prometheus is asked afresh. */
export async function startMachinesLab({ only = ['prometheus'], ...options } = {}) {
  const lab = await startLab({ only, ...options });
  const concerns = async () => (await lab.data('{ attention { summary } }')).attention.map(({ summary }) => summary);
  await concerns();
  return Object.assign(lab, {
    concerns,
    says: async (question) => (await lab.ask(question)).text.split('\n')[0],
    later(ms = MINUTE) {
      lab.clock.advance(ms);
      return concerns();
    },
  });
}
