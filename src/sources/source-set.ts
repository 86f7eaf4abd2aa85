import { Listeners } from '../platform/listeners.ts';
import { defineModule } from '../platform/module.ts';
import { Problem } from '../platform/problem.ts';
import type { Source } from './contract.ts';
import type { SourceProfile } from './profile.ts';

export const notConfigured = ({ label, setup, missing }: Pick<SourceProfile, 'label' | 'setup' | 'missing'>) =>
  new Problem(
    'NOT_CONFIGURED',
    `${label} is not configured.`,
    missing?.length ? `Set ${missing.join(' and ')} too.` : setup,
  );

/** Every source, in the registry's order. This is the only way that features learn of sources. */
export class SourceSet {
  private sources: readonly Source[] = [];
  private readonly added = new Listeners<[Source]>();

  /** Adds a source, or replaces the one of that name. */
  add(source: Source): void {
    const index = this.sources.findIndex(({ name }) => name === source.name);
    this.sources = index < 0 ? [...this.sources, source] : this.sources.with(index, source);
    this.added.emit(source);
  }

  /** Calls back with each source there is, and with each that is added or replaced later. */
  onAdd(listener: (source: Source) => void): void {
    for (const source of this.sources) listener(source);
    this.added.add(listener);
  }

  get(name: string): Source | undefined {
    return this.sources.find((source) => source.name === name);
  }

  /** The same array until a source is added. */
  list(): readonly Source[] {
    return this.sources;
  }
}

export const sourceSet = defineModule({ name: 'sources', start: () => new SourceSet() });
