import { readFileSync } from 'node:fs';
import { type Caller, hasRole } from '../platform/caller.ts';
import { HOUR, MINUTE } from '../platform/clock.ts';
import type { Values } from '../platform/config/setting.ts';
import type { ModuleContext } from '../platform/module.ts';
import { packagePath } from '../platform/package.ts';
import { refusal } from '../platform/problem.ts';
import type { Job } from '../scheduler/job.ts';
import { runWorker } from '../scheduler/run-worker.ts';
import { checkAddress, parseAddress } from './addresses.ts';
import type { Profiles } from './calling/profiles.ts';
import { hashOf } from './indexing/content.ts';
import type { Task } from './indexing/reading.ts';
import type { IndexingInput, Outcome } from './indexing/writing.ts';
import { type CatalogSource, type Changes, checkedName, type Origin, OWN_SOURCE } from './model.ts';
import type { catalogSettings } from './settings.ts';
import type { Store } from './store.ts';

export interface Addition {
  name: string;
  document?: string | null;
  url?: string | null;
  directory?: string | null;
  path?: string | null;
  discover?: boolean | null;
  replace?: boolean | null;
}

export type Indexed = Changes & { source: CatalogSource | null };

const isRemote = ({ kind }: Origin) => kind === 'URL' || kind === 'HOST' || kind === 'DIRECTORY';

/** Decides what may be indexed, and has a worker do it. */
export class Indexer {
  /**
   * Separate from the scheduler's queue, where a backup could be ahead. Two queues, so a slow host holds up no local
   * work.
   */
  private readonly queues = { local: Promise.resolve(), remote: Promise.resolve() };
  private readonly stopping = new AbortController();
  /** Names that are being added, which count as taken. */
  private readonly adding = new Set<string>();
  private ownSchema?: Promise<unknown>;

  constructor(
    private readonly store: Store,
    private readonly profiles: Profiles,
    private readonly context: ModuleContext<Values<typeof catalogSettings>>,
    private readonly onIndexed: () => void,
  ) {}

  get hosts(): string[] {
    return this.context.settings.CATALOG_HOSTS;
  }

  /** The scheduled refresh of every source that can be read again. */
  get job(): Job {
    const renewable = () => this.store.sources.filter(({ location }) => location !== null);
    return this.jobFor(() => ({ tasks: renewable().map((source) => this.refreshing(source)) }));
  }

  /** Indexes our own schema on first use, unless the index of this very schema is there. */
  ready(): Promise<unknown> {
    this.ownSchema ??= (async () => {
      const document = readFileSync(packagePath('schema/supergraph.graphql'), 'utf8');
      if (this.store.source(OWN_SOURCE)?.hash === hashOf(document)) return;
      await this.index({ name: OWN_SOURCE, kind: 'SELF', location: null, document });
    })().catch((error) => {
      this.ownSchema = undefined;
      throw error;
    });
    return this.ownSchema;
  }

  add(addition: Addition, caller: Caller): Promise<Indexed> {
    const name = this.changeable(checkedName(addition.name));
    const origin = { name, ...this.originOf(addition) };
    const document = addition.document ?? undefined;
    const { replace } = addition;
    if (hasRole(caller, 'operator'))
      return this.indexNew({ ...origin, document, ...this.fetchPolicyOf(origin, false) }, replace);
    const before = this.store.source(name);
    if (origin.kind === 'DIRECTORY')
      throw refusal('Only the operator adds from a directory.', 'Give a `url` on a listed host.');
    if (isRemote(origin)) checkAddress(new URL(origin.location ?? ''), this.hosts);
    // A profile's authority covers a source's operations, so whoever could rewrite them could widen it.
    if (
      this.profiles.all.some(({ source }) => source === name) ||
      (before?.location && before.location !== origin.location)
    )
      throw refusal(`Only the operator can replace the source ${name}.`, 'Choose another name.');
    return this.indexNew({ ...origin, document, hosts: this.hosts }, replace);
  }

  refresh(name: string): Promise<Indexed> {
    const source = this.store.existing(this.changeable(name));
    if (source.location === null)
      throw refusal(`${source.name} was given as a document, so there is nothing to read again.`, 'Add it anew.');
    return this.index(this.refreshing(source));
  }

  async remove(name: string): Promise<number> {
    const source = this.store.existing(this.changeable(name));
    await this.run('local', { tasks: [], remove: source.name });
    return source.callableCount;
  }

  async stop(): Promise<void> {
    this.stopping.abort(new Error('Hearthgraph is shutting down.'));
    await Promise.all(Object.values(this.queues));
  }

  private changeable(name: string): string {
    if (name.trim().toLowerCase() !== OWN_SOURCE) return name;
    throw refusal(`"${OWN_SOURCE}" is our own schema, which keeps itself current.`, 'Name another source.');
  }

  private originOf({ document, url, directory, path, discover }: Addition): Omit<Origin, 'name'> {
    const given = [typeof document === 'string', url, directory, path].filter(Boolean);
    if (given.length !== 1) throw refusal('A source needs exactly one origin.', 'Give either `document` or `url`.');
    if (path) return { kind: 'PATH', location: path };
    if (directory) return { kind: 'DIRECTORY', location: directory.trim() };
    if (!url) return { kind: 'DOCUMENT', location: null };
    const address = parseAddress(url);
    return { kind: (discover ?? address.pathname === '/') ? 'HOST' : 'URL', location: address.href };
  }

  /** In a scheduled refresh, a source may redirect only within its own host and the listed ones. */
  private fetchPolicyOf(origin: Origin, unattended: boolean): Pick<Task, 'hosts' | 'lent' | 'directory'> {
    if (!isRemote(origin)) return {};
    if (origin.kind === 'DIRECTORY') return { directory: this.context.settings.CATALOG_DIRECTORY_URL };
    const { host } = new URL(origin.location ?? '');
    return { hosts: unattended ? [host, ...this.hosts] : undefined, lent: this.profiles.lentTo(origin.name) };
  }

  private refreshing({ name, kind, location }: Origin): Task {
    return { name, kind, location, refresh: true, ...this.fetchPolicyOf({ name, kind, location }, true) };
  }

  /** Adding the same place or the same document again only refreshes it. */
  private async indexNew(task: Task, replace: Addition['replace']): Promise<Indexed> {
    const { name, location, document } = task;
    const before = this.store.source(name);
    const isSame = before?.location === location && (document === undefined || before.hash === hashOf(document));
    if (!replace && (before ? !isSame : this.adding.has(name)))
      throw refusal(
        `There is already a source named ${name}.`,
        'Choose another name, remove that source first, or add this one with `replace`.',
      );
    this.adding.add(name);
    return this.index(task).finally(() => this.adding.delete(name));
  }

  private async index(task: Task): Promise<Indexed> {
    const [outcome] = await this.run(isRemote(task) ? 'remote' : 'local', { tasks: [task] });
    const source = this.store.source(task.name) ?? null;
    if (outcome && 'added' in outcome) return { ...outcome, source };
    throw refusal(`${task.name}: ${outcome?.message}`, `${outcome?.fix}${source ? ' The last good index stays.' : ''}`);
  }

  private jobFor(work: () => Pick<IndexingInput, 'tasks' | 'remove'>): Job {
    const { storage, clock, settings } = this.context;
    return {
      name: 'catalog',
      worker: 'catalog',
      everyMs: settings.CATALOG_REFRESH_HOURS * HOUR,
      timeoutMs: 10 * MINUTE,
      input: (): IndexingInput => ({ database: storage.pathOf('catalog'), now: clock.now(), ...work() }),
      handlers: { indexed: this.onIndexed },
    };
  }

  private run(queue: 'local' | 'remote', work: Pick<IndexingInput, 'tasks' | 'remove'>): Promise<Outcome[]> {
    const { signal } = this.stopping;
    const run = this.queues[queue].then(async () => {
      signal.throwIfAborted();
      const job = { ...this.jobFor(() => work), timeoutMs: 2 * MINUTE };
      return (await runWorker(job, this.context.log, signal).catch((error) => {
        throw refusal(
          `Indexing stopped: ${error.message}`,
          'If the source is very large, give it as JSON or split it. Nothing was changed.',
        );
      })) as Outcome[];
    });
    this.queues[queue] = run.then(
      () => {},
      () => {},
    );
    return run;
  }
}
