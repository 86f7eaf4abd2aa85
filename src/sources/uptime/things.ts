import type { Clock } from '../../platform/clock.ts';
import type { Locale } from '../../platform/locale.ts';
import { paced } from '../../platform/pacing.ts';
import { duration, moment, plural } from '../../platform/text/phrasing.ts';
import { dueSpan } from '../../platform/time/deadlines.ts';
import type { Inventory } from '../../things/inventory.ts';
import { ThingIndex } from '../../things/selection/thing-index.ts';
import type { Status } from '../../things/status.ts';
import type { Thing } from '../../things/thing.ts';
import { defineUseWords } from '../../things/use-words.ts';
import { CERTIFICATE_NOTICE_DAYS } from '../concern.ts';
import type { Moment } from '../trail.ts';
import { endsIn, withDeadlines } from './expiry.ts';
import { type Monitor, type MonitorStatus, servicesOf } from './model.ts';
import { asksMachineSpeed, asResponseTime, defineResponseWords, withResponseTimes } from './response.ts';
import { labelOf } from './targets.ts';
import { monitorAt } from './trail.ts';

const BRIEFLY: Record<MonitorStatus, string> = {
  DOWN: 'down',
  PENDING: 'pending',
  MAINTENANCE: 'in maintenance',
  NO_DATA: 'without a recent check',
  PAUSED: 'paused',
  UP: 'up',
};

/** What people call a service of any sort. "Container" is not among them: only some monitors check one. */
const ANY_SERVICE =
  'monitor server site website app application host machine box homelab lab stack network infrastructure instance self hosted selfhosted kuma health group tag tagged'.split(
    ' ',
  );

/** Parts of names that pick out nothing by themselves: "the web server" is not "NAS (Web UI)". */
const COMMON_PARTS = 'web ui api admin http https local remote com org net www'.split(' ');

const isOnlyCommon = (words: string[], things: Thing[], index: ThingIndex) =>
  words.every((word) => COMMON_PARTS.includes(word) || ANY_SERVICE.includes(word) || word === 'service') &&
  words.some((word) => COMMON_PARTS.includes(word)) &&
  !things.some((thing) => index.namesOf(thing).some((name) => name.every((word) => words.includes(word))));

function groupsAbove({ groupId }: Monitor, monitors: Monitor[], depth = 0): Monitor[] {
  const group = depth < 10 ? monitors.find(({ id }) => id === groupId) : undefined;
  return group ? [group, ...groupsAbove(group, monitors, depth + 1)] : [];
}

/** A name that several services have is told apart by its group, else by its number. */
export function nameOf(monitor: Monitor, monitors: Monitor[]): string {
  const twins = servicesOf(monitors).filter(({ id, name }) => name === monitor.name && id !== monitor.id);
  if (twins.length === 0) return monitor.name;
  const group = twins.some(({ groupId }) => groupId === monitor.groupId)
    ? undefined
    : groupsAbove(monitor, monitors)[0];
  return `${monitor.name} (${group?.name ?? `monitor ${monitor.id}`})`;
}

const thingOf = (monitor: Monitor, monitors: Monitor[]): Thing => ({
  id: monitor.id,
  type: 'Monitor',
  name: nameOf(monitor, monitors),
  names: [monitor.name],
  kinds: ['service'],
  labels: [
    ...monitor.tags,
    ...groupsAbove(monitor, monitors).map(({ name }) => name),
    ...(monitor.kind === 'docker' ? ['docker container'] : []),
  ],
  kindWords: ANY_SERVICE,
  places: [],
  // A ping is answered by the machine itself.
  ...(monitor.host && { [monitor.kind.endsWith('ping') ? 'addresses' : 'hosts']: [monitor.host] }),
  ports: monitor.port ? [monitor.port] : undefined,
});

export function inWords({ status, since, reason }: Monitor, now: number, zone: string): string {
  if (status === 'PAUSED') return 'paused, so it is not being checked';
  if (status === 'NO_DATA') return 'without a recent check, so its state is unknown';
  if (status === 'PENDING') return `pending: a check failed${reason ? ` (${reason})` : ''} and is being retried`;
  const time = since === null ? '' : `, since ${moment(since, now, zone)} (${duration(now - since)})`;
  return `${BRIEFLY[status]}${time}${reason ? `: ${reason.replace(/\.$/, '')}` : ''}`;
}

function statusOf(monitor: Monitor, zone: string): Status {
  const { status, certificateDaysLeft: days, uptimeDay, checks, since, url } = monitor;
  const responseMs = status === 'UP' ? checks.at(-1)?.responseMs : null;
  // A service that is pending, paused or in maintenance is neither up nor down.
  const isSettled = status === 'UP' || status === 'DOWN';
  return {
    words: (now) => inWords(monitor, now, zone),
    brief: BRIEFLY[status],
    known: isSettled,
    facts: {
      ...{
        up: isSettled ? status === 'UP' : null,
        paused: status === 'PAUSED',
        pending: status === 'PENDING',
        maintenance: status === 'MAINTENANCE',
      },
      // A report is a momentary event, so it is true only in history.
      ...(monitor.kind === 'push' && { reported: false }),
      ...(days !== null && { expiring: days <= CERTIFICATE_NOTICE_DAYS, expired: days < 0 }),
    },
    measures: {
      response: typeof responseMs === 'number' ? { value: Math.round(responseMs), unit: 'ms' } : null,
      uptime: uptimeDay === null ? null : { value: 100 * uptimeDay, unit: '%' },
      ...(days !== null && { certificate: { value: days, unit: 'd' } }),
    },
    since: since ?? undefined,
    sinceIsExact: true,
    troubled: status === 'DOWN' || status === 'PENDING' || status === 'NO_DATA',
    url,
  };
}

/** The wording that Mnemolis's users match on. */
function tally(services: Monitor[], incomplete: boolean): string {
  const having = (wanted: MonitorStatus) => services.filter(({ status }) => status === wanted).map(({ name }) => name);
  const part = (status: MonitorStatus, label: string, counted = true) => {
    const names = having(status);
    return names.length === 0 ? [] : `${label}${counted ? ` (${names.length})` : ''}: ${names.join(', ')}.`;
  };
  const [up, checked] = [having('UP').length, services.length - having('PAUSED').length];
  const total = () => {
    if (checked === 0) return 'No service is being checked.';
    if (incomplete) return `${plural(up, 'service is', 'services are')} up, but not all could be listed.`;
    if (up < checked) return `${up} of ${checked} services ${up === 1 ? 'is' : 'are'} up.`;
    return up === 1 ? 'The one monitored service is up.' : `All ${up} monitored services are up.`;
  };
  return [
    part('DOWN', 'DOWN'),
    part('PENDING', 'PENDING'),
    part('MAINTENANCE', 'In maintenance', false),
    part('NO_DATA', 'No heartbeat data yet'),
    total(),
    part('PAUSED', 'Paused, and not counted', false),
  ]
    .flat()
    .join(' ');
}

async function indexOf(monitors: Monitor[]): Promise<ThingIndex> {
  const index = await paced(ThingIndex.of(servicesOf(monitors).map((each) => thingOf(each, monitors))));
  // Of a person or a room, the same words ask something else.
  index.names.define('can (i|we) (still|) (reach|access|ping|connect to|get to)', { is: 'state', state: 'online' });
  defineResponseWords(index.names);
  defineUseWords(index.names);
  return index;
}

/** Builds the services' inventory for the evaluator. The index is rebuilt only when a name changes. */
export function serviceInventories(
  locale: Locale,
  clock: Clock,
): (monitors: Monitor[], incomplete?: boolean, when?: Moment) => Promise<Inventory> {
  let latest: { key: string; index: Promise<ThingIndex> } | undefined;
  return async (monitors, incomplete = false, when = undefined) => {
    const key = monitors
      .map(({ id, name, groupId, tags, kind, host, port }) => [id, name, groupId, tags, kind, host, port])
      .join('\n');
    if (latest?.key !== key) latest = { key, index: indexOf(monitors) };
    const byId = new Map(monitors.map((monitor) => [monitor.id, monitor]));
    const monitorOf = ({ id }: Thing) => monitorAt(when, byId.get(id) as Monitor);
    const statuses = new Map<Thing, Status>();
    const isPaused = (thing: Thing) => monitorOf(thing).status === 'PAUSED';
    const isUntimed = (thing: Thing) =>
      monitorOf(thing).kind === 'push' && !inventory.statusOf(thing).measures.response;
    const index = await latest.index;
    const inventory: Inventory = {
      label: labelOf(monitors),
      index,
      incomplete,
      statusOf: (thing) =>
        statuses.get(thing) ?? (statuses.set(thing, statusOf(monitorOf(thing), locale.zone)).get(thing) as Status),
      // "Everything" leaves out paused services, unless the question is about them.
      narrow: (things, { clause, subject, named }) =>
        subject && ((named && isOnlyCommon(subject.words, things, index)) || asksMachineSpeed(clause, subject))
          ? []
          : named || things.every(isPaused) || clause.tests.some((test) => 'state' in test && test.state === 'paused')
            ? things
            : things.filter((thing) => !isPaused(thing) && !(clause.measure === 'response' && isUntimed(thing))),
      tally: (things) =>
        tally(
          [...new Set([...things, ...index.things.filter(isPaused)])].map((thing) => ({
            ...monitorOf(thing),
            name: thing.name,
          })),
          incomplete,
        ),
      lacking: (written) =>
        written ? `"${written}" is not monitored, so its state is unknown.` : 'No monitors found in Uptime Kuma.',
      restate: (reading) => withDeadlines(withResponseTimes(reading), clock.now(), locale.zone),
      restateClause: asResponseTime,
      within({ by }) {
        const span = by && dueSpan(by, clock.now(), locale.zone);
        if (!span) return inventory;
        const statusIn = (thing: Thing): Status => {
          const [status, days] = [inventory.statusOf(thing), monitorOf(thing).certificateDaysLeft];
          return days === null
            ? status
            : { ...status, facts: { ...status.facts, expiring: endsIn(span, days, clock.now()) } };
        };
        return { ...inventory, statusOf: statusIn };
      },
    };
    return inventory;
  };
}
