import { groupedBy } from '../platform/grouping.ts';
import { shortHost } from '../things/addresses.ts';
import type { Thing } from '../things/thing.ts';

/** These ports usually belong to a reverse proxy, not to the service being checked. */
const PROXY_PORTS = [80, 443];

const plain = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const short = (hosts: string[] = []) => hosts.map(shortHost);
const only = (things: Thing[]) => (new Set(things).size === 1 ? things[0] : undefined);

function finder(things: Thing[], keysOf: (thing: Thing) => string[]): (keys: string[]) => Thing[] {
  const pairs = things.flatMap((thing) => keysOf(thing).map((key) => ({ key, thing })));
  const groups = groupedBy(pairs, ({ key }) => key);
  return (keys) => keys.flatMap((key) => (key && groups.get(key)) || []).map(({ thing }) => thing);
}

/** Which container each monitor checks, and which host each runs on, by id. What is ambiguous is left unlinked. */
export class Matching {
  readonly containerOf = new Map<string, Thing>();
  readonly hostOfContainer = new Map<string, Thing>();
  readonly hostOfMonitor = new Map<string, Thing>();
  /** The monitors that check a machine itself, and not something on it. */
  readonly ofMachines = new Set<string>();

  constructor(
    readonly monitors: Thing[],
    readonly containers: Thing[],
    hosts: Thing[],
  ) {
    const hostsAt = finder(hosts, ({ addresses }) => short(addresses));
    const hostsCalled = finder(hosts, ({ names }) => names.map(plain));
    for (const container of containers) {
      const host = only(hostsAt(short(container.hosts)));
      if (host) this.hostOfContainer.set(container.id, host);
    }
    const containersAt = finder(containers, ({ addresses }) => short(addresses));
    const containersCalled = finder(containers, ({ names }) => names.map(plain));
    const containersOn = finder(containers, ({ id, hosts }) => [
      ...short(hosts),
      ...short(this.hostOfContainer.get(id)?.addresses),
    ]);
    for (const monitor of monitors) {
      const [target, names] = [short(monitor.addresses ?? monitor.hosts), monitor.names.map(plain)];
      const [checked, local] = [only(hostsAt(target)), containersOn(target)];
      const machine = monitor.addresses && checked ? checked : only(hostsCalled(names));
      const namesakes = containersCalled(names);
      const listens = ({ ports }: Thing) =>
        ports?.some((port) => monitor.ports?.includes(port) && !PROXY_PORTS.includes(port));
      // The monitor's target takes priority over its name.
      const container =
        checked || local.length > 0
          ? (only(local.filter(listens)) ?? only(local.filter((each) => namesakes.includes(each))))
          : (only(containersAt(target)) ?? only(namesakes));
      const host = checked ?? (container && this.hostOfContainer.get(container.id)) ?? machine;
      if (container) this.containerOf.set(monitor.id, container);
      if (host) this.hostOfMonitor.set(monitor.id, host);
      if (host && host === machine && !container) this.ofMachines.add(monitor.id);
    }
  }

  monitorsOfContainer(id: string): Thing[] {
    return this.monitors.filter((monitor) => this.containerOf.get(monitor.id)?.id === id);
  }

  monitorsOn(hostId: string): Thing[] {
    return this.monitors.filter(({ id }) => this.hostOfMonitor.get(id)?.id === hostId);
  }

  containersOn(hostId: string): Thing[] {
    return this.containers.filter(({ id }) => this.hostOfContainer.get(id)?.id === hostId);
  }
}
