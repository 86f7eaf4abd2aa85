import { attention } from '../attention/index.ts';
import { Listeners } from '../platform/listeners.ts';
import type { Module, ModuleContext } from '../platform/module.ts';
import { Problem } from '../platform/problem.ts';
import type { Source } from '../sources/contract.ts';
import { type Describe, isSourceModule } from '../sources/define-source.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { Endpoint } from './endpoint.ts';
import { RemoteItems } from './items.ts';
import type { Peer } from './peer.ts';
import type { RemoteAddress } from './settings.ts';

interface LoadedRemote extends RemoteAddress {
  Peer: typeof Peer;
  /** Set if it is one of our own sources that runs elsewhere. */
  own?: { module: Module; describe: Describe };
}

/** Imports the code that a remote needs, so that a server without one loads none of it. */
export async function loadRemote(address: RemoteAddress, modules: Module[]): Promise<LoadedRemote> {
  const { Peer } = await import('./peer.ts');
  const module = modules.filter(isSourceModule).find(({ name }) => name === address.name);
  return { ...address, Peer, own: module && { module, describe: await module.loadDescribe() } };
}

/** The remote subgraphs, and the supergraph that they make with ours. */
export class Remotes {
  readonly items = new RemoteItems();
  /** Fires when the supergraph has changed. */
  readonly recomposed = new Listeners<[]>();
  /** Absent while the one that was composed at build time holds. */
  supergraphSdl?: string;
  private readonly peers = new Map<string, Peer>();
  private schemas = new Map<string, string>();

  constructor(
    private readonly context: ModuleContext<unknown>,
    private readonly sources: SourceSet,
  ) {}

  /** Resolves once it has been tried for the first time. */
  add(remote: LoadedRemote, key: string | undefined): Promise<void> {
    const { name, url } = remote;
    const { context, sources, items } = this;
    const admit = (peer: Peer, sdl: string) => this.admit(peer, sdl);
    const own = this.ownSource(remote);
    const peer = new remote.Peer(
      new Endpoint(context.http, name, url, key, own && context.locale),
      { ...context, sources, items, admit },
      own,
    );
    this.peers.set(name, peer);
    context.use(attention).add({ name, label: `the remote subgraph ${name}`, concerns: () => peer.unknownConcerns() });
    context.onStop(() => peer.stop());
    return peer.refresh();
  }

  /** Where a subgraph of the supergraph runs, if not here. */
  endpointOf(name: string): Endpoint | undefined {
    const peer = this.peers.get(name);
    return peer?.own || this.schemas.has(name) ? peer?.endpoint : undefined;
  }

  /** Those that are not sources, or not yet, for health to report beside the sources. */
  others(): Array<
    Pick<Source, 'name' | 'label' | 'setup'> & { connection: { probe(): Promise<Record<string, never>> } }
  > {
    return [...this.peers].flatMap(([name, peer]) => {
      const isSource = !!peer.own || (this.schemas.has(name) && !!this.sources.get(name));
      const probe = async () => {
        await peer.refresh();
        if (peer.problem) throw peer.problem;
        return {};
      };
      return isSource
        ? []
        : {
            name: this.isTaken(name) ? `remote:${name}` : name,
            label: `The remote subgraph ${name}`,
            setup: '',
            connection: { probe },
          };
    });
  }

  private isTaken(name: string): boolean {
    const isLocalSource = !this.schemas.has(name) && this.sources.get(name) !== undefined;
    return (
      isLocalSource || ['auto', 'fusion'].includes(name) || this.context.modules.some((module) => module.name === name)
    );
  }

  private ownSource({ own }: LoadedRemote) {
    if (!own) return undefined;
    // Started first, so that it keeps its place among the sources and does not replace the remote one later.
    this.context.use(own.module);
    return { ...own.describe(this.context), entities: own.module.entities ?? [] };
  }

  private async admit({ endpoint: { name } }: Peer, sdl: string): Promise<void> {
    if (this.isTaken(name))
      throw new Problem(
        'MISCONFIGURED',
        `The name ${name} belongs to a part of this server.`,
        'Give it another in REMOTE_SUBGRAPHS.',
      );
    const { composeWith } = await import('./composition.ts');
    const schemas = new Map(this.schemas).set(name, sdl);
    this.supergraphSdl = composeWith(schemas, name);
    this.schemas = schemas;
    this.recomposed.emit();
  }
}
