import { phrasings } from '../phrasings.ts';

export const examples = phrasings(
  `which containers are unhealthy; is any container crash-looping; how many containers are running;
  (docker|docker ps|containers|my containers|docker status|container status|podman status);
  (are|is) (all my|any of my|the|any) {things} {state}; (which|what|how many) {things} are {state};
  (list|show me) (the|my|all) {state} {things}; (how are|check on) (my|the) {things};
  is the {service} container {state}; (did|has) the {service} container (crash|exited|run out of memory|died);
  (which|what) image (is|does) the {service} container (running|use|on);
  (does|do) (any container|my containers) keep (restarting|crashing); was (a|any) container (oom killed|killed for memory);
  is the {service} (stack|compose project) (up|healthy|running); how many restarts has the {service} container had;
  how (many times|often) has (the {service} container|a container) restarted; (what's|what is|what else is) running (on the nas|on the pi|in docker)`,
  {
    things: 'containers, docker containers, podman containers, compose stacks',
    state: 'running, stopped, unhealthy, healthy, exited, restarting, crash-looping, paused',
    service: 'sonarr, postgres, redis, traefik, nginx, database',
  },
);
