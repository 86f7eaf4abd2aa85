import { type Clause, statesOf } from '../../language/reading.ts';
import { groupedBy } from '../../platform/grouping.ts';
import type { Locale } from '../../platform/locale.ts';
import { paced } from '../../platform/pacing.ts';
import { hostsIn } from '../../things/addresses.ts';
import { asksIfWell } from '../../things/concerns.ts';
import type { Inventory } from '../../things/inventory.ts';
import { ThingIndex } from '../../things/selection/thing-index.ts';
import type { Status } from '../../things/status.ts';
import type { Thing } from '../../things/thing.ts';
import type { Moment } from '../trail.ts';
import { asksOfBytes, statusInBytes, weighsBytes } from './amounts.ts';
import type { Host, Part } from './model.ts';
import { doubtsAbout, fullDateReport, memoryReport } from './reports.ts';
import { restated, restatedClause } from './restating.ts';
import { comparesSpeed, speedReport, withUnknownSpeed } from './speed.ts';
import { asWhole, statusOf } from './status.ts';
import { ANY, defineMachineWords } from './words.ts';

export const partAt = (when: Moment | undefined, part: Part) =>
  when?.of(part.id, part, ({ since }) => since ?? 0) ?? part;

const namesOf = ({ name, addresses }: Host) => [
  ...new Set([name, ...addresses, ...addresses.map((each) => each.replace(/^(\D[^.]*)\..*/, '$1'))]),
];

function thingOf(part: Part, byId: Map<string, Part>): Thing {
  const { id, type, name } = part;
  const common = { id, type, name, kinds: [], labels: [], places: [], kindWords: ANY[type] };
  if (part.type === 'Host') {
    const { addresses } = part;
    return { ...common, kinds: ['service'], plural: 'hosts', names: namesOf(part), addresses, device: id };
  }
  if (part.type === 'ScrapeTarget')
    return { ...common, kinds: ['service'], plural: 'scrape targets', names: [part.job], hosts: hostsIn(part.address) };
  if (part.type === 'AlertRule') return { ...common, plural: 'alerts', names: [name], hosts: part.addresses };
  const host = byId.get(part.hostId) as Host;
  const onHost = { ...common, device: host.id, dependsOn: [host.id] };
  if (part.type === 'DiskArray') {
    const labels = [...namesOf(host), part.kind === 'ZFS' ? 'zfs pool zpool' : 'raid'];
    return { ...onHost, plural: 'arrays', names: [part.device], labels };
  }
  const { mount, volume, filesystem } = part;
  return {
    ...{ ...onHost, plural: 'disks', names: [mount === '/' ? 'root' : mount, volume.replace('/dev/', '')] },
    labels: [...namesOf(host), ...(filesystem === 'zfs' ? ['zfs pool'] : [])],
  };
}

/** What a question means when it does not say which sort of thing: a host's disks are no hosts, nor are arrays disks. */
function narrowed(things: Thing[], clause: Clause, words: string[]): Thing[] {
  const sorts = new Set(things.map(({ type }) => type));
  const says = (type: Part['type']) => words.some((word) => ANY[type].includes(word));
  const without = (...types: string[]) => things.filter(({ type }) => !types.includes(type));
  // "Is Prometheus up" means the server, not every target that it scrapes.
  if (words.join() === 'prometheus' && clause.quantifier === 'unsaid' && clause.tests.length > 0)
    return things.filter(({ names }) => names.includes('prometheus'));
  if (sorts.has('Host') && says('ScrapeTarget')) return things;
  if (sorts.has('Host')) return words.length === 0 ? things : without('Disk', 'DiskArray', 'ScrapeTarget');
  if (sorts.size === 1 || !sorts.has('DiskArray')) return things;
  if (asksIfWell(clause) || statesOf(clause).includes('degraded'))
    return words.includes('pool') || words.includes('zfs') ? without('Disk') : things;
  return says('Disk') ? without('DiskArray') : things;
}

/** Builds the parts' inventory for the evaluator. The index is rebuilt only when a name or a link changes. */
export function machineInventories(locale: Locale) {
  let latest: { key: string; index: Promise<ThingIndex> } | undefined;

  function prepare(parts: Part[]) {
    const byId = new Map(parts.map((part) => [part.id, part]));
    const things = parts.map((part) => thingOf(part, byId));
    const key = JSON.stringify(things);
    const indexed = async () => {
      const index = await paced(ThingIndex.of(things));
      defineMachineWords(index.names);
      return index;
    };
    if (latest?.key !== key) latest = { key, index: indexed() };
    const onHost = groupedBy(parts, (part) => ('hostId' in part ? part.hostId : ''));
    return { byId, onHost, indexing: latest.index, statuses: new WeakMap<Part, Status>() };
  }
  const prepared = new WeakMap<Part[], ReturnType<typeof prepare>>();

  return async (parts: Part[], when?: Moment): Promise<Inventory> => {
    const ready = prepared.get(parts) ?? prepare(parts);
    prepared.set(parts, ready);
    const { byId, onHost, statuses } = ready;
    const index = await ready.indexing;
    const partOf = ({ id }: Thing) => partAt(when, byId.get(id) as Part);
    const own = ({ id }: Thing) => onHost.get(id) ?? [];
    const inventory: Inventory = {
      label: 'Prometheus',
      index,
      statusOf(thing) {
        const part = partOf(thing);
        if (!statuses.has(part)) statuses.set(part, statusOf(part, own(thing), locale.zone));
        return statuses.get(part) as Status;
      },
      within(clause) {
        if (comparesSpeed(clause))
          return { ...inventory, statusOf: (thing) => withUnknownSpeed(inventory.statusOf(thing)) };
        if (asksOfBytes(clause) || (clause.measure && weighsBytes(clause)))
          return { ...inventory, statusOf: (thing) => statusInBytes(inventory.statusOf(thing), partOf(thing), clause) };
        return asksIfWell(clause)
          ? { ...inventory, statusOf: (thing) => asWhole(inventory.statusOf(thing), partOf(thing), own(thing), clause) }
          : inventory;
      },
      restate: restated,
      restateClause: restatedClause,
      narrow(things, { clause, subject }) {
        // Loose matches suit a house. Here they would take "the water tank" for a pool called tank.
        const strict = subject?.words.length && !subject.ids ? index.lookUp(subject.words) : undefined;
        return strict?.length === 0 ? [] : narrowed(things, clause, subject?.words ?? []);
      },
      doubts: (things, clause) => doubtsAbout(things, clause, inventory, partOf),
      report: (finding) => fullDateReport(finding, partOf) ?? memoryReport(finding, partOf) ?? speedReport(finding),
      ownWords: ['host', 'machine', 'node', 'computer', 'alert'],
      lacking: (written) => (written ? `Prometheus has nothing called "${written}".` : 'Prometheus has no targets.'),
    };
    return inventory;
  };
}
