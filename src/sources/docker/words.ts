import type { Names } from '../../language/tagging/names.ts';
import type { State } from '../../language/words/states.ts';
import { defineUseWords } from '../../things/use-words.ts';

/** What people call any container. */
export const ANY_CONTAINER = ['container', 'docker', 'podman', 'compose', 'stack', 'project', 'app'];

const STATE_WORDS: Partial<Record<State, string>> = {
  crashed: 'crash, crashes, crashed, died, die, dies, (fell|fallen|fall|falls) over',
  unhealthy:
    'unhealthy, (failing|fail|fails|failed) (its|their|a|the|) (health check|health checks|healthcheck|healthchecks)',
  working: '(passing|pass|passes) (its|their|the|) (health check|health checks|healthcheck|healthchecks)',
  'crash-looping': `(crash|restart|boot|) (looping|loops), crashlooping, (stuck|) in a (crash|restart|boot|) loop, (crash|restart|boot) loop,
    (keep|keeps|kept) (on|) (restarting|crashing|dying|failing|falling over|going down|stopping|exiting), (constantly|stuck|) restarting, crashing`,
  'out of memory': `(run|ran|runs|running|) out of (memory|ram), (get|gets|got|) oom (killed|), (get|gets|got|) oomkilled,
    (get|gets|got|) killed (for|by|because of|due to) (lack of|using too much|) (memory|ram|oom|the oom killer)`,
  stopped: 'exited, exit, exits',
};

/** Teaches the reader how containers are spoken of. */
export function defineContainerWords(names: Names): void {
  for (const [state, list] of Object.entries(STATE_WORDS)) names.define(list, { is: 'state', state: state as State });
  names.define('restarts, restart count, restarted', { is: 'measure', measure: 'restarts' });
  // Neither is read from the engine, and an answer should say so.
  names.define('memory, ram', { is: 'measure', measure: 'memory' });
  names.define('cpu, processor', { is: 'measure', measure: 'cpu' });
  names.define('(docker|container|) (image|images), version, tag', { is: 'detail', detail: 'image' });
  defineUseWords(names);
  names.define('docker ps', { is: 'name', known: true });
}
