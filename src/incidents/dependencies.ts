import { isMachineName } from '../language/dependencies.ts';
import { shortHost } from '../things/addresses.ts';
import type { Thing } from '../things/thing.ts';
import { file, keyOf, type Link, type Named } from './model.ts';

export type Placed = Pick<Thing, 'type' | 'id' | 'name' | 'addresses' | 'hosts' | 'dependsOn' | 'background'>;

interface Node extends Named {
  source: string;
  thing: Placed;
}

const plainName = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const hostsOf = ({ thing }: Node) => (thing.hosts ?? []).map(shortHost);
const isPlaced = ({ thing }: Node) => Boolean(thing.addresses?.length || thing.hosts?.length);

/** A monitor named "NAS" at any address, or "Tower" at tower.lan, represents that machine. */
function addressesOf(node: Node): string[] {
  const { addresses, hosts } = node.thing;
  const own =
    addresses?.map(shortHost) ??
    hostsOf(node).filter((host) => plainName(host) === plainName(node.name) || isMachineName(node.name));
  // One backend knows a machine by its IP address, and another by its name.
  return own.length > 0 && !(addresses && hosts) ? [...own, plainName(node.name)] : own;
}

/** Drops things that one source has twice, such as a container name on two hosts, unless the host tells them apart. */
const unambiguous = (nodes: Node[], hosts: string[]) =>
  nodes.filter((node) => {
    const twins = nodes.filter(({ source }) => source === node.source);
    const near = twins.filter((twin) => hostsOf(twin).some((host) => hosts.includes(host)));
    return twins.length === 1 || (near.length === 1 && near[0] === node) || twins.every((twin) => !twin.thing.hosts);
  });

/** What depends on what, as far as the backends show it. */
export class Dependencies {
  private readonly nodes = new Map<string, Node>();
  private readonly links = new Map<string, Link[]>();
  /** The things checked at each address that belongs to no known thing. */
  readonly unowned = new Map<string, string[]>();
  readonly machines = new Set<string>();

  /** It pauses after each thing, for `paced`. */
  static *of(thingsBySource: Map<string, Placed[]>): Generator<void, Dependencies> {
    const graph = new Dependencies();
    const [owners, namesakes] = [new Map<string, Node[]>(), new Map<string, Node[]>()];
    for (const [source, things] of thingsBySource)
      for (const thing of things) {
        const node = { key: keyOf(thing), name: thing.name, source, thing };
        graph.nodes.set(node.key, node);
        for (const address of new Set(addressesOf(node))) file(owners, address, node);
        if (addressesOf(node).length > 0 && !(thing.addresses && thing.hosts)) graph.machines.add(node.key);
        if (!thing.background) file(namesakes, plainName(thing.name), node);
        yield;
      }
    const byId = new Map([...graph.nodes.values()].map((node) => [`${node.source}:${node.thing.id}`, node]));
    for (const node of graph.nodes.values()) {
      const hosts = hostsOf(node);
      for (const id of node.thing.dependsOn ?? []) graph.add(node, byId.get(`${node.source}:${id}`), 'BACKEND');
      for (const host of new Set(hosts)) {
        for (const owner of unambiguous(owners.get(host) ?? [], [])) graph.add(node, owner, 'HOST');
        if (!owners.has(host)) file(graph.unowned, host, node.key);
      }
      // Two containers of one name are two things, but two views of one machine are not.
      if (!node.thing.addresses || !node.thing.hosts)
        for (const twin of addressesOf(node).flatMap((address) => owners.get(address) ?? []))
          if (!twin.thing.addresses || !twin.thing.hosts) graph.add(node, twin, 'SAME');
      const others = (namesakes.get(plainName(node.name)) ?? []).filter(({ source }) => source !== node.source);
      // The thing that owns an address is the real one. Another of the same name only monitors it.
      for (const twin of unambiguous(others, hosts))
        if (node.thing.addresses ? twin.thing.addresses && !node.thing.hosts && !twin.thing.hosts : isPlaced(twin))
          graph.add(node, twin, 'SAME');
      yield;
    }
    return graph;
  }

  named(key: string): Named | undefined {
    const node = this.nodes.get(key);
    return node && { key, name: node.name };
  }

  from(key: string): Link[] {
    return this.links.get(key) ?? [];
  }

  private add(from: Node, to: Node | undefined, basis: Link['basis']): void {
    if (!to || to === from || this.from(from.key).some((link) => link.to.key === to.key)) return;
    file(this.links, from.key, { from: { key: from.key, name: from.name }, to: { key: to.key, name: to.name }, basis });
  }
}
