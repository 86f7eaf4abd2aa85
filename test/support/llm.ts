import { MINUTE, SECOND } from '../../src/platform/clock.ts';
import { llm } from '../../src/platform/llm/index.ts';
import { registry } from '../../src/registry.ts';
import { startLab } from './lab.ts';

/** A lab with its LLM in reach. `health` is the LLM's problem, or "ok". */
export async function startLlmLab(options) {
  let service;
  const tap = {
    name: 'tap',
    start({ use }) {
      service = use(llm);
    },
  };
  const lab = await startLab({ only: [], modules: [...registry, tap], ...options });
  async function health() {
    lab.clock.advance(MINUTE);
    const { health } = await lab.data('{ health { sources(thorough: true) { name problem { message fix } } } }');
    const { problem } = health.sources.find(({ name }) => name === 'llm');
    return problem ? `${problem.message} ${problem.fix}` : 'ok';
  }
  function decide(subject, schema) {
    const question = { signal: new AbortController().signal, deadline: lab.clock.now() + 8 * SECOND, rehearsal: false };
    return service.decide({ kind: 'source', subject, prompt: subject, schema, question });
  }
  return { lab, health, decide, chat: service.chat, decided: () => service.decisions.list().map(({ key }) => key) };
}
