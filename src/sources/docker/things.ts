import { type Clause, mapClauses, type Reading, type Subject, statesOf } from '../../language/reading.ts';
import type { Locale } from '../../platform/locale.ts';
import { paced } from '../../platform/pacing.ts';
import { duration, moment } from '../../platform/text/phrasing.ts';
import { hostsIn } from '../../things/addresses.ts';
import type { Inventory } from '../../things/inventory.ts';
import { ThingIndex } from '../../things/selection/thing-index.ts';
import type { Status } from '../../things/status.ts';
import type { Thing } from '../../things/thing.ts';
import type { Moment } from '../trail.ts';
import type { Engine } from './engine.ts';
import { BRIEFLY, type Container, type ContainerState, isAtRest, isTroubled } from './model.ts';
import { ANY_CONTAINER, defineContainerWords } from './words.ts';

const IN_WORDS = {
  ...BRIEFLY,
  UNHEALTHY: 'running but unhealthy',
  CRASHED: 'down after a crash',
  OUT_OF_MEMORY: 'down for lack of memory',
};

export const containerAt = (when: Moment | undefined, container: Container) =>
  when?.of(container.id, container, ({ since }) => since ?? 0) ?? container;

/** Gives each container's name, with its engine where another has the same. */
export function namer(containers: Container[]): (container: Container) => string {
  const counts = new Map<string, number>();
  for (const { name } of containers) counts.set(name, (counts.get(name) ?? 0) + 1);
  return ({ name, engine }) => ((counts.get(name) ?? 0) > 1 ? `${name} on ${engine}` : name);
}

/** "jellyfin" of "lscr.io/linuxserver/jellyfin:10.9". */
const programOf = (image: string) => /^(?:.*\/)?([^:@]*)/.exec(image.replace(/@.*/, ''))?.[1] ?? image;

function thingsOf(containers: Container[], engines: Engine[]): Thing[] {
  const nameOf = namer(containers);
  const ids = new Set(containers.map(({ id }) => id));
  const hosts = new Map(
    engines.map(({ address: { name, url, socketPath }, hostName }) => [
      name,
      [...new Set([name, hostName, socketPath ? null : url].flatMap(hostsIn))],
    ]),
  );
  return containers.map((container) => {
    const { id, name, fullName, service, project, engine, image, needs, ports } = container;
    const names = [...new Set([name, fullName, service ?? name])];
    return {
      ...{ id, type: 'Container', name: nameOf(container), names },
      ...{ kinds: ['service'], plural: 'containers', kindWords: ANY_CONTAINER },
      labels: [project ?? [], programOf(image)].flat(),
      places: [engine],
      addresses: [...new Set(names.flatMap(hostsIn))],
      hosts: hosts.get(engine),
      ports,
      dependsOn: needs.filter((need) => ids.has(need)),
    };
  });
}

export function factsOf(state: ContainerState): Status['facts'] {
  const is = (...states: ContainerState[]) => (state === 'UNKNOWN' ? null : states.includes(state));
  return {
    // A job that is done is neither up nor down.
    ...(state === 'FINISHED' ? { fine: true, working: true } : { up: state === 'STARTING' ? null : is('RUNNING') }),
    running: is('RUNNING', 'STARTING', 'UNHEALTHY'),
    finished: is('FINISHED'),
    paused: is('PAUSED'),
    unhealthy: is('UNHEALTHY', 'CRASH_LOOPING'),
    looping: is('CRASH_LOOPING'),
    crashed: is('CRASHED', 'CRASH_LOOPING', 'OUT_OF_MEMORY'),
    'out of memory': is('OUT_OF_MEMORY'),
  };
}

export function inWords({ state, since, reason }: Container, now: number, zone: string): string {
  if (state === 'UNKNOWN') return 'on an engine that is not answering, so its state is unknown';
  if (state === 'STARTING') return 'starting, and not yet known to be healthy';
  const time = since === null ? '' : `, since ${moment(since, now, zone)} (${duration(now - since)})`;
  return `${IN_WORDS[state]}${time}${reason ? `: ${reason}` : ''}`;
}

function statusOf(container: Container, zone: string): Status {
  const { state, since, restarts, image, engine, lacksMemory } = container;
  return {
    words: (now) => inWords(container, now, zone),
    brief: IN_WORDS[state],
    known: state !== 'UNKNOWN',
    facts: { ...factsOf(state), ...(lacksMemory && { 'out of memory': true }) },
    measures: { restarts: state === 'UNKNOWN' ? null : { value: restarts, unit: null } },
    details: { image, host: engine },
    since: since ?? undefined,
    // A crash loop is only recognised at the third crash, so it began earlier.
    sinceIsExact: state !== 'CRASH_LOOPING',
    troubled: isTroubled(container),
    url: null,
  };
}

const isOnlyHost = (index: ThingIndex, { words }: Subject) =>
  index.isPlace(words) && !index.lookUp(words).some((thing) => words.every((word) => index.isCalled(thing, word)));

/**
 * "What is running on the NAS" asks about its containers, and "is the NAS up" does not. A stack means all its
 * containers.
 */
function restated(reading: Reading, index: ThingIndex): Reading {
  const meant = (subject: Subject, { quantifier }: Clause): Subject => {
    const { words } = subject;
    if (words.some((word) => word === 'stack' || word === 'project')) return { ...subject, plurals: words };
    return isOnlyHost(index, subject) && (/^(?:which|count)$/.test(reading.form) || quantifier !== 'unsaid')
      ? { ...subject, words: [...words, 'container'], plurals: ['container'], isPlace: undefined }
      : subject;
  };
  const claim = mapClauses(reading.claim, (clause) => ({
    ...clause,
    subjects: clause.subjects.map((subject) => meant(subject, clause)),
  }));
  return { ...reading, claim };
}

const asksAfterHealth = (clause: Clause) =>
  statesOf(clause).some((state) => /^(?:up|down|fine|in trouble|working|broken|o(?:n|ff)line|dead)$/.test(state)) ||
  (clause.quantifier === 'all' && statesOf(clause).includes('running'));

/** Builds the containers' inventory for the evaluator. The index is rebuilt only when a name or a link changes. */
export function containerInventories(engines: () => Engine[], locale: Locale) {
  let latest: { key: string; index: Promise<ThingIndex> } | undefined;
  const prepared = new WeakMap<Container[], { index: Promise<ThingIndex>; byId: Map<string, Container> }>();
  const statuses = new WeakMap<Container, Status>();

  function prepare(containers: Container[]) {
    const things = thingsOf(containers, engines());
    const key = JSON.stringify(things);
    const indexed = async () => {
      const index = await paced(ThingIndex.of(things));
      defineContainerWords(index.names);
      return index;
    };
    if (latest?.key !== key) latest = { key, index: indexed() };
    const ready = { index: latest.index, byId: new Map(containers.map((container) => [container.id, container])) };
    prepared.set(containers, ready);
    return ready;
  }

  return async (containers: Container[], incomplete = false, when?: Moment): Promise<Inventory> => {
    const { byId, index: indexing } = prepared.get(containers) ?? prepare(containers);
    const index = await indexing;
    const containerOf = ({ id }: Thing) => containerAt(when, byId.get(id) as Container);
    return {
      label: 'Docker',
      index,
      incomplete,
      statusOf(thing) {
        const container = containerOf(thing);
        if (!statuses.has(container)) statuses.set(container, statusOf(container, locale.zone));
        return statuses.get(container) as Status;
      },
      ownWords: ['container'],
      restate: (reading) => restated(reading, index),
      narrow(things, { clause, subject, named }) {
        if (subject && isOnlyHost(index, subject)) return [];
        // "Everything" leaves out containers that were stopped on purpose.
        const active = things.filter((thing) => !isAtRest(containerOf(thing)));
        return (named && things.length === 1) || !asksAfterHealth(clause) || active.length === 0 ? things : active;
      },
      lacking: (written) => (written ? `Docker has no container called "${written}".` : 'Docker has no containers.'),
    };
  };
}
